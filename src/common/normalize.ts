/** The one definition of equal text. The web client shares it, so it has no imports. */

/** The characters that Unicode does not decompose, with what people type for them. */
const SUBSTITUTES: Record<string, string> = Object.fromEntries(
  Object.entries({
    "'": '‘’‚‛ʼʻ′`´',
    '"': '“”„‟″',
    '-': '‐‑‒–—―−',
    '/': '⁄',
    ae: 'æ',
    oe: 'œ',
    o: 'ø',
    d: 'đ',
    l: 'ł',
    σ: 'ς',
  }).flatMap(([substitute, characters]) =>
    Array.from(characters, (character) => [character, substitute]),
  ),
)
const SUBSTITUTED_CHARACTER = new RegExp(`[${Object.keys(SUBSTITUTES).join('')}]`, 'g')

/** Other combining marks stay, because they are the vowels or voicing of scripts such as Devanagari. */
const IGNORED_CHARACTER = /[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}/gu

/** Excludes `´` and `″`, which have substitutes, and two Arabic ligatures that expand into sentences. */
const DECOMPOSED_RUN = /[^´″\ufdfa\ufdfb]+/g

function normalizeUnicode(text: string): string {
  return (
    text
      .replace(DECOMPOSED_RUN, (run) => run.normalize('NFKD'))
      // The round trip folds `ß` and `ẞ` to `ss`.
      .toLowerCase()
      .toUpperCase()
      .toLowerCase()
      .replace(IGNORED_CHARACTER, '')
      .replace(SUBSTITUTED_CHARACTER, (character) => SUBSTITUTES[character]!)
  )
}

/** Equal for texts that differ only in case, accents, typographic punctuation or runs of spaces. */
export function normalizeName(text: string): string {
  const normalized = /^[ -_a-~]*$/.test(text) ? text.toLowerCase() : normalizeUnicode(text)
  return normalized.replace(/\s+/g, ' ').trim()
}
