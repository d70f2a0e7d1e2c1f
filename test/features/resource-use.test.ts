/** The bounds on what a campaign costs: sizes, compression and queries. */
import { setTimeout as sleep } from 'node:timers/promises'
import t from 'tap'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { openEventStream, waitUntil } from '../support/streams.ts'

const service = await startService(t)

const buildOrder = (index) => ({ type: 'instruct', instruction: String(index).padEnd(1000, 'x') })

/** Returns a function that counts the raw statements since its previous call. */
function countStatements(t) {
  const captures = ['queryText', 'queryJson', 'execute'].map((method) =>
    t.capture(service.database, method, service.database[method]),
  )
  return () => captures.flatMap((getCalls) => getCalls()).length
}

t.test('a list in a state is limited to 16 KB, and a page of events to about 1 MB', async (t) => {
  const { gm, path, saveConstruct, applyAction, listAll } = await service.createCampaign()
  const golem = await saveConstruct()
  await expectSuccess(applyAction(golem, { type: 'activate' }))
  for (let index = 0; index < 16; index++)
    await expectSuccess(applyAction(golem, buildOrder(index)))
  const expectedError = {
    status: 409,
    body: { code: 'state-too-large', detail: /state.instructions.*16 KB/ },
  }
  t.match(await applyAction(golem, buildOrder(16)), expectedError)
  const state = { status: 'active', instructions: Array(17).fill('x'.repeat(1000)) }
  t.match(await applyAction(golem, { type: 'set', ...state }), expectedError)
  t.match(await gm.post(`${path}/constructs`, { ...IRON_GOLEM, state }), expectedError)

  for (let index = 0; index < 100; index++)
    await expectSuccess(applyAction(golem, { type: 'set', FT: index % 2 }))
  const page = await gm.get(`${path}/events?limit=200`)
  t.ok(
    page.text.length > 2 ** 20 && page.text.length < 2 ** 20 + 20_000,
    `${page.text.length} characters`,
  )
  t.equal((await listAll('events', 'limit=200')).length, 118)
  await expectSuccess(applyAction(golem, { ...buildOrder(16), replace: true }))
})

t.test('lists and exports are compressed, but not streams or small responses', async (t) => {
  const { gm, path, token, saveConstruct } = await service.createCampaign()
  const getEncoding = async (url, encoding = 'gzip') =>
    (await gm.get(url, { 'accept-encoding': encoding })).headers['content-encoding']
  t.equal(await getEncoding(`${path}/constructs`), undefined)
  await Promise.all([saveConstruct(), saveConstruct(), saveConstruct()])
  for (const url of [`${path}/constructs`, `${path}/events`, `${path}/export`]) {
    t.same(
      [await getEncoding(url), await getEncoding(url, 'br'), await getEncoding(url, 'identity')],
      ['gzip', 'br', undefined],
      url,
    )
    t.match((await gm.get(url)).headers.vary, /authorization.*accept-encoding/i)
  }
  const stream = await openEventStream(`${service.url}${path}/events/stream?after=0`, {
    authorization: `Bearer ${token}`,
  })
  t.equal(stream.response.headers.get('content-encoding'), null)
  stream.close()
})

t.test(
  'the streams of a campaign share their queries, and an idle service sends none',
  async (t) => {
    const { path, saveConstruct, createMember } = await service.createCampaign()
    const takeStatementCount = countStatements(t)
    const streams = []
    for (const { token } of [await createMember('viewer'), await createMember('viewer')]) {
      const url = `${service.url}${path}/events/stream?access_token=${token}`
      streams.push(...(await Promise.all(Array.from({ length: 50 }, () => openEventStream(url)))))
    }
    const takeReads = t.capture(
      service.application.store.events,
      'read',
      service.application.store.events.read,
    )
    await saveConstruct()
    await Promise.all(streams.map(({ waitForSeq }) => waitForSeq(1)))
    t.equal(takeReads().length, 1)

    for (const stream of streams) stream.close()
    // Two seconds span eight of the intervals at which streams and webhooks poll while active.
    const isIdle = async () => {
      takeStatementCount()
      await sleep(2000)
      return takeStatementCount() === 0
    }
    await t.resolves(waitUntil(isIdle, 20_000))
  },
)
