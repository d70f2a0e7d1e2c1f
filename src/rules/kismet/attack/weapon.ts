/** Resolves the slam, a design's attack or a carried weapon to the same figures. */
import { readName } from '../../../common/names.ts'
import { citeCell, type BreakdownBuilder } from '../../calculation-trace.ts'
import type { DiceTerm } from '../../dice-notation.ts'
import type { OddsContext } from '../../action-types.ts'
import { computeAbilityModifier, getBaseAttackBonus } from '../combat.ts'
import type { CustomConstruct } from '../schemas.ts'
import { parseWeaponDamage, SLAM, hasFreeSlam } from '../weapon-input.ts'
import type { SheetAttack, Weapon } from '../weapon-schemas.ts'

type Context = OddsContext<CustomConstruct>

interface AttackBreakdowns {
  bonus: BreakdownBuilder
  damageBonus: BreakdownBuilder
}

type ResolvedWeapon = Pick<Weapon, 'name' | 'threat' | 'multiplier' | 'ranged' | 'extraDamage'> & {
  terms: DiceTerm[]
}

function resolveSlam({ sheet }: Context, { bonus, damageBonus }: AttackBreakdowns): ResolvedWeapon {
  const { die } = sheet.slam
  bonus.add('Melee attack', sheet.meleeAttack)
  damageBonus
    .addIfNonZero('Weapon', die === 1 ? 1 : 0)
    .addIfNonZero('Strength', sheet.slam.damageBonus)
  return { name: SLAM, terms: die === 1 ? [] : [{ count: 1, sides: die }] }
}

function resolveAttack(attack: SheetAttack, breakdowns: AttackBreakdowns): ResolvedWeapon {
  const { terms, constant } = parseWeaponDamage(attack.damage)
  breakdowns.bonus.add('Attack bonus', attack.bonus)
  breakdowns.damageBonus.addIfNonZero('Weapon', constant)
  return { ...attack, terms }
}

function resolveCarriedWeapon(
  { sheet, state, tables: { attack }, trace }: Context,
  weapon: Weapon,
  { bonus, damageBonus }: AttackBreakdowns,
): ResolvedWeapon {
  trace.citeRulings('carried-weapons')
  const { terms, constant } = parseWeaponDamage(weapon.damage)
  bonus.add(weapon.ranged ? 'Ranged attack' : 'Melee attack', getBaseAttackBonus(sheet, weapon))
  if (!weapon.proficient)
    bonus.addIfNonZero('Not proficient', attack.nonproficiency, citeCell(attack, 'nonproficiency'))
  bonus.addIfNonZero('Enhancement', weapon.enhancement)

  const strength = weapon.ranged ? 0 : computeAbilityModifier(sheet.abilities.str)
  damageBonus.addIfNonZero('Weapon', constant).addIfNonZero('Strength', strength)
  if (weapon.twoHanded && !state.shield && strength > 0) {
    const increase = Math.floor(strength * attack.twoHandedStrength) - strength
    damageBonus.addIfNonZero('Two hands', increase, citeCell(attack, 'twoHandedStrength'))
  }
  damageBonus.addIfNonZero('Enhancement', weapon.enhancement)
  return { ...weapon, terms }
}

/** Adds the weapon's own steps to `breakdowns`. */
export function resolveWeapon(
  context: Context,
  name: string,
  breakdowns: AttackBreakdowns,
): ResolvedWeapon {
  const { weapon } = readWeaponName(context, name)
  if (!weapon) return resolveSlam(context, breakdowns)
  if ('bonus' in weapon) return resolveAttack(weapon, breakdowns)
  return resolveCarriedWeapon(context, weapon, breakdowns)
}

/** `weapon` is undefined for the free slam. Throws a 422 that lists the valid names. */
export function readWeaponName(
  { sheet, state }: Pick<Context, 'sheet' | 'state'>,
  text: string,
): { name: string; weapon?: SheetAttack | Weapon } {
  const weapons = [...(sheet.attacks ?? []), ...(state.weapons ?? [])]
  const rows: { name: string; weapon?: SheetAttack | Weapon }[] = weapons.map((weapon) => ({
    name: weapon.name,
    weapon,
  }))
  if (hasFreeSlam(weapons)) rows.unshift({ name: SLAM })
  const hint = "To use another weapon, equip it or add it to the design's `attacks`."
  return readName(
    text,
    Object.fromEntries(rows.map((row) => [row.name, row])),
    'weapon',
    '/weapon',
    hint,
  ).row
}
