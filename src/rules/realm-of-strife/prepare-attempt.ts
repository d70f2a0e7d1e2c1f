/** The parts of an animation attempt that its roll, its odds and its price share. */
import { Type, type Static } from 'typebox'
import { buildDesignAndSheet } from '../kind.ts'
import { AssumedPrerequisites } from '../prerequisites.ts'
import { prefixErrorPointers } from '../../common/domain-error.ts'
import {
  defineEnum,
  defineStrictObject,
  setSchemaTitle,
  defineNullable,
  defineInteger,
} from '../../common/schema.ts'
import { createNestedContext } from '../system.ts'
import { createDuration, Duration, HOUR } from '../units/duration.ts'
import { formatCount, joinText } from '../../common/format.ts'
import { citeCell, Step } from '../calculation-trace.ts'
import { animatedObject } from './animated-object.ts'
import { AttemptInput, computeChance, checkAnimatorPrerequisites } from './chance.ts'
import { Failure } from './failure.ts'
import { ESSENCES, Sheet } from './schemas.ts'
import type { StrifeContext } from './system.ts'

export const ATTEMPT_DIE = 100
export const OUTCOMES = ['success', 'failure'] as const

export const EssenceCost = setSchemaTitle(
  'EssenceCost',
  defineStrictObject({
    essence: defineEnum(ESSENCES),
    essences: defineNullable(
      Type.Integer(),
      'Null if neither the design nor the tables specify it.',
    ),
    text: Type.String(),
  }),
)

export const chanceFields = { chance: defineInteger(0, 100), modifiers: Type.Array(Step) }

export const Attempt = defineStrictObject({
  outcome: defineEnum(OUTCOMES),
  succeeded: Type.Boolean(),
  failure: Type.Optional(Failure),
  ...chanceFields,
  cost: EssenceCost,
  time: Duration,
  assumedPrerequisites: AssumedPrerequisites,
  sheet: Sheet,
})
export type Attempt = Static<typeof Attempt>

export function buildEssenceCost(
  { resistance: { type } }: Sheet,
  essences: number | null,
): Attempt['cost'] {
  const noun = `${type} essence`
  const text = essences === null ? joinText(noun, 's, number unknown') : formatCount(essences, noun)
  return { essence: type, essences, text }
}

export function classifyRoll(face: number, chance: number): Attempt['outcome'] {
  return face <= chance ? 'success' : 'failure'
}

/** Computes the fields of an attempt that do not depend on the roll. */
export function prepareAttempt(
  input: AttemptInput,
  context: StrifeContext,
): Omit<Attempt, 'outcome' | 'succeeded'> {
  const { tables, trace } = context
  const { sheet } = prefixErrorPointers('/design', () =>
    buildDesignAndSheet(animatedObject, input.design, createNestedContext(context, 'sheet')),
  )
  const assumedPrerequisites = checkAnimatorPrerequisites(input.animator ?? {}, tables)
  const time = trace
    .startBreakdown('time.seconds')
    .add('One attempt', tables.attempt.hours * HOUR, citeCell(tables.attempt, 'hours'))
  const cost = buildEssenceCost(sheet, sheet.essences)
  if (sheet.rulings.includes('essence-count')) trace.citeRulings('essence-count')
  const { chance, modifiers } = computeChance(input, sheet, context)
  return {
    chance,
    modifiers,
    cost,
    time: createDuration(time.total),
    assumedPrerequisites,
    sheet,
  }
}
