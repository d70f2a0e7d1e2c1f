import { Type } from 'typebox'
import { createValidationError, formatParameterName } from '../../common/domain-error.ts'
import { parseTerms, indexUnitSizes } from './quantity.ts'

export const LengthInput = Type.Unsafe<number | string>({
  type: ['number', 'string'],
  minimum: 0,
  maximum: 100_000,
  maxLength: 60,
  description: `Feet as a number, or text such as \`6'\`, \`1'6"\`, \`18 in\` or \`5 feet 6 inches\`.`,
})

export const INCHES_PER_FOOT = 12
export const INCHES_PER_UNIT = indexUnitSizes([
  ['" in ins inch inches', 1],
  ["' ft foot feet", INCHES_PER_FOOT],
  ['yd yds yard yards', 3 * INCHES_PER_FOOT],
  ['cm centimetre centimetres centimeter centimeters', 1 / 2.54],
  ['m metre metres meter meters', 100 / 2.54],
])

function parseInches(text: string): number {
  const [first, second, ...rest] = parseTerms(text)
  if (!first || rest.length > 0) return NaN
  if (!second) return first.amount * (INCHES_PER_UNIT.get(first.unit || 'ft') ?? NaN)
  const isFeetAndInches =
    INCHES_PER_UNIT.get(first.unit) === INCHES_PER_FOOT &&
    INCHES_PER_UNIT.get(second.unit || 'in') === 1
  return isFeetAndInches && second.amount < INCHES_PER_FOOT
    ? first.amount * INCHES_PER_FOOT + second.amount
    : NaN
}

/** Parses `input` to a length in feet. */
export function readLength(input: number | string, pointer: string): number {
  if (typeof input === 'number') return input
  const inches = parseInches(input)
  // Rounding keeps 182.88 cm at exactly six feet.
  if (Number.isFinite(inches)) return Math.round(inches * 1e6) / (INCHES_PER_FOOT * 1e6)
  throw createValidationError(
    'unreadable-length',
    pointer,
    `${formatParameterName(pointer)} ("${input}") is not a length. Use a number of feet, or a length such as 6 ft, 1'6" or 18 in.`,
  )
}

/** Formats `5.5` as `5 ft 6 in`. */
export function formatLength(feet: number): string {
  const hundredths = Math.round(feet * INCHES_PER_FOOT * 100)
  const wholeFeet = Math.floor(hundredths / (INCHES_PER_FOOT * 100))
  const inches = (hundredths % (INCHES_PER_FOOT * 100)) / 100
  if (inches === 0) return `${wholeFeet} ft`
  return wholeFeet === 0 ? `${inches} in` : `${wholeFeet} ft ${inches} in`
}
