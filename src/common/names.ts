import {
  createInvalidFieldError,
  createValidationError,
  formatParameterName,
  type DomainError,
} from './domain-error.ts'
import { findName, type NamedRow } from './name-matching.ts'
import { normalizeName } from './normalize.ts'
import { MAX_NAME_LENGTH } from './schema.ts'

export { computeNameKey, findName, type NamedRow } from './name-matching.ts'

/** The message lists the ids of `rows`. */
export function createUnknownNameError(
  text: string,
  rows: object,
  entityName: string,
  pointer: string,
  hint?: string,
): DomainError {
  const validIds = Object.keys(rows).join(', ')
  return createValidationError(
    'unknown-name',
    pointer,
    `${formatParameterName(pointer)} ("${text}") is not a known ${entityName}. Use one of: ${validIds}.${hint ? ` ${hint}` : ''}`,
  )
}

/** Returns the id and row that match `text`, or throws a DomainError that lists the valid ids. */
export function readName<Id extends string, Row extends NamedRow>(
  text: string,
  rows: Readonly<Record<Id, Row>>,
  entityName: string,
  pointer: string,
  hint?: string,
): { id: Id; row: Row } {
  const id = findName<Id>(text, rows)
  if (id !== undefined) return { id, row: rows[id] }
  throw createUnknownNameError(text, rows, entityName, pointer, hint)
}

/** Trims `text` and converts it to NFC, so that equivalent spellings identify the same person. */
export function normalizePersonName(text: string): string {
  const name = text.trim()
  const composed = name.normalize('NFC')
  // NFC expands a few characters, which could make the name exceed MAX_NAME_LENGTH.
  return composed !== name && Array.from(composed).length > MAX_NAME_LENGTH ? name : composed
}

/** U+2800 is the blank Braille pattern, which Unicode classifies as a symbol. */
export function isVisibleName(name: string): boolean {
  return /[^\s\p{Cc}\p{Cf}\u2800]/u.test(normalizeName(name))
}

/** `pointer` locates `name` in the request. */
export function assertVisibleName(name: string, pointer: string): void {
  if (isVisibleName(name)) return
  throw createInvalidFieldError(
    pointer,
    `${formatParameterName(pointer)} must have at least one visible character.`,
  )
}
