import { Webhook } from 'standardwebhooks'
import t from 'tap'
import { createCampaignClient, IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { NEEDS_POSTGRES } from '../support/databases.ts'
import { startService } from '../support/service.ts'
import {
  ALLOW_PRIVATE,
  createWebhook,
  listWebhooks,
  respondWith,
  startEndpoint,
  waitForDelivery,
} from '../support/webhooks.ts'

const service = await startService(t, ALLOW_PRIVATE)

t.test("events are delivered signed, in order, and with a viewer's visibility", async (t) => {
  const campaign = await service.createCampaign()
  const viewer = await campaign.createMember('viewer')
  const { url, received, getSeqs } = await startEndpoint(t, [respondWith(500)])
  await campaign.saveConstruct({ name: 'Before the webhook' })
  const { secret } = await createWebhook(campaign, { url })
  await campaign.saveConstruct({ gmNotes: 'cursed' })
  await campaign.saveConstruct({ hidden: true })
  await expectSuccess(
    campaign.gm.post('/v1/rituals/binder-golem/attempts', {
      design: IRON_GOLEM.design,
      secret: true,
    }),
  )
  await campaign.saveConstruct()

  t.match(await waitForDelivery(campaign, ({ seq }) => seq === 5), {
    failures: 0,
    lastDelivery: { succeeded: true, status: 204 },
  })
  t.same(getSeqs(), [2, 2, 5], 'a failed delivery is retried before later events')
  t.equal(received[0].headers['webhook-id'], received[1].headers['webhook-id'])
  const verified = received
    .slice(1)
    .map(({ body, headers }) => new Webhook(secret).verify(body, headers).data)
  t.same(verified, await campaign.listAll('events', 'after=1', viewer))
  t.notMatch(JSON.stringify(await listWebhooks(campaign)), secret)
})

t.test(
  'a Discord webhook receives only its event types, and retry_after is respected',
  async (t) => {
    const campaign = await service.createCampaign()
    const { url, received } = await startEndpoint(t, [respondWith(429, {}, '{"retry_after": 2.5}')])
    const webhook = await createWebhook(campaign, { url, format: 'discord', types: ['action.*'] })
    t.notMatch(webhook.url, '/hook', 'the webhook URL is redacted')
    await expectSuccess(
      campaign.applyAction(await campaign.saveConstruct({ name: '@everyone' }), {
        type: 'damage',
        amount: 12,
      }),
    )
    await waitForDelivery(campaign, ({ succeeded }) => succeeded)
    t.equal(received.length, 2)
    t.ok(received[1].receivedAt - received[0].receivedAt >= 2400)
    t.match(JSON.parse(received[1].body), {
      allowed_mentions: { parse: { length: 0 } },
      embeds: [{ title: /took 12/ }],
    })
  },
)

t.test('a redirect or a timeout is a failure, and 410 disables the webhook', async (t) => {
  const campaign = await service.createCampaign()
  const { url, received } = await startEndpoint(t, [
    respondWith(307, { location: '/elsewhere' }),
    () => {},
    respondWith(410),
  ])
  await createWebhook(campaign, { url })
  await campaign.saveConstruct()
  for (const error of [/redirects/, /did not respond/, /410/]) {
    await waitForDelivery(campaign, (delivery) => error.test(delivery.error))
  }
  t.match(await listWebhooks(campaign), [{ disabled: true, failures: 3 }])
  t.same(
    received.map(({ path }) => path),
    ['/hook', '/hook', '/hook'],
  )
})

t.test('webhook URLs are validated, and webhooks can be deleted', async (t) => {
  const campaign = await service.createCampaign()
  const { gm, path } = campaign
  for (const url of ['example', 'ftp://127.0.0.1/x'])
    t.equal((await gm.post(`${path}/webhooks`, { url })).status, 422)
  const { id } = await createWebhook(campaign, { url: (await startEndpoint(t)).url })
  await expectSuccess(gm.delete(`${path}/webhooks/${id}`))
  t.same(await listWebhooks(campaign), [])
})

t.test(
  'private addresses are rejected by default, and delivery resumes after a restart',
  async (t) => {
    const defaultService = await startService(t)
    const { port, received, getSeqs } = await startEndpoint(t)
    const campaigns = []
    for (const host of ['127.0.0.1', 'localhost']) {
      const campaign = await defaultService.createCampaign()
      await createWebhook(campaign, { url: `http://${host}:${port}/hook` })
      await campaign.saveConstruct()
      t.match(
        (await waitForDelivery(campaign)).lastDelivery,
        { succeeded: false, error: /private/ },
        host,
      )
      campaigns.push(campaign)
    }
    t.same(received, [])
    await defaultService.stop()

    const restarted = await startService(t, { ...defaultService.settings, ...ALLOW_PRIVATE })
    for (const campaign of campaigns)
      await waitForDelivery(
        createCampaignClient(restarted.url, campaign),
        ({ succeeded }) => succeeded,
      )
    t.same(getSeqs(), [1, 1])
  },
)

t.test('two instances deliver each event once, in order', NEEDS_POSTGRES, async (t) => {
  await startService(t, service.settings)
  const campaign = await service.createCampaign()
  const { url, getSeqs } = await startEndpoint(t)
  await createWebhook(campaign, { url })
  for (let count = 0; count < 60; count++) await campaign.saveConstruct()
  await waitForDelivery(campaign, ({ seq }) => seq === 60)
  t.same(
    getSeqs(),
    Array.from({ length: 60 }, (_, index) => index + 1),
  )
})
