export function buildRecord<Key extends string, T>(
  keys: readonly Key[],
  computeValue: (key: Key, index: number) => T,
): Record<Key, T> {
  const values = {} as Record<Key, T>
  for (const [index, key] of keys.entries()) values[key] = computeValue(key, index)
  return values
}

/** The keys are 1 to `count`; `computeValue` receives the zero-based index. */
export function buildNumberedRecord<T>(
  count: number,
  computeValue: (index: number) => T,
): Record<string, T> {
  return Object.fromEntries(Array.from({ length: count }, (_value, i) => [i + 1, computeValue(i)]))
}

/** Returns the properties of `object` that `keys` names, in the order of `object`. */
export function pickProperties<T extends object, Key extends keyof T>(
  object: T,
  keys: readonly Key[],
): Pick<T, Key> {
  const entries = Object.entries(object).filter(([name]) => keys.some((key) => key === name))
  return Object.fromEntries(entries) as Pick<T, Key>
}

export function omitUndefined<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T
}

/** Sums each field over `items`. Omits any of `optionalFields` whose sum is 0. */
export function sumFields<Field extends string, OptionalField extends string>(
  items: NoInfer<Partial<Record<Field | OptionalField, number>>>[],
  fields: Field[],
  optionalFields: OptionalField[],
): Record<Field, number> & Record<OptionalField, number | undefined> {
  const sumField = (field: Field | OptionalField): number =>
    items.reduce((sum, item) => sum + (item[field] ?? 0), 0)
  return {
    ...buildRecord(fields, sumField),
    ...buildRecord(optionalFields, (field) => sumField(field) || undefined),
  }
}
