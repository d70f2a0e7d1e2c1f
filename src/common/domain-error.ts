import { getErrorReason, type ErrorCode, type ErrorReason } from './error-codes.ts'

export interface FieldError {
  /** A JSON Pointer to the field. */
  pointer: string
  detail: string
  /** The id of the group's member that the error concerns. */
  construct?: string
  /** The position in a CSV file: the row's number, the column's header, and the cell's address. */
  row?: number
  column?: string
  cell?: string
}

/** An expected failure that is reported to the caller. `message` states the cause and the fix. */
export class DomainError extends Error {
  readonly code: ErrorCode
  readonly reason: ErrorReason
  readonly errors?: FieldError[]

  constructor(code: ErrorCode, message: string, errors?: FieldError[]) {
    super(message)
    this.code = code
    this.reason = getErrorReason(code)
    this.errors = errors
  }
}

/** `pointer` is the JSON Pointer of the invalid field. */
export function createValidationError(
  code: ErrorCode<'invalid'>,
  pointer: string,
  detail: string,
): DomainError {
  return new DomainError(code, detail, [{ pointer, detail }])
}

export function createInvalidFieldError(pointer: string, detail: string): DomainError {
  return createValidationError('invalid-input', pointer, detail)
}

/** `pointer` is the JSON Pointer of the field whose value conflicts, if one is the cause. */
export function createConflictError(
  code: ErrorCode<'conflict'>,
  detail: string,
  pointer?: string,
): DomainError {
  return new DomainError(code, detail, pointer ? [{ pointer, detail }] : undefined)
}

/** `pointer` is the JSON Pointer of the field that the caller may not send, if that is the cause. */
export function createForbiddenError(detail: string, pointer?: string): DomainError {
  return new DomainError('forbidden', detail, pointer ? [{ pointer, detail }] : undefined)
}

/** The error is identical for a resource that is missing, hidden or in another campaign. */
export function createNotFoundError(resourceName: string): DomainError {
  return new DomainError(
    'not-found',
    `The ${resourceName} was not found. Check its id and your token.`,
  )
}

/** Prepends `prefix` to the pointers of a DomainError from `callback`, which reads nested input. */
export function prefixErrorPointers<T>(prefix: string, callback: () => T): T {
  try {
    return callback()
  } catch (error) {
    if (error instanceof DomainError) {
      for (const fieldError of error.errors ?? []) fieldError.pointer = prefix + fieldError.pointer
    }
    throw error
  }
}

/** Removes the pointers of a DomainError from `callback`, which checks values that are not in the request. */
export function omitErrorPointers(callback: () => void): void {
  try {
    callback()
  } catch (error) {
    throw error instanceof DomainError ? new DomainError(error.code, error.message) : error
  }
}

/** Formats `/weapons/0/name` as `` `name` ``: callers may prefix `pointer`, but its end is fixed. */
export function formatParameterName(pointer: string): string {
  const name = pointer.split('/').findLast((segment) => /\D/.test(segment))
  return name ? `\`${name}\`` : 'The value'
}

export function appendPointer(parent: string, key: string | number): string {
  return `${parent}/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`
}

/** `path` locates `name` in the request of the player `actorName`. */
export function createImpersonationError(
  path: string[],
  name: string,
  actorName: string,
): DomainError {
  return createForbiddenError(
    `\`${path.join('.')}\` (${name}) is another person's name. Omit it to act as ${actorName}.`,
    `/${path.join('/')}`,
  )
}
