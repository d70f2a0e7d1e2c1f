import { Type, type Static } from 'typebox'
import { createValidationError, formatParameterName } from '../../common/domain-error.ts'
import { defineStrictObject, setSchemaTitle, defineInteger } from '../../common/schema.ts'
import { formatSeconds } from '../../common/format-units.ts'
import { indexUnitSizes, sumTerms } from './quantity.ts'

export const PULSE = 5
export const ROUND = 6
export const MINUTE = 60
export const HOUR = 60 * MINUTE
export const HALF_REST = 3 * HOUR
export const FULL_REST = 6 * HOUR
export const DAY = 24 * HOUR
export const WEEK = 7 * DAY
export const YEAR = 365 * DAY
export const MAX_DURATION = 100 * YEAR

export const Duration = setSchemaTitle(
  'Duration',
  defineStrictObject(
    { seconds: defineInteger(0, Number.MAX_SAFE_INTEGER), text: Type.String({ maxLength: 200 }) },
    'A duration of game time.',
  ),
)
export type Duration = Static<typeof Duration>

export const DurationInput = setSchemaTitle(
  'DurationInput',
  Type.Union([defineInteger(0, MAX_DURATION), Type.String({ maxLength: 200 }), Duration], {
    description:
      'Seconds, a duration from an earlier response, or text such as `3 weeks`, `1h 30m` or `1 round`. ' +
      'A pulse is 5 seconds, a round is 6 seconds, a `half rest` is 3 hours, a `full rest` is 6 hours, a month is 30 days and a year is 365 days. The maximum is 100 years.',
  }),
)
export type DurationInput = Static<typeof DurationInput>

/**
 * `largestUnit` follows the game's convention: a golem runs 66 hours, but takes 24 days to build.
 */
export function createDuration(seconds: number, largestUnit: number = DAY): Duration {
  return { seconds, text: formatSeconds(seconds, largestUnit) }
}

/** Game days are counted from the campaign's start; the first is day 0. */
export function computeGameDay(gameTime: number): number {
  return Math.floor(gameTime / DAY)
}

export const SECONDS_PER_UNIT = indexUnitSizes([
  ['s sec secs second seconds', 1],
  ['pulse pulses', PULSE],
  ['rd rds round rounds', ROUND],
  ['m min mins minute minutes', MINUTE],
  ['h hr hrs hour hours', HOUR],
  ['halfrest', HALF_REST],
  ['fullrest', FULL_REST],
  ['d day days', DAY],
  ['w wk wks week weeks', WEEK],
  ['fortnight fortnights', 2 * WEEK],
  ['mo month months', 30 * DAY],
  ['y yr yrs year years', YEAR],
])

/** Rewrites words as numbers and one-word units: `a half rest` becomes `1 halfrest`. */
function normalizeWords(text: string): string {
  return text
    .replace(/\bhalf an? /gi, '0.5 ')
    .replace(/\ban? /gi, '1 ')
    .replace(
      /(\d\s*)?\b(half|full)[\s-]+rests?\b/gi,
      (_match, count = '1 ', length) => `${count}${length}rest`,
    )
}

function parseSeconds(
  text: string,
  unitOverrides: ReadonlyMap<string, number> | undefined,
): number {
  const seconds = sumTerms(
    normalizeWords(text),
    's',
    (unit) => unitOverrides?.get(unit) ?? SECONDS_PER_UNIT.get(unit),
  )
  return Math.round(seconds * 1000) / 1000
}

/** Parses `input` to an integer number of seconds. `unitOverrides` has house-ruled unit sizes. */
export function readDuration(
  input: DurationInput,
  pointer: string,
  unitOverrides?: ReadonlyMap<string, number>,
): number {
  if (typeof input === 'object') return readDuration(input.seconds, pointer)
  const seconds = typeof input === 'number' ? input : parseSeconds(input, unitOverrides)
  if (seconds > MAX_DURATION) {
    throw createValidationError(
      'duration-too-long',
      pointer,
      `${formatParameterName(pointer)} (${JSON.stringify(input)}) must not exceed 100 years.`,
    )
  }
  if (Number.isInteger(seconds)) return seconds
  throw createValidationError(
    'unreadable-duration',
    pointer,
    `${formatParameterName(pointer)} ("${input}") is not a duration in whole seconds. Use a number with a unit, ` +
      'such as "3 weeks", "1h 30m" or "1 round".',
  )
}
