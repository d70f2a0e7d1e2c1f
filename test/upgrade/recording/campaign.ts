import { ADMIN_TOKEN, IRON_GOLEM } from '../../support/api.ts'

/**
 * A client for a campaign of `release`. `manifest` collects what the tests need: its tokens and
 * construct ids by label, its webhook secrets by path, and its idempotent requests.
 */
export function openCampaign(release, { id, token }) {
  const manifest = {
    path: `/v1/campaigns/${id}`,
    tokens: { operator: ADMIN_TOKEN, gm: token },
    constructIds: {},
    webhookSecrets: {},
    idempotentRequests: [],
  }
  const { path, tokens, constructIds } = manifest
  const send = (method, url, body?) => release.send(token, method, path + url, body)
  const getUrl = (label) => `/constructs/${constructIds[label]}`
  return {
    manifest,
    send,
    editConstruct: (label, fields) => send('PATCH', getUrl(label), fields),
    deleteConstruct: (label) => send('DELETE', getUrl(label)),
    applyAction: (label, action) => send('POST', `${getUrl(label)}/actions`, action),
    advanceClock: (by) => send('POST', '/clock', { by }),
    async undoNewestEvent() {
      const { items } = await send('GET', '/events?order=desc&limit=1')
      await send('POST', `/events/${items[0].seq}/undo`)
    },
    async createConstruct(label, fields = {}) {
      const draft = { ...IRON_GOLEM, name: label, ...fields }
      constructIds[label] = (await send('POST', '/constructs', draft)).id
    },
    async createToken(label, fields) {
      const issued = await send('POST', '/tokens', fields)
      tokens[label] = issued.token
      return issued
    },
    async createWebhook(fields) {
      const { secret } = await send('POST', '/webhooks', fields)
      manifest.webhookSecrets[new URL(fields.url).pathname] = secret
    },
    async postIdempotently(caller, url, body?, extraHeaders?) {
      const key = `key-${manifest.idempotentRequests.length}`
      const headers = { 'idempotency-key': key, ...extraHeaders }
      manifest.idempotentRequests.push({ caller, method: 'POST', url, body, headers })
      return release.send(tokens[caller], 'POST', url, body, headers)
    },
  }
}
