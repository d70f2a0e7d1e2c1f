import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { expectSuccess } from './api.ts'
import { waitUntil } from './streams.ts'

export const ALLOW_PRIVATE = { WEBHOOKS_ALLOW_PRIVATE: 'on' }

/** Starts a loopback endpoint. `handlers` serve the first requests, and later ones receive 204. */
export async function startEndpoint(t, handlers = []) {
  const received = []
  const server = createServer(async (request, response) => {
    received.push({
      path: request.url,
      headers: request.headers,
      body: await text(request),
      receivedAt: Date.now(),
    })
    const handleRequest = handlers.shift() ?? (() => response.writeHead(204).end())
    handleRequest(response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.teardown(() => server.close().closeAllConnections())
  const { port } = server.address()
  const getSeqs = () => received.map(({ body }) => JSON.parse(body).data.seq)
  return { url: `http://127.0.0.1:${port}/hook`, port, received, getSeqs }
}

export const respondWith = (code, headers?, body?) => (response) =>
  response.writeHead(code, headers).end(body)
export const createWebhook = ({ gm, path }, webhook) =>
  expectSuccess(gm.post(`${path}/webhooks`, webhook))
export const listWebhooks = async ({ gm, path }) =>
  (await expectSuccess(gm.get(`${path}/webhooks`))).items
export const waitForDelivery = (campaign, predicate = Boolean) =>
  waitUntil(async () =>
    (await listWebhooks(campaign)).find(
      ({ lastDelivery }) => lastDelivery && predicate(lastDelivery),
    ),
  )

/** Creates a campaign with one webhook, whose endpoint serves its first requests with `handlers`. */
export async function createSubscribedCampaign(t, service, handlers = [], fields = {}) {
  const campaign = await service.createCampaign()
  const endpoint = await startEndpoint(t, handlers)
  const webhook = await createWebhook(campaign, { url: endpoint.url, ...fields })
  const webhookPath = `${campaign.path}/webhooks/${webhook.id}`
  const listDeliveries = async () =>
    (await expectSuccess(campaign.gm.get(`${webhookPath}/deliveries`))).items
  return {
    ...campaign,
    ...endpoint,
    webhook,
    webhookPath,
    listDeliveries,
    /** Resolves with the outcomes, oldest first, once there are at least `count`. */
    waitForOutcomes: (count) =>
      waitUntil(async () => {
        const deliveries = await listDeliveries()
        return deliveries.length >= count && deliveries.map(({ outcome }) => outcome).toReversed()
      }),
    getRow: () => service.models.Webhook.first({ id: webhook.id }),
    updateRow: (columns) =>
      service.models.Webhook.where({ id: webhook.id }).updateAndCount(columns),
  }
}
