/** Compares a column of computed figures with ours. */
import { DomainError } from '../../common/domain-error.ts'
import { isObject } from '../../common/merge-patch.ts'
import { computeNameKey } from '../../common/names.ts'
import { readDuration } from '../../rules/units/duration.ts'
import { parseTerms } from '../../rules/units/quantity.ts'
import { MAX_QUANTITY_LENGTH, parseBoolean } from './cells.ts'
import { DECIMAL_SEPARATORS, normalizeNumbers, parsePlainNumber } from './numbers.ts'
import { findUnitSize } from './units.ts'

/** Half of the last digit of a figure that is rounded to two decimal places. */
const ROUNDING_TOLERANCE = 0.005

export function formatFigure(figure: unknown): string {
  const value = isObject(figure) ? figure.text : figure
  return typeof value === 'string' ? value : JSON.stringify(value ?? null)
}

/** A figure in another unit matches to the nearest whole unit. */
function matchesNumber(text: string, figure: number, headerUnit = ''): boolean {
  const [term, ...otherTerms] = parseTerms(text)
  const amount = parsePlainNumber(text.replace(/ ?%$/, '')) ?? term?.amount
  if (amount === undefined || otherTerms.length > 0) return false
  const unitSize = findUnitSize(term?.unit || headerUnit) ?? 1
  return Math.abs(amount - figure / unitSize) <= (unitSize === 1 ? ROUNDING_TOLERANCE : 0.5)
}

function matchesDuration(text: string, seconds: number): boolean {
  try {
    return readDuration(text, '') === seconds
  } catch (error) {
    if (error instanceof DomainError) return false
    throw error
  }
}

function matchesReading(text: string, figure: unknown, unit: string | undefined): boolean {
  if (typeof figure === 'number') return matchesNumber(text, figure, unit)
  if (typeof figure === 'boolean') return parseBoolean(text) === figure
  const figureText = formatFigure(figure).replace(/(?<=\d),(?=\d)/g, '')
  if (computeNameKey(text) === computeNameKey(figureText)) return true
  if (!isObject(figure)) return false
  const amount = parsePlainNumber(text)
  if (amount !== undefined && !unit) return amount === Number(figureText.replace(/ \w+$/, ''))
  const duration = amount === undefined ? text : `${text} ${unit}`
  return typeof figure.seconds === 'number' && matchesDuration(duration, figure.seconds)
}

/** Nothing is saved from such a cell, so a number with two readings matches if either does. */
export function matchesFigure(text: string, figure: unknown, unit: string | undefined): boolean {
  if (!unit && text === formatFigure(figure)) return true
  return (
    text.length <= MAX_QUANTITY_LENGTH &&
    DECIMAL_SEPARATORS.some((decimal) =>
      matchesReading(normalizeNumbers(text, { decimal, delimiter: ',' }, false), figure, unit),
    )
  )
}
