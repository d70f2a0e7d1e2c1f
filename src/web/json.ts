import { appendPointer } from '../common/domain-error.ts'
import { getOwnProperty, isObject, type JsonObject } from '../common/merge-patch.ts'

export { appendPointer, getOwnProperty, isObject, type JsonObject }

export function isEqual(left: unknown, right: unknown): boolean {
  return JSON.stringify(left ?? null) === JSON.stringify(right ?? null)
}

export function parsePointer(pointer: string): string[] {
  const keys = pointer.split('/').slice(1)
  return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))
}

/** True for `parent` itself too. */
export function isWithinPointer(pointer: string, parent: string): boolean {
  return `${pointer}/`.startsWith(`${parent}/`)
}

function getChild(parent: unknown, key: string): unknown {
  return Array.isArray(parent) ? parent[Number(key)] : getOwnProperty(parent, key)
}

export function getAtPointer(root: unknown, pointer: string): unknown {
  return parsePointer(pointer).reduce(getChild, root)
}

export function getObjectAt(root: unknown, pointer: string): JsonObject {
  const value = getAtPointer(root, pointer)
  return isObject(value) ? value : {}
}

export function getArrayAt(root: unknown, pointer: string): unknown[] {
  const value = getAtPointer(root, pointer)
  return Array.isArray(value) ? value : []
}

export function getStringProperty(object: unknown, key: string): string | undefined {
  const value = getOwnProperty(object, key)
  return typeof value === 'string' ? value : undefined
}

/** Returns a copy of `object`. An undefined `value` removes `key`. */
export function setProperty(object: unknown, key: string, value: unknown): JsonObject {
  const entries = Object.entries({ ...(isObject(object) && object), [key]: value })
  return Object.fromEntries(entries.filter(([, entryValue]) => entryValue !== undefined))
}

function setAtKeys(parent: unknown, [key, ...innerKeys]: string[], value: unknown): unknown {
  if (key === undefined) return value
  const child = setAtKeys(getChild(parent, key), innerKeys, value)
  if (Array.isArray(parent)) return parent.with(Number(key), child)
  // An optional object whose fields were all cleared would fail on its required fields.
  const isCleared = value === undefined && isEqual(child, {})
  return setProperty(parent, key, isCleared ? undefined : child)
}

/** Returns a copy of `root`. An undefined `value` removes the key, and any object that it empties. */
export function setAtPointer<Root extends object>(
  root: Root,
  pointer: string,
  value: unknown,
): Root {
  return setAtKeys(root, parsePointer(pointer), value) as Root
}

/** The pointers of the deepest values that differ. An array is one value. */
export function listChangedPointers(before: unknown, after: unknown, pointer = ''): string[] {
  if (!isObject(before) || !isObject(after)) return isEqual(before, after) ? [] : [pointer]
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    listChangedPointers(
      getOwnProperty(before, key),
      getOwnProperty(after, key),
      appendPointer(pointer, key),
    ),
  )
}

/** The JSON Merge Patch that turns `before` into `after`. */
export function createMergePatch(before: object, after: object): JsonObject {
  return listChangedPointers(before, after).reduce<JsonObject>(
    (patch, pointer) => setAtPointer(patch, pointer, getAtPointer(after, pointer) ?? null),
    {},
  )
}
