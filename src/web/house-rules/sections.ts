/** Divides a system's tables into sections that each fit a phone's screen. */
import { getSchemaById, omitProperties, resolveSchema, type Schema } from '../api/openapi.tsx'
import { appendPointer, isObject, isWithinPointer, parsePointer } from '../json.ts'
import { buildHref } from '../route.ts'

export interface Section {
  pointer: string
  /** Whether it has named rows. Otherwise it is one group of cells. */
  isTable: boolean
  /** The schema of one row, or of the group. */
  schema: Schema
}

function hasTable(schema: Schema): boolean {
  const { additionalProperties, properties = {} } = resolveSchema(schema)
  return isObject(additionalProperties) || Object.values(properties).some(hasTable)
}

function splitSchema(schema: Schema, pointer: string): Section[] {
  const { additionalProperties, properties = {} } = schema
  if (typeof additionalProperties === 'object')
    return [{ pointer, isTable: true, schema: resolveSchema(additionalProperties) }]
  const names = Object.keys(properties)
  const splitNames = names.filter((name) => pointer === '' || hasTable(properties[name]!))
  const group = { pointer, isTable: false, schema: omitProperties(schema, splitNames) }
  return [
    ...(splitNames.length < names.length ? [group] : []),
    ...splitNames.flatMap((name) =>
      splitSchema(resolveSchema(properties[name]!), appendPointer(pointer, name)),
    ),
  ]
}

/** A section precedes those nested in it. Must be called inside a `WithOpenApi`. */
export function listSections(systemId: string): Section[] {
  return splitSchema(getSchemaById(systemId, 'Tables'), '')
}

export function findSection(sections: Section[], pointer: string): Section | undefined {
  return sections.findLast((section) => isWithinPointer(pointer, section.pointer))
}

/** The pointer of the row or group whose form has the cell at `pointer`. */
export function getFormPointer(sections: Section[], pointer: string): string {
  const section = findSection(sections, pointer)
  if (!section) return pointer
  const depth = parsePointer(section.pointer).length + (section.isTable ? 1 : 0)
  return parsePointer(pointer).slice(0, depth).reduce(appendPointer, '')
}

/** `pointer` selects a table, or the form that has that row or cell. */
export function buildRulesHref(systemId: string, pointer?: string): string {
  return buildHref(`house-rules/${systemId}`, pointer ? { at: pointer } : undefined)
}
