import { LRUCache } from 'lru-cache'
import { getData, type Golemworks } from '../client/index.ts'
import { CAMPAIGN_PATH, createApi } from './api.ts'

const TOKEN_LIFETIME_MS = 24 * 3_600_000
/** A token must not expire in the middle of a command. */
const CACHE_LIFETIME_MS = TOKEN_LIFETIME_MS - 3_600_000

/**
 * A GM acts through a token in their own name, so that the history names them. The tokens exist only
 * in memory, and nobody is shown one.
 */
export class GmTokens {
  private readonly tokens: LRUCache<string, string, { id: string; name: string }>
  private readonly serviceUrl: string
  private readonly operatorApi: Golemworks

  constructor(serviceUrl: string, operatorApi: Golemworks) {
    this.serviceUrl = serviceUrl
    this.operatorApi = operatorApi
    this.tokens = new LRUCache({
      max: 10_000,
      ttl: CACHE_LIFETIME_MS,
      fetchMethod: (_key, _stale, { context }) => this.issueToken(context.id, context.name),
    })
  }

  /** Issues another token if the cached one has been revoked, or lost in a restore. */
  async getToken(campaignId: string, name: string): Promise<string> {
    const key = `${campaignId} ${name}`
    const context = { id: campaignId, name }
    const token = await this.tokens.forceFetch(key, { context })
    const { response } = await createApi(this.serviceUrl, token).GET('/v1/me')
    if (response.status !== 401) return token
    return this.tokens.forceFetch(key, { context, forceRefresh: true })
  }

  /** Revokes the earlier tokens of `name`, which would otherwise fill the campaign's list. */
  private async issueToken(id: string, name: string): Promise<string> {
    const params = { path: { id } }
    const { items } = await getData(this.operatorApi.GET(`${CAMPAIGN_PATH}/tokens`, { params }))
    const expiresAt = new Date(Date.now() + TOKEN_LIFETIME_MS).toISOString()
    const { token } = await getData(
      this.operatorApi.POST(`${CAMPAIGN_PATH}/tokens`, {
        params,
        body: { name, role: 'gm', expiresAt },
      }),
    )
    for (const earlier of items.filter((item) => item.name === name && item.expiresAt)) {
      await this.operatorApi.DELETE(`${CAMPAIGN_PATH}/tokens/{tokenId}`, {
        params: { path: { id, tokenId: earlier.id } },
      })
    }
    // The replay of a request whose response was lost has no token.
    return token ?? this.issueToken(id, name)
  }
}
