import { computeNameKey, type NamedRow } from '../common/names.ts'
import { appendPointer, createValidationError } from '../common/domain-error.ts'

/** Rejects `rows` if two of them share an id, a name or an alias, in any spelling. */
export function assertUniqueNames(rows: Record<string, NamedRow>, pointer: string): void {
  const idsByKey = new Map<string, string>()
  for (const [id, { name = id, aliases = [] }] of Object.entries(rows)) {
    for (const spelling of [id, name, ...aliases]) {
      const firstId = idsByKey.getOrInsert(computeNameKey(spelling), id)
      if (firstId === id) continue
      const detail = `The name "${spelling}" matches both ${firstId} and ${id}. Use ${firstId} to change that row, or choose another name.`
      throw createValidationError('name-clash', appendPointer(pointer, id), detail)
    }
  }
}
