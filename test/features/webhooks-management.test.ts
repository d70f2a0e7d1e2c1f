/** Tests, recent deliveries, enabling and replays. */
import { Webhook } from 'standardwebhooks'
import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { waitUntil } from '../support/streams.ts'
import {
  ALLOW_PRIVATE,
  createSubscribedCampaign,
  listWebhooks,
  respondWith,
  waitForDelivery,
} from '../support/webhooks.ts'

const service = await startService(t, ALLOW_PRIVATE)

t.test('a test is signed, recorded and rate limited, and is not an event', async (t) => {
  const campaign = await createSubscribedCampaign(t, service, [], { types: ['roll.*'] })
  const { gm, webhook, webhookPath, received } = campaign
  const responses = await Promise.all([1, 2].map(() => gm.post(`${webhookPath}/test`)))
  const [accepted, limited] = responses.toSorted((a, b) => a.status - b.status)
  t.match(accepted.body, { seq: null, succeeded: true, status: 204, outcome: 'delivered' })
  t.match(limited, { status: 429, body: { detail: /every 5 seconds/ } })
  t.match(new Webhook(webhook.secret).verify(received[0].body, received[0].headers), {
    type: 'webhook.test',
    data: { webhookId: webhook.id },
  })
  t.same(await campaign.listDeliveries(), [accepted.body])
  t.same(await campaign.listAll('events'), [])
})

t.test('a failed test disables the webhook only if the failure is permanent', async (t) => {
  for (const [status, outcome] of [
    [400, 'failed'],
    [404, 'disabled'],
  ]) {
    const campaign = await createSubscribedCampaign(t, service, [respondWith(status)], {
      format: 'discord',
    })
    t.match(await expectSuccess(campaign.gm.post(`${campaign.webhookPath}/test`)), {
      status,
      outcome,
    })
    t.match(JSON.parse(campaign.received[0].body), { embeds: [{ title: /test/ }] })
    t.match(await listWebhooks(campaign), [{ disabled: outcome === 'disabled', failures: 0 }])
  }
})

t.test('a test to a private address is refused by default', async (t) => {
  const { gm, webhookPath, received } = await createSubscribedCampaign(t, await startService(t))
  t.match(await expectSuccess(gm.post(`${webhookPath}/test`)), {
    succeeded: false,
    error: /private/,
  })
  t.same(received, [])
})

t.test('only the last 50 deliveries are kept', async (t) => {
  const campaign = await createSubscribedCampaign(t, service)
  for (let count = 0; count < 55; count++) await campaign.saveConstruct()
  await waitForDelivery(campaign, ({ seq }) => seq === 55)
  t.same(
    (await campaign.listDeliveries()).map(({ seq }) => seq),
    Array.from({ length: 50 }, (_, index) => 55 - index),
  )
})

t.test('enabling sends the pending events, after a 410 or during a back-off', async (t) => {
  for (const handler of [respondWith(410), respondWith(503, { 'retry-after': '3600' })]) {
    const campaign = await createSubscribedCampaign(t, service, [handler])
    await campaign.saveConstruct()
    await campaign.waitForOutcomes(1)
    await campaign.saveConstruct()
    t.match(await expectSuccess(campaign.gm.post(`${campaign.webhookPath}/enable`)), {
      disabled: false,
      failures: 0,
    })
    await campaign.waitForOutcomes(3)
    t.same(campaign.getSeqs(), [1, 1, 2])
  }
})

t.test('a replay sends the events from `fromSeq` that are visible now', async (t) => {
  const campaign = await createSubscribedCampaign(t, service, [], { types: ['construct.created'] })
  const { gm, webhookPath, received } = campaign
  const constructs = []
  for (let count = 0; count < 4; count++) constructs.push(await campaign.saveConstruct())
  await campaign.waitForOutcomes(4)
  await expectSuccess(gm.patch(campaign.getConstructPath(constructs[2]), { hidden: true }))
  await expectSuccess(gm.post(`${webhookPath}/replay`, { fromSeq: 2 }))
  await campaign.waitForOutcomes(6)
  t.same(campaign.getSeqs(), [1, 2, 3, 4, 2, 4])
  t.equal(received[4].headers['webhook-id'], received[1].headers['webhook-id'])
  for (const fromSeq of [0, 7]) {
    t.match(await gm.post(`${webhookPath}/replay`, { fromSeq }), {
      status: 422,
      body: { errors: [{ pointer: '/fromSeq' }] },
    })
  }
})

t.test('a replay from the next event drops the backlog of a disabled webhook', async (t) => {
  const campaign = await createSubscribedCampaign(t, service, [respondWith(410)])
  await campaign.saveConstruct()
  await campaign.waitForOutcomes(1)
  await campaign.saveConstruct()
  await expectSuccess(campaign.gm.post(`${campaign.webhookPath}/replay`, { fromSeq: 3 }))
  await campaign.saveConstruct()
  await campaign.waitForOutcomes(2)
  t.same(campaign.getSeqs(), [1, 3])
})

t.test('a replay during a request starts after its response', async (t) => {
  const { promise, resolve } = Promise.withResolvers()
  const campaign = await createSubscribedCampaign(t, service, [respondWith(204), resolve])
  for (let count = 0; count < 3; count++) await campaign.saveConstruct()
  const heldResponse = await promise
  await expectSuccess(campaign.gm.post(`${campaign.webhookPath}/replay`, { fromSeq: 1 }))
  t.not((await campaign.getRow()).leaseId, null, 'the lease stays')
  heldResponse.end()
  await waitUntil(() => campaign.getSeqs().includes(3))
  t.same(campaign.getSeqs(), [1, 2, 1, 2, 3])
})
