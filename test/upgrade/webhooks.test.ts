import { Webhook } from 'standardwebhooks'
import t from 'tap'
import { startService } from '../support/service.ts'
import { waitUntil } from '../support/streams.ts'
import { openRecordedCampaign } from './support/clients.ts'
import { startEndpoint } from './support/endpoint.ts'
import { buildWebhookRedirect, restoreDatabase } from './support/fixtures.ts'
import { omitChangedFields, recording } from './support/replay.ts'

const { webhookSecrets } = recording.campaigns.main
const { origin, deliveries, close } = await startEndpoint()
t.teardown(close)
const settings = await restoreDatabase(buildWebhookRedirect(origin))
const service = await startService(t, { ...settings, WEBHOOKS_ALLOW_PRIVATE: 'on' })

const filterByPath = (list, path) =>
  list.filter((delivery) => new URL(delivery.path, origin).pathname === path)
const summarizeDelivery = ({ headers, body }) => [
  // The release's id lacks the event's time, which is its fourth part.
  headers['webhook-id'].split('_').slice(0, 3),
  omitChangedFields(JSON.parse(body)),
]

t.test('pending events are delivered as the release would have delivered them', async (t) => {
  await waitUntil(() => deliveries.length >= recording.deliveries.length)
  for (const path of Object.keys(webhookSecrets)) {
    const expected = filterByPath(recording.deliveries, path).map(summarizeDelivery)
    t.equal(expected.length > 0, path.startsWith('/pending'))
    t.strictSame(filterByPath(deliveries, path).map(summarizeDelivery), expected, path)
  }
})

t.test(
  'old and new events are signed with the old secrets, and a disabled webhook gets none',
  async (t) => {
    const { seq } = (await openRecordedCampaign(service, 'main').advanceClock('1 minute')).body
    await waitUntil(() => deliveries.length >= recording.deliveries.length + 4)
    for (const path of ['/delivered', '/pending-json', '/pending-filtered']) {
      const webhook = new Webhook(webhookSecrets[path])
      const payloads = filterByPath(deliveries, path).map(({ body, headers }) =>
        webhook.verify(body, headers),
      )
      t.equal(payloads.at(-1).data.seq, seq, path)
    }
    t.strictSame(filterByPath(deliveries, '/gone'), [])
  },
)
