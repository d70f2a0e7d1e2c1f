import { requireStatus } from '../../action-layout.ts'
import type { KindDisplay } from '../../display.ts'
import { buildGolemActionDisplays, FT_AND_EN_GAUGES, MODIFIER_REMARKS } from '../display.ts'
import { fleshRitual } from './ritual.ts'

const IS_ALIVE = requireStatus('active', 'unconscious')
const NEEDS_VITALS = { availableIf: [[IS_ALIVE, { path: 'sheet.toughness' }]] }

export const display: KindDisplay = {
  primaryDesignFields: ['rank', 'creator', 'donors'],
  choices: { '/weapons/*/name': { table: 'weapons', valueKey: 'name' } },
  designRolls: [{ name: 'Ritual', roll: fleshRitual, primaryFields: ['adept', 'assistant'] }],
  actions: {
    ...buildGolemActionDisplays(requireStatus('active'), IS_ALIVE, [
      'design.weapons',
      'sheet.weaponRanks',
    ]),
    damage: NEEDS_VITALS,
    heal: NEEDS_VITALS,
  },
  quickActions: ['attack', 'damage', 'heal'],
  primaryActionFields: [],
  description: 'Flesh golem, rank {sheet.rank}',
  gauges: FT_AND_EN_GAUGES,
  remarks: MODIFIER_REMARKS,
}
