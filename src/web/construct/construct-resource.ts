import { readBody, readTaggedBody, type Schemas } from '../api/client.ts'
import type { VisibleConstruct } from '../api/entities.ts'
import { useCampaignSession } from '../identity/session.ts'

export const CONSTRUCT_PATH = '/v1/campaigns/{id}/constructs/{constructId}'

interface ConstructResource {
  params: { path: { id: string; constructId: string } }
  read: () => Promise<{ body: VisibleConstruct; etag: string }>
  write: (patch: Schemas['ConstructChanges'], etag: string) => Promise<unknown>
}

export function useConstructResource(constructId: string): ConstructResource {
  const { api, path } = useCampaignSession()
  const params = { path: { ...path, constructId } }
  return {
    params,
    read: () => readTaggedBody<VisibleConstruct>(api.GET(CONSTRUCT_PATH, { params })),
    write: (body, etag) =>
      readBody(api.PATCH(CONSTRUCT_PATH, { params, body, headers: { 'If-Match': etag } })),
  }
}
