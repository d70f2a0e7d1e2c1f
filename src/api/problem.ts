import { STATUS_CODES } from 'node:http'
import { Type, type Static } from 'typebox'
import type { DomainError } from '../common/domain-error.ts'
import type { ErrorReason } from '../common/error-codes.ts'
import { defineEnum, defineStrictObject, setSchemaTitle } from '../common/schema.ts'
import { ERROR_CODES } from '../rules/catalog.ts'

const STATUS_BY_REASON: Record<ErrorReason, number> = {
  malformed: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  'method-not-allowed': 405,
  timeout: 408,
  conflict: 409,
  'precondition-failed': 412,
  'too-large': 413,
  'unsupported-media-type': 415,
  invalid: 422,
  throttled: 429,
  'headers-too-large': 431,
  internal: 500,
  unavailable: 503,
}

export const PROBLEM_JSON = 'application/problem+json'

const FieldError = defineStrictObject({
  pointer: Type.String({
    description: 'A JSON Pointer into the body, or into the query for a parameter.',
  }),
  detail: Type.String(),
  construct: Type.Optional(
    Type.String({ description: "The id of the group's member that rejected the action." }),
  ),
  row: Type.Optional(
    Type.Integer({ description: "In a CSV file: the row's number, as a spreadsheet shows it." }),
  ),
  column: Type.Optional(Type.String({ description: "In a CSV file: the column's header." })),
  cell: Type.Optional(
    Type.String({ description: "In a CSV file: the cell's address, such as `D5`." }),
  ),
})

export const ErrorCode = setSchemaTitle(
  'ErrorCode',
  defineEnum(ERROR_CODES, 'A stable, machine-readable error code. A later release may add codes.'),
)

export const ProblemDetails = setSchemaTitle(
  'Problem',
  defineStrictObject(
    {
      type: Type.String(),
      title: Type.String(),
      status: Type.Integer(),
      code: ErrorCode,
      detail: Type.String({
        description: 'A human-readable description of the cause and the fix.',
      }),
      errors: Type.Optional(Type.Array(FieldError)),
    },
    'An error, as RFC 9457 problem details.',
  ),
)
export type ProblemDetails = Static<typeof ProblemDetails>

export function buildProblemDetails({
  reason,
  code,
  message,
  errors,
}: DomainError): ProblemDetails {
  const status = STATUS_BY_REASON[reason]
  const title = STATUS_CODES[status] ?? ''
  return { type: 'about:blank', title, status, code, detail: message, errors }
}
