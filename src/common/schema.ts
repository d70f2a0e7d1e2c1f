import {
  Type,
  type Static,
  type TArray,
  type TInteger,
  type TNull,
  type TNumber,
  type TObject,
  type TOptional,
  type TProperties,
  type TSchema,
  type TString,
  type TUnion,
  type TUnsafe,
} from 'typebox'
import type { JsonObject } from './merge-patch.ts'

export const MAX_NAME_LENGTH = 200
export const MAX_NOTE_LENGTH = 20_000
export const MAX_LIST_ITEMS = 100
const MAX_ROW_ID_LENGTH = 60

export const ALIASES_KEYWORD = 'x-aliases'
export const NOTATIONS_KEYWORD = 'x-notations'

/** Input that validation converts to its canonical form. */
interface Spellings {
  /** Maps each alternative name to a field of an object, or to a value of an enum. */
  aliases?: Record<string, string>
  /** For an integer field of an object, a pattern of text whose first group is the integer. */
  notations?: Record<string, RegExp>
}

function buildSpellingKeywords({ aliases, notations }: Spellings): object {
  const patterns = Object.entries(notations ?? {}).map(([field, { source }]) => [field, source])
  return {
    ...(aliases && { [ALIASES_KEYWORD]: aliases }),
    ...(notations && { [NOTATIONS_KEYWORD]: Object.fromEntries(patterns) }),
  }
}

/** An object schema that rejects unknown properties. */
export function defineStrictObject<P extends TProperties>(
  properties: P,
  description?: string,
  spellings: Spellings = {},
): TObject<P> {
  return Type.Object(properties, {
    additionalProperties: false,
    description,
    ...buildSpellingKeywords(spellings),
  })
}

/** The OpenAPI document lists a schema with a title once, as a component of that name. */
export function setSchemaTitle<T extends TSchema>(title: string, schema: T): T {
  return Type.With(schema, { title }) as unknown as T
}

/** Adds a `description` for one use of a shared `schema`, without modifying `schema`. */
export function describeSchema<T extends TSchema>(
  schema: T,
  description: string,
): TUnsafe<Static<T>> {
  return Type.Unsafe<Static<T>>({ allOf: [schema], description })
}

export function defineInteger(minimum: number, maximum: number, description?: string): TInteger {
  return Type.Integer({ minimum, maximum, description })
}

export function defineNumber(minimum: number, maximum: number, description?: string): TNumber {
  return Type.Number({ minimum, maximum, description })
}

/** A string with at least one non-whitespace character. */
export function defineText(description?: string, maxLength = MAX_NAME_LENGTH): TString {
  return Type.String({ minLength: 1, maxLength, pattern: '\\S', description })
}

export function defineList<T extends TSchema>(items: T, description?: string): TArray<T> {
  return Type.Array(items, { maxItems: MAX_LIST_ITEMS, description })
}

/** Validation accepts any spelling of `values` and replaces it with the canonical one. */
export function defineEnum<const T extends readonly string[]>(
  values: T,
  description?: string,
  aliases?: Record<string, T[number]>,
): TUnsafe<T[number]> {
  return Type.Unsafe<T[number]>({
    type: 'string',
    enum: values,
    description,
    ...buildSpellingKeywords({ aliases }),
  })
}

export function defineNullable<T extends TSchema>(
  schema: T,
  description?: string,
): TUnion<[T, TNull]> {
  return Type.Union([schema, Type.Null()], { description })
}

/** The schema keyword of a field that is the GM's to decide. */
export const GM_FIELD_KEYWORD = 'x-gm-decides'

/** An optional field that a player may send to a campaign only if `playersGiveDice` is set. */
export function defineGmField<T extends TSchema>(schema: T): TOptional<TUnsafe<Static<T>>> {
  const note = 'The GM decides it: a player needs `playersGiveDice` to save, roll or act with it.'
  const description = [Reflect.get(schema, 'description'), note].filter(Boolean).join(' ')
  return Type.Optional(Type.Unsafe<Static<T>>({ ...schema, description, [GM_FIELD_KEYWORD]: true }))
}

/** Rows keyed by id. House rules may add rows, whose ids are the names that the GM gives. */
export function defineTable<T extends TSchema>(
  row: T,
  description?: string,
): TUnsafe<Record<string, Static<T>>> {
  return Type.Unsafe<Record<string, Static<T>>>({
    type: 'object',
    propertyNames: defineText(undefined, MAX_ROW_ID_LENGTH),
    additionalProperties: row,
    maxProperties: MAX_LIST_ITEMS,
    description,
  })
}

/** A union discriminated by the constant in each member's `tag` property. */
export function defineTaggedUnion<T>(tag: string, members: readonly TSchema[]): TUnsafe<T> {
  return Type.Unsafe<T>({
    type: 'object',
    required: [tag],
    discriminator: { propertyName: tag },
    oneOf: members,
  })
}

/** Converts `binder-golem` to `BinderGolem`, for component and operation names. */
export function toPascalCase(id: string): string {
  return id.replace(/(?:^|-)(\w)/g, (_match, letter: string) => letter.toUpperCase())
}

/** An object with any properties. `T` is what the code assumes of it. */
export function defineOpenObject<T extends object = JsonObject>(description?: string): TUnsafe<T> {
  return Type.Unsafe<T>({ type: 'object', additionalProperties: true, description })
}
