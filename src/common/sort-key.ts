import { normalizeName } from './normalize.ts'

/** An index entry holds only 2,700 bytes, and a UTF-16 code unit takes up to 3 in UTF-8. */
const MAX_SORT_KEY_LENGTH = 800

/**
 * Returns a text whose order by code point is the natural order of names. Case and accents are ignored,
 * and numbers compare by value. A space comes first, and then punctuation, numbers and letters.
 */
export function computeSortKey(name: string): string {
  return normalizeName(name)
    .replace(/[\p{P}\p{S}]/gu, '!$&')
    .replace(
      /0*(\d+)/g,
      (_match, digits: string) => `0${String.fromCodePoint(digits.length)}${digits}`,
    )
    .slice(0, MAX_SORT_KEY_LENGTH)
    .toWellFormed()
}
