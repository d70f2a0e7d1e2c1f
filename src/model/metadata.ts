/** A construct's `metadata`: the users' own fields, which the rules never read. */
import { Type } from 'typebox'
import { createInvalidFieldError } from '../common/domain-error.ts'
import { defineNullable, defineText } from '../common/schema.ts'

const MAX_METADATA_KEYS = 50
export const MAX_METADATA_KEY_LENGTH = 100
const MAX_METADATA_KB = 8

export type Metadata = Record<string, string | number | boolean>
export type MetadataPatch = Record<string, Metadata[string] | null>

const VALUE_TYPES = ['string', 'number', 'boolean']
const KEYS = { type: 'object', propertyNames: defineText(undefined, MAX_METADATA_KEY_LENGTH) }
const DESCRIPTION = `Your own fields: up to ${MAX_METADATA_KEYS} strings, numbers and booleans, in ${MAX_METADATA_KB} KB of JSON.`

export const Metadata = Type.Unsafe<Metadata>({
  ...KEYS,
  additionalProperties: { type: VALUE_TYPES },
  maxProperties: MAX_METADATA_KEYS,
  description: DESCRIPTION,
})

export const MetadataPatch = defineNullable(
  Type.Unsafe<MetadataPatch>({ ...KEYS, additionalProperties: { type: [...VALUE_TYPES, 'null'] } }),
  `${DESCRIPTION} An edit merges them: null removes one key, or in place of the object, every key.`,
)

/** Returns `current` with `patch` merged in. Throws a 422 at `pointer` if that exceeds a limit. */
export function mergeMetadata(
  current: Metadata,
  patch: MetadataPatch | null,
  pointer: string,
): Metadata {
  const entries = Object.entries(patch ? { ...current, ...patch } : {}).flatMap(([key, value]) =>
    value === null ? [] : [[key, value] as const],
  )
  if (entries.length > MAX_METADATA_KEYS) {
    const detail = `\`metadata\` (${entries.length} keys) must not exceed ${MAX_METADATA_KEYS} keys.`
    throw createInvalidFieldError(pointer, detail)
  }
  const metadata = Object.fromEntries(entries)
  const byteCount = Buffer.byteLength(JSON.stringify(metadata))
  if (byteCount > MAX_METADATA_KB * 1024) {
    const detail = `\`metadata\` (${byteCount} bytes) must not exceed ${MAX_METADATA_KB} KB of JSON.`
    throw createInvalidFieldError(pointer, detail)
  }
  return metadata
}
