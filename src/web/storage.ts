/** Services at different sub-paths of one origin share its storage, so each key has the path. */
const KEY_PREFIX = `${new URL('.', location.href).pathname.slice(1)}golemworks-`

export function buildStorageKey(name: string): string {
  return KEY_PREFIX + name
}

/** `Value` is the type that the caller passed to `writeStoredValue`. */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters
export function readStoredValue<Value>(storage: Storage, name: string): Value | undefined {
  return JSON.parse(storage.getItem(buildStorageKey(name)) ?? 'null') ?? undefined
}

/** An undefined `value` removes the entry. */
export function writeStoredValue(storage: Storage, name: string, value: unknown): void {
  if (value === undefined) storage.removeItem(buildStorageKey(name))
  else storage.setItem(buildStorageKey(name), JSON.stringify(value))
}

export function removeStoredValues(storage: Storage, namePrefix: string): void {
  for (const key of Object.keys(storage)) {
    if (key.startsWith(buildStorageKey(namePrefix))) storage.removeItem(key)
  }
}
