import { negateCondition, requireStatus, type ActionCondition } from '../action-layout.ts'
import { TIME_LEFT_GAUGE, type KindDisplay, HIT_POINTS_GAUGE, EFFECT_REMARK } from '../display.ts'
import { animationAttempt } from './attempt.ts'

const IS_ACTIVE = requireStatus('active')
const IS_INACTIVE = requireStatus('inactive')
const IS_INTACT = requireStatus('active', 'inactive')

function requireCommand(command: string): ActionCondition {
  return negateCondition({ path: 'state.missingCommands', oneOf: [command] })
}

const actions: KindDisplay['actions'] = {
  activate: {
    availableIf: [
      [IS_INACTIVE, requireCommand('activate'), { path: 'state.activeRemaining.seconds' }],
    ],
  },
  deactivate: { availableIf: [[IS_ACTIVE, requireCommand('deactivate')]] },
  fuel: { availableIf: [[IS_ACTIVE], [IS_INACTIVE, requireCommand('activate')]] },
  command: { availableIf: [[IS_INTACT]], choices: { '/command': { paths: ['sheet.commands'] } } },
  damage: { availableIf: [[IS_INTACT, { path: 'sheet.hitPoints' }]] },
  repair: { availableIf: [[IS_INTACT, { path: 'state.hitPoints', lessThan: 'sheet.hitPoints' }]] },
  effect: { availableIf: [[IS_INTACT]] },
  destroy: { availableIf: [[IS_INTACT]] },
}

export const display: KindDisplay = {
  primaryDesignFields: ['size', 'rank', 'essence', 'movement', 'commands'],
  choices: { '/size': { table: 'sizes' }, '/itemSize': { table: 'itemSizes' } },
  designRolls: [
    {
      name: 'Animation',
      roll: animationAttempt,
      primaryFields: ['baseChance', 'modifier', 'animator'],
    },
  ],
  actions,
  quickActions: ['command', 'damage', 'fuel', 'activate', 'deactivate'],
  primaryActionFields: ['status', 'activeRemaining'],
  description: '{sheet.size:label} animated object, rank {sheet.rank}',
  gauges: [HIT_POINTS_GAUGE, TIME_LEFT_GAUGE],
  remarks: [
    { text: 'Wild', if: 'state.wild' },
    { text: 'Lacks “{item}”', forEach: 'state.missingCommands' },
    EFFECT_REMARK,
  ],
}
