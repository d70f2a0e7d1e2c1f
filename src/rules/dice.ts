import { hash } from 'node:crypto'
import { Type, type Static } from 'typebox'
import { type CardSection, buildLinesSections } from './card.ts'
import { createValidationError } from '../common/domain-error.ts'
import { formatNumber } from '../common/format.ts'
import {
  defineEnum,
  defineStrictObject,
  defineList,
  setSchemaTitle,
  defineGmField,
} from '../common/schema.ts'

const MAX_DICE = 1000

export const Die = setSchemaTitle(
  'Die',
  defineStrictObject({
    purpose: Type.String(),
    sides: Type.Integer({ minimum: 1 }),
    value: Type.Integer({ minimum: 1 }),
    source: defineEnum(['rolled', 'given'], '`given` marks a die that the caller supplied.'),
  }),
)
export type Die = Static<typeof Die>

export const GivenRolls = defineGmField(
  defineList(
    Type.Unsafe<number | string>({
      type: ['integer', 'string'],
      minimum: 1,
      maximum: 1000,
      pattern: '^\\d{1,3}$',
    }),
    'Physical dice, used in order. The service rolls any that are still needed. ' +
      'A die may be its printed digits, so `"00"` is 100 on percentile dice and `"0"` is 10 on a d10.',
  ),
)
export type GivenRolls = Static<typeof GivenRolls>

/** A face that shows only zeros is the highest of a d10, a d100 or a d1000. */
function parseFace(face: number | string): number {
  return Number(face) || 10 ** String(face).length
}

export const UnusedRolls = defineList(Type.Integer(), 'The given dice that were not used, if any.')

/** Returns a uniformly distributed integer from 1 to `sides`. */
type RandomDie = (sides: number) => number

/** The dice of one request. Consumes `given` first, then `randomDie`, and records every roll. */
export class Dice {
  readonly rolled: Die[] = []
  private readonly randomDie: RandomDie
  private readonly given: Readonly<GivenRolls>
  private readonly maxCount: number
  private readonly replacedFaces: number[] = []
  private strictCount = Infinity

  constructor(randomDie: RandomDie, given: Readonly<GivenRolls> = [], maxCount = MAX_DICE) {
    this.randomDie = randomDie
    this.given = given
    this.maxCount = maxCount
  }

  /** A later given die that is impossible is then rolled instead, and listed in `unused`. */
  limitErrorsToFirstDie(): void {
    this.strictCount = 1
  }

  roll(sides: number, purpose: string): number {
    const index = this.rolled.length
    if (index === this.maxCount) {
      throw createValidationError(
        'too-many-dice',
        '',
        `The request exceeds the limit of ${formatNumber(this.maxCount)} dice. Split it into smaller requests.`,
      )
    }
    const given = this.readGivenFace(index, sides, purpose)
    const value = given ?? this.randomDie(sides)
    this.rolled.push({ purpose, sides, value, source: given === undefined ? 'rolled' : 'given' })
    return value
  }

  get unused(): number[] | undefined {
    const faces = [...this.replacedFaces, ...this.given.slice(this.rolled.length).map(parseFace)]
    return faces.length > 0 ? faces : undefined
  }

  private readGivenFace(index: number, sides: number, purpose: string): number | undefined {
    const given = this.given[index]
    if (given === undefined) return undefined
    const face = parseFace(given)
    if (Number(given) === 0 ? face === sides : face <= sides) return face
    if (index < this.strictCount) {
      const detail = `\`rolls[${index}]\` (${given}) must be from 1 to ${sides} for a d${sides} (${purpose}).`
      throw createValidationError('impossible-roll', `/rolls/${index}`, detail)
    }
    this.replacedFaces.push(face)
    return undefined
  }
}

/** Generated seeds are prefixed with their algorithm, so that every release can replay them. */
export const SEED_PREFIX = 'sha256-'

const WORD_RANGE = 2 ** 32
const WORD_DIGITS = 8

/** Reads 32-bit words from SHA-256 of `<seed>:0`, `<seed>:1` and so on. */
export function createSeededDie(seed: string): RandomDie {
  let block = 0
  let digits = ''
  return (sides) => {
    // Rejection sampling: words at or above `limit` would bias the result towards low faces.
    const limit = WORD_RANGE - (WORD_RANGE % sides)
    for (;;) {
      digits ||= hash('sha256', `${seed}:${block++}`)
      const word = Number.parseInt(digits.slice(0, WORD_DIGITS), 16)
      digits = digits.slice(WORD_DIGITS)
      if (word < limit) return (word % sides) + 1
    }
  }
}

/** Returns one section, or an empty array if no dice were rolled. */
export function buildDiceSections(dice: Die[]): CardSection[] {
  const lines = dice.map(({ purpose, sides, value, source }) => {
    return `${purpose}: d${sides} = ${value}${source === 'given' ? ' (given)' : ''}`
  })
  return buildLinesSections('Dice', lines)
}
