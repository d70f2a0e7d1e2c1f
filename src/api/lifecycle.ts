import { setMaxListeners } from 'node:events'
import type { FastifyInstance } from 'fastify'

/** Aborts as the server begins to close, before it waits for open requests. */
export function createClosingSignal(app: FastifyInstance): AbortSignal {
  const controller = new AbortController()
  setMaxListeners(0, controller.signal)
  app.addHook('preClose', (done) => {
    controller.abort()
    done()
  })
  return controller.signal
}

/** Starts `runTasks` when the server listens. Closing the server aborts them, and waits for them. */
export function runWhileListening(
  app: FastifyInstance,
  runTasks: (signal: AbortSignal) => Promise<unknown>,
): void {
  const signal = createClosingSignal(app)
  let completion: Promise<unknown> | undefined
  app.addHook('onListen', (done) => {
    completion = runTasks(signal)
    done()
  })
  app.addHook('onClose', async () => completion)
}
