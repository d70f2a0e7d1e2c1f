import {
  Ajv,
  type AnySchemaObject,
  type FuncKeywordDefinition,
  type Options,
  type ValidateFunction,
} from 'ajv'
import type { DataValidateFunction } from 'ajv/dist/types/index.js'
import type { Static, TSchema } from 'typebox'
import { findName } from './names.ts'
import { ALIASES_KEYWORD, MAX_NAME_LENGTH, NOTATIONS_KEYWORD } from './schema.ts'
import { formatFieldErrors } from './field-errors.ts'
import { DomainError, appendPointer, createInvalidFieldError } from './domain-error.ts'

const MAX_DEPTH = 20

/** Allows a name of maximum length whose characters each take two UTF-16 code units. */
const MAX_KEY_LENGTH = 2 * MAX_NAME_LENGTH

/** Above this value count only the first error is reported, which bounds the validation time. */
const MAX_VALUES_FOR_ALL_ERRORS = 2000

const DECIMAL_NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i

/** Replaces Ajv's `enum`: accepts any spelling of `values` and writes back the canonical one. */
function compileEnumKeyword(values: string[], schema: AnySchemaObject): DataValidateFunction {
  const aliases: Record<string, string> = schema[ALIASES_KEYWORD] ?? {}
  const valuesByName = new Map(Object.entries(aliases))
  const names = [...values, ...valuesByName.keys()]
  return (data, context) => {
    if (values.includes(data)) return true
    const isName = typeof data === 'string' && data.length <= MAX_NAME_LENGTH
    const name = isName ? findName(data, names) : undefined
    const value = name && (valuesByName.get(name) ?? name)
    if (value !== undefined && context) context.parentData[context.parentDataProperty] = value
    return value !== undefined
  }
}

/** Precedes Ajv's own keywords for an object, so that they validate the canonical form. */
const CONVERSION_OPTIONS = { type: 'object', before: 'maxProperties', modifying: true } as const

const FIELD_ALIASES: FuncKeywordDefinition = {
  ...CONVERSION_OPTIONS,
  keyword: ALIASES_KEYWORD,
  validate(aliases: Record<string, string>, data: Record<string, unknown>) {
    for (const [alias, field] of Object.entries(aliases)) {
      if (!Object.hasOwn(data, alias) || Object.hasOwn(data, field)) continue
      data[field] = data[alias]
      delete data[alias]
    }
    return true
  },
}

const FIELD_NOTATIONS: FuncKeywordDefinition = {
  ...CONVERSION_OPTIONS,
  keyword: NOTATIONS_KEYWORD,
  validate(patterns: Record<string, string>, data: Record<string, unknown>) {
    for (const [field, pattern] of Object.entries(patterns)) {
      const text = data[field]
      const digits = typeof text === 'string' && text.trim().match(pattern)?.[1]
      if (digits) data[field] = Number(digits)
    }
    return true
  },
}

/** Normalizing or lowercasing a text at most triples its length. */
const MAX_EXPANSION = 3

const EXPANDED_MAX_LENGTH: FuncKeywordDefinition = {
  keyword: 'maxLength',
  type: 'string',
  validate: (limit: number, text: string) =>
    text.length <= limit || Array.from(text).length <= limit * MAX_EXPANSION,
}

/** Compiles each schema when it is first used, which keeps start-up short. */
function createLazyCompiler(
  options: Options,
  isStored: boolean,
): (schema: TSchema) => ValidateFunction {
  const ajv = new Ajv({
    meta: false,
    validateSchema: false,
    strict: false,
    strictNumbers: true,
    discriminator: true,
    validateFormats: false,
    ...options,
  })
  ajv
    .removeKeyword('enum')
    .addKeyword({ keyword: 'enum', modifying: true, compile: compileEnumKeyword })
    .addKeyword(FIELD_ALIASES)
    .addKeyword(FIELD_NOTATIONS)
  if (isStored) ajv.removeKeyword('maxLength').addKeyword(EXPANDED_MAX_LENGTH)
  const validatorCache = new WeakMap<TSchema, ValidateFunction>()
  const compileSchema = (schema: TSchema): ValidateFunction => ajv.compile(schema)
  return (schema) => validatorCache.getOrInsertComputed(schema, compileSchema)
}

function throwInvalidField(path: string[], basePointer: string, detail: string): never {
  throw createInvalidFieldError(path.reduce(appendPointer, basePointer).toWellFormed(), detail)
}

function assertStorableText(text: string, path: string[], basePointer: string): void {
  if (!text.includes('\0') && text.isWellFormed()) return
  throwInvalidField(
    path,
    basePointer,
    'A string must not contain a NUL character or an unpaired surrogate.',
  )
}

/** Counts the JSON values in `value`. Throws a 422 for any that is unsafe to store or process. */
function checkAndCountValues(
  value: unknown,
  path: string[],
  basePointer: string,
  isStored: boolean,
): number {
  if (typeof value === 'string') assertStorableText(value, path, basePointer)
  // JSON.parse reads 1e999 as Infinity, which JSON.stringify would store as null.
  if (typeof value === 'number' && !Number.isFinite(value))
    throwInvalidField(path, basePointer, 'A number must be finite.')
  if (typeof value !== 'object' || value === null) return 1
  if (path.length === MAX_DEPTH)
    throwInvalidField(
      path,
      basePointer,
      `Input must not be nested more than ${MAX_DEPTH} levels deep.`,
    )

  let valueCount = 1
  for (const key of Object.keys(value)) {
    path.push(key)
    if (key.length > MAX_KEY_LENGTH * (isStored ? MAX_EXPANSION : 1))
      throwInvalidField(
        path.slice(0, -1),
        basePointer,
        `The length of a field name (${key.length}) must not exceed ${MAX_KEY_LENGTH}.`,
      )
    if (key === '__proto__' && !isStored)
      throwInvalidField(path, basePointer, 'A field must not be named __proto__.')
    assertStorableText(key, path, basePointer)
    valueCount += checkAndCountValues(
      (value as Record<string, unknown>)[key],
      path,
      basePointer,
      isStored,
    )
    path.pop()
  }
  return valueCount
}

/** Throws a 422 if `value` is unsafe to store or process, whatever its schema. */
export function assertSafeInput(value: unknown): void {
  checkAndCountValues(value, [], '', false)
}

type InputValidator = <T extends TSchema>(
  schema: T,
  value: unknown,
  basePointer?: string,
) => Static<T>

function createInputValidator(options: Options, isStored = false): InputValidator {
  const compileFast = createLazyCompiler(options, isStored)
  const compileFirstError = createLazyCompiler({ ...options, verbose: true }, isStored)
  const compileAllErrors = createLazyCompiler(
    { ...options, verbose: true, allErrors: true },
    isStored,
  )
  return <T extends TSchema>(schema: T, value: unknown, basePointer = '') => {
    const valueCount = checkAndCountValues(value, [], basePointer, isStored)
    if (compileFast(schema)(value)) return value as Static<T>
    const validate = (
      valueCount > MAX_VALUES_FOR_ALL_ERRORS ? compileFirstError : compileAllErrors
    )(schema)
    validate(value)
    const errors = formatFieldErrors(validate.errors ?? [], basePointer)
    throw new DomainError('invalid-input', errors.map(({ detail }) => detail).join(' '), errors)
  }
}

/** Returns `value` if it matches `schema`, or throws a 422 with pointers under `basePointer`. */
export const validateInput = createInputValidator({})

/**
 * Also accepts what format 1 stored outside its own schemas: a name that normalization lengthened
 * past its limit, and a natural weapon's name, `__proto__`, as a key.
 */
export const validateStoredDocument = createInputValidator({}, true)

const coerceAndValidate = createInputValidator({ coerceTypes: 'array' })

/** Ajv coerces whatever `Number` reads, including `0x10` and ` `, and applies no bound to Infinity. */
function assertDecimalNumber(name: string, text: unknown, coerced: unknown): void {
  if (Array.isArray(coerced)) {
    for (const [index, itemText] of [text].flat().entries())
      assertDecimalNumber(name, itemText, coerced[index])
  }
  if (typeof coerced !== 'number') return
  if (Number.isFinite(coerced) && DECIMAL_NUMBER.test(String(text).trim())) return
  throwInvalidField([name], '', `${name} must be a finite decimal number.`)
}

/** Validates path or query `parameters`, and coerces them in place to numbers, booleans and arrays. */
export function validateTextInput<T extends TSchema>(
  schema: T,
  parameters: Record<string, unknown>,
): Static<T> {
  const names = Object.keys(parameters)
  const texts = Object.values(parameters).map((text) => (Array.isArray(text) ? [...text] : text))
  const validated = coerceAndValidate(schema, parameters)
  for (const [index, name] of names.entries())
    assertDecimalNumber(name, texts[index], parameters[name])
  return validated
}
