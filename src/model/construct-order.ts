/** The orders of a list of constructs, and their cursors. */
import { createInvalidFieldError } from '../common/domain-error.ts'
import { isId, isTimestamp } from '../common/scalars.ts'
import type { Construct } from './construct.ts'

export const SORTS = [
  'createdAt',
  '-createdAt',
  'name',
  '-name',
  'updatedAt',
  '-updatedAt',
] as const
export type Sort = (typeof SORTS)[number]

export const DEFAULT_SORT = 'createdAt'

/** The last construct of a page. It need not exist any more. */
export interface ListPosition {
  id: string
  /** Its `name` or `updatedAt`, if the list is sorted by that. */
  value: string
}

export function getPosition(
  sort: Sort,
  { id, name, updatedAt }: Pick<Construct, 'id' | 'name' | 'updatedAt'>,
): ListPosition {
  return { id, value: sort.endsWith('name') ? name : sort.endsWith('updatedAt') ? updatedAt : '' }
}

/** It holds only what the page shows. The cursor of the default order is an id. */
export function encodeCursor(sort: Sort, { id, value }: ListPosition): string {
  return sort === DEFAULT_SORT ? id : [id, sort, Buffer.from(value).toString('base64url')].join('.')
}

export function decodeCursor(sort: Sort, cursor: string): ListPosition {
  const [id = '', cursorSort = DEFAULT_SORT, encodedValue = ''] = cursor.split('.')
  const position = { id, value: Buffer.from(encodedValue, 'base64url').toString() }
  if (isId(id) && cursorSort !== sort && SORTS.some((other) => other === cursorSort)) {
    const detail = `\`cursor\` is from a list with \`sort\` ${cursorSort}, not ${sort}. Send that \`sort\`, or omit \`cursor\`.`
    throw createInvalidFieldError('/cursor', detail)
  }
  const isValidValue = !sort.endsWith('updatedAt') || isTimestamp(position.value)
  if (isId(id) && isValidValue && encodeCursor(sort, position) === cursor) return position
  throw createInvalidFieldError('/cursor', "`cursor` must be the previous page's `nextCursor`.")
}
