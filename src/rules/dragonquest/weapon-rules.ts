/** The rows that a sheet or state embeds, so that its attacks can be recomputed without the tables. */
import type { TObject } from 'typebox'
import { defineStrictObject } from '../../common/schema.ts'
import { CalculationTrace } from '../calculation-trace.ts'
import { computeAttack, type Attack, type CombatStats } from './combat.ts'
import { Tables } from './tables/schema.ts'
import type { Weapon } from './tables/weapons.ts'

export function defineWeaponRules(
  description: string,
): TObject<Pick<typeof Tables.properties, 'combat' | 'weapons'>> {
  const { combat, weapons } = Tables.properties
  return defineStrictObject({ combat, weapons }, description)
}

type WeaponRules = Pick<Tables, 'combat' | 'weapons'>

/** Omits each of `weaponIds` for which `findWeapon` has no row. */
export function buildWeaponRules(
  combat: Tables['combat'],
  weaponIds: string[],
  findWeapon: (id: string) => Weapon | undefined,
): WeaponRules {
  const rows = weaponIds.flatMap((id) => {
    const weapon = findWeapon(id)
    if (!weapon) return []
    const { aliases: _aliases, ...row } = weapon
    return [[id, row] as const]
  })
  return { combat, weapons: Object.fromEntries(rows) }
}

/** `weaponRules` must have a row for `weapon`. */
export function recomputeAttack(
  { weapon, builtIn, rank }: Pick<Attack, 'weapon' | 'builtIn' | 'rank'>,
  stats: CombatStats,
  weaponRules: WeaponRules,
): Attack {
  return computeAttack(
    {
      id: weapon,
      builtIn,
      addRank: rank === null ? undefined : (breakdown) => breakdown.add('Rank', rank),
    },
    stats,
    '',
    { tables: weaponRules, trace: new CalculationTrace() },
  )
}
