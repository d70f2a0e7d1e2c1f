import { defineErrorCode } from '../../../common/error-codes.ts'
import { createValidationError, createConflictError } from '../../../common/domain-error.ts'
import { readName, findName } from '../../../common/names.ts'
import type { OddsContext } from '../../action-types.ts'
import type { Attack } from '../combat.ts'
import { isBlockedByShield } from '../equipment/figures.ts'
import type { Range } from '../tables/situations.ts'
import type { Golem } from './combatant.ts'
import type { Use } from './schema.ts'
import { findRow } from '../tables/rows.ts'

const BLOCKED_BY_SHIELD = defineErrorCode('conflict', 'blocked-by-shield')

const WEAPON_SOURCES: Record<Golem['sheet']['kind'], string> = {
  'binder-golem': '`design.weapons`',
  'flesh-golem': "the `weaponRanks` of its brain's donor",
}

/** `weaponId` must be a weapon that the effective sheet lacks. */
function assertNotBlockedByShield(
  { name, state: { equipment } }: OddsContext<Golem>,
  weaponId: string,
): void {
  if (!equipment?.shield || equipment.unequipped.includes(weaponId)) return
  if (!isBlockedByShield({ weapon: weaponId, builtIn: false }, equipment)) return
  const detail = `\`weapon\` (${weaponId}) needs two hands, so ${name}'s shield (${equipment.shield.id}) prevents the attack. Unequip the shield first.`
  throw createConflictError(BLOCKED_BY_SHIELD, detail)
}

/** Of several attacks with one weapon, returns the one with the highest `strikeChance`. */
export function selectAttack(
  attacks: Attack[],
  weapon: string,
  context: OddsContext<Golem>,
): Attack {
  const { tables, sheet } = context
  const rows = Object.fromEntries(
    attacks
      .toReversed()
      .toSorted((a, b) => a.strikeChance - b.strikeChance)
      .map((attack) => {
        const aliases = findRow(tables.weapons, attack.weapon)?.aliases
        return [attack.weapon, { name: attack.name, aliases, attack }]
      }),
  )
  const missingId = findName(weapon, rows) ? undefined : findName(weapon, tables.weapons)
  if (missingId) assertNotBlockedByShield(context, missingId)
  const hint =
    missingId && `To use ${missingId}, equip it or add it to ${WEAPON_SOURCES[sheet.kind]}.`
  return readName(weapon, rows, 'weapon of this golem', '/weapon', hint).row.attack
}

export interface WeaponUse {
  range: Range
  damageModifier: Attack['damageModifier']
}

function getDefaultRange({ use }: Attack): Range {
  if (use.includes('M')) return 'melee'
  return use.includes('C') ? 'close' : 'ranged'
}

/** `damageModifier` is undefined if `attack` does not allow `use`. */
function findWeaponUse(attack: Attack, use?: Use): Pick<WeaponUse, 'range'> & Partial<WeaponUse> {
  const { damageModifier, twoHandedDamageModifier, thrownDamageModifier } = attack
  if (use === 'thrown')
    return {
      range: 'ranged',
      damageModifier: attack.use === 'R' ? damageModifier : thrownDamageModifier,
    }
  if (use === 'close')
    return { range: 'close', damageModifier: attack.use.includes('C') ? damageModifier : undefined }
  return {
    range: getDefaultRange(attack),
    damageModifier: use ? twoHandedDamageModifier : damageModifier,
  }
}

const USE_REQUIREMENTS: Record<Use, string> = {
  'two-handed': 'a weapon that can be held in either one hand or two, and no shield',
  thrown: 'a weapon that is rated for ranged combat and not built in',
  close: 'a weapon that is rated for close combat',
}

export function readWeaponUse(attack: Attack, use?: Use): WeaponUse {
  const { range, damageModifier } = findWeaponUse(attack, use)
  if (damageModifier !== undefined) return { range, damageModifier }
  const detail = `\`use\` ("${use}") requires ${USE_REQUIREMENTS[use!]}. Omit it to attack with \`weapon\` (${attack.weapon}).`
  throw createValidationError('invalid-input', '/use', detail)
}
