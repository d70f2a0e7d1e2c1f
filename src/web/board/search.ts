import { normalizeName } from '../../common/normalize.ts'
import type { VisibleConstruct } from '../api/entities.ts'
import { getKind } from '../catalog.ts'
import { formatDescription, listRemarks, listSecrecyLabels } from './layout-values.ts'

/** The scripts that put no space between words. */
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u
const WORD = /\p{N}+|[\p{L}\p{M}]+|\p{So}/gu

const searchTexts = new WeakMap<VisibleConstruct, string>()

function splitWords(text: string): string[] {
  return normalizeName(text).replaceAll("'", '').match(WORD) ?? []
}

/** Every word has a space on each side. */
function getSearchText(construct: VisibleConstruct): string {
  const cachedText = searchTexts.get(construct)
  if (cachedText) return cachedText
  const { name, owner, location, externalId, tags, state, kind } = construct
  const fields = [
    [name, owner, location, externalId, state.status, getKind(kind).name],
    [formatDescription(construct), tags, listRemarks(construct), listSecrecyLabels(construct)],
  ]
  const text = fields.flat(2).join(' ')
  // The second spelling lets `brien` find O'Brien.
  const words = splitWords(`${text} ${text.replaceAll(/['’]/g, ' ')}`)
  const searchText = ` ${words.join(' ')} `
  searchTexts.set(construct, searchText)
  return searchText
}

/** A term matches the start of a word, so `active` does not find the inactive, or a whole number. */
function buildPattern(term: string): string {
  if (UNSPACED_SCRIPT.test(term)) return term
  return /^\d/.test(term) ? ` ${term} ` : ` ${term}`
}

/** Every word of `search` must match, in any field. */
export function searchConstructs(
  constructs: VisibleConstruct[],
  search: string,
): VisibleConstruct[] {
  const patterns = splitWords(search).map(buildPattern)
  return constructs.filter((construct) =>
    patterns.every((pattern) => getSearchText(construct).includes(pattern)),
  )
}
