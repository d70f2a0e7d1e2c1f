import { createValidationError, formatParameterName } from '../../common/domain-error.ts'
import { indexUnitSizes, sumTerms } from './quantity.ts'

const POUNDS_PER_KILOGRAM = 1 / 0.453_592_37
export const POUNDS_PER_UNIT = indexUnitSizes([
  ['oz ounce ounces', 1 / 16],
  ['lb lbs pound pounds', 1],
  ['st stone stones', 14],
  ['ton tons', 2000],
  ['g gram grams gramme grammes', POUNDS_PER_KILOGRAM / 1000],
  ['kg kgs kilo kilos kilogram kilograms kilogramme kilogrammes', POUNDS_PER_KILOGRAM],
  ['t tonne tonnes', POUNDS_PER_KILOGRAM * 1000],
])

/** Parses `input` to a weight in pounds. Text is rounded to 5 decimal places. */
export function readWeight(input: number | string, pointer: string): number {
  if (typeof input === 'number') return input
  const pounds = sumTerms(input, 'lb', (unit) => POUNDS_PER_UNIT.get(unit))
  if (Number.isFinite(pounds)) return Number(pounds.toFixed(5))
  throw createValidationError(
    'unreadable-weight',
    pointer,
    `${formatParameterName(pointer)} ("${input}") is not a weight. Use a number of pounds, or a weight such as "50 kg", "10 st 4 lb" or "2 tons".`,
  )
}
