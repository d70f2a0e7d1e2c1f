/** The queries that several views share. */
import type { Kind } from '../catalog.ts'
import { useCampaignSession, useSession } from '../identity/session.ts'
import { readBody, type Golemworks, type Schemas } from './client.ts'
import type { Crafter, Player } from './entities.ts'
import { useQuery, type Query } from './use-query.ts'

export async function loadPlayers(api: Golemworks, id: string): Promise<Player[]> {
  const params = { path: { id } }
  return (await readBody(api.GET('/v1/campaigns/{id}/players', { params }))).items
}

export function usePlayers(): Query<Player[]> {
  const { api, path } = useCampaignSession()
  return useQuery(() => loadPlayers(api, path.id), [])
}

/** The list is empty outside a campaign. */
export function useCrafters(): Query<Crafter[]> {
  const { api, campaignId: id } = useSession()
  return useQuery(async () => {
    if (!id) return []
    const params = { path: { id } }
    return (await readBody(api.GET('/v1/campaigns/{id}/crafters', { params }))).items
  }, [])
}

export function useSchedule(limit: number): Query<Schemas['Schedule']> {
  const { api, path } = useCampaignSession()
  const params = { path, query: { limit } }
  return useQuery(() => readBody(api.GET('/v1/campaigns/{id}/schedule', { params })), [limit])
}

export interface Rules {
  credits: Schemas['Credit'][]
  tables: object
}

/** A system's tables, with the campaign's house rules. */
export function useRules(systemId: Kind['system']): Rules | undefined {
  const { api } = useSession()
  const { data } = useQuery(
    async () => ({ systemId, rules: await readBody<Rules>(api.GET(`/v1/rules/${systemId}`)) }),
    [systemId],
  )
  return data?.systemId === systemId ? data.rules : undefined
}
