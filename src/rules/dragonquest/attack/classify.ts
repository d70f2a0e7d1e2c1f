/** What each die of an attack means. The action rolls these dice, and the odds enumerate them. */
import { classifyAgainstChance, D100 } from '../casting/cast-check.ts'
import { MIN_ROLLED_DAMAGE } from '../rolled-hit.ts'
import { findBand, listBands } from '../tables/bands.ts'
import type { InjuryRow } from '../tables/injuries.ts'
import { UNARMED } from '../tables/weapons.ts'
import type { AttackOutcome, Fumble } from './schema.ts'
import type { Strike } from './strike.ts'

export const DAMAGE_DIE = 10

const OUTCOMES_BY_BAND = {
  triple: 'grievous',
  double: 'endurance',
  success: 'hit',
  failure: 'miss',
} as const

export function classifyStrike(
  roll: number,
  { figures: { chance }, chart }: Strike,
): AttackOutcome {
  return roll === D100 ? 'fumble' : OUTCOMES_BY_BAND[classifyAgainstChance(roll, chance, chart)]
}

export function computeDamage(roll: number, damageModifier: number): number {
  return Math.max(MIN_ROLLED_DAMAGE, roll + damageModifier)
}

/** Undefined if `roll` is outside the range of the weapon's class, or the weapon has no class. */
export function findInjury(roll: number, { attack, rules }: Strike): InjuryRow | undefined {
  const rolls = attack.class && rules.injuryRolls[attack.class]
  if (!rolls || roll < rolls.from || roll > rolls.to) return undefined
  return findBand(listBands(rules.injuries, 'from'), roll)!.row
}

interface FumbleEffect {
  fumble: Fumble
  text?: string
  landsHit: boolean
}

/** One `roll` is both the save against initiative and, if that fails, the row of the table. */
export function classifyFumble(
  roll: number,
  { attack, figures: { chance }, rules: { fumbles } }: Strike,
): FumbleEffect {
  const initiative = attack.initiative - fumbles.initiativeLost
  if (roll < initiative) return { fumble: { initiative, harmless: true }, landsHit: false }
  const table = fumbles.bowIds.includes(attack.weapon) ? fumbles.bows : fumbles.weapons
  const { text, weaponCondition } = findBand(listBands(table, 'from'), roll)!.row
  return {
    fumble: { initiative, harmless: false, ...(weaponCondition && { weaponCondition }) },
    text: weaponCondition && attack.weapon === UNARMED ? fumbles.unarmed[weaponCondition] : text,
    landsHit: weaponCondition !== undefined && chance > fumbles.hitsOverChance,
  }
}
