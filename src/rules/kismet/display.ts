import { requireStatus } from '../action-layout.ts'
import { type KindDisplay, HIT_POINTS_GAUGE, EFFECT_REMARK } from '../display.ts'

const IS_ACTIVE = requireStatus('active')
const WEAPON_PATHS = ['sheet.attacks', 'state.weapons']

const actions: KindDisplay['actions'] = {
  damage: { availableIf: [[IS_ACTIVE]] },
  repair: { availableIf: [[IS_ACTIVE, { path: 'state.hitPoints', lessThan: 'sheet.hitPoints' }]] },
  attack: {
    availableIf: [[IS_ACTIVE]],
    choices: {
      '/weapon': { paths: WEAPON_PATHS, default: 'Slam' },
      '/situations': { paths: ['tables.situations'] },
    },
  },
  equip: { availableIf: [[IS_ACTIVE]] },
  unequip: {
    availableIf: [[{ path: 'state.weapons' }], [{ path: 'state.shield' }]],
    choices: { '/weapon': { paths: ['state.weapons'] } },
  },
  effect: { availableIf: [[IS_ACTIVE]], choices: { '/weapon': { paths: WEAPON_PATHS } } },
}

export const display: KindDisplay = {
  primaryDesignFields: ['size', 'material', 'hitDice', 'form'],
  choices: {
    '/size': { table: 'sizes' },
    '/material': { table: 'materials' },
    '/secondMaterial': { table: 'materials' },
  },
  designRolls: [],
  actions,
  quickActions: ['attack', 'damage', 'repair'],
  primaryActionFields: [],
  description: '{sheet.size:label} construct of {sheet.madeOf}',
  gauges: [HIT_POINTS_GAUGE],
  remarks: [
    { text: 'AC {sheet.armorClass.normal}' },
    { text: 'Shield +{state.shield.bonus}', if: 'state.shield' },
    { text: 'Hardness {sheet.hardness}' },
    EFFECT_REMARK,
  ],
}
