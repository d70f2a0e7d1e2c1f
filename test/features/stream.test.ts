import { once } from 'node:events'
import { get } from 'node:http'
import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { NEEDS_POSTGRES } from '../support/databases.ts'
import { startService } from '../support/service.ts'
import { waitUntil, openEventStream } from '../support/streams.ts'

const service = await startService(t)
const getStreamUrl = ({ path }, { token }, query = '', { url } = service) =>
  `${url}${path}/events/stream?access_token=${token}${query}`
const getSeqs = (events) => events.map(({ seq }) => seq)

t.test(
  'a stream sends the same events as the list, and resumes without gaps or duplicates',
  async (t) => {
    const campaign = await service.createCampaign()
    const viewer = await campaign.createMember('viewer')
    await campaign.saveConstruct()
    const stream = await openEventStream(getStreamUrl(campaign, viewer))
    t.match(Object.fromEntries(stream.response.headers), {
      'content-type': /^text\/event-stream/,
      'access-control-allow-origin': '*',
    })
    await campaign.saveConstruct({ name: 'Two\n\ndata: lines' })
    await campaign.saveConstruct({ hidden: true })
    await campaign.saveConstruct()
    t.same(await stream.waitForSeq(4), await campaign.listAll('events', 'after=1', viewer))
    t.match(
      stream.getText(),
      /^retry: \d+\nid: 1\n\n/,
      'sends an event id for resumption immediately',
    )
    stream.close()

    const writes = Promise.all(Array.from({ length: 30 }, () => campaign.saveConstruct()))
    const resumed = await openEventStream(getStreamUrl(campaign, viewer, '&after=0'), {
      'last-event-id': '4',
    })
    await writes
    t.same(
      getSeqs(await resumed.waitForSeq(34)),
      Array.from({ length: 30 }, (_, index) => index + 5),
    )
    resumed.close()
    t.equal((await viewer.get(`${campaign.path}/events/stream?after=35`)).status, 422)
  },
)

t.test('a stream ends when its token is revoked or expires', async (t) => {
  const campaign = await service.createCampaign()
  const viewer = await campaign.createMember('viewer')
  const expiresAt = new Date(Date.now() + 3000).toISOString()
  const guest = await expectSuccess(
    campaign.gm.post(`${campaign.path}/tokens`, { name: 'Guest', role: 'viewer', expiresAt }),
  )
  const [revoked, expiring] = await Promise.all(
    [viewer, guest].map((client) => openEventStream(getStreamUrl(campaign, client))),
  )
  await expectSuccess(campaign.gm.delete(`${campaign.path}/tokens/${viewer.tokenId}`))
  await campaign.saveConstruct()
  await Promise.all([revoked.ended, expiring.ended])
  t.same(revoked.getEvents(), [])
})

t.test('the number of streams per token is limited', async (t) => {
  const campaign = await service.createCampaign()
  const url = getStreamUrl(campaign, await campaign.createMember('viewer'))
  const streams = await Promise.all(Array.from({ length: 50 }, () => openEventStream(url)))
  t.match(await service.anonymous.get(url.replace(service.url, '')), {
    status: 429,
    body: { code: 'too-many-streams' },
  })
  streams.pop().close()
  streams.push(
    await waitUntil(async () => {
      const stream = await openEventStream(url)
      return stream.response.ok && stream
    }),
  )
  for (const stream of streams) stream.close()
})

t.test('an idle stream receives heartbeats, and a stalled client is disconnected', async (t) => {
  const idleCampaign = await service.createCampaign()
  const idleStream = await openEventStream(
    getStreamUrl(idleCampaign, await idleCampaign.createMember('viewer')),
  )

  // 40 MB of events exceeds the socket buffers of the server and the client.
  const busyCampaign = await service.createCampaign()
  await busyCampaign.saveConstruct()
  const keys = Array.from({ length: 400 }, (_, index) => ({
    seq: index + 2,
    campaignId: busyCampaign.id,
  }))
  const { Campaign, Event } = service.models
  const event = await Event.where({ campaignId: busyCampaign.id }).first()
  const summary = 'x'.repeat(100_000)
  for (const key of keys)
    await Event.select('seq').create({ ...event, ...key, summary, size: summary.length })
  await Campaign.where({ id: busyCampaign.id }).updateAndCount({ lastSeq: 401 })
  const requestReceived = once(service.app.server, 'request')
  const request = get(
    `${service.url}${busyCampaign.path}/events/stream?after=0`,
    { headers: { authorization: `Bearer ${busyCampaign.token}` } },
    () => {},
  )
  const [, response] = await requestReceived
  await once(response, 'close')
  t.notOk(response.writableEnded, 'the connection is aborted')
  request.on('error', () => {}).destroy()

  await waitUntil(() => idleStream.getText().includes(': heartbeat\n\n'))
  idleStream.close()
})

t.test("a stream reflects another instance's writes and revocations", NEEDS_POSTGRES, async (t) => {
  const otherInstance = await startService(t, service.settings)
  const campaign = await service.createCampaign()
  const viewer = await campaign.createMember('viewer')
  const stream = await openEventStream(getStreamUrl(campaign, viewer, '', otherInstance))
  await campaign.saveConstruct()
  t.same(getSeqs(await stream.waitForSeq(1)), [1])
  await expectSuccess(campaign.gm.delete(`${campaign.path}/tokens/${viewer.tokenId}`))
  await stream.ended
})

t.test('shutdown ends open streams', async (t) => {
  const campaign = await service.createCampaign()
  const stream = await openEventStream(
    getStreamUrl(campaign, await campaign.createMember('viewer')),
  )
  await service.stop()
  await t.resolves(stream.ended)
})
