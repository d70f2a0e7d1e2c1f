/** Enforces `defineGmField`. */
import type { TSchema } from 'typebox'
import { appendPointer, DomainError, formatParameterName } from '../common/domain-error.ts'
import { getOwnProperty, isObject } from '../common/merge-patch.ts'
import { GM_FIELD_KEYWORD } from '../common/schema.ts'
import type { Actor } from './actor.ts'
import type { CampaignSettings } from './campaign.ts'

/** Returns the JSON Pointer of each value in `input` whose schema is marked, at any depth. */
function listGmFieldPointers(schema: unknown, input: unknown, pointer: string): string[] {
  if (!isObject(schema) || input === undefined) return []
  if (schema[GM_FIELD_KEYWORD]) return [pointer]
  const subschemas = [schema.allOf, schema.anyOf, schema.oneOf].flatMap((list) => list ?? [])
  const entries = typeof input === 'object' ? Object.entries(input ?? {}) : []
  return [
    ...subschemas.flatMap((subschema) => listGmFieldPointers(subschema, input, pointer)),
    ...entries.flatMap(([key, value]) =>
      listGmFieldPointers(
        getOwnProperty(schema.properties, key) ?? schema.items ?? schema.additionalProperties,
        value,
        appendPointer(pointer, key),
      ),
    ),
  ]
}

/** Throws a 403 that names each field of `input` that is the GM's to decide, unless `actor` may send them. */
export function assertGmFieldsAllowed(
  campaign: CampaignSettings,
  actor: Actor,
  schema: TSchema,
  input: object,
  basePointer = '',
): void {
  if (actor.role === 'gm' || campaign.playersGiveDice) return
  const errors = listGmFieldPointers(schema, input, basePointer).map((pointer) => ({
    pointer,
    detail: `A player may send ${formatParameterName(pointer)} only if the GM sets the campaign's \`playersGiveDice\`.`,
  }))
  if (errors.length > 0)
    throw new DomainError('forbidden', errors.map(({ detail }) => detail).join(' '), errors)
}
