/** Timeouts and bookkeeping for TCP connections. None of it runs per request. */
import type { Socket } from 'node:net'
import type { FastifyHttpOptions, FastifyInstance } from 'fastify'
import { rejectUnparsedRequest } from './errors.ts'

/** From the first byte of a request to the last. It bounds how long a partial body holds memory. */
const REQUEST_TIMEOUT_MS = 30_000
const SOCKET_IDLE_TIMEOUT_MS = 60_000
const IDLE_CHECK_INTERVAL_MS = 100

const socketsWithoutDeadline = new WeakSet<Socket>()

/** Until disposal, only the idle timeout applies to the request that is arriving on `socket`. */
export function suspendRequestDeadline(socket: Socket): Disposable {
  socketsWithoutDeadline.add(socket)
  return { [Symbol.dispose]: () => socketsWithoutDeadline.delete(socket) }
}

export const CONNECTION_OPTIONS = {
  connectionTimeout: SOCKET_IDLE_TIMEOUT_MS,
  requestTimeout: REQUEST_TIMEOUT_MS,
  http: { headersTimeout: REQUEST_TIMEOUT_MS, connectionsCheckingInterval: 1000 },
  clientErrorHandler(error, socket) {
    if (error.code === 'ERR_HTTP_REQUEST_TIMEOUT' && socketsWithoutDeadline.has(socket)) return
    rejectUnparsedRequest(error, socket)
  },
} satisfies FastifyHttpOptions<FastifyInstance['server']>

/**
 * Keeps `request.ip` defined after a client disconnects: a socket caches `remoteAddress` when it is
 * first read. A connection that was reset before it was accepted has no address, and is closed.
 */
export function cacheRemoteAddresses(app: FastifyInstance): void {
  app.server.on('connection', (socket) => {
    if (socket.remoteAddress === undefined) socket.destroy()
  })
}

/**
 * Without this, `server.close()` waits for the keep-alive timeout of connections that were active
 * when it was called, and of unused connections that a browser preconnected.
 */
export function closeIdleConnectionsOnShutdown(app: FastifyInstance): void {
  const sockets = new Set<Socket>()
  app.server.on('connection', (socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)))
  })
  app.addHook('preClose', (done) => {
    const idleCheckTimer = setInterval(() => {
      app.server.closeIdleConnections()
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy()
    }, IDLE_CHECK_INTERVAL_MS).unref()
    app.server.once('close', () => clearInterval(idleCheckTimer))
    done()
  })
}
