/** The schemas of the ids, times and counters that every entity has. */
import { Type } from 'typebox'
import { defineInteger } from './schema.ts'

export const UUID_PATTERN = '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$'
const UUID_REGEXP = new RegExp(UUID_PATTERN)

export const Id = Type.String({ format: 'uuid', pattern: UUID_PATTERN })

export function isId(text: string): boolean {
  return UUID_REGEXP.test(text)
}

export const Timestamp = Type.String({
  format: 'date-time',
  pattern: String.raw`^[1-9]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$`,
})

/** A text can match the pattern of `Timestamp` and still not exist, such as 31 February. */
export function isTimestamp(text: string): boolean {
  return /^[1-9]/.test(text) && new Date(text).toJSON() === text
}

export const Counter = defineInteger(1, 2 ** 31 - 1)

/** A position in the log: an event's `seq`, or 0 for the start. */
export const Seq = defineInteger(0, 2 ** 31 - 1)
