/** Builds a card from any result and its schema, so that a calculation or action needs no code for one. */
import type { TSchema } from 'typebox'
import { formatNumber, formatSigned } from '../common/format.ts'
import { isObject } from '../common/merge-patch.ts'
import {
  buildField,
  formatLabel,
  type Card,
  type CardField,
  type CardSection,
  formatKey,
  formatFieldValue,
} from './card.ts'

interface ValueSchema {
  type?: string
  minimum?: number
  maximum?: number
  enum?: unknown[]
  properties?: Record<string, ValueSchema>
  items?: ValueSchema
  anyOf?: ValueSchema[]
  allOf?: ValueSchema[]
}

interface ResultValue {
  key: string
  /** The keys from the root of the result, ending with `key`. */
  path: string[]
  isArrayItem: boolean
  value: unknown
  schema: ValueSchema
}

type ParentValue = Pick<ResultValue, 'path' | 'value' | 'schema'>

function formatDecimal(value: number): string {
  return formatNumber(Number(value.toFixed(2)))
}

/** Rounding never shows an uncertain outcome as 0% or 100%. */
export function formatProbability(probability: number): string {
  const percent = formatDecimal(100 * probability)
  if (percent === '0' && probability > 0) return 'under 0.01%'
  return percent === '100' && probability < 1 ? 'over 99.99%' : `${percent}%`
}

/** Returns the schema inside a `defineNullable` or a `describeSchema`. */
function unwrapSchema(schema: ValueSchema = {}): ValueSchema {
  const [inner] = schema.anyOf ?? schema.allOf ?? []
  return inner ? unwrapSchema(inner) : schema
}

function listChildren({ path, value, schema }: ParentValue): ResultValue[] {
  return Object.entries(value ?? {})
    .filter(([key, child]) => key !== 'rulings' && child !== undefined && child !== null)
    .map(([key, child]) => ({
      key,
      path: [...path, key],
      isArrayItem: Array.isArray(value),
      value: child,
      schema: unwrapSchema(schema.items ?? schema.properties?.[key]),
    }))
}

/** Returns undefined for a value that needs a section of its own. */
function formatValue(entry: ResultValue): string | undefined {
  const { key, value, schema } = entry
  if (typeof value === 'boolean') return formatFieldValue(value)
  if (typeof value === 'string') return schema.enum ? formatLabel(value) : value
  if (typeof value === 'number') {
    if (schema.type === 'number' && schema.minimum === 0 && schema.maximum === 1)
      return formatProbability(value)
    return key === 'chance' ? `${value}%` : formatDecimal(value)
  }
  if (isObject(value)) return typeof value.text === 'string' ? value.text : undefined
  const items = listChildren(entry).map(formatValue)
  return items.includes(undefined) ? undefined : items.join(', ') || 'None'
}

/** Besides a simple value, a `Step` is one field, and so is an array item that has a `name`. */
function buildValueField(entry: ResultValue): CardField | undefined {
  const { key, value } = entry
  const text = formatValue(entry)
  if (text !== undefined) return buildField(formatKey(key), text)
  if (!isObject(value)) return undefined
  if (typeof value.label === 'string' && typeof value.value === 'number')
    return buildField(value.label, formatSigned(value.value))
  if (!entry.isArrayItem || typeof value.name !== 'string') return undefined
  const details = listChildren(entry)
    .filter((child) => child.key !== 'name')
    .map((child) => `${formatKey(child.key)}: ${formatValue(child) ?? '…'}`)
  return buildField(value.name, details.join(', '))
}

function buildContents(parent: ParentValue): Pick<Card, 'fields' | 'sections'> {
  const fields: CardField[] = []
  const sections: CardSection[] = []
  for (const child of listChildren(parent)) {
    const field = buildValueField(child)
    if (field) {
      fields.push(field)
      continue
    }
    const contents = buildContents(child)
    const title = child.path.map(formatKey).join(' · ')
    if (contents.fields.length > 0) sections.push({ title, fields: contents.fields })
    sections.push(...contents.sections)
  }
  return { fields, sections }
}

/**
 * A simple value becomes a field, and an object a section. A number whose schema ranges from 0 to 1
 * is a probability, and a `chance` is a percentage. Null values and `rulings` are omitted.
 */
export function buildResultCard(
  title: string,
  subtitle: string,
  schema: TSchema | undefined,
  result: object | null,
): Card {
  return {
    title,
    subtitle,
    ...buildContents({ path: [], value: result, schema: unwrapSchema(schema) }),
  }
}
