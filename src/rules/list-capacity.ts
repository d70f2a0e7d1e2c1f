import { createConflictError } from '../common/domain-error.ts'
import { MAX_LIST_ITEMS } from '../common/schema.ts'

/** Throws a conflict if the list `fieldName` of a state cannot take another item. */
export function assertListCapacity(
  items: unknown[],
  fieldName: string,
  hint: string,
  maxCount = MAX_LIST_ITEMS,
): void {
  if (items.length < maxCount) return
  const detail = `\`${fieldName}\` already has the maximum of ${maxCount} items. ${hint}`
  throw createConflictError('list-full', detail)
}
