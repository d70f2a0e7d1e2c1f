/** What play assumes of the figures on either kind of golem's sheet. */
import { assertSheetField, assertSheetRange } from '../sheet-checks.ts'
import { MAX_SCORE } from './characteristics.ts'
import type { Combat } from './combat.ts'
import { UNARMED } from './tables/weapons.ts'
import type { Toughness } from './wounds.ts'
import type { GolemFigures } from './effective-figures.ts'

/** Each limit is far above what house rules can reach, and keeps a state within its schema. */
const MAX_COMBAT_FIGURE = 50_000
const MAX_THRESHOLD = 20_000

interface PlayableFigures extends GolemFigures {
  toughness: Toughness | null
}

function assertCombat({ defence, initiative, attacks }: Combat): void {
  assertSheetField(
    attacks[0]?.weapon === UNARMED && attacks[0].builtIn,
    'combat.attacks',
    'begin with the built-in attack `unarmed`',
  )
  assertSheetRange(defence, 'combat.defence', 0, MAX_COMBAT_FIGURE)
  assertSheetRange(initiative, 'combat.initiative', 0, MAX_COMBAT_FIGURE)
  for (const [index, attack] of attacks.entries()) {
    const path = `combat.attacks.${index}`
    assertSheetRange(attack.strikeChance, `${path}.strikeChance`, 0, MAX_COMBAT_FIGURE)
    assertSheetRange(attack.rank ?? 0, `${path}.rank`, 0, MAX_SCORE)
    for (const field of [
      'damageModifier',
      'twoHandedDamageModifier',
      'thrownDamageModifier',
    ] as const)
      assertSheetRange(
        attack[field] ?? 0,
        `${path}.${field}`,
        -MAX_COMBAT_FIGURE,
        MAX_COMBAT_FIGURE,
      )
  }
}

export function assertPlayableFigures({ stats, combat, toughness }: PlayableFigures): void {
  for (const [name, score] of Object.entries(stats))
    assertSheetRange(score ?? 0, `stats.${name}`, 0, MAX_SCORE)
  if (combat) assertCombat(combat)
  if (!toughness) return
  assertSheetRange(toughness.deathBelowEN, 'toughness.deathBelowEN', -MAX_THRESHOLD, 0)
  assertSheetRange(toughness.FTRecoveredPerHour, 'toughness.FTRecoveredPerHour', 0, MAX_SCORE)
}
