/** The fields that a column can hold. They follow from the schemas, so a new field needs no code here. */
import { Type } from 'typebox'
import { isObject, type JsonObject } from '../../common/merge-patch.ts'
import { Id, Timestamp, Counter } from '../../common/scalars.ts'
import { defineStrictObject } from '../../common/schema.ts'
import { LabelChanges } from '../../model/labels.ts'
import type { Kind } from '../../rules/kind.ts'

export const FIELD_USES = ['record', 'design', 'state', 'computed', 'metadata', 'ignored'] as const

/** The parts of a schema that decide how a cell is read, merged over the members of a union. */
export interface ValueType {
  types: Set<string>
  properties: JsonObject
  required: string[]
  items?: ValueType
}

export interface Field extends ValueType {
  use: (typeof FIELD_USES)[number]
  /** From the root of a construct, such as `['design', 'height']`. */
  path: string[]
  /** `path`, joined with dots. */
  name: string
}

function listUnionMembers(schema: unknown): JsonObject[] {
  if (!isObject(schema)) return []
  const members = [schema.allOf, schema.anyOf, schema.oneOf].flatMap((list) => list ?? [])
  return [schema, ...members.flatMap(listUnionMembers)]
}

export function readValueType(schema: unknown): ValueType {
  const members = listUnionMembers(schema)
  const collectStrings = (keyword: string): string[] =>
    members.flatMap((member) => member[keyword] ?? []).map(String)
  const items = members.find((member) => member.items)?.items
  return {
    types: new Set(collectStrings('type')),
    properties: Object.assign({}, ...members.map(({ properties }) => properties)),
    required: collectStrings('required'),
    items: items ? readValueType(items) : undefined,
  }
}

/** A duration or a price is an object with a `text`, and takes one cell. */
export function isGroup({ types, properties }: ValueType): boolean {
  return types.has('object') && !('text' in properties)
}

export function isNumeric({ types }: ValueType): boolean {
  return types.has('number') || types.has('integer')
}

export function buildField(use: Field['use'], path: string[], schema: unknown): Field {
  return { ...readValueType(schema), use, path, name: path.join('.') }
}

/** Returns the properties of `parent` at every depth, each before its own properties. */
function listProperties(use: Field['use'], parent: ValueType, parentPath: string[]): Field[] {
  return Object.entries(parent.properties).flatMap(([key, schema]) => {
    const field = buildField(use, [...parentPath, key], schema)
    return [field, ...(isGroup(field) ? listProperties(use, field, field.path) : [])]
  })
}

export const RecordChanges = defineStrictObject({
  ...LabelChanges.properties,
  archived: Type.Optional(Type.Boolean()),
})

export const RECORD_FIELDS = Object.entries({
  name: LabelChanges.properties.name,
  kind: Type.String(),
  ...Object.fromEntries(Object.entries(RecordChanges.properties)),
  id: Id,
}).map(([key, schema]) => buildField('record', [key], schema))

export const IGNORED_FIELDS = Object.entries({
  version: Counter,
  createdAt: Timestamp,
  updatedAt: Timestamp,
}).map(([key, schema]) => buildField('ignored', [key], schema))

function buildKindFields({ schemas, derivedStateFields = [] }: Kind): Field[] {
  const stateFields = listProperties('state', readValueType(schemas.override), ['state'])
  return [
    ...listProperties('design', readValueType(schemas.design), ['design']),
    ...stateFields.map((field): Field =>
      derivedStateFields.includes(field.path[1]!) ? { ...field, use: 'computed' } : field,
    ),
    ...listProperties('computed', readValueType(schemas.sheet), ['sheet']).filter(
      (field) => !isGroup(field) && !field.items && field.name !== 'sheet.kind',
    ),
  ]
}

const fieldCache = new Map<Kind, Field[]>()

/** Returns the fields of the design, state and sheet of `kind`. */
export function listKindFields(kind: Kind): Field[] {
  return fieldCache.getOrInsertComputed(kind, buildKindFields)
}
