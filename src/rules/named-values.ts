import {
  appendPointer,
  createValidationError,
  formatParameterName,
} from '../common/domain-error.ts'
import type { ErrorCode } from '../common/error-codes.ts'

interface KeyRules {
  /** Returns the id that `name` matches, or throws a DomainError at `pointer`. */
  readId: (name: string, pointer: string) => string
  /** Two ids are duplicates if their keys are equal. By default, an id is its own key. */
  computeKey?: (id: string) => string
  duplicateCode?: ErrorCode<'invalid'>
}

/**
 * Returns the request's object at `pointer`, with each name replaced by its id. Rejects duplicates.
 */
export function readNamedValues(
  valuesByName: Record<string, number>,
  pointer: string,
  { readId, computeKey, duplicateCode = 'invalid-input' }: KeyRules,
): Record<string, number> {
  const entries = new Map<string, [id: string, value: number]>()
  for (const [name, value] of Object.entries(valuesByName)) {
    const namePointer = appendPointer(pointer, name)
    const id = readId(name, namePointer)
    const key = computeKey?.(id) ?? id
    if (entries.has(key)) {
      const detail = `${formatParameterName(pointer)} has two entries for ${id}. Remove one.`
      throw createValidationError(duplicateCode, namePointer, detail)
    }
    entries.set(key, [id, value])
  }
  return Object.fromEntries(entries.values())
}
