import { Type, type TNumber, type TObject, type TProperties } from 'typebox'
import { buildRecord } from '../common/records.ts'
import { defineStrictObject, defineNumber, defineNullable } from '../common/schema.ts'
import { createDuration, Duration } from './units/duration.ts'

/** How many faces of a die give each outcome. */
export function countFaces<Outcome extends string>(
  sides: number,
  outcomes: readonly Outcome[],
  classify: (face: number) => Outcome,
): Record<Outcome, number> {
  const faceCounts = outcomes.map(() => 0)
  for (let face = 1; face <= sides; face++) faceCounts[outcomes.indexOf(classify(face))]! += 1
  return buildRecord(outcomes, (_outcome, index) => faceCounts[index]!)
}

/** Converts the result of `countFaces` to the probability of each outcome. */
export function computeProbabilities<Outcome extends string>(
  sides: number,
  outcomes: readonly Outcome[],
  faceCounts: Record<Outcome, number>,
): Record<Outcome, number> {
  return buildRecord(outcomes, (outcome) => faceCounts[outcome] / sides)
}

export function defineProbabilities<Outcome extends string>(
  outcomes: readonly Outcome[],
): TObject<Record<Outcome, TNumber>> {
  return defineStrictObject(
    buildRecord(outcomes, () => defineNumber(0, 1)),
    'The exact probability of each outcome. They add up to 1.',
  )
}

/** The success probability of one attempt, as the fraction `successes / cases`. */
export interface Chances {
  successes: number
  cases: number
}

/** The expected total of `costPerAttempt` up to the first success, rounded up to an integer. */
export function computeExpectedTotal(
  costPerAttempt: number,
  { successes, cases }: Chances,
): number {
  return Math.ceil((costPerAttempt * cases) / successes)
}

/** The expected attempts, time and costs up to the first success; null if `successes` is 0. */
export function computeExpectation<Costs extends object>(
  chances: Chances,
  secondsPerAttempt: number,
  computeCosts: () => Costs,
): ({ attempts: number; time: Duration } & Costs) | null {
  if (chances.successes === 0) return null
  const time = createDuration(computeExpectedTotal(secondsPerAttempt, chances))
  return { attempts: chances.cases / chances.successes, time, ...computeCosts() }
}

/**
 * The schema of a roll's odds. `costProperties` extend `expected`, and `extraProperties` extend the
 * top-level object.
 */
export function defineOddsSchema(
  outcomes: readonly string[],
  costProperties: TProperties,
  extraProperties: TProperties = {},
): TObject {
  return defineStrictObject({
    outcomes: defineProbabilities(outcomes),
    successProbability: defineNumber(0, 1),
    expected: defineNullable(
      defineStrictObject({
        attempts: Type.Number({ minimum: 1 }),
        time: Duration,
        ...costProperties,
      }),
      'The expected totals up to the first success; null if `successProbability` is 0.',
    ),
    ...extraProperties,
  })
}
