/** The parts of a `KindDisplay` that both kinds of golem share. */
import type { ActionCondition, ActionDisplays } from '../action-layout.ts'
import { EFFECT_REMARK, type KindDisplay } from '../display.ts'

const HAS_COMBAT = { path: 'sheet.combat' }
const ATTACKS_PATH = 'effectiveSheet.combat.attacks'
const SHIELD_PATH = 'state.equipment.shield'

/** The actions that both kinds of golem have. `designWeaponPaths` list the weapons of a design. */
export function buildGolemActionDisplays(
  isActive: ActionCondition,
  isAlive: ActionCondition,
  designWeaponPaths: string[],
): ActionDisplays {
  const carriedPaths = [...designWeaponPaths, 'state.equipment.equipped']
  return {
    instruct: { availableIf: [[isActive]] },
    attack: {
      availableIf: [[isActive, HAS_COMBAT]],
      choices: {
        '/weapon': { paths: [ATTACKS_PATH], default: 'Unarmed' },
        '/situations': { paths: ['tables.attacks.situations'] },
      },
    },
    effect: { availableIf: [[isAlive]], choices: { '/weapon': { paths: [ATTACKS_PATH] } } },
    equip: {
      availableIf: [[isAlive, HAS_COMBAT]],
      choices: {
        '/weapon': { paths: ['tables.weapons'] },
        '/shield': { paths: ['tables.shields'] },
      },
    },
    unequip: {
      availableIf: [...carriedPaths, SHIELD_PATH].map((path) => [{ path }]),
      choices: {
        '/weapon': { paths: carriedPaths },
        '/shield': { paths: [SHIELD_PATH] },
      },
    },
  }
}

export const FT_AND_EN_GAUGES: KindDisplay['gauges'] = [
  { name: 'FT', current: 'state.FT', maximum: 'sheet.stats.FT', tone: 'fatigue' },
  { name: 'EN', current: 'state.EN', maximum: 'sheet.stats.EN', tone: 'health' },
]

export const MODIFIER_REMARKS: KindDisplay['remarks'] = [
  { text: '{state.equipment.shield.name}', if: 'state.equipment.shield' },
  EFFECT_REMARK,
]
