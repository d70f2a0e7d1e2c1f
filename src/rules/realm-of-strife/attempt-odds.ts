import {
  countFaces,
  computeExpectation,
  computeExpectedTotal,
  defineOddsSchema,
  computeProbabilities,
} from '../odds.ts'
import { buildRecord } from '../../common/records.ts'
import { defineStrictObject, defineNumber } from '../../common/schema.ts'
import { AttemptInput } from './chance.ts'
import { getFailureResult, ANIMATING_FAILURES } from './failure.ts'
import type { StrifeContext } from './system.ts'
import { FAILURE_DIE, FAILURES } from './tables.ts'
import {
  ATTEMPT_DIE,
  chanceFields,
  OUTCOMES,
  EssenceCost,
  buildEssenceCost,
  classifyRoll,
  prepareAttempt,
} from './prepare-attempt.ts'

export const AttemptOdds = defineOddsSchema(
  OUTCOMES,
  { cost: EssenceCost },
  {
    ...chanceFields,
    failures: defineStrictObject(
      buildRecord(FAILURES, () => defineNumber(0, 1)),
      'The probability of each result of a failure. They add up to `outcomes.failure`.',
    ),
    animatedProbability: defineNumber(
      0,
      1,
      'The probability that the object is animated, including the failures that animate it.',
    ),
  },
)

export function computeOdds(input: AttemptInput, context: StrifeContext): object {
  const { chance, modifiers, time, sheet } = prepareAttempt(input, context)
  const faces = countFaces(ATTEMPT_DIE, OUTCOMES, (face) => classifyRoll(face, chance))
  const failureFaces = countFaces(FAILURE_DIE, FAILURES, (face) =>
    getFailureResult(face, context.tables),
  )
  const chances = { successes: faces.success, cases: ATTEMPT_DIE }
  const combinationCount = ATTEMPT_DIE * FAILURE_DIE
  const flawedFaceCount = ANIMATING_FAILURES.reduce((sum, result) => sum + failureFaces[result], 0)
  return {
    chance,
    modifiers,
    outcomes: computeProbabilities(ATTEMPT_DIE, OUTCOMES, faces),
    successProbability: faces.success / ATTEMPT_DIE,
    failures: buildRecord(
      FAILURES,
      (result) => (faces.failure * failureFaces[result]) / combinationCount,
    ),
    animatedProbability:
      (faces.success * FAILURE_DIE + faces.failure * flawedFaceCount) / combinationCount,
    expected: computeExpectation(chances, time.seconds, () => ({
      cost: buildEssenceCost(
        sheet,
        sheet.essences && computeExpectedTotal(sheet.essences, chances),
      ),
    })),
  }
}
