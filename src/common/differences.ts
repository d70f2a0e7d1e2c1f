/** Describes how two JSON documents differ, in plain text of bounded length. */
import { isDeepStrictEqual } from 'node:util'
import { formatFieldName } from './field-labels.ts'
import { formatNumber } from './format.ts'
import { getOwnProperty, isObject } from './merge-patch.ts'

const MAX_LISTED_DIFFERENCES = 6
const MAX_LISTED_ITEMS = 3
const MAX_VALUE_LENGTH = 40
const MAX_LABEL_LENGTH = 80
const CONTEXT_LENGTH = 10

export interface Difference {
  /** Such as `golemTypes.iron.NA`. */
  path: string
  /** `path` in words, such as `Iron NA`. */
  label: string
  /** Such as `8 to 7` or `gained guard`. */
  description: string
}

/** A value's position in a document: its keys, and the words that name it. */
interface FieldLocation {
  keys: string[]
  words: string[]
}

/** Counts code points, because Postgres rejects half of a surrogate pair. */
function truncateText(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text
  const characters = Array.from(text)
  return characters.length > maxLength ? `${characters.slice(0, maxLength).join('')}…` : text
}

function joinFirstItems<Item>(
  items: Item[],
  maxCount: number,
  formatItem: (item: Item) => string,
): string {
  const text = items.slice(0, maxCount).map(formatItem).join(', ')
  const omittedCount = items.length - maxCount
  return omittedCount > 0 ? `${text} and ${formatNumber(omittedCount)} more` : text
}

/** Returns the `text` of a number with its unit, such as a duration or a price. */
function findQuantityText(value: unknown): string | undefined {
  if (!isObject(value) || typeof value.text !== 'string') return undefined
  const values = Object.values(value)
  const isQuantity = values.length === 2 && values.some((item) => typeof item === 'number')
  return isQuantity ? value.text : undefined
}

function formatText(text: string): string {
  const excerpt = truncateText(text, MAX_VALUE_LENGTH).replace(/\s+/g, ' ')
  return /^[\p{L}\p{N}-]+$/u.test(excerpt) ? excerpt : `"${excerpt}"`
}

function formatValue(value: unknown): string {
  if (typeof value === 'number') return String(value)
  if (typeof value === 'string') return formatText(value)
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  if (Array.isArray(value)) return `a list of ${formatNumber(value.length)}`
  if (!isObject(value)) return 'none'
  const quantity = findQuantityText(value)
  if (quantity !== undefined) return truncateText(quantity, MAX_VALUE_LENGTH)
  return formatValue(value.name ?? value.id ?? Object.values(value)[0])
}

/** Omits a long common prefix, which would make both excerpts the same. */
function describeTextChange(before: string, after: string): string {
  const texts = [Array.from(before), Array.from(after)] as const
  const mismatchIndex = texts[0].findIndex((character, index) => character !== texts[1][index])
  const prefixLength = mismatchIndex < 0 ? texts[0].length : mismatchIndex
  const startIndex =
    prefixLength > MAX_VALUE_LENGTH - CONTEXT_LENGTH ? prefixLength - CONTEXT_LENGTH : 0
  return texts
    .map((characters) =>
      formatText((startIndex ? '…' : '') + characters.slice(startIndex).join('')),
    )
    .join(' to ')
}

/** Each item of `removals` cancels one equal item. */
function subtractItems(items: unknown[], removals: unknown[]): unknown[] {
  const remaining = [...items]
  for (const removal of removals) {
    const index = remaining.findIndex((item) => isDeepStrictEqual(item, removal))
    if (index >= 0) remaining.splice(index, 1)
  }
  return remaining
}

function describeListChange(before: unknown[], after: unknown[]): string {
  const groups = { gained: subtractItems(after, before), lost: subtractItems(before, after) }
  const phrases = Object.entries(groups)
    .filter(([, items]) => items.length > 0)
    .map(([verb, items]) => `${verb} ${joinFirstItems(items, MAX_LISTED_ITEMS, formatValue)}`)
  return phrases.join(' and ') || 'reordered'
}

/** A quantity, and a named object that is added or removed, are each one value. */
function hasComparableFields(before: unknown, after: unknown): boolean {
  if (isObject(before) && isObject(after)) {
    const text = findQuantityText(before)
    return text === undefined || text === findQuantityText(after)
  }
  const [value, other] = isObject(before) ? [before, after] : [after, before]
  return isObject(value) && other === null && !('name' in value) && !findQuantityText(value)
}

function createDifference({ keys, words }: FieldLocation, description: string): Difference {
  const label = words.filter(Boolean).join(' ').replace(/\s+/g, ' ')
  return { path: keys.join('.'), label, description }
}

/** Describes a top-level field whose values must not be quoted. */
export function describeField(key: string, description: string): Difference {
  return createDifference({ keys: [key], words: [formatFieldName(key)] }, description)
}

/** Compares the values at `key`. A table's row or a list's item is labelled by its `name` alone. */
function compareChildren(
  [before, after]: [unknown, unknown],
  parent: FieldLocation,
  key: string | number,
): Difference[] {
  const name = getOwnProperty(after, 'name')
  const isNamedRow =
    parent.keys.length > 0 && typeof name === 'string' && name === getOwnProperty(before, 'name')
  const word = typeof key === 'number' ? `no. ${key + 1}` : formatFieldName(key)
  return compareValues(before, after, {
    keys: [...parent.keys, String(key)],
    words: isNamedRow ? [truncateText(name, MAX_VALUE_LENGTH)] : [...parent.words, word],
  })
}

function compareValues(before: unknown, after: unknown, location: FieldLocation): Difference[] {
  if (isDeepStrictEqual(before, after)) return []
  if (hasComparableFields(before, after)) {
    const keys = new Set([after, before].flatMap((value) => Object.keys(value ?? {})))
    return [...keys].flatMap((key) =>
      compareChildren(
        [getOwnProperty(before, key) ?? null, getOwnProperty(after, key) ?? null],
        location,
        key,
      ),
    )
  }
  const [oldItems, newItems] = [before ?? [], after ?? []]
  if (Array.isArray(oldItems) && Array.isArray(newItems)) {
    const isPositional =
      oldItems.length === newItems.length && newItems.every((item) => typeof item !== 'string')
    return isPositional
      ? newItems.flatMap((item, index) => compareChildren([oldItems[index], item], location, index))
      : [createDifference(location, describeListChange(oldItems, newItems))]
  }
  const description =
    typeof before === 'string' && typeof after === 'string'
      ? describeTextChange(before, after)
      : `${formatValue(before)} to ${formatValue(after)}`
  return [createDifference(location, description)]
}

/** Returns the values that differ, at any depth. A missing value equals null and an empty list. */
export function listDifferences(before: unknown, after: unknown): Difference[] {
  return compareValues(before, after, { keys: [], words: [] })
}

/**
 * Returns `Rusty: status active to dead, FT 29 to 0`, or `subject` alone if `differences` is empty.
 * `status` comes first, so that it is never among the omitted differences.
 */
export function formatDifferences(subject: string, differences: Difference[]): string {
  if (differences.length === 0) return subject
  const list = joinFirstItems(
    differences.toSorted((a, b) => Number(b.path === 'status') - Number(a.path === 'status')),
    MAX_LISTED_DIFFERENCES,
    ({ label, description }) => `${truncateText(label, MAX_LABEL_LENGTH)} ${description}`,
  )
  return `${subject}: ${list}`
}
