import { computeDelayMs, isTransientStatus, startTimer, waitForDelay } from './backoff.ts'

export interface RetryOptions {
  /** Includes the first attempt. The default is 5. */
  maxAttempts?: number
  /** The timeout of each attempt, except for a file or a stream. The default is 30,000. */
  timeoutMs?: number
}

export interface RetryPolicy extends Required<RetryOptions> {
  /** `idempotency-key` if the server deduplicates the request, and `unsafe` if it cannot. */
  repetition: 'safe' | 'idempotency-key' | 'unsafe'
  /** A file or a stream has no bound on its size or duration, so it is neither buffered nor timed. */
  isUnbounded: boolean
}

export type Fetch = (request: Request, init?: RequestInit) => Promise<Response>

/** The window of the service's rate limit. A response that asks for a longer delay is returned. */
const MAX_RETRY_AFTER_MS = 60_000

/** The default timeout exceeds the 20 seconds for which the server retries a write conflict. */
export function resolveRetryOptions({
  maxAttempts = 5,
  timeoutMs = 30_000,
}: RetryOptions = {}): Required<RetryOptions> {
  for (const [name, value] of Object.entries({ maxAttempts, timeoutMs })) {
    if (!(value >= 1)) throw new RangeError(`\`retry.${name}\` (${value}) must be at least 1.`)
  }
  return { maxAttempts, timeoutMs }
}

/** Browsers omit `crypto.randomUUID` on a page that is served over plain HTTP. */
function generateIdempotencyKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-')
}

async function sendAttempt(
  fetch: Fetch,
  request: Request,
  init: RequestInit | undefined,
  { timeoutMs, isUnbounded }: RetryPolicy,
): Promise<Response> {
  const controller = new AbortController()
  const signal = AbortSignal.any([request.signal, controller.signal])
  const message = `The response exceeded \`retry.timeoutMs\` (${timeoutMs}).`
  const timer = startTimer(isUnbounded ? Infinity : timeoutMs, () =>
    controller.abort(new DOMException(message, 'TimeoutError')),
  )
  try {
    // Node drops a request's signal when the request is garbage-collected, so `init` has it too.
    const response = await fetch(new Request(request.clone(), { signal }), { ...init, signal })
    // A connection that drops in the middle of the body must fail this attempt.
    if (!isUnbounded) await response.clone().arrayBuffer()
    return response
  } finally {
    clearTimeout(timer)
  }
}

export function createRetryingFetch(fetch: Fetch, policy: RetryPolicy): Fetch {
  const isRepeatable = policy.repetition !== 'unsafe'
  return async (request, init) => {
    if (policy.repetition === 'idempotency-key' && !request.headers.has('Idempotency-Key')) {
      request.headers.set('Idempotency-Key', generateIdempotencyKey())
    }
    for (let attemptCount = 1; ; attemptCount++) {
      request.signal.throwIfAborted()
      const isLastAttempt = attemptCount >= policy.maxAttempts
      const response = await sendAttempt(fetch, request, init, policy).catch((error: unknown) => {
        if (isLastAttempt || !isRepeatable) throw error
        return undefined
      })
      const delayMs = computeDelayMs(attemptCount, response)
      if (response) {
        // A 429 is sent before the request has any effect.
        const canRetry = isRepeatable ? isTransientStatus(response.status) : response.status === 429
        if (isLastAttempt || !canRetry || delayMs > MAX_RETRY_AFTER_MS) return response
        response.body?.cancel().catch(() => undefined)
      }
      await waitForDelay(delayMs, request.signal)
    }
  }
}
