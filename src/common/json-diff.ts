/** Compares JSON documents leaf by leaf. An array is a leaf. */
import { isDeepStrictEqual } from 'node:util'
import { appendPointer } from './domain-error.ts'
import { getOwnProperty, isObject, type JsonObject } from './merge-patch.ts'

/** Returns an empty array if `a` and `b` are to be compared as leaves. */
function listKeys(a: unknown = {}, b: unknown = {}): string[] {
  return isObject(a) && isObject(b) ? [...new Set([...Object.keys(a), ...Object.keys(b)])] : []
}

/** Returns the JSON Pointer of each leaf that differs, appended to `pointer`. */
export function listChangedPointers(before: unknown, after: unknown, pointer: string): string[] {
  const keys = listKeys(before, after)
  if (keys.length === 0) return isDeepStrictEqual(before, after) ? [] : [pointer]
  return keys.flatMap((key) =>
    listChangedPointers(
      getOwnProperty(before, key),
      getOwnProperty(after, key),
      appendPointer(pointer, key),
    ),
  )
}

/** Returns the JSON Merge Patch that turns `before` into `after`, neither of which contains a null. */
export function createMergePatch(before: JsonObject, after: JsonObject): JsonObject {
  return Object.fromEntries(
    listKeys(before, after).flatMap((key) => {
      const [previous, next] = [getOwnProperty(before, key), getOwnProperty(after, key)]
      if (isDeepStrictEqual(previous, next)) return []
      return [
        [
          key,
          isObject(previous) && isObject(next) ? createMergePatch(previous, next) : (next ?? null),
        ],
      ]
    }),
  )
}

/** Returns `current` with the leaves of `previous` at `pointers`. An object that this empties is removed. */
export function restoreValues(
  current: unknown,
  previous: unknown,
  pointers: Set<string>,
  pointer: string,
): unknown {
  if (pointers.has(pointer)) return previous
  const keys = listKeys(previous, current)
  if (keys.length === 0) return current
  const entries = keys.flatMap((key) => {
    const value = restoreValues(
      getOwnProperty(current, key),
      getOwnProperty(previous, key),
      pointers,
      appendPointer(pointer, key),
    )
    return value === undefined ? [] : [[key, value]]
  })
  return entries.length > 0 ? Object.fromEntries(entries) : undefined
}
