import { readBody, toRequestBody, type Golemworks, type Schemas } from '../api/client.ts'
import { useQuery, type Query } from '../api/use-query.ts'
import type { Kind } from '../catalog.ts'
import { useSession } from '../identity/session.ts'
import type { JsonObject } from '../json.ts'

export interface Sheet {
  card: Schemas['Card']
  breakdown?: Schemas['Breakdown']
}

export function loadCard(api: Golemworks, kind: Kind, design: JsonObject): Promise<Sheet['card']> {
  return readBody(api.as('card').POST(`/v1/stats/${kind.id}`, { body: toRequestBody(design) }))
}

export function useSheet(kind: Kind, design: JsonObject): Query<Sheet> {
  const { api } = useSession()
  return useQuery(async () => {
    const options = { body: toRequestBody(design), params: { query: { explain: true } } }
    const [card, { breakdown }] = await Promise.all([
      loadCard(api, kind, design),
      readBody<Pick<Sheet, 'breakdown'>>(api.POST(`/v1/stats/${kind.id}`, options)),
    ])
    return { card, breakdown }
  }, [design])
}
