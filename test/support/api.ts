import assert from 'node:assert'
import { assertMatchesContract } from './contract.ts'

export const ADMIN_TOKEN = 'an-operator-token-for-the-tests-only'

export const IRON_GOLEM = {
  kind: 'binder-golem',
  name: 'Rusty',
  design: { type: 'iron', height: 6, rank: 10 },
}

/** An HTTP client for `baseUrl` that validates every response against the OpenAPI document. */
export function createApiClient(baseUrl, token?, defaultHeaders = {}) {
  async function sendRequest(method, url, body?, headers = {}) {
    const isRaw = typeof body === 'string' || body instanceof Uint8Array
    const response = await fetch(baseUrl + url, {
      method,
      body: isRaw ? body : JSON.stringify(body),
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...defaultHeaders,
        ...headers,
      },
    })
    const text = await response.text()
    const isJson = text && /[/+]json/.test(response.headers.get('content-type'))
    const result = {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      body: isJson ? JSON.parse(text) : text,
      text,
    }
    assertMatchesContract(method, url, result)
    return result
  }
  return {
    token,
    sendRequest,
    get: (url, headers?) => sendRequest('GET', url, undefined, headers),
    post: (url, body?, headers?) => sendRequest('POST', url, body, headers),
    put: (url, body, headers?) => sendRequest('PUT', url, body, headers),
    patch: (url, body, headers?) => sendRequest('PATCH', url, body, headers),
    delete: (url, headers?) => sendRequest('DELETE', url, undefined, headers),
    actAsPlayer: (name, id?) =>
      createApiClient(baseUrl, token, {
        'acting-as': encodeURIComponent(name),
        ...(id && { 'acting-as-id': id }),
      }),
  }
}

/** Returns the response body. Throws unless the status is below 300. */
export async function expectSuccess(responsePromise) {
  const { status, body, text } = await responsePromise
  assert(status < 300, `Expected a 2xx status, but received ${status}: ${text}`)
  return body
}

/** A client for one campaign. Requests use `campaign.token`, the GM's token, by default. */
export function createCampaignClient(baseUrl, campaign) {
  const path = `/v1/campaigns/${campaign.id}`
  const gm = createApiClient(baseUrl, campaign.token)
  const getConstructPath = (construct) => `${path}/constructs/${construct.id}`
  return {
    id: campaign.id,
    token: campaign.token,
    path,
    getConstructPath,
    gm,
    async createMember(role, name = 'Mira') {
      const issuedToken = await expectSuccess(gm.post(`${path}/tokens`, { name, role }))
      return { ...createApiClient(baseUrl, issuedToken.token), tokenId: issuedToken.id }
    },
    saveConstruct: (fields = {}, client = gm) =>
      expectSuccess(client.post(`${path}/constructs`, { ...IRON_GOLEM, ...fields })),
    getConstruct: (construct, client = gm) =>
      expectSuccess(client.get(getConstructPath(construct))),
    applyAction: (construct, action, client = gm) =>
      client.post(`${getConstructPath(construct)}/actions`, action),
    advanceClock: (by, confirm?) => gm.post(`${path}/clock`, { by, confirm }),
    undoEvent: (seq, options?) => gm.post(`${path}/events/${seq}/undo`, options),
    /** Returns every item of `collection`, following `nextCursor` to the last page. */
    async listAll(collection, query = '', client = gm) {
      const items = []
      for (let cursor = ''; cursor !== undefined;) {
        const page = await expectSuccess(client.get(`${path}/${collection}?${query}${cursor}`))
        items.push(...page.items)
        cursor = page.nextCursor ? `&cursor=${page.nextCursor}` : undefined
      }
      return items
    },
  }
}

/** The operator's client and an unauthenticated client for the service at `url`. */
export function createServiceClient(url, adminToken = ADMIN_TOKEN) {
  const operator = createApiClient(url, adminToken)
  return {
    url,
    operator,
    anonymous: createApiClient(url),
    createCampaign: async (fields = {}) =>
      createCampaignClient(
        url,
        await expectSuccess(operator.post('/v1/campaigns', { name: 'Seagate', ...fields })),
      ),
  }
}
