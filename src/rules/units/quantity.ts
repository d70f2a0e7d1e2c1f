const NUMBER = String.raw`(?:\d+ )?\d+/\d+|\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+`
const ANCHORED_NUMBER = new RegExp(`^(?:${NUMBER})$`)
const TERM = new RegExp(String.raw`(${NUMBER})[ -]?([a-z]+\.?|'|")?(?:,? and |, |[ -])?`, 'y')

/** Most input needs no normalization, and this test is faster than the replacements. */
const PLAIN_TEXT = /^(?:[a-z\d.,"-]|'(?!')|\b \b)*$/

/** Converts the typographic quotes, fractions and spaces that autocorrect inserts to ASCII. */
function normalizeTypography(text: string): string {
  if (PLAIN_TEXT.test(text)) return text
  return text
    .replace(/[¼-¾⅐-⅞]/g, ' $&')
    .replace(/[‘’′´`]/g, "'")
    .replace(/[“”″]|''/g, '"')
    .normalize('NFKC')
    .replace(/ ?[/⁄] ?/g, '/')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase()
}

function parseDigits(digits: string): number {
  const [beforeSlash = '', denominator] = digits.replaceAll(',', '').split('/')
  if (denominator === undefined) return Number(beforeSlash)
  const [numerator, integerPart = 0] = beforeSlash.split(' ').map(Number).toReversed()
  return integerPart + Number(numerator) / Number(denominator)
}

/** Parses `0.5`, `1/2`, `½`, `1 1/2` and `2,000`. */
export function parseNumber(text: string): number | undefined {
  const digits = normalizeTypography(text)
  const value = ANCHORED_NUMBER.test(digits) ? parseDigits(digits) : NaN
  return Number.isFinite(value) ? value : undefined
}

interface Term {
  amount: number
  /** Empty for a number without a unit. */
  unit: string
}

/** Splits `5 feet, 6 inches` into its terms. Returns an empty array unless all of `text` parses. */
export function parseTerms(text: string): Term[] {
  const source = normalizeTypography(text)
  const terms: Term[] = []
  // `matchAll` would copy the regular expression on each call.
  TERM.lastIndex = 0
  while (TERM.lastIndex < source.length) {
    const [, digits = '', unit = ''] = TERM.exec(source) ?? []
    const amount = digits ? parseDigits(digits) : NaN
    if (!Number.isFinite(amount)) return []
    terms.push({ amount, unit: unit.replace('.', '') })
  }
  return terms
}

/**
 * Returns the sum of the terms of `text`, or NaN if it does not parse or has an unknown unit. Only a
 * single term may omit its unit, which is then `defaultUnit`.
 */
export function sumTerms(
  text: string,
  defaultUnit: string,
  getUnitSize: (unit: string) => number | undefined,
): number {
  const terms = parseTerms(text)
  if (terms.length === 0) return NaN
  const omittedUnit = terms.length === 1 ? defaultUnit : ''
  return terms.reduce(
    (sum, { amount, unit }) => sum + amount * (getUnitSize(unit || omittedUnit) ?? NaN),
    0,
  )
}

/** Maps each of the space-separated `spellings` to its unit's `size`. */
export function indexUnitSizes(
  units: readonly [spellings: string, size: number][],
): Map<string, number> {
  return new Map(
    units.flatMap(([spellings, size]) => spellings.split(' ').map((unit) => [unit, size] as const)),
  )
}
