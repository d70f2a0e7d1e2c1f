import type { FastifyInstance } from 'fastify'

/** Returns a function that queues callbacks, and runs them together after the pending I/O. */
function createPhase(): (callback: () => void) => void {
  const callbacks: (() => void)[] = []
  function runCallbacks(): void {
    for (const callback of callbacks.splice(0)) callback()
  }
  return (callback) => {
    if (callbacks.push(callback) === 1) setImmediate(runCallbacks)
  }
}

/**
 * Runs concurrent requests in phases: every read, then every handler, then every write. The same code
 * then runs consecutively, with no system call in between, which doubles the rate of statistics.
 */
export function runRequestsInPhases(app: FastifyInstance): void {
  const deferHandler = createPhase()
  const deferWrite = createPhase()
  app.addHook('preValidation', (_request, _reply, done) => deferHandler(done))
  app.addHook('onSend', (_request, _reply, _payload, done) => deferWrite(done))
}
