/**
 * Sums of dice and integers, such as `2d6+3`. Parse before the first die of an action, because
 * `parseDice` can reject the request:
 *
 *     const expression = parseDice(input.amount, '/amount')
 *     const amount = rollDice(expression, context.dice, 'Damage')
 */
import { Type, type TUnsafe } from 'typebox'
import { createValidationError, formatParameterName } from '../common/domain-error.ts'
import { defineErrorCode } from '../common/error-codes.ts'
import { formatNumber, formatSigned } from '../common/format.ts'
import { normalizeName } from '../common/normalize.ts'
import type { Dice } from './dice.ts'

const MAX_NOTATION_LENGTH = 100
const MAX_DICE_COUNT = 100
const MAX_SIDES = 100
const DEFAULT_MAXIMUM = 1_000_000

/** DragonQuest writes a d10 as `D`. */
const DEFAULT_SIDES = 10

const TERM = /^(?:(?<count>\d+)? ?d ?(?<sides>\d+|%)?|(?<constant>\d+))$/
const UNREADABLE_DICE = defineErrorCode('invalid', 'unreadable-dice')

export interface DiceTerm {
  /** Negative if the dice are subtracted. */
  count: number
  sides: number
}

/** The sum of `terms`, which are rolled in order, and `constant`. A plain number has no terms. */
export interface DiceExpression {
  terms: DiceTerm[]
  constant: number
}

/** The schema of an integer from 0 to `maximum`, or dice. Pass the same `maximum` to `parseDice`. */
export function defineDiceAmount(maximum: number, description: string): TUnsafe<number | string> {
  return Type.Unsafe<number | string>({
    type: ['integer', 'string'],
    minimum: 0,
    maximum,
    maxLength: MAX_NOTATION_LENGTH,
    description: `${description} A number, or dice such as \`2d6+3\` or \`D+4\` (\`D\` is a d10).`,
  })
}

function computeBounds({ terms, constant }: DiceExpression): { min: number; max: number } {
  const bounds = { min: constant, max: constant }
  for (const { count, sides } of terms) {
    bounds.min += Math.min(count, count * sides)
    bounds.max += Math.max(count, count * sides)
  }
  return bounds
}

/**
 * Parses `7`, `"7"`, `2d6+3`, `D − 1`, `d%` or `1d8 + 2d6 - 1`. Throws a 422 at `pointer` if `input`
 * is malformed, has too many dice or sides, or can total more than `maximum`.
 */
export function parseDice(
  input: number | string,
  pointer: string,
  maximum = DEFAULT_MAXIMUM,
): DiceExpression {
  const rejectInput = (cause: string): never => {
    const detail = `${formatParameterName(pointer)} (${JSON.stringify(input)}) ${cause}.`
    throw createValidationError(UNREADABLE_DICE, pointer, detail)
  }

  const expression: DiceExpression = { terms: [], constant: 0 }
  // DragonQuest prints dice in brackets, as in `[D + 4]`.
  const notation = normalizeName(String(input)).replace(/^\[ ?(.*)\]$/, '$1')
  for (const signedTerm of notation.split(/(?=[+-])/)) {
    const sign = signedTerm.startsWith('-') ? -1 : 1
    const text = signedTerm.replace(/^[+-]/, '').trim()
    const groups =
      TERM.exec(text)?.groups ??
      rejectInput(
        `has ${text ? `the invalid term "${text}"` : 'an empty term'}. ` +
          'Use integers and dice joined by + or -, such as 2d6+3 or D+4',
      )
    if (groups.constant) {
      const constant = Number(groups.constant)
      if (constant > maximum) rejectInput(`must not have a term above ${formatNumber(maximum)}`)
      expression.constant += sign * constant
      continue
    }
    const count = Number(groups.count ?? 1)
    const sides = groups.sides === '%' ? 100 : Number(groups.sides ?? DEFAULT_SIDES)
    if (count === 0) rejectInput(`must roll at least 1 die in the term "${text}"`)
    if (sides === 0 || sides > MAX_SIDES) rejectInput(`must use dice of 1 to ${MAX_SIDES} sides`)
    expression.terms.push({ count: sign * count, sides })
  }

  const diceCount = expression.terms.reduce((sum, { count }) => sum + Math.abs(count), 0)
  if (diceCount > MAX_DICE_COUNT) rejectInput(`must not roll more than ${MAX_DICE_COUNT} dice`)
  const { max } = computeBounds(expression)
  if (max > maximum) rejectInput(`can total ${max}, above the maximum (${formatNumber(maximum)})`)
  if (max < 0 && diceCount === 0) rejectInput('must not be negative')
  return expression
}

/** Returns the canonical notation, such as `1d10+4`. */
export function formatDice({ terms, constant }: DiceExpression): string {
  const parts = terms.map(({ count, sides }) => `${formatSigned(count)}d${sides}`)
  if (constant !== 0 || parts.length === 0) parts.push(formatSigned(constant))
  return parts.join('').replace(/^\+/, '')
}

/** Rolls each die through `dice`, which logs it under `purpose`. The total is at least `minimum`. */
export function rollDice(
  { terms, constant }: DiceExpression,
  dice: Dice,
  purpose: string,
  minimum = 0,
): number {
  let total = constant
  for (const { count, sides } of terms) {
    for (let index = 0; index < Math.abs(count); index++) {
      total += Math.sign(count) * dice.roll(sides, purpose)
    }
  }
  return Math.max(minimum, total)
}

/** Returns the probabilities of the lowest `length` totals, in ascending order of total. */
function computeLowestProbabilities(terms: DiceTerm[], length: number): number[] {
  let probabilities = Array.from({ length }, (_value, index): number => (index === 0 ? 1 : 0))
  // A die is symmetric, so a subtracted one has the same distribution above its lowest value.
  for (const { count, sides } of terms) {
    for (let dieIndex = 0; dieIndex < Math.abs(count); dieIndex++) {
      let windowSum = 0
      probabilities = probabilities.map((probability, index, previous) => {
        windowSum += probability - (index < sides ? 0 : previous[index - sides]!)
        return windowSum / sides
      })
    }
  }
  return probabilities
}

/** The mean of `rollDice` with the same `minimum`, computed from the distribution, not sampled. */
export function computeMeanRoll(expression: DiceExpression, minimum = 0): number {
  const { min, max } = computeBounds(expression)
  if (max <= minimum) return minimum
  const maxShortfall = Math.max(0, minimum - min)
  return computeLowestProbabilities(expression.terms, maxShortfall).reduce(
    (mean, probability, index) => mean + probability * (maxShortfall - index),
    (min + max) / 2,
  )
}
