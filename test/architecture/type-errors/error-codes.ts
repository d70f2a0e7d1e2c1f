import {
  createConflictError,
  createValidationError,
  DomainError,
} from '../../../src/common/domain-error.ts'
import { defineErrorCode } from '../../../src/common/error-codes.ts'

const UNWOUND = defineErrorCode('conflict', 'unwound')

export const validErrors = [
  new DomainError('not-found', ''),
  new DomainError(UNWOUND, ''),
  createValidationError('invalid-input', '/rank', ''),
  createConflictError('already-active', ''),
  createConflictError(UNWOUND, ''),
]

export const invalidErrors = [
  // @ts-expect-error An unknown code.
  new DomainError('not-fuond', ''),
  // @ts-expect-error An unknown code.
  createValidationError('invalid-inptu', '/rank', ''),
  // @ts-expect-error An unknown code.
  createConflictError('already-actvie', ''),
  // @ts-expect-error A built-in code with another reason.
  createConflictError('invalid-input', ''),
  // @ts-expect-error A kind's code with another reason.
  createValidationError(UNWOUND, '/rank', ''),
]

export function hasUnknownCode({ code }: DomainError): boolean {
  // @ts-expect-error A comparison with an unknown code.
  return code === 'not-fuond'
}
