import { setTimeout as sleep } from 'node:timers/promises'
import { createClient } from 'golemworks/client'
import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { downloadBackup, restoreBackup } from '../support/backups.ts'
import { FAULTS, startFaultyProxy } from '../support/faulty-proxy.ts'
import { startService } from '../support/service.ts'
import { waitUntil } from '../support/streams.ts'

const service = await startService(t)

/** Consumes a stream in the background, until the teardown of `t`. */
function startFollowing(t, baseUrl, { id, token }, options = {}) {
  const controller = new AbortController()
  const [names, statuses, causes, eventIds] = [[], [], [], []]
  const events = createClient({ baseUrl, token }).follow(id, {
    signal: controller.signal,
    onStatus: (status, cause) => {
      statuses.push(status)
      causes.push(cause)
    },
    onEventId: (eventId) => eventIds.push(eventId),
    ...options,
  })
  const completion = Array.fromAsync(events, ({ constructs }) => names.push(constructs[0].name))
  t.teardown(() => controller.abort())
  return { names, statuses, causes, eventIds, completion, controller }
}

async function createCampaignWith(...names) {
  const campaign = await service.createCampaign()
  for (const name of names) await campaign.saveConstruct({ name })
  return campaign
}

/** Relays the stream up to the middle of its second event, and then calls `interrupt`. */
const interruptSecondEvent = (interrupt) => async (response, sendUpstream) => {
  const upstream = await sendUpstream()
  let text = ''
  for await (const chunk of upstream.setEncoding('utf8')) {
    text += chunk
    if (text.includes('id: 2\ndata: {')) break
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.write(text.replace(/(?<=id: 2\ndata: \{).*/s, ''), () => interrupt(response))
}

for (const [name, interrupt] of Object.entries({
  'a dropped connection': (response) => response.socket.end(),
  'a closed stream': (response) => response.end(),
  'a silent stall': () => {},
})) {
  t.test(`there is no gap or duplicate after ${name}`, async (t) => {
    const campaign = await createCampaignWith('Zoë', 'B')
    const { url, requests } = await startFaultyProxy(t, service.url, [
      interruptSecondEvent(interrupt),
    ])
    const { names, statuses } = startFollowing(t, url, campaign, { after: 0, idleTimeoutMs: 2000 })
    await waitUntil(() => statuses.includes('reconnecting'))
    await campaign.saveConstruct({ name: 'C' })
    await waitUntil(() => names.includes('C'))
    t.same(names, ['Zoë', 'B', 'C'])
    t.same(statuses.slice(0, 3), ['open', 'reconnecting', 'open'])
    t.equal(requests[1].headers['last-event-id'], '1')
  })
}

t.test('without `after`, a drop before the first event loses nothing', async (t) => {
  const campaign = await createCampaignWith('Earlier')
  const { url, requests } = await startFaultyProxy(t, service.url)
  const { names, statuses } = startFollowing(t, url, campaign)
  await waitUntil(() => statuses.includes('open'))
  requests[0].response.destroy()
  await campaign.saveConstruct({ name: 'Later' })
  await waitUntil(() => names.length > 0)
  t.same(names, ['Later'])
})

t.test('connecting is retried after an error status or no response', async (t) => {
  const campaign = await createCampaignWith('A')
  const faults = [
    FAULTS.respondWith(429, { 'retry-after': '2' }),
    FAULTS.respondWith(500),
    () => {},
  ]
  const { url, requests } = await startFaultyProxy(t, service.url, faults)
  const { names, statuses, causes } = startFollowing(t, url, campaign, {
    after: 0,
    idleTimeoutMs: 2000,
  })
  await waitUntil(() => names.length > 0)
  t.equal(causes[0].status, 429)
  t.same([names, statuses], [['A'], ['reconnecting', 'open']])
  t.ok(requests[1].receivedAt - requests[0].receivedAt > 1900, 'Retry-After is honoured')
})

t.test('a slow consumer is not a stall, and `break` closes the connection', async (t) => {
  const campaign = await createCampaignWith('A')
  const { url, requests } = await startFaultyProxy(t, service.url)
  const api = createClient({ baseUrl: url, token: campaign.token })
  for await (const { seq } of api.follow(campaign.id, { after: 0, idleTimeoutMs: 2000 })) {
    if (seq === 2) break
    await sleep(2500)
    await campaign.saveConstruct()
  }
  t.equal(requests.length, 1)
  t.ok(await waitUntil(() => requests[0].response.destroyed))
})

t.test('an abort ends the iteration, and `lastEventId` resumes it', async (t) => {
  const campaign = await createCampaignWith('A')
  const first = startFollowing(t, service.url, campaign, { after: 0 })
  await waitUntil(() => first.names.length > 0)
  first.controller.abort()
  await t.resolves(first.completion)
  t.same([first.eventIds, first.statuses], [['0', '1'], ['open']])

  await campaign.saveConstruct({ name: 'B' })
  const second = startFollowing(t, service.url, campaign, { lastEventId: first.eventIds.at(-1) })
  await waitUntil(() => second.names.length > 0)
  t.same(second.names, ['B'])
})

t.test('a revoked token ends the iteration with a 401', async (t) => {
  const { id, gm, path, createMember } = await service.createCampaign()
  const { token, tokenId } = await createMember('viewer')
  const { statuses, completion } = startFollowing(t, service.url, { id, token })
  await waitUntil(() => statuses.includes('open'))
  await expectSuccess(gm.delete(`${path}/tokens/${tokenId}`))
  await t.rejects(completion, { name: 'ProblemError', status: 401, code: 'invalid-token' })
})

t.test("a callback's error ends the iteration", async (t) => {
  const error = new Error('onStatus failed')
  const onStatus = () => {
    throw error
  }
  const campaign = await service.createCampaign()
  await t.rejects(startFollowing(t, service.url, campaign, { onStatus }).completion, error)
})

t.test('an id from before a restore of a backup is a 422', async (t) => {
  const campaign = await createCampaignWith('A')
  const { eventIds } = startFollowing(t, service.url, campaign)
  const lastEventId = await waitUntil(() => eventIds[0])
  const restored = await startService(t, await restoreBackup(t, await downloadBackup(service)))
  const { completion } = startFollowing(t, restored.url, campaign, { lastEventId })
  await t.rejects(completion, { status: 422, message: /restore/ })
})
