import { DatabaseError } from 'pg'
import { DISK_FULL } from '../database/errors.ts'

const CRASH_SHUTDOWN = '57P02'

/** The SQLSTATEs with which the session stops writes on a full disk: read-only, and canceled. */
const REJECTED_WRITE_CODES = new Set(['25006', '57014'])

const DISK_FULL_CAUSE = /no space left on device|quota exceeded/i

export function createCrashError(cause: string): DatabaseError {
  const error = new DatabaseError(cause, 0, 'error')
  error.severity = 'FATAL'
  error.code = DISK_FULL_CAUSE.test(cause) ? DISK_FULL : CRASH_SHUTDOWN
  return error
}

/** Mutates `error`, which was raised on a full disk, so that it names the real cause. */
export function relabelAsDiskFull(error: DatabaseError): void {
  if (!REJECTED_WRITE_CODES.has(error.code ?? '') && !DISK_FULL_CAUSE.test(error.message)) return
  error.code = DISK_FULL
  error.message = 'could not write to DATA_DIR: No space left on device'
}
