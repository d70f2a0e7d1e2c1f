/** Matches a name in any spelling. The web client shares it, so it imports no schema. */
import { normalizeName } from './normalize.ts'

/** A row is matched by its id, `name` or `aliases`. */
export interface NamedRow {
  readonly name?: string
  readonly aliases?: readonly string[]
}

type Names = readonly string[] | Readonly<Record<string, NamedRow>>

/** A number with its sign and separators, a run of letters, or a symbol such as `+`. */
const WORD = /(?:(?<!\S)-)?\p{N}+(?:[.,/]\p{N}+)*|[\p{L}\p{M}]+|[\p{S}#*]/gu

const WORDS_BY_SIGN: Record<string, string> = { '&': ' and ', "'": 'ft', '"': 'in' }

function splitWords(name: string): string[] {
  const text = normalizeName(name).replace(/&|(?<=\d)['"]/g, (sign) => WORDS_BY_SIGN[sign]!)
  return text.match(WORD) ?? [text]
}

function joinWords(words: string[]): string {
  return words.join(' ').replace(/(?<!\d) | (?!\d)/g, '')
}

/** Equal for names that differ only in case, accents, spacing and punctuation, but not in a number. */
export function computeNameKey(name: string): string {
  return joinWords(splitWords(name))
}

/** Equal for "Bone (animal)" and "animal bone". */
function joinUnordered(words: string[]): string {
  const hasNumber = words.some((word) => /\d/.test(word))
  const significantWords = words.filter((word) => word !== 'and')
  return ` ${(hasNumber ? significantWords : significantWords.toSorted()).join(' ')}`
}

function listSpellings(names: Names): [id: string, spellings: string[]][] {
  if (Array.isArray(names)) return names.map((id: string) => [id, []])
  return Object.entries(names as Record<string, NamedRow>).map(([id, row]) => [
    id,
    [row.name ?? id, ...(row.aliases ?? [])],
  ])
}

/** The exact `name` is also a key, so that most lookups skip normalization. */
function listLookupKeys(name: string): string[] {
  const words = splitWords(name)
  return [name, joinWords(words), joinUnordered(words)]
}

function buildIndex(names: Names): Map<string, string> {
  const rows = listSpellings(names)
  const index = new Map(rows.map(([id]) => [id, id]))
  for (const [id, spellings] of rows) {
    for (const key of [id, ...spellings].flatMap(listLookupKeys)) {
      if (!index.has(key)) index.set(key, id)
    }
  }
  return index
}

const indexCache = new WeakMap<Names, Map<string, string>>()

/** Not every supported browser has `getOrInsertComputed`. */
function getIndex(names: Names): Map<string, string> {
  return indexCache.get(names) ?? indexCache.set(names, buildIndex(names)).get(names)!
}

/** Returns the id that matches `text`. `names` is a list of ids or a table of rows. */
export function findName<Id extends string>(
  text: string,
  names: readonly Id[] | Readonly<Record<Id, NamedRow>>,
): Id | undefined {
  const index = getIndex(names)
  const id = index.get(text)
  if (id !== undefined || index.size === 0) return id as Id | undefined
  const words = splitWords(text)
  return (index.get(joinWords(words)) ?? index.get(joinUnordered(words))) as Id | undefined
}
