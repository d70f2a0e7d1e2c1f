import { negateCondition, requireStatus } from '../../action-layout.ts'
import { TIME_LEFT_GAUGE, type KindDisplay } from '../../display.ts'
import { buildGolemActionDisplays, FT_AND_EN_GAUGES, MODIFIER_REMARKS } from '../display.ts'
import { instantGolem } from '../spells/instant-golem.ts'
import { possessGolem } from '../spells/possess-golem.ts'
import { binderRitual } from './ritual.ts'

const RITUAL_FIELDS = ['extraMaterialsPercent', 'modifier', 'adept']
const SPELL_FIELDS = ['spellRank', 'modifier', 'adept']

const IS_ACTIVE = requireStatus('active')
const IS_ALIVE = requireStatus('active', 'inactive')
const HAS_BODY = requireStatus('active', 'inactive', 'dead')
const HAS_LOST_EN = { path: 'state.EN', lessThan: 'sheet.stats.EN' }
const IS_POSSESSED = { path: 'state.possessor' }
const IS_PERMANENT = negateCondition({ path: 'sheet.instant' })

const actions: KindDisplay['actions'] = {
  ...buildGolemActionDisplays(IS_ACTIVE, IS_ALIVE, ['design.weapons']),
  activate: { availableIf: [[requireStatus('inactive'), { path: 'state.EN' }]] },
  deactivate: { availableIf: [[IS_ACTIVE]] },
  damage: { availableIf: [[IS_ALIVE]] },
  expose: { availableIf: [[IS_ALIVE]] },
  repair: {
    availableIf: [
      [HAS_BODY, HAS_LOST_EN],
      [HAS_BODY, { path: 'state.injuries' }],
    ],
    choices: { '/injury': { paths: ['state.injuries'] } },
  },
  moisten: { availableIf: [[HAS_BODY, { path: 'sheet.agility.lostPerDryDay' }]] },
  upgrade: {
    availableIf: [
      [IS_ALIVE, IS_PERMANENT],
      [HAS_BODY, IS_PERMANENT, negateCondition(HAS_LOST_EN)],
    ],
  },
  possess: { availableIf: [[IS_ACTIVE, negateCondition(IS_POSSESSED)]] },
  cast: {
    availableIf: [
      [
        IS_POSSESSED,
        { path: 'sheet.possession.allowsCasting' },
        { path: 'sheet.attunements' },
        { path: 'state.FT' },
      ],
    ],
    choices: { '/spell': { paths: ['sheet.attunements'] } },
  },
  release: { availableIf: [[IS_POSSESSED]] },
  trigger: { availableIf: [[requireStatus('stored')]] },
  disguise: { availableIf: [[HAS_BODY, { path: 'design.disguise' }]] },
}

export const display: KindDisplay = {
  primaryDesignFields: ['type', 'height', 'rank', 'creator'],
  choices: {
    '/type': { table: 'golemTypes' },
    '/height': { table: 'golemTypes.{type}.heights', valueKey: 'feet', name: '{feet} ft' },
    '/edition': { table: 'editions' },
    '/weapons/*/name': { table: 'weapons', valueKey: 'name' },
  },
  designRolls: [
    { name: 'Ritual', roll: binderRitual, primaryFields: RITUAL_FIELDS },
    { name: 'Instant Golem', roll: instantGolem, primaryFields: SPELL_FIELDS },
    { name: 'Possess Golem', roll: possessGolem, primaryFields: SPELL_FIELDS },
  ],
  actions,
  quickActions: ['attack', 'damage', 'repair', 'activate', 'deactivate', 'trigger'],
  primaryActionFields: ['track', 'status', 'FT', 'EN', 'activeRemaining'],
  description: '{sheet.typeName} golem, {sheet.height} ft, rank {sheet.rank}',
  gauges: [...FT_AND_EN_GAUGES, TIME_LEFT_GAUGE],
  remarks: [
    { text: 'Instant', if: 'sheet.instant' },
    { text: 'Possessed by {state.possessor.name}', if: 'state.possessor' },
    { text: 'AG {state.AG} of {sheet.stats.AG}', if: 'state.AG', lessThan: 'sheet.stats.AG' },
    { text: 'Kept moist', if: 'state.keptMoist' },
    ...MODIFIER_REMARKS,
    { text: '{item}', forEach: 'state.injuries' },
  ],
}
