/** Tests the service at and above its limits, with a heap much smaller than the data. */
import t from 'tap'
import { createCampaignClient, IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { createEmptyDatabase } from '../support/databases.ts'
import { startProcess } from '../support/process.ts'
import { postImport, buildLargeExport } from '../support/sample-campaign.ts'

const service = await startProcess(t, await createEmptyDatabase(), {
  nodeArgs: ['--max-old-space-size=192'],
})
const { anonymous } = service
const { design } = IRON_GOLEM
const STATS_PATH = '/v1/stats/binder-golem'

t.test('input above each limit is rejected with an error that states the limit', async (t) => {
  const { gm, path, saveConstruct, applyAction, advanceClock } = await service.createCampaign()
  const golem = await saveConstruct()
  const createConstruct = (fields) => gm.post(`${path}/constructs`, { ...IRON_GOLEM, ...fields })
  const talents = Array.from({ length: 100 }, () => ({ name: 'x'.repeat(200), part: 'eyes' }))
  const donors = ['brain', 'muscles', 'skin'].map((part) => ({
    name: 'Ogre',
    stats: {},
    parts: [part],
    talents,
  }))
  for (const [sendRequest, status, detail] of [
    [() => createConstruct({ kind: 'flesh-golem', design: { rank: 1, donors } }), 422, /64 KB/],
    [() => createConstruct({ notes: 'x'.repeat(1024 * 1024) }), 413, /1 MB/],
    [() => createConstruct({ name: 'x'.repeat(201) }), 422, /200 characters/],
    [() => createConstruct({ notes: 'x'.repeat(20_001) }), 422, /20,000 characters/],
    [
      () =>
        anonymous.post(STATS_PATH, {
          ...design,
          weapons: Array.from({ length: 300_000 }, () => ({})),
        }),
      422,
      /100 items/,
    ],
    [
      () => gm.post(`${path}/constructs/batch`, { items: Array(101).fill(IRON_GOLEM) }),
      422,
      /100 items/,
    ],
    [
      () =>
        gm.put(`${path}/house-rules/kismet`, `${'{"a":'.repeat(100_000)}1${'}'.repeat(100_000)}`),
      422,
      /nested/,
    ],
    [
      () =>
        gm.put(`${path}/house-rules/kismet`, {
          materials: Object.fromEntries(Array.from({ length: 50_000 }, (_, n) => [`m${n}`, {}])),
        }),
      422,
      /256 KB/,
    ],
    [() => applyAction(golem, { type: 'expose', hazard: 'fire', seconds: 3601 }), 422, /1 hour/],
    [() => advanceClock(101 * 365 * 86400), 422, /at most/],
    [() => postImport(service, 'x'.repeat(25 * 1024 * 1024)), 422, /Line 1.*24 MB/],
  ]) {
    t.match(await sendRequest(), { status, body: { detail } }, String(detail))
  }
  await saveConstruct({
    name: 'x'.repeat(200),
    notes: 'x'.repeat(20_000),
    tags: Array(100).fill('x'),
  })
})

t.test('a campaign of 10,000 constructs and 100,000 events', async (t) => {
  const file = await buildLargeExport(service, 10_000, 100_000)
  const otherCampaign = await service.createCampaign()
  const importPromise = expectSuccess(postImport(service, file))
  let servedCount = 0
  while (!(await Promise.race([importPromise, Promise.resolve(false)]))) {
    await otherCampaign.saveConstruct()
    servedCount++
  }
  t.ok(servedCount > 20, 'is imported while other requests are served')

  const { gm, path, advanceClock, undoEvent, createMember } = createCampaignClient(
    service.url,
    await importPromise,
  )
  const exported = await expectSuccess(gm.get(`${path}/export`))
  t.ok(exported.replace(/,"crc":\d+}$/gm, '}') === file, 'is exported completely')
  t.match((await gm.post(`${path}/constructs`, IRON_GOLEM)).body, {
    code: 'campaign-full',
    detail: /10,000/,
  })

  const revokedGm = await createMember('gm')
  const abortedExport = await fetch(`${service.url}${path}/export`, {
    headers: { authorization: `Bearer ${revokedGm.token}` },
  })
  await expectSuccess(gm.delete(`${path}/tokens/${revokedGm.tokenId}`))
  await t.rejects(abortedExport.text(), 'the export is aborted when its token is revoked')

  const streamUrl = `${service.url}${path}/events/stream?access_token=${(await createMember('viewer')).token}`
  const streams = await Promise.all(Array.from({ length: 50 }, () => fetch(streamUrl)))
  const clockAdvance = await expectSuccess(advanceClock('100 years'))
  for (const { body } of streams) {
    let byteCount = 0
    for await (const bytes of body) if ((byteCount += bytes.length) > 3_000_000) break
  }
  t.match(clockAdvance, { changed: 10_000, statusChanged: 10_000, constructs: { length: 100 } })
  t.equal((await expectSuccess(undoEvent(clockAdvance.seq))).event.constructs.length, 10_000)
  t.match(await expectSuccess(gm.get(`${path}/events?order=desc`)), {
    items: { length: 1 },
    nextCursor: '100002',
  })
  t.equal((await gm.delete(`${path}?confirm=Seagate`)).status, 204)
})
