import { createClient, ProblemError, type Golemworks } from '../../client/index.ts'
import { isObject } from '../json.ts'
import { sendOnce } from './idempotency.ts'
import { acceptsCampaign, BASE_URL, isWrite } from './operations.ts'
import { RequestError } from './request-error.ts'

export type { Golemworks, Schemas } from '../../client/index.ts'

const RETRY = { maxAttempts: 2, timeoutMs: 8000 }

export interface ApiOptions {
  token?: string
  operatorCampaignId?: string
  /** Disables the timeout and retries, for uploads and downloads. */
  isForTransfers?: boolean
  onUnauthorized?: () => void
  /** Once it returns true, requests never settle, so that the next session receives no result. */
  hasSessionEnded?: () => boolean
  /** Wraps each attempt at a write. */
  trackWrite?: (write: Promise<Response>) => Promise<Response>
}

async function fetchInCampaign(request: Request, campaignId?: string): Promise<Response> {
  const url = new URL(request.url)
  if (campaignId && acceptsCampaign(request)) url.searchParams.set('campaign', campaignId)
  const { method, headers, signal } = request
  const body = method === 'GET' ? undefined : await request.clone().blob()
  // The cache would make a request wait for a stalled one that has the same URL.
  return fetch(url, { method, headers, signal, body, cache: 'no-store' })
}

function waitForever(): Promise<never> {
  return new Promise(() => {})
}

export function createApi(options: ApiOptions = {}): Golemworks {
  const { token, operatorCampaignId, isForTransfers, onUnauthorized } = options
  const { trackWrite = (write) => write, hasSessionEnded } = options

  const sendAttempt = (request: Request): Promise<Response> =>
    fetchInCampaign(request, operatorCampaignId)

  async function sendRequest(request: Request): Promise<Response> {
    if (hasSessionEnded?.()) return waitForever()
    const response = await (isWrite(request)
      ? trackWrite(sendOnce(request, sendAttempt))
      : sendAttempt(request))
    if (response.status === 401) onUnauthorized?.()
    // A 204 has no data, and deleting a campaign ends its own session.
    return hasSessionEnded?.() && response.status !== 204 ? waitForever() : response
  }

  const retry = isForTransfers ? { maxAttempts: 1, timeoutMs: Infinity } : RETRY
  return createClient({ baseUrl: BASE_URL, token, retry, fetch: sendRequest })
}

/** Has no token, so it reads the printed rules. */
export const publicApi = createApi()

type ApiCall<Body> = Promise<{ data?: Body; error?: unknown; response: Response }>

export function throwConnectionError(): never {
  const detail = 'The service did not respond. Check the connection and try again. A retry is safe.'
  throw new RequestError({ detail })
}

/** Throws a `RequestError` unless the call succeeds. */
export async function readTaggedBody<Body>(
  call: ApiCall<Body>,
): Promise<{ body: Body; etag: string }> {
  const { data, error, response } = await call.catch(throwConnectionError)
  const { ok, status, headers } = response
  if (ok) return { body: data as Body, etag: headers.get('ETag') ?? '' }
  const detail = `The service responded with status ${status}. Try again.`
  throw new RequestError({ status, detail, ...(isObject(error) && error) })
}

/** Throws a `RequestError` unless the call succeeds. */
export async function readBody<Body>(call: ApiCall<Body>): Promise<Body> {
  return (await readTaggedBody(call)).body
}

/** Collects the items of `api.paginate`. */
export async function readAllItems<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  return Array.fromAsync(items).catch((error) => {
    throw error instanceof ProblemError ? RequestError.from(error) : throwConnectionError()
  })
}

/** A draft has any shape until the service has validated it, so no request type describes it. */
export function toRequestBody(draft: object): never {
  return draft as never
}
