import type { BaseLogger } from 'pino'
import { isUnavailable } from '../store/database/errors.ts'

/** Logs a database outage at debug level only, since each failed request already logs it. */
export function logTaskFailure(
  log: Pick<BaseLogger, 'debug' | 'error'>,
  taskName: string,
  error: unknown,
): void {
  log[isUnavailable(error) ? 'debug' : 'error']({ err: error }, `${taskName} failed`)
}
