import { Type } from 'typebox'
import { defineList, defineText } from '../../../common/schema.ts'

export const rowNameFields = {
  name: defineText(),
  aliases: Type.Optional(defineList(defineText(), 'Alternative names for this row.')),
}

/** Ignores inherited properties, because a house rule may add an id such as `constructor`. */
export function findRow<Row>(rows: Record<string, Row> | undefined, id: string): Row | undefined {
  return rows && Object.hasOwn(rows, id) ? rows[id] : undefined
}
