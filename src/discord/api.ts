import { createClient, type Golemworks } from '../client/index.ts'

export const CAMPAIGN_PATH = '/v1/campaigns/{id}'
export const CONSTRUCT_PATH = '/v1/campaigns/{id}/constructs/{constructId}'

/** A retry outlasts a short database outage, well within the 15 minutes of a deferred response. */
const RETRY = { maxAttempts: 2 }

export function createApi(
  baseUrl: string,
  token?: string,
  headers: Record<string, string> = {},
): Golemworks {
  return createClient({ baseUrl, token, headers, retry: RETRY })
}

/** With these headers, the operator's token has only the rights of that player. */
export function buildPlayerHeaders(id: string, name: string): Record<string, string> {
  return { 'Acting-As': encodeURIComponent(name), 'Acting-As-Id': id }
}
