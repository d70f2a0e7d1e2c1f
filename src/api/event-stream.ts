import { once } from 'node:events'
import type { OutgoingHttpHeaders, ServerResponse } from 'node:http'
import type { FastifyReply } from 'fastify'
import { logTaskFailure } from '../application/task-failures.ts'
import { DomainError } from '../common/domain-error.ts'

/** A client whose socket does not drain within this timeout is disconnected. It can resume. */
const DRAIN_TIMEOUT_MS = 15_000

/** The drain timeout applies per chunk, so that a slow client can receive a large message. */
const CHUNK_BYTES = 64 * 1024

async function writeChunks(
  response: ServerResponse,
  bytes: Buffer,
  controller: AbortController,
): Promise<void> {
  for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
    if (response.write(bytes.subarray(offset, offset + CHUNK_BYTES))) continue
    const drainTimer = setTimeout(() => controller.abort(), DRAIN_TIMEOUT_MS)
    await once(response, 'drain', { signal: controller.signal }).finally(() =>
      clearTimeout(drainTimer),
    )
  }
}

/** Streams messages with backpressure until the client or the server closes. Never rejects. */
export async function sendEventStream(
  reply: FastifyReply,
  closingSignal: AbortSignal,
  generateMessages: (signal: AbortSignal) => AsyncIterable<Buffer>,
): Promise<void> {
  const { raw } = reply.hijack().headers({
    'content-type': 'text/event-stream; charset=utf-8',
    'x-accel-buffering': 'no',
    connection: 'close',
  })
  const controller = new AbortController()
  const abortStream = (): void => controller.abort()
  closingSignal.addEventListener('abort', abortStream)
  raw.once('close', abortStream)
  if (closingSignal.aborted || raw.destroyed) abortStream()

  try {
    raw.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders)
    for await (const message of generateMessages(controller.signal)) {
      await writeChunks(raw, message, controller)
    }
  } catch (error) {
    const isExpected = controller.signal.aborted || error instanceof DomainError
    if (!isExpected) logTaskFailure(reply.log, 'streaming events', error)
  }
  closingSignal.removeEventListener('abort', abortStream)
  if (raw.writableNeedDrain) raw.destroy()
  else raw.end()
}
