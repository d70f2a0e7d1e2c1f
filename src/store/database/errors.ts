import { SqlConnectionError, SqlQueryError } from '@prisma/orm-family-sql/errors'
import { DatabaseError } from 'pg'

export const DISK_FULL = '53100'
const UNIQUE_VIOLATION = '23505'

/**
 * Connection and authentication failures, a missing database, exhausted resources, shutdowns and
 * timeouts, and a read-only standby.
 */
const UNAVAILABLE_SQL_STATE = /^(08|28|3D|53|57|25006|25P03)/
const UNAVAILABLE_PRISMA_CODE = /^(DRIVER\.NOT_CONNECTED|RUNTIME\.TRANSACTION_TIMEOUT)$/

/** Prisma wraps the driver's error when a commit or a rollback fails. */
function listCauses(error: unknown): Error[] {
  return error instanceof Error ? [error, ...listCauses(error.cause)] : []
}

function getSqlState(error: unknown): string | undefined {
  if (error instanceof DatabaseError) return error.code
  return listCauses(error).find((cause) => SqlQueryError.is(cause))?.sqlState
}

function isConnectionFailure(error: Error): boolean {
  if (SqlConnectionError.is(error)) return true
  return 'code' in error && UNAVAILABLE_PRISMA_CODE.test(String(error.code))
}

/** For statements that bypass Prisma. Any error of pg's that is not the server's is the connection's. */
export function rethrowDriverError(cause: Error): never {
  throw cause instanceof DatabaseError
    ? cause
    : new SqlConnectionError(describeError(cause), { cause })
}

export function isUnavailable(error: unknown): boolean {
  return (
    UNAVAILABLE_SQL_STATE.test(getSqlState(error) ?? '') ||
    listCauses(error).some(isConnectionFailure)
  )
}

/** Postgres rejected the statement, so none of it took effect. */
export function isRejectedStatement(error: unknown): boolean {
  return getSqlState(error) !== undefined && !isUnavailable(error)
}

export function isUniqueViolation(error: unknown): boolean {
  return getSqlState(error) === UNIQUE_VIOLATION
}

export function isDiskFull(error: unknown): boolean {
  return getSqlState(error) === DISK_FULL
}

/** Returns one line. A failed connection to several addresses has no message of its own. */
export function describeError(error: unknown): string {
  if (error instanceof AggregateError) return error.errors.map(describeError).join('; ')
  return (error instanceof Error ? error.message : String(error)).replaceAll(/\s+/g, ' ')
}
