import type { ErrorObject } from 'ajv'
import { getOwnProperty } from './merge-patch.ts'
import { formatCount, formatNumber } from './format.ts'
import { appendPointer, type FieldError } from './domain-error.ts'

const MAX_ERRORS = 10
const SUMMARY_KEYWORDS = new Set(['anyOf', 'propertyNames'])

const TYPE_NAMES: Record<string, string> = {
  array: 'an array',
  boolean: 'true or false',
  integer: 'an integer',
  null: 'null',
  number: 'a number',
  object: 'an object',
  string: 'a string',
}

function getErrorPointer({ instancePath, params, propertyName }: ErrorObject): string {
  const key = params.missingProperty ?? params.additionalProperty ?? params.tag ?? propertyName
  return key === undefined ? instancePath : appendPointer(instancePath, key)
}

/** If `error` is of a union of objects that each require one field, returns those fields. */
function listSelectorFields({ keyword, parentSchema }: ErrorObject): string[] | undefined {
  if (keyword !== 'anyOf') return undefined
  const members: { required?: string[] }[] = parentSchema?.anyOf ?? []
  const fields = members.flatMap(({ required }) => (required?.length === 1 ? required : []))
  return new Set(fields).size === members.length ? fields : undefined
}

/**
 * Where a field selects the member of a union, keeps only the errors of that member. If the value
 * selects none or several, keeps only the error of the union itself.
 */
function selectRelevantErrors(errors: ErrorObject[]): ErrorObject[] {
  let relevantErrors = errors.filter(({ keyword }) => !SUMMARY_KEYWORDS.has(keyword))
  for (const union of errors) {
    const fields = listSelectorFields(union)
    if (!fields) continue
    const givenFields = fields.filter((field) => getOwnProperty(union.data, field) !== undefined)
    const memberIndex = givenFields.length === 1 ? fields.indexOf(givenFields[0]!) : undefined
    relevantErrors = relevantErrors.filter(
      ({ instancePath, schemaPath }) =>
        !`${instancePath}/`.startsWith(`${union.instancePath}/`) ||
        !schemaPath.startsWith(`${union.schemaPath}/`) ||
        schemaPath.startsWith(`${union.schemaPath}/${memberIndex}/`),
    )
    if (memberIndex === undefined) relevantErrors.push(union)
  }
  return relevantErrors
}

function formatViolation(error: ErrorObject): string {
  const { keyword, params, parentSchema: schema = {} } = error
  switch (keyword) {
    case 'anyOf':
      return `must be an object with exactly one of these fields: ${listSelectorFields(error)?.join(', ')}`
    case 'required':
      return 'is required'
    case 'additionalProperties': {
      const allowedFields = Object.keys(schema.properties ?? {}).join(', ')
      return `is an unknown field. ${allowedFields ? `Allowed fields: ${allowedFields}` : 'Remove it'}`
    }
    case 'enum':
      return `must be one of: ${schema.enum.join(', ')}`
    case 'discriminator': {
      const members: { properties: Record<string, { const: string }> }[] = schema.oneOf
      return `must be one of: ${members.map((member) => member.properties[params.tag]?.const).join(', ')}`
    }
    case 'minimum':
      return `must be at least ${formatNumber(params.limit)}`
    case 'maximum':
      return `must be at most ${formatNumber(params.limit)}`
    case 'maxLength':
      return `must be at most ${formatCount(schema.maxLength, 'character')} long`
    case 'minLength':
      return params.limit === 1
        ? 'must not be blank'
        : `must be at least ${formatCount(params.limit, 'character')} long`
    case 'minItems':
    case 'minProperties':
      return `must have at least ${formatCount(params.limit, 'item')}`
    case 'maxItems':
    case 'maxProperties':
      return `must have at most ${formatCount(params.limit, 'item')}`
    case 'pattern':
      if (params.pattern === '\\S') return 'must not be blank'
      if (error.instancePath.startsWith('/rolls/'))
        return 'must be a die\'s number, such as 7 or "00"'
      if (error.instancePath === '/cursor') return "must be the previous page's nextCursor"
      if (schema.format === 'uuid') return 'must be a lowercase UUID'
  }
  return error.message ?? 'is not valid'
}

/** Formats the numeric members of a union, which an error of its `enum` member does not name. */
function listNumericAlternatives(errors: ErrorObject[]): string[] {
  const schemas = new Set(errors.map(({ parentSchema }) => parentSchema))
  return [...schemas].flatMap(({ type, minimum, maximum } = {}) => {
    if (!['integer', 'number'].includes(type)) return []
    const isBounded = minimum !== undefined && maximum !== undefined
    const range = isBounded ? ` from ${formatNumber(minimum)} to ${formatNumber(maximum)}` : ''
    return `${TYPE_NAMES[type]}${range}`
  })
}

/** A value that matches no union member has an error for each. Formats the most specific one. */
function formatClosestViolation(
  pointer: string,
  errors: ErrorObject[],
  allPointers: string[],
): string | undefined {
  const specificError = errors.findLast(({ keyword }) => keyword !== 'type')
  const hasChildError = allPointers.some((otherPointer) => otherPointer.startsWith(`${pointer}/`))
  // A value with children is not a string, so an `enum` error belongs to another member of its union.
  if (hasChildError && (!specificError || specificError.keyword === 'enum')) return undefined

  const alternatives = specificError?.keyword === 'enum' ? listNumericAlternatives(errors) : []
  if (alternatives.length > 0)
    return `must be ${[...alternatives, ...specificError!.parentSchema!.enum].join(', or ')}`
  if (specificError) return formatViolation(specificError)
  const types = new Set<string>(errors.flatMap(({ params }) => params.type))
  return `must be ${[...types].map((type) => TYPE_NAMES[type]).join(' or ')}`
}

/** Formats one message per field. `basePointer` is the JSON Pointer of the validated value. */
export function formatFieldErrors(errors: ErrorObject[], basePointer: string): FieldError[] {
  const errorsByPointer = Map.groupBy(
    selectRelevantErrors(errors),
    (error) => basePointer + getErrorPointer(error),
  )
  const pointers = [...errorsByPointer.keys()]
  return [...errorsByPointer].slice(0, MAX_ERRORS).flatMap(([pointer, fieldErrors]) => {
    const violation = formatClosestViolation(pointer, fieldErrors, pointers)
    const field = pointer.slice(1).replaceAll('/', '.') || 'The body'
    return violation ? { pointer, detail: `${field} ${violation}.` } : []
  })
}
