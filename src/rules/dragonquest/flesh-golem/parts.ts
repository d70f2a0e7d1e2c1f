/** Reads the free-text names of body parts, and finds the role that each has in the formulas. */
import { distance } from 'fastest-levenshtein'
import { MAX_NAME_LENGTH } from '../../../common/schema.ts'

const ROLES = ['muscles', 'brain', 'organs', 'lungs', 'skin', 'eyes', 'ears'] as const
export type PartRole = (typeof ROLES)[number]

/** Each counts as `organs`, but keeps its own name, because a talent may belong to it. */
const NAMED_ORGANS = [
  'heart',
  'liver',
  'kidney',
  'stomach',
  'intestine',
  'bowel',
  'gut',
  'spleen',
  'pancreas',
  'bladder',
  'gallbladder',
  'gizzard',
]

interface CountedPart {
  name: string
  role: PartRole
}

const ALIASES: Record<PartRole, string[]> = {
  muscles: ['muscle', 'musculature'],
  brain: ['brains'],
  organs: ['organ', 'internalorgan', 'internalorgans', 'viscera', 'entrails', 'innards'],
  lungs: ['lung'],
  skin: ['skins', 'hide', 'hides'],
  eyes: ['eye', 'eyeball', 'eyeballs'],
  ears: ['ear'],
}

/** Keyed by each spelling, in lower case and without spaces. */
const COUNTED_PARTS = new Map<string, CountedPart>([
  ...ROLES.flatMap((role) =>
    [role, ...ALIASES[role]].map((spelling) => [spelling, { name: role, role }] as const),
  ),
  ...NAMED_ORGANS.flatMap((organ) =>
    [organ, `${organ}s`].map((name) => [name, { name, role: 'organs' }] as const),
  ),
])
const SPELLINGS_BY_INITIAL = Map.groupBy(COUNTED_PARTS.keys(), (spelling) => spelling[0])

/** Words that are close to a counted part, but are not misspellings of it. */
const DISTINCT_WORDS = new Set(
  'shin shins spin skein skink muzzle muzzles gums gust guns long lunge lugs lever levers liner hive hives hearth braid braids brawn bowl bowls'.split(
    ' ',
  ),
)

/** Most parts are one such word, which needs no normalization or splitting. */
const PLAIN_WORD = /^[a-z]+$/
const SEPARATOR = /\s(?:and|plus)\s|[,;&+/]/i
const QUALIFIER_START = /\s(?:of|from|with)\s|\(/
const FILLER_WORDS = new Set(['tissue', 'tissues', 'x'])

const sortLetters = (word: string): string => word.split('').toSorted().join('')

/** One letter may be wrong, or two swapped. In a word of 7 letters or more, two may be wrong. */
function isMisspelling(word: string, spelling: string): boolean {
  if (spelling.length < 4 || Math.abs(word.length - spelling.length) > 2) return false
  const editCount = distance(word, spelling)
  if (editCount !== 2) return editCount < 2
  return Math.min(word.length, spelling.length) >= 7 || sortLetters(word) === sortLetters(spelling)
}

function findCountedPart(word: string | undefined): CountedPart | undefined {
  if (!word) return undefined
  const exactPart = COUNTED_PARTS.get(word)
  if (exactPart || DISTINCT_WORDS.has(word)) return exactPart
  const spelling = SPELLINGS_BY_INITIAL.get(word[0])?.find((candidate) =>
    isMisspelling(word, candidate),
  )
  return spelling === undefined ? undefined : COUNTED_PARTS.get(spelling)
}

function splitWords(text: string): string[] {
  return (text.match(/\p{L}+/gu) ?? []).filter((word) => !FILLER_WORDS.has(word))
}

/** A phrase such as `left eye` or `heart of a troll` has the role of its noun. */
function findPartRole(part: string): PartRole | undefined {
  if (COUNTED_PARTS.has(part) || PLAIN_WORD.test(part)) return findCountedPart(part)?.role
  const text = part.toLowerCase()
  const [nounPhrase = ''] = text.split(QUALIFIER_START, 1)
  // In `pair of eyes`, the noun is the last word.
  const phrase = /^(?:an? )?(?:pair|set)$/.test(nounPhrase) ? text : nounPhrase
  return findCountedPart(splitWords(phrase).at(-1))?.role
}

/**
 * Lower case and NFC expand a few characters, so a name that would become too long is only trimmed.
 */
export function normalizePartText(text: string): string {
  const normalized = text.trim().toLowerCase().normalize('NFC')
  return normalized.length <= MAX_NAME_LENGTH ? normalized : text.trim()
}

function readSinglePart(text: string): string[] {
  const name = normalizePartText(text)
  const words = splitWords(name)
  if (words.length > 1 && words.every((word) => COUNTED_PARTS.get(word)?.role === word))
    return words
  const key = words.join('')
  const countedPart = words.length > 1 ? COUNTED_PARTS.get(key) : findCountedPart(key)
  return [countedPart?.name ?? name]
}

/**
 * Returns the canonical names of the parts in `text`. A list such as `muscles and lungs` is split
 * if any of its items has a role.
 */
export function readParts(text: string): string[] {
  if (COUNTED_PARTS.has(text) || PLAIN_WORD.test(text)) return [findCountedPart(text)?.name ?? text]
  const items = normalizePartText(text)
    .split(SEPARATOR)
    .filter((item) => item.trim())
  if (items.length < 2) return readSinglePart(text)
  const parts = items.flatMap(readSinglePart)
  return parts.some(findPartRole) ? parts : [normalizePartText(text)]
}

/** Whether `donorParts` has every part in `text`. `organs` includes each named organ. */
export function includesParts(donorParts: string[], text: string): boolean {
  return (
    donorParts.includes(text) ||
    readParts(text).every(
      (part) =>
        donorParts.includes(part) ||
        (donorParts.includes('organs') && findPartRole(part) === 'organs'),
    )
  )
}

function computeRoleMask(roles: (PartRole | undefined)[]): number {
  return roles.reduce((mask, role) => (role ? mask | (1 << ROLES.indexOf(role)) : mask), 0)
}

/** Returns a function that lists the donors of a part with any of `roles`. */
export function indexDonors<Donor extends { parts: string[] }>(
  donors: Donor[],
): (...roles: PartRole[]) => Donor[] {
  const masks = donors.map(({ parts }) => computeRoleMask(parts.map(findPartRole)))
  return (...roles) => {
    const mask = computeRoleMask(roles)
    return donors.filter((_donor, index) => (masks[index]! & mask) !== 0)
  }
}
