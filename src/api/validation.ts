import type { FastifySchemaCompiler } from 'fastify'
import type { TSchema } from 'typebox'
import { assertSafeInput, validateInput, validateTextInput } from '../common/validation.ts'

/**
 * Marks a schema as documentation only: headers, a stream, or a body that depends on a record.
 * Such a body still passes `assertSafeInput` before any other code reads it.
 */
export const CHECKED_BY_HANDLER = { 'x-checked-by-handler': true }

const TRACKING_PARAMETER = /^(utm_.*|fbclid)$/

export const compileValidator: FastifySchemaCompiler<TSchema> = ({ schema, method, httpPart }) => {
  const isCheckedByHandler = 'x-checked-by-handler' in schema
  if (isCheckedByHandler && httpPart !== 'body') return () => true
  const validate = httpPart === 'body' ? validateInput : validateTextInput
  const isQuery = httpPart === 'querystring'
  const isReadQuery = isQuery && (method === 'GET' || method === 'HEAD')
  const mayBeEmpty = isQuery && !Reflect.get(schema, 'required')?.length
  return (value: Record<string, unknown>) => {
    if (Buffer.isBuffer(value)) return true
    if (isReadQuery) for (const key in value) if (TRACKING_PARAMETER.test(key)) delete value[key]
    if (mayBeEmpty && Object.keys(value).length === 0) return true
    try {
      if (isCheckedByHandler) assertSafeInput(value)
      else validate(schema, value)
      return true
    } catch (error) {
      return { error: error as Error }
    }
  }
}
