/** Classifies retryable statuses, and computes the delay before a retry. */

const INITIAL_DELAY_MS = 500
const MAX_DELAY_MS = 10_000
/** `setTimeout` fires immediately for a longer delay. */
const MAX_TIMER_MS = 2 ** 31 - 1

/** Statuses above 504 are included because some proxies report an unreachable server with them. */
export function isTransientStatus(status: number): boolean {
  return status === 408 || status === 429 || status >= 502
}

/** Returns 0 if `Retry-After` is absent or invalid. A proxy may send an HTTP date. */
function parseRetryAfterMs(response: Response | undefined): number {
  const header = response?.headers.get('Retry-After') ?? ''
  return (/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0
}

/** Exponential backoff with jitter, and never less than the response's `Retry-After`. */
export function computeDelayMs(failureCount: number, response?: Response): number {
  const backoffMs = Math.min(MAX_DELAY_MS, INITIAL_DELAY_MS * 2 ** (failureCount - 1))
  return Math.max(backoffMs * (1 - Math.random() / 2), parseRetryAfterMs(response))
}

export function startTimer(delayMs: number, callback: () => void): ReturnType<typeof setTimeout> {
  return setTimeout(callback, Math.min(delayMs, MAX_TIMER_MS))
}

/** Resolves early if `signal` aborts. */
export function waitForDelay(delayMs: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = startTimer(delayMs, finishWait)
    function finishWait(): void {
      clearTimeout(timer)
      signal?.removeEventListener('abort', finishWait)
      resolve()
    }
    signal?.addEventListener('abort', finishWait)
    if (signal?.aborted) finishWait()
  })
}
