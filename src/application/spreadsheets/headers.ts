/** Finds the fields that a header may name, as people type it. */
import { computeNameKey } from '../../common/names.ts'
import { normalizeName } from '../../common/normalize.ts'
import { MAX_METADATA_KEY_LENGTH } from '../../model/metadata.ts'
import type { Kind } from '../../rules/kind.ts'
import { IGNORED_FIELDS, isNumeric, listKindFields, RECORD_FIELDS, type Field } from './fields.ts'
import { findUnitSize } from './units.ts'

/** Of the fields that a header matches, those with the lowest value take precedence. */
export const PRECEDENCE = { qualified: 0, writable: 1, sheet: 2, sheetGroup: 3, derivedState: 4 }

export interface Candidate {
  field: Field
  precedence: number
}

export interface HeaderMatch {
  candidates: Candidate[]
  /** The unit of a number that states none, as in `Height (cm)`. */
  unit?: string
  /** The suffix without which the header matches, such as `old` in `Name (old)`. */
  remark?: string
}

const QUALIFIERS: Record<string, string[]> = {
  design: ['design'],
  state: ['state', 'current'],
  sheet: ['sheet', 'max', 'maximum', 'full'],
}

/** Other headers of a field, by its name within its section. An unmatched header is saved in `metadata`. */
const HEADER_ALIASES = new Map([
  ['name', ['golem name', 'construct name']],
  [
    'gmNotes',
    ['gm', 'dm', "gm's", "dm's", 'gm only', 'dm only', 'secret', 'private'].flatMap((word) => [
      `${word} notes`,
      `${word} note`,
      `notes ${word}`,
    ]),
  ],
  ['type', ['golem type']],
  ['hitPoints', ['hp']],
  ['hitDice', ['hd']],
  ['armorClass normal', ['ac', 'armor class']],
])

function computeHeaderKey(text: string): string {
  return computeNameKey(text.replace('*', ''))
    .replace('defense', 'defence')
    .replace('armour', 'armor')
}

/** `weightLb` is also `weight`. */
function listSpellings(path: string[]): string[] {
  const text = path.join(' ')
  return [text, text.replace(/(?<=[a-z])(Lb|Ft)$/, ''), ...(HEADER_ALIASES.get(text) ?? [])]
}

/**
 * Returns whether a header may omit the group of `field`, as `PS` does for `sheet.stats.PS`. The key
 * of a text, such as `type` in `sheet.resistance.type`, is too general to identify it.
 */
function hasShortHeader(field: Field, fields: Field[]): boolean {
  const [section, ...path] = field.path
  if (path.length !== 2) return false
  if (section === 'sheet') return isNumeric(field) || !field.types.has('string')
  const sheetName = ['sheet', ...path].join('.')
  return section === 'design' && isNumeric(field) && fields.some(({ name }) => name === sheetName)
}

function listHeaders(field: Field, fields: Field[]): [string, number][] {
  const [section = '', ...path] = field.path
  const { use } = field
  if (path.length === 0) return listSpellings([section]).map((name) => [name, PRECEDENCE.qualified])
  const computedPrecedence = section === 'sheet' ? PRECEDENCE.sheet : PRECEDENCE.derivedState
  const names: [string[], number][] = [
    [path, use === 'computed' ? computedPrecedence : PRECEDENCE.writable],
  ]
  if (hasShortHeader(field, fields))
    names.push([path.slice(1), use === 'design' ? PRECEDENCE.writable : PRECEDENCE.sheetGroup])
  return names.flatMap(([namePath, precedence]) =>
    listSpellings(namePath).flatMap((name): [string, number][] => [
      [name, precedence],
      ...QUALIFIERS[section]!.flatMap((word): [string, number][] => [
        [`${word} ${name}`, PRECEDENCE.qualified],
        [`${name} ${word}`, PRECEDENCE.qualified],
      ]),
    ]),
  )
}

function buildIndex(kind: Kind | undefined): Map<string, Candidate[]> {
  const index = new Map<string, Candidate[]>()
  const fields = [...RECORD_FIELDS, ...IGNORED_FIELDS, ...(kind ? listKindFields(kind) : [])]
  for (const field of fields) {
    for (const [header, precedence] of listHeaders(field, fields)) {
      const candidates = index.getOrInsert(computeHeaderKey(header), [])
      if (!candidates.some((other) => other.field === field)) candidates.push({ field, precedence })
    }
  }
  return index
}

const indexCache = new Map<Kind | undefined, Map<string, Candidate[]>>()

const BRACKETED_SUFFIX = /^(.+?) ?[([](?:in (?=\w))?(.*?)\.?[)\]]$/
const WORD_SUFFIX = /^(.+?),?[ _](?:in )?([a-z]+)\.?$/

/** Without a `kind`, only the fields of the record match. */
export function matchHeader(header: string, kind?: Kind): HeaderMatch {
  if (header.length > MAX_METADATA_KEY_LENGTH) return { candidates: [] }
  const index = indexCache.getOrInsertComputed(kind, buildIndex)
  const findCandidates = (text: string): Candidate[] => index.get(computeHeaderKey(text)) ?? []
  const candidates = findCandidates(header)
  if (candidates.length > 0) return { candidates }

  const text = normalizeName(header)
  const bracketed = BRACKETED_SUFFIX.exec(text)
  const [, name = '', suffix = ''] = bracketed ?? WORD_SUFFIX.exec(text) ?? []
  if (findUnitSize(suffix) === undefined)
    return { candidates: bracketed ? findCandidates(name) : [], remark: suffix }
  // "Stored in" and "Owner's" end in the symbol of a unit, but only a figure has one.
  const figures = findCandidates(name).filter(({ field }) => field.path.length > 1)
  return { candidates: figures, unit: suffix }
}
