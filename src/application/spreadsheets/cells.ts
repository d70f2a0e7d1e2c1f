/** Converts between the text of a cell and the value of a field. */
import { createInvalidFieldError, type DomainError } from '../../common/domain-error.ts'
import { getOwnProperty, isObject } from '../../common/merge-patch.ts'
import type { Column } from './columns.ts'
import { escapeText, unescapeText } from './escaping.ts'
import { isNumeric, readValueType, type Field, type ValueType } from './fields.ts'
import { normalizeNumbers, parsePlainNumber, type NumberFormat } from './numbers.ts'

const MAX_QUOTED_LENGTH = 60
/** No number, length or duration is longer, so a longer text is left to the schema to reject. */
export const MAX_QUANTITY_LENGTH = 200

/** Spreadsheets write TRUE and FALSE in the language of their locale. */
const TRUE_WORD = /^(?:true|yes|y|x|1|✓|✔|wahr|vrai|verdadero|verdadeiro|vero|waar)$/i
const FALSE_WORD = /^(?:false|no|n|0|falsch|faux|falso|onwaar)$/i
const PLACEHOLDER = /^(?:[-–—]+|n\/a)$/i
const FREE_TEXT_FIELDS = new Set(['name', 'notes', 'gmNotes', 'location'])
const LIST_SEPARATOR = /[,;\r\n]/

export function abbreviateCell(cell: string): string {
  if (cell.length <= MAX_QUOTED_LENGTH) return cell
  return `${cell.slice(0, MAX_QUOTED_LENGTH).toWellFormed()}…`
}

function createCellError(cell: string, { name }: Field, expectation: string): DomainError {
  return createInvalidFieldError('', `\`${name}\` ("${abbreviateCell(cell)}") ${expectation}.`)
}

/** A dash or `n/a` stands for no value, except in a field of free text. */
export function isEmptyCell(cell: string, field: Field): boolean {
  const isFreeText = field.use === 'metadata' || FREE_TEXT_FIELDS.has(field.name)
  return cell === '' || (!isFreeText && PLACEHOLDER.test(cell))
}

export function parseBoolean(text: string): boolean | undefined {
  if (TRUE_WORD.test(text)) return true
  return FALSE_WORD.test(text) ? false : undefined
}

function parseJson(text: string, field: Field): unknown {
  try {
    return JSON.parse(text)
  } catch {
    throw createCellError(text, field, 'is not valid JSON')
  }
}

/** Returns the property that a bare word stands for, as `Mace` does for `{ "name": "Mace" }`. */
function findItemKey({
  required: [key = '', ...otherKeys],
  properties,
}: ValueType): string | undefined {
  const isText = readValueType(properties[key]).types.has('string')
  return isText && otherKeys.length === 0 ? key : undefined
}

function parseList(text: string, field: Field, items: ValueType): unknown {
  const words = text.split(LIST_SEPARATOR).flatMap((word) => word.trim() || [])
  if (items.types.has('string')) return words
  const key = findItemKey(items)
  if (key) return words.map((word) => ({ [key]: word }))
  const expectation = `must be a JSON array of objects, each with ${items.required.join(', ')}`
  throw createCellError(text, field, expectation)
}

function parseQuantity(text: string, { field, unit }: Column, format: NumberFormat): unknown {
  const readsText = field.types.has('string')
  const isInteger = !field.types.has('number') && !readsText
  const normalized = normalizeNumbers(text, format, isInteger)
  const number = parsePlainNumber(normalized)
  if (!readsText) {
    if (number !== undefined) return number
    throw createCellError(text, field, `must be ${isInteger ? 'an integer' : 'a number'}`)
  }
  return unit && !/[a-z'"’”′″]/i.test(normalized) ? `${normalized} ${unit}` : (number ?? normalized)
}

/** `cell` must not be empty. The word `null` clears a field. */
export function parseCell(cell: string, column: Column, format: NumberFormat): unknown {
  const { field } = column
  const { types, items } = field
  if (cell === 'null') return items && !types.has('null') && field.use === 'state' ? [] : null
  const text = unescapeText(cell)
  if (items && /^\[\s*["{\]]/.test(text)) return parseJson(text, field)
  if (items) return parseList(text, field, items)
  if (types.has('object') && text.startsWith('{')) return parseJson(text, field)
  if (isNumeric(field))
    return text.length > MAX_QUANTITY_LENGTH ? text : parseQuantity(text, column, format)
  if (types.has('string')) return text
  if (types.has('object')) throw createCellError(text, field, 'must be a JSON object')
  const value = types.has('boolean') ? parseBoolean(text) : text
  if (value === undefined) throw createCellError(text, field, 'must be yes, no, true or false')
  return value
}

function isListWord(item: unknown): boolean {
  return typeof item === 'string' && /^[^\s[](?:.*\S)?$/.test(item) && !LIST_SEPARATOR.test(item)
}

function formatText(value: unknown, field: Field): string {
  if (typeof value === 'string') return value
  if (Array.isArray(value)) {
    // An empty list in a design is kept, so that the design imports as it is stored.
    if (value.length === 0 && field.use === 'design') return '[]'
    const list = value.every(isListWord) ? value.join(', ') : undefined
    if (list !== undefined && !PLACEHOLDER.test(list)) return list
  }
  if (isObject(value) && field.use === 'record' && Object.keys(value).length === 0) return ''
  const quantityText = 'text' in field.properties && getOwnProperty(value, 'text')
  return typeof quantityText === 'string' ? quantityText : JSON.stringify(value)
}

/** `parseCell` reads the result as `value`. */
export function formatCell(value: unknown, field: Field): string {
  if (value === undefined || value === null) return ''
  if (typeof value === 'number' || typeof value === 'boolean') return String(value)
  return escapeText(formatText(value, field))
}
