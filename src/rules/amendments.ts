/** Merges a GM's amendment into a campaign's house rules. */
import type { TSchema } from 'typebox'
import {
  appendPointer,
  createInvalidFieldError,
  createValidationError,
  formatParameterName,
} from '../common/domain-error.ts'
import {
  applyMergePatch,
  getOwnProperty,
  isObject,
  type JsonObject,
} from '../common/merge-patch.ts'
import { computeNameKey, findName, type NamedRow } from '../common/names.ts'
import { MAX_LIST_ITEMS } from '../common/schema.ts'
import { validateInput } from '../common/validation.ts'
import { assertUniqueNames } from './name-collisions.ts'
import type { System } from './system.ts'

/**
 * Every request in a campaign reads its house rules. Stored rules may exceed this limit, so only
 * growth is rejected.
 */
const MAX_PATCH_KB = 256

/** The keywords of a row's schema, which has `properties`, or of a table's, which has `additionalProperties`. */
interface ObjectSchema {
  properties?: Record<string, TSchema>
  required?: string[]
  additionalProperties?: TSchema | false
}

/** One object in the tables: its schema, its printed value and its current house rules. */
interface Target {
  schema: ObjectSchema
  printed: JsonObject
  patch: JsonObject
  pointer: string
}

function getObject(parent: unknown, key: string): JsonObject {
  const value = getOwnProperty(parent, key)
  return isObject(value) ? value : {}
}

/**
 * Replaces each spelling in `amendment` with its key. Only a printed key matches in any word order,
 * because a GM's "Silver iron" and "Iron silver" may be two rows.
 */
function resolveKeys(
  { schema, printed, patch, pointer }: Target,
  amendment: JsonObject,
): Map<string, unknown> {
  const spellings = Object.keys(amendment)
  // A table may lose all of its rows and gain as many.
  if (spellings.length > 2 * MAX_LIST_ITEMS)
    throw createInvalidFieldError(
      pointer,
      `${formatParameterName(pointer)} must have at most ${MAX_LIST_ITEMS} items.`,
    )
  const printedKeys = Object.keys(schema.properties ?? printed)
  const addedKeys = new Map(Object.keys(patch).map((key) => [computeNameKey(key), key]))
  const resolved = new Map<string, unknown>()
  for (const spelling of spellings) {
    const isExact = Object.hasOwn(patch, spelling) || printedKeys.includes(spelling)
    const key = isExact
      ? spelling
      : (findName(spelling, printedKeys) ??
        addedKeys.getOrInsert(computeNameKey(spelling), spelling.trim()))
    if (resolved.has(key)) {
      const detail = `"${spelling}" and another key both name ${key}. Merge them, or rename one.`
      throw createValidationError('name-clash', appendPointer(pointer, spelling), detail)
    }
    resolved.set(key, amendment[spelling])
  }
  return resolved
}

function amendChild(parent: Target, key: string, amendment: JsonObject): JsonObject | undefined {
  const { properties, additionalProperties } = parent.schema
  const schema: ObjectSchema = additionalProperties || getObject(properties, key)
  const patch = amendPatch(
    {
      schema,
      printed: getObject(parent.printed, key),
      patch: getObject(parent.patch, key),
      pointer: appendPointer(parent.pointer, key),
    },
    amendment,
  )
  const isPrinted = isObject(getOwnProperty(parent.printed, key))
  const isRemoval = Object.keys(amendment).length > 0 && !parent.schema.required?.includes(key)
  if (Object.keys(patch).length === 0) return isPrinted || isRemoval ? undefined : patch
  return !isPrinted && schema.required?.includes('name') ? { name: key, ...patch } : patch
}

/** A null removes a house rule, never a printed value, so the result contains no nulls. */
function amendPatch(target: Target, amendment: JsonObject): JsonObject {
  const amended = new Map(Object.entries(target.patch))
  for (const [key, input] of resolveKeys(target, amendment)) {
    const value = isObject(input) ? amendChild(target, key, input) : input
    if (value === null || value === undefined) amended.delete(key)
    else amended.set(key, value)
  }
  return Object.fromEntries(amended)
}

function measureJson(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value) ?? '')
}

function assertSize(value: JsonObject, previous: JsonObject): void {
  if (measureJson(value) <= Math.max(MAX_PATCH_KB * 1024, measureJson(previous))) return
  const detail = `A system's house rules must not exceed ${MAX_PATCH_KB} KB of JSON. Remove some of them.`
  throw createInvalidFieldError('', detail)
}

/** Returns `patch` with `amendment` merged in. Rejects a result that makes the system's tables invalid. */
export function amendHouseRules(
  system: System,
  patch: JsonObject,
  amendment: JsonObject,
): JsonObject {
  const schema: ObjectSchema = system.tablesSchema
  const printed = getObject(system, 'tables')
  assertSize(amendment, patch)
  const amended = amendPatch({ schema, printed, patch, pointer: '' }, amendment)
  assertSize(amended, patch)

  const tables = validateInput(system.tablesSchema, applyMergePatch(printed, amended))
  for (const key of Object.keys(amended)) {
    const isTable = getObject(schema.properties, key).additionalProperties
    if (!isTable || JSON.stringify(amended[key]) === JSON.stringify(patch[key])) continue
    assertUniqueNames(getObject(tables, key) as Record<string, NamedRow>, `/${key}`)
  }
  system.checkTables(tables)
  return amended
}
