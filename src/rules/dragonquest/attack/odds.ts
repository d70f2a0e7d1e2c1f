import { countFaces, computeProbabilities } from '../../odds.ts'
import { D100 } from '../casting/cast-check.ts'
import {
  classifyFumble,
  classifyStrike,
  computeDamage,
  DAMAGE_DIE,
  findInjury,
} from './classify.ts'
import { OUTCOMES, type AttackOdds, type AttackOutcome } from './schema.ts'
import type { Strike } from './strike.ts'

function sumOverFaces(sides: number, computeValue: (face: number) => number): number {
  let sum = 0
  for (let face = 1; face <= sides; face++) sum += computeValue(face)
  return sum
}

/** Sums integers over the strike, the d10 and the second d100, so that only the division rounds. */
function computeExpectedDamage(
  strike: Strike,
  faceCounts: Record<AttackOutcome, number>,
): number | null {
  const { damageModifier } = strike
  if (damageModifier === null) return null
  const { hit, endurance, grievous, fumble } = faceCounts
  const damageSum = sumOverFaces(DAMAGE_DIE, (face) => computeDamage(face, damageModifier))
  const injurySum = sumOverFaces(D100, (face) => findInjury(face, strike)?.EN ?? 0)
  const fumbleHitCount = sumOverFaces(D100, (face) => Number(classifyFumble(face, strike).landsHit))
  const hitCount = (hit + endurance + grievous) * D100 + fumble * fumbleHitCount
  return (hitCount * damageSum + grievous * DAMAGE_DIE * injurySum) / (D100 * DAMAGE_DIE * D100)
}

export function computeAttackOdds(strike: Strike): AttackOdds {
  const faceCounts = countFaces(D100, OUTCOMES, (face) => classifyStrike(face, strike))
  return {
    ...strike.figures,
    outcomes: computeProbabilities(D100, OUTCOMES, faceCounts),
    expectedDamage: computeExpectedDamage(strike, faceCounts),
  }
}
