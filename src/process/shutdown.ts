import { addAbortListener } from 'node:events'
import type { Logger } from 'pino'
import type { App } from '../api/server.ts'

const STARTUP_ABORT_TIMEOUT_MS = 5000
/** Leaves the rest of `SHUTDOWN_TIMEOUT_MS` for closing the database. */
const DRAIN_TIMEOUT_MS = 20_000
const SHUTDOWN_TIMEOUT_MS = 25_000

/**
 * Until it is disposed, limits how long start-up continues after `shutdownSignal` aborts. Exiting
 * earlier than the database opens is safe, because its creation and its migration are atomic.
 */
export function limitAbortedStartup(shutdownSignal: AbortSignal, log: Logger): Disposable {
  return addAbortListener(shutdownSignal, () => {
    log.info({ signal: shutdownSignal.reason }, 'aborting start-up')
    setTimeout(() => process.exit(0), STARTUP_ABORT_TIMEOUT_MS)
  })
}

/** Completes in-flight requests, disconnects stalled clients, closes `database` and exits. */
export async function shutDown(
  app: App,
  database: { close(): Promise<void> },
  log: Logger,
  stopBot?: () => Promise<unknown>,
): Promise<never> {
  setTimeout(() => {
    log.error(`shutdown exceeded its ${SHUTDOWN_TIMEOUT_MS} ms timeout`)
    process.exit(1)
  }, SHUTDOWN_TIMEOUT_MS)
  const drainTimer = setTimeout(() => {
    log.warn(`closing the connections that are still open after ${DRAIN_TIMEOUT_MS} ms`)
    app.server.closeAllConnections()
  }, DRAIN_TIMEOUT_MS)
  await stopBot?.()
  await app.close()
  clearTimeout(drainTimer)
  await database.close()
  process.exit(0)
}
