import { createParser } from 'eventsource-parser'
import type { Client } from 'openapi-fetch'
import type { Api, Schemas } from './api-types.ts'
import { computeDelayMs, isTransientStatus, startTimer, waitForDelay } from './backoff.ts'
import { getData, ProblemError } from './problem-error.ts'

export type StreamStatus = 'open' | 'reconnecting'

export interface FollowOptions {
  /** Starts after this `seq`. The default is the time of the first connection. */
  after?: number
  /** An id from `onEventId`. It overrides `after`, and also detects a restore of a backup. */
  lastEventId?: string
  /** Ends the iteration without an error. */
  signal?: AbortSignal
  /** Called when the status changes. `'reconnecting'` comes with the error that caused it, if any. */
  onStatus?: (status: StreamStatus, cause?: unknown) => void
  /** Called with the id to resume from: on connection, and after each event has been consumed. */
  onEventId?: (id: string) => void
  /** Reconnects after this long without data. The default, 35,000, spans two heartbeats. */
  idleTimeoutMs?: number
}

/** The first message of a connection has only an id. */
interface Message {
  id: string
  data?: string
}

/** Yields the messages of one connection, and returns the error that ended it, if any. */
async function* readMessages(
  openStream: (signal: AbortSignal) => Promise<ReadableStream<Uint8Array<ArrayBuffer>> | null>,
  { signal: callerSignal, idleTimeoutMs = 35_000 }: FollowOptions,
): AsyncGenerator<Message, unknown, undefined> {
  const controller = new AbortController()
  const signal = AbortSignal.any([controller.signal, ...(callerSignal ? [callerSignal] : [])])
  // Only network reads are timed, so that a slow consumer is not mistaken for a stall.
  const applyIdleTimeout = <Value>(promise: Promise<Value>): Promise<Value> => {
    const timer = startTimer(idleTimeoutMs, () =>
      controller.abort(
        new DOMException(
          `No data arrived within \`idleTimeoutMs\` (${idleTimeoutMs}).`,
          'TimeoutError',
        ),
      ),
    )
    return promise.finally(() => clearTimeout(timer))
  }
  const messages: Message[] = []
  const parser = createParser({
    onId: (id) => messages.push({ id }),
    onEvent: ({ data }) => Object.assign(messages.at(-1) ?? {}, { data }),
  })
  let reader: ReadableStreamDefaultReader<string> | undefined
  try {
    const body = await applyIdleTimeout(openStream(signal))
    reader = body?.pipeThrough(new TextDecoderStream(), { signal }).getReader()
    for (;;) {
      const chunk = reader && (await applyIdleTimeout(reader.read()))
      if (chunk?.value === undefined) return undefined
      parser.feed(chunk.value)
      yield* messages.splice(0)
    }
  } catch (error) {
    return error
  } finally {
    controller.abort()
    // An abort alone does not release a pipe that has unread data.
    reader?.cancel().catch(() => undefined)
  }
}

/** `client` must not retry, so that every failure is reported to `onStatus`. */
export async function* followEvents(
  client: Client<Api<'json'>>,
  campaignId: string,
  options: FollowOptions = {},
): AsyncGenerator<Schemas['Event'], void, undefined> {
  const { after, signal, onStatus, onEventId } = options
  let { lastEventId } = options
  let status: StreamStatus | undefined
  let failureCount = 0
  const isAborted = (): boolean => signal?.aborted ?? false

  function setStatus(newStatus: StreamStatus, cause?: unknown): void {
    if (newStatus !== status) onStatus?.(newStatus, cause)
    status = newStatus
  }

  const openStream = (connectionSignal: AbortSignal): Promise<Response['body']> =>
    getData(
      client.GET('/v1/campaigns/{id}/events/stream', {
        params: {
          path: { id: campaignId },
          query: { after },
          header: { 'Last-Event-ID': lastEventId },
        },
        parseAs: 'stream',
        signal: connectionSignal,
      }),
    )

  while (!isAborted()) {
    const messages = readMessages(openStream, options)
    let result: IteratorResult<Message, unknown>
    try {
      while (!(result = await messages.next()).done && !isAborted()) {
        const { id, data } = result.value
        failureCount = 0
        setStatus('open')
        if (data !== undefined) yield JSON.parse(data)
        lastEventId = id
        onEventId?.(id)
      }
    } finally {
      await messages.return(undefined)
    }
    if (isAborted()) return
    const error = result.value instanceof ProblemError ? result.value : undefined
    if (error && error.status < 500 && !isTransientStatus(error.status)) throw error
    setStatus('reconnecting', result.value)
    await waitForDelay(computeDelayMs(++failureCount, error?.response), signal)
  }
}
