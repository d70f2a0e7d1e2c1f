import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import { createApi, readBody, type Golemworks, type Schemas } from '../api/client.ts'
import { hasStatus } from '../api/request-error.ts'
import { CampaignStore } from '../live/campaign-store.ts'
import { lockTab, setTabIdentity, tabIdentity, type TabIdentity } from './tab-identity.ts'

export type Role = Schemas['Me']['role'] | 'guest'

/** Constant for as long as the tab keeps its identity and campaign, except a player's `name`. */
export interface Session {
  api: Golemworks
  /** Has no timeout, for uploads and downloads. */
  transferApi: Golemworks
  store: CampaignStore
  /** The operator has the role `gm` in a campaign that is open. */
  role: Role
  isOperator: boolean
  name?: string
  tokenId?: string | null
  campaignId?: string
}

export async function openSession({ token, operatorCampaignId }: TabIdentity): Promise<Session> {
  const store = new CampaignStore()
  const isCurrent = (): boolean => tabIdentity.value.token === token
  const options = {
    token,
    operatorCampaignId,
    onUnauthorized: (): void => {
      const wasOperator = tabIdentity.value.tokenId === 'operator'
      const message = wasOperator ? 'The operator’s sign-in has ended. Sign in again.' : undefined
      if (token && isCurrent()) lockTab('invalid-token', message)
    },
    hasSessionEnded: () =>
      !isCurrent() || tabIdentity.value.operatorCampaignId !== operatorCampaignId,
    trackWrite: (write: Promise<Response>) => store.trackWrite(write),
  }
  const api = createApi(options)
  const clients = { api, transferApi: createApi({ ...options, isForTransfers: true }), store }
  if (!token) return { ...clients, role: 'guest', isOperator: false }

  const { name, role, tokenId, campaign } = await readBody(api.GET('/v1/me'))
  if (isCurrent()) setTabIdentity({ ...tabIdentity.value, tokenId: tokenId ?? role })
  const campaignId = campaign?.id ?? operatorCampaignId
  const closeCampaign = (): void => {
    if (isCurrent() && tabIdentity.value.operatorCampaignId === campaignId)
      setTabIdentity({ ...tabIdentity.value, operatorCampaignId: undefined })
  }
  if (campaignId) {
    store.state.subscribe(() => store.state.value.isDeleted && closeCampaign())
    await store.open(api, campaignId, role).catch((error) => {
      if (hasStatus(error, 404)) closeCampaign()
      throw error
    })
  }
  const isOperator = role === 'operator'
  const campaignRole = isOperator && campaignId ? 'gm' : role
  return { ...clients, role: campaignRole, isOperator, name, tokenId, campaignId }
}

export const SessionContext = createContext<Session>(undefined!)

export function useSession(): Session {
  return useContext(SessionContext)
}

/** For views that only a campaign's members reach. `path` is the campaign's path parameter. */
export function useCampaignSession(): Session & { path: { id: string } } {
  const session = useSession()
  return { ...session, path: { id: session.campaignId! } }
}
