import { once } from 'node:events'
import * as http from 'node:http'
import * as https from 'node:https'
import { useAgent } from 'request-filtering-agent'
import { Webhook as Signer } from 'standardwebhooks'
import type { Delivery, Webhook } from '../../model/webhook.ts'
import { VERSION } from '../../package.ts'
import type { Message } from './messages.ts'
import { targetsDiscord } from './urls.ts'

export const SEND_TIMEOUT_MS = 10_000

const USER_AGENT = `Golemworks/${VERSION}`
/** Discord requires the form `DiscordBot (url, version)`. */
const DISCORD_USER_AGENT = `DiscordBot (https://golemworks.invalid, ${VERSION}) ${USER_AGENT}`

type Endpoint = Pick<Webhook, 'url' | 'format' | 'secret'>

export interface Attempt extends Omit<Delivery, 'seq'> {
  /** How long the endpoint asked the next request to wait. */
  requestedDelayMs: number
}

/** Node's client follows no redirect, and the agent checks the address that it connects to. */
async function postMessage(
  endpoint: Endpoint,
  { id, body }: Message,
  allowsPrivate: boolean,
): Promise<http.IncomingMessage> {
  const url = new URL(endpoint.url)
  const isDiscord = targetsDiscord(endpoint)
  // Without `wait`, Discord reports success for a message that it fails to save.
  if (isDiscord) url.searchParams.set('wait', 'true')
  const now = new Date()
  const request = (url.protocol === 'https:' ? https : http).request(url, {
    method: 'POST',
    agent: allowsPrivate ? undefined : useAgent(url.href),
    signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
    headers: {
      'content-type': 'application/json',
      'user-agent': isDiscord ? DISCORD_USER_AGENT : USER_AGENT,
      'webhook-id': id,
      'webhook-timestamp': Math.floor(now.getTime() / 1000),
      'webhook-signature': new Signer(endpoint.secret).sign(id, now, body),
    },
  })
  const [response] = await once(request.on('error', () => {}).end(body), 'response')
  return response
}

/** Reads `retry_after`, in seconds, from the body of Discord's 429. */
async function readBodyRetryAfter(response: http.IncomingMessage): Promise<string | undefined> {
  const [firstChunk] = await response
    .take(1)
    .toArray()
    .catch(() => [])
  return /"retry_after":\s*([\d.]+)/.exec(String(firstChunk))?.[1]
}

/** Returns the longer of the delay of a failure and the time until an exhausted rate limit resets. */
async function readRequestedDelayMs(response: http.IncomingMessage): Promise<number> {
  const { statusCode, headers } = response
  const bodyValue = statusCode === 429 ? await readBodyRetryAfter(response) : undefined
  const retryAfter = bodyValue ?? headers['retry-after'] ?? ''
  // An HTTP date is relative to the endpoint's clock, which may differ from this one.
  const endpointTime = Date.parse(headers.date ?? '') || Date.now()
  const retryMs = 1000 * Number(retryAfter) || Date.parse(retryAfter) - endpointTime
  const isExhausted = headers['x-ratelimit-remaining'] === '0'
  const resetMs = isExhausted ? 1000 * Number(headers['x-ratelimit-reset-after']) : 0
  return Math.max(0, retryMs || 0, resetMs || 0)
}

/** The text omits the error's message, which may contain the URL. */
function formatFailure({ name, message, code }: NodeJS.ErrnoException): string {
  if (name === 'AbortError')
    return `The endpoint did not respond within ${SEND_TIMEOUT_MS / 1000} seconds.`
  if (message.includes('is not allowed')) {
    return 'The endpoint has a private address. The operator can allow that with WEBHOOKS_ALLOW_PRIVATE.'
  }
  return `The endpoint is unreachable: ${code ?? name}.`
}

/** Makes one delivery attempt. It never rejects. */
export async function sendMessage(
  endpoint: Endpoint,
  message: Message,
  allowsPrivate: boolean,
): Promise<Attempt> {
  const at = new Date().toISOString()
  try {
    const response = await postMessage(endpoint, message, allowsPrivate)
    const status = response.statusCode!
    const requestedDelayMs = await readRequestedDelayMs(response)
    response.destroy()
    const succeeded = status >= 200 && status < 300
    const isRedirect = status >= 300 && status < 400
    const error = `The endpoint responded with status ${status}${isRedirect ? ', and redirects are not followed' : ''}.`
    return { at, succeeded, status, error: succeeded ? null : error, requestedDelayMs }
  } catch (cause) {
    const error = formatFailure(cause as Error)
    return { at, succeeded: false, status: null, error, requestedDelayMs: 0 }
  }
}
