/** Formats `1200` as `1,200`. */
export function formatNumber(value: number): string {
  if (Math.abs(value) < 1000) return String(value)
  return String(value).replace(/(?<!\.\d*)\B(?=(\d{3})+\b)/g, ',')
}

/**
 * Returns a flat string. `+` and templates return ropes, and one rope in a response makes V8's
 * `JSON.stringify` two to three times slower. Use this for text in a frequent response.
 */
export function joinText(...parts: (string | number)[]): string {
  return parts.join('')
}

/** `1 day`, `24 days`. */
export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return joinText(formatNumber(count), ' ', count === 1 ? noun : plural)
}

/** `+4`, `+0`, `-2`. */
export function formatSigned(value: number): string {
  return value < 0 ? String(value) : `+${value}`
}

/** `a golem`, `an object`. */
export function prependArticle(phrase: string): string {
  return `${/^[aeiou]/i.test(phrase) ? 'an' : 'a'} ${phrase}`
}

/** Formats `craftRank` as `craft rank`, and `dried-out` as `dried out`. `PS` keeps its capitals. */
export function splitWords(name: string): string {
  return name
    .replaceAll(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\w)-(?=[a-z])/g, ' ')
    .replaceAll(/ [A-Z](?=[a-z])/g, (initial) => initial.toLowerCase())
}

const MAX_JOINED_NAMES = 10

/** Joins the first of `names` with commas, and appends `and others` if it omits any. */
export function joinFirstNames(names: string[]): string {
  const suffix = names.length > MAX_JOINED_NAMES ? ' and others' : ''
  return names.slice(0, MAX_JOINED_NAMES).join(', ') + suffix
}

/** Returns the last line of a truncated list, such as `And 3 others`, or no line if nothing is omitted. */
export function formatRemainder(omittedCount: number, noun = 'other'): string[] {
  return omittedCount > 0 ? [`And ${formatCount(omittedCount, noun)}`] : []
}
