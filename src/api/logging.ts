import { randomBytes } from 'node:crypto'
import { LogController, type FastifyReply, type FastifyRequest } from 'fastify'
import { pino, type Logger } from 'pino'
import { LogDestination, openNonBlockingStdout } from '../process/log-destination.ts'

const FLUSH_INTERVAL_MS = 100

/** Logs to standard output in batches, and drops lines rather than wait for a stalled reader. */
export function createLogger(level: string): Logger {
  const destination = new LogDestination(openNonBlockingStdout(), (droppedLineCount) => {
    // The child's level lets the report through when `level` is error or fatal.
    log.child({}, { level: 'warn' }).warn({ droppedLineCount }, 'dropped log lines')
  })
  const log = pino({ level }, destination)
  setInterval(() => destination.flush(), FLUSH_INTERVAL_MS).unref()
  process.once('exit', () => destination.flushBeforeExit())
  return log
}

/** Generates ids that are unique across instances and restarts, and cheaper than UUIDs. */
export function createRequestIdGenerator(): () => string {
  let prefix = ''
  let sequenceNumber = 0
  return () => {
    sequenceNumber = (sequenceNumber + 1) % 100
    if (sequenceNumber === 1) prefix = randomBytes(8).toString('hex')
    return `${prefix}-${sequenceNumber}`
  }
}

export function stripQuery(url: string): string {
  const queryStart = url.indexOf('?')
  return queryStart < 0 ? url : url.slice(0, queryStart)
}

/** Logs one line per response. Omits the query string and headers, which may contain tokens. */
export class RequestLog extends LogController {
  constructor() {
    super({ disableRequestLogging: true })
  }

  override requestCompleted(_error: unknown, request: FastifyRequest, reply: FastifyReply): void {
    const { id: reqId, method, url, log } = request
    const ms = Math.round(reply.elapsedTime)
    log.info({ reqId, method, path: stripQuery(url), status: reply.statusCode, ms }, 'request')
  }
}
