import { Type, type TObject, type TProperties, type TSchema } from 'typebox'
import { UUID_PATTERN } from './scalars.ts'
import { defineStrictObject, setSchemaTitle, defineNullable, defineInteger } from './schema.ts'

export const DEFAULT_PAGE_SIZE = 50

export const Limit = Type.Optional(
  defineInteger(1, 200, 'The maximum number of items per page. The default is 50.'),
)

export function defineCursor(pattern = UUID_PATTERN): Type.TOptional<Type.TString> {
  return Type.Optional(
    Type.String({ pattern, description: 'The `nextCursor` of the previous page.' }),
  )
}

export function definePage(
  name: string,
  itemSchema: TSchema,
  extraProperties: TProperties = {},
): TObject {
  const nextCursor = defineNullable(Type.String(), 'Null on the last page.')
  return setSchemaTitle(
    name,
    defineStrictObject({ items: Type.Array(itemSchema), nextCursor, ...extraProperties }),
  )
}

/** Returns the first `limit` of `rows`, which must contain an extra item if a next page exists. */
export function slicePage<Item>(
  rows: Item[],
  limit: number,
  getCursor: (item: Item) => string,
): { items: Item[]; nextCursor: string | null } {
  const items = rows.slice(0, limit)
  return { items, nextCursor: rows.length > limit ? getCursor(items.at(-1)!) : null }
}

/** Encodes a page whose `items` are JSON texts, whole or in parts. Joining them into one string first is several times slower. */
export function serializePage(
  items: (string | string[])[],
  fields: { nextCursor: string | null; lastSeq?: number; undoableSeqs?: number[]; total?: number },
): Buffer {
  const parts = [
    '{"items":[',
    ...items.flatMap((item) => [','].concat(item)).slice(1),
    '],',
    JSON.stringify(fields).slice(1),
  ]
  const buffer = Buffer.allocUnsafe(parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0))
  parts.reduce((offset, part) => offset + buffer.write(part, offset), 0)
  return buffer
}

export function* splitIntoPages<Item>(items: Item[], pageSize: number): Generator<Item[]> {
  for (let offset = 0; offset < items.length; offset += pageSize)
    yield items.slice(offset, offset + pageSize)
}
