/** The size of bodies, and what is specific to Discord. */
import { Webhook } from 'standardwebhooks'
import t from 'tap'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { waitUntil } from '../support/streams.ts'
import {
  ALLOW_PRIVATE,
  createSubscribedCampaign,
  createWebhook,
  listWebhooks,
  startEndpoint,
} from '../support/webhooks.ts'

const service = await startService(t, ALLOW_PRIVATE)
const DISCORD_TOKEN = 'Xyzzy-'.repeat(11)
const DISCORD_PATH = `/api/webhooks/123456789012345678/${DISCORD_TOKEN}`

/** Asserts that the first body is truncated. Returns its event, and the whole one from its link. */
async function readTruncatedEvent(t, campaign) {
  const { body, headers } = await waitUntil(() => campaign.received[0])
  t.ok(Buffer.byteLength(body) <= 20_000)
  const { data, truncated } = new Webhook(campaign.webhook.secret).verify(body, headers)
  const viewer = await campaign.createMember('viewer')
  const [event] = (await expectSuccess(viewer.get(truncated.url))).items
  t.equal(truncated.constructCount, event.constructs.length)
  return { data, event }
}

t.test(
  'a clock step over many constructs is truncated, and links to the whole event',
  async (t) => {
    const campaign = await createSubscribedCampaign(t, service, [], { types: ['clock.advanced'] })
    const items = Array.from({ length: 100 }, (_, index) => ({
      ...IRON_GOLEM,
      name: '鉄'.repeat(100),
      hidden: index < 10,
      state: { status: 'active' },
    }))
    await expectSuccess(campaign.gm.post(`${campaign.path}/constructs/batch`, { items }))
    await expectSuccess(campaign.advanceClock('1 hour'))
    const { data, event } = await readTruncatedEvent(t, campaign)
    t.equal(event.constructs.length, 90)
    t.ok(data.constructs.length > 10)
    t.same(data, { ...event, constructs: event.constructs.slice(0, data.constructs.length) })
  },
)

t.test('one construct with a large state is omitted', async (t) => {
  const campaign = await createSubscribedCampaign(t, service)
  const instructions = Array(12).fill('鉄'.repeat(1000))
  await campaign.saveConstruct({ state: { status: 'active', instructions } })
  const { data, event } = await readTruncatedEvent(t, campaign)
  t.same(data, { ...event, constructs: [] })
})

t.test(
  "a Discord request has Discord's User-Agent and `wait`, and names a truncated event",
  async (t) => {
    const campaign = await service.createCampaign()
    const { url, received } = await startEndpoint(t)
    const items = Array.from({ length: 100 }, () => ({ ...IRON_GOLEM, tags: ['gate'] }))
    await expectSuccess(campaign.gm.post(`${campaign.path}/constructs/batch`, { items }))
    await createWebhook(campaign, { url: `${url}?thread_id=7&wait=false`, format: 'discord' })
    const action = { type: 'damage', amount: '10d6' }
    const { event } = await expectSuccess(
      campaign.gm.post(`${campaign.path}/actions`, { targets: { tag: 'gate' }, action }),
    )
    const { path, headers, body } = await waitUntil(() => received[0])
    t.equal(path, '/hook?thread_id=7&wait=true')
    t.match(headers['user-agent'], /^DiscordBot \(https:\S+, [\d.]+\)/)
    t.match(JSON.parse(body).embeds.at(-1).footer.text, `Event ${event.seq} `)
  },
)

// This campaign must never log an event, which would be sent to these hosts.
t.test('a Discord URL defaults to its format, and is never shown whole', async (t) => {
  const campaign = await service.createCampaign()
  const { gm, path } = campaign
  const texts = []
  for (const [origin, format, expected] of [
    ['https://discord.com', undefined, 'discord'],
    ['https://Canary.Discord.com.', undefined, 'discord'],
    ['https://discordapp.com', undefined, 'discord'],
    ['https://discord.com', 'json', 'json'],
    ['https://notdiscord.com.invalid', undefined, 'json'],
  ]) {
    const request = [
      `${path}/webhooks`,
      { url: origin + DISCORD_PATH, format },
      { 'idempotency-key': `${origin} ${format}` },
    ]
    const responses = [await gm.post(...request), await gm.post(...request)]
    t.match(
      responses,
      [{ body: { format: expected } }, { headers: { 'idempotent-replayed': 'true' } }],
      origin,
    )
    texts.push(...responses.map(({ text }) => text))
  }
  texts.push(
    (await gm.post(`${path}/webhooks`, { url: `discord.com${DISCORD_PATH}` })).text,
    (await gm.get(`${path}/export`)).text,
    JSON.stringify([await listWebhooks(campaign), await service.models.IdempotencyRecord.all()]),
  )
  t.notMatch([...texts, ...service.logs].join(), DISCORD_TOKEN)

  const request = [
    `${path}/webhooks`,
    { url: `https://discord.com${DISCORD_PATH}` },
    { 'idempotency-key': 'k' },
  ]
  const { secret: _secret, ...webhook } = await expectSuccess(gm.post(...request))
  await service.models.IdempotencyRecord.where({ campaignId: campaign.id }).updateAndCount({
    result: { ...webhook, ...request[1], format: 'json' },
  })
  t.match(
    (await gm.post(...request)).body,
    { url: 'https://discord.com/…', format: 'json' },
    'a format 1 record',
  )
})

t.test("a failure's text omits the URL, even if the endpoint echoes it", async (t) => {
  const campaign = await service.createCampaign()
  const { url } = await startEndpoint(t, [(response) => response.writeHead(404).end(DISCORD_PATH)])
  const { id } = await createWebhook(campaign, { url: url + DISCORD_PATH, format: 'discord' })
  const { body, text } = await campaign.gm.post(`${campaign.path}/webhooks/${id}/test`)
  t.equal(body.status, 404)
  t.notMatch([text, ...service.logs].join(), DISCORD_TOKEN)
})
