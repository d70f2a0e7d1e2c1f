/** Reads the digits of a number with either decimal separator. */
import { createInvalidFieldError } from '../../common/domain-error.ts'

export const DECIMAL_SEPARATORS = ['point', 'comma'] as const

export interface NumberFormat {
  /** Set if the request states it. */
  decimal?: (typeof DECIMAL_SEPARATORS)[number]
  delimiter: string
}

const DIGIT_RUN = /\d+(?:[.,]\d+)+|(?<![\w'"]),\d+/g
const SPACED_THOUSANDS = /^[+-]?\d{1,3}(?:[ \u00a0\u202f]\d{3})+(?![\d/])/
const ONE_GROUP = /^[1-9]\d{0,2}[.,]\d{3}$/
const POINT_GROUPS = /^[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?$/
const COMMA_GROUPS = /^[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/
const PLAIN_NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i

/** `digits` is like `1,500`, whose separator could be either kind. */
function isDecimal(digits: string, format: NumberFormat, isInteger: boolean): boolean {
  const separator = digits.includes(',') ? 'comma' : 'point'
  if (format.decimal) return format.decimal === separator
  if (isInteger) return false
  if (separator === 'point' && format.delimiter === ',') return true
  const readings = [digits.replace(',', '.'), digits.replace(/[.,]/, '')].map(Number)
  throw createInvalidFieldError(
    '',
    `"${digits}" is ambiguous: it could mean ${readings.join(' or ')}. Retype it, or send \`decimal=point\` or \`decimal=comma\`.`,
  )
}

/** Rewrites each number in `text` with a decimal point and no thousands separator. */
export function normalizeNumbers(text: string, format: NumberFormat, isInteger: boolean): string {
  return text
    .replace(/^[−–]/, '-')
    .replace(SPACED_THOUSANDS, (digits) => digits.replace(/\s/g, ''))
    .replace(DIGIT_RUN, (digits) => {
      if (ONE_GROUP.test(digits) && isDecimal(digits, format, isInteger))
        return digits.replace(',', '.')
      if (COMMA_GROUPS.test(digits)) return digits.replaceAll(',', '')
      return (POINT_GROUPS.test(digits) ? digits.replaceAll('.', '') : digits).replace(',', '.')
    })
}

export function parsePlainNumber(text: string): number | undefined {
  return PLAIN_NUMBER.test(text) ? Number(text) : undefined
}
