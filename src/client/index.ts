/** The typed client: `openapi-fetch`, with types generated from the OpenAPI document. */
import createFetchClient, { mergeHeaders, type Client, type ClientOptions } from 'openapi-fetch'
import type { Api, Format, Schemas } from './api-types.ts'
import { followEvents, type FollowOptions } from './follow.ts'
import { OPERATIONS } from './generated/operations.ts'
import { paginateItems, type Paginate } from './paginate.ts'
import { createRetryingFetch, resolveRetryOptions, type RetryOptions } from './retry.ts'

export { isActionAvailable, type ActionLayout } from './action-availability.ts'
export type { Format, Problem, Schemas } from './api-types.ts'
export type { FollowOptions, StreamStatus } from './follow.ts'
export type { components, operations, paths } from './generated/api.ts'
export { getValueAtPath } from './layout-path.ts'
export { formatShortDuration, listActionChoices, listGauges } from './layout-values.ts'
export type { PagedPath, PageItem } from './paginate.ts'
export { getData, ProblemError } from './problem-error.ts'
export type { RetryOptions }

export interface Options extends ClientOptions {
  /** Such as `http://127.0.0.1:3000`. */
  baseUrl: string
  token?: string
  /** `false` sends each request once, with no timeout and no generated `Idempotency-Key`. */
  retry?: RetryOptions | false
}

export interface Golemworks extends Client<Api<'json'>> {
  /** Returns a client that requests `format`. An operation that has no rendering still returns JSON. */
  as<F extends Format>(format: F): Client<Api<F>>
  /** Yields the items of every page of a list. Throws a `ProblemError` if a page fails. */
  paginate: Paginate
  /**
   * Yields a campaign's events, and resumes after a disconnection with no gap or duplicate. Throws a
   * `ProblemError` if it cannot: a 401 for a revoked token, or a 422 after a restore of a backup.
   */
  follow(
    campaignId: string,
    options?: FollowOptions,
  ): AsyncGenerator<Schemas['Event'], void, undefined>
}

interface RequestOptions extends Pick<ClientOptions, 'headers' | 'fetch'> {
  params?: { query?: { format?: string } }
  parseAs?: string
}

/** Adds the options that an operation's media types need, where `options` does not set them. */
function completeOptions(
  operation: string,
  format: Format | 'json',
  options: RequestOptions,
): RequestOptions {
  const { requestType, responseType, isRenderable } = OPERATIONS[operation] ?? {}
  const defaults = {
    ...(requestType && { bodySerializer: (body: unknown) => body }),
    ...(responseType && { parseAs: responseType === 'text/event-stream' ? 'stream' : 'text' }),
  }
  const headers = requestType && mergeHeaders({ 'Content-Type': requestType }, options.headers)
  const rendering = isRenderable &&
    format !== 'json' && {
      parseAs: format === 'markdown' || format === 'html' ? 'text' : 'json',
      params: { ...options.params, query: { ...options.params?.query, format } },
    }
  return { ...defaults, ...options, ...(headers && { headers }), ...rendering }
}

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE']

type SendRequest = (method: string, path: string, options: object) => unknown

function createFormatClient<F extends Format | 'json'>(
  options: ClientOptions,
  format: F,
  retry: Required<RetryOptions> | false,
): Client<Api<F>> {
  const client = createFetchClient(options)
  const sendRequest = client.request as SendRequest
  function request(method: string, path: string, init: RequestOptions = {}): unknown {
    const operation = `${method.toUpperCase()} ${path}`
    const requestOptions = completeOptions(operation, format, init)
    if (!retry) return sendRequest(method, path, requestOptions)
    const { requestType, responseType, repetition } = OPERATIONS[operation] ?? {}
    const isFile = Boolean(requestType ?? responseType) || init.params?.query?.format === 'csv'
    const fetch = createRetryingFetch(init.fetch ?? options.fetch ?? globalThis.fetch, {
      ...retry,
      repetition: repetition ?? (operation.startsWith('GET ') ? 'safe' : 'unsafe'),
      isUnbounded: isFile || init.parseAs === 'stream',
    })
    return sendRequest(method, path, { ...requestOptions, fetch })
  }
  const methods = METHODS.map((method) => [method, request.bind(undefined, method)])
  return { ...client, ...Object.fromEntries(methods), request }
}

export function createClient({ token, retry: retryOptions, ...options }: Options): Golemworks {
  const retry = retryOptions !== false && resolveRetryOptions(retryOptions)
  const headers = mergeHeaders(options.headers, {
    Authorization: token ? `Bearer ${token}` : undefined,
  })
  const authenticatedOptions = { ...options, headers }
  const client = createFormatClient(authenticatedOptions, 'json', retry)
  const streamClient = createFormatClient(authenticatedOptions, 'json', false)
  return {
    ...client,
    as: (format) => createFormatClient(authenticatedOptions, format, retry),
    paginate: paginateItems.bind(undefined, client.GET as never) as Paginate,
    follow: (campaignId, followOptions) => followEvents(streamClient, campaignId, followOptions),
    use(...middleware) {
      for (const target of [client, streamClient]) target.use(...middleware)
    },
    eject(...middleware) {
      for (const target of [client, streamClient]) target.eject(...middleware)
    },
  }
}
