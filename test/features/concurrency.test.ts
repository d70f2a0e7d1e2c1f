import t from 'tap'
import { createCampaignClient, IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { POSTGRES_URL } from '../support/databases.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const secondInstance = POSTGRES_URL ? await startService(t, service.settings) : service
const createArray = (count, createItem) =>
  Array.from({ length: count }, (_, index) => createItem(index))

/** Creates a campaign whose `selectClient(index)` alternates between the two instances. */
async function createSharedCampaign() {
  const campaign = await service.createCampaign()
  const clients = [campaign, createCampaignClient(secondInstance.url, campaign)]
  return { ...campaign, selectClient: (index) => clients[index % 2] }
}

// 5.5 × 30 hit dice + 30 for its size, and glass has hardness 1.
const GIANT = {
  kind: 'custom-construct',
  design: { size: 'large', material: 'glass', hitDice: 30 },
}
const HIT_POINTS = 195
const HIT = { type: 'damage', amount: 2 }

t.test(
  '100 concurrent damage actions all commit in order, interleaved with clock advances',
  async (t) => {
    const { saveConstruct, selectClient, getConstruct, listAll, gm, path } =
      await createSharedCampaign()
    const giant = await saveConstruct(GIANT)
    const golem = await saveConstruct({ state: { status: 'active' } })
    const hits = createArray(100, (index) =>
      expectSuccess(selectClient(index).applyAction(giant, HIT)),
    )
    const clockAdvances = createArray(10, (index) =>
      expectSuccess(selectClient(index).advanceClock('1 hour')),
    )
    const [responses] = await Promise.all([Promise.all(hits), ...clockAdvances])

    const events = await listAll('events')
    t.same(
      events.map(({ seq }) => seq),
      createArray(112, (index) => index + 1),
    )
    const damageEvents = events.filter(({ type }) => type === 'action.damage')
    t.same(
      damageEvents.map(({ constructs }) => constructs[0].state.hitPoints),
      createArray(100, (index) => HIT_POINTS - 1 - index),
    )
    t.same(
      responses.map(({ event }) => event).toSorted((a, b) => a.seq - b.seq),
      damageEvents,
    )
    t.hasStrict(await getConstruct(giant), { version: 101, state: { hitPoints: HIT_POINTS - 100 } })
    t.equal((await getConstruct(golem)).state.activeRemaining.text, '56 hours')
    t.equal((await expectSuccess(gm.get(path))).gameTime.text, '10 hours')
  },
)

t.test('concurrent writes to 12 campaigns each commit to the correct campaign', async (t) => {
  const campaigns = await Promise.all(createArray(12, () => createSharedCampaign()))
  await Promise.all(
    campaigns.flatMap(({ id, selectClient }) =>
      createArray(6, (index) => selectClient(index).saveConstruct({ name: id })),
    ),
  )
  for (const { id, listAll } of campaigns) {
    t.same(
      (await listAll('constructs')).map(({ name }) => name),
      createArray(6, () => id),
    )
  }
})

t.test('exactly one of 10 concurrent writes with the same If-Match succeeds', async (t) => {
  const { saveConstruct, selectClient, getConstructPath } = await createSharedCampaign()
  const url = getConstructPath(await saveConstruct())
  const responses = await Promise.all(
    createArray(10, (index) =>
      selectClient(index).gm.patch(url, { name: `v${index}` }, { 'if-match': '"1"' }),
    ),
  )
  t.same(
    responses.map(({ status }) => status).toSorted((a, b) => a - b),
    [200, ...createArray(9, () => 412)],
  )
})

t.test('20 concurrent requests with the same idempotency key take effect once', async (t) => {
  const { saveConstruct, selectClient, path, getConstructPath, listAll } =
    await createSharedCampaign()
  const golem = await saveConstruct()
  const requests = [
    [`${getConstructPath(golem)}/actions`, { type: 'activate' }],
    [
      `${getConstructPath(golem)}/actions?`,
      { type: 'Upgrade', rank: 11, attunements: [{ name: 'Elvish', kind: 'Language' }] },
    ],
    [`${path}/constructs`, IRON_GOLEM],
    [`${path}/clock`, { by: 60 }],
    [`${path}/events/5/undo`, undefined],
    ['/v1/rituals/binder-golem/attempts?format=markdown', { design: IRON_GOLEM.design }],
  ]
  for (const [url, body] of requests) {
    const responses = await Promise.all(
      createArray(20, (index) =>
        selectClient(index).gm.post(url, body, { 'idempotency-key': url }),
      ),
    )
    t.equal(new Set(responses.map(({ status, text }) => status + text)).size, 1, url)
    t.equal(responses.filter(({ headers }) => headers['idempotent-replayed']).length, 19)
  }
  t.equal((await listAll('events')).length, 1 + requests.length)
})

t.test(
  'an idempotency key is scoped to one caller and one request, until it expires',
  async (t) => {
    const { gm, path, id, listAll } = await service.createCampaign()
    const createConstruct = (client, body) =>
      client.post(`${path}/constructs`, body, { 'idempotency-key': 'k' })
    t.equal((await createConstruct(gm, { ...IRON_GOLEM, name: '' })).status, 422)
    const first = await expectSuccess(createConstruct(gm, IRON_GOLEM))
    const { kind, name, design } = IRON_GOLEM
    t.same(
      await expectSuccess(createConstruct(gm, { design, name, kind })),
      first,
      'field order is ignored',
    )
    t.match((await createConstruct(gm, { ...IRON_GOLEM, name: 'Dusty' })).body, {
      code: 'idempotency-key-reused',
    })
    t.not((await expectSuccess(createConstruct(gm.actAsPlayer('Mira'), IRON_GOLEM))).id, first.id)

    await service.models.IdempotencyRecord.where({ campaignId: id }).updateAndCount({
      expiresAt: new Date(0),
    })
    const afterExpiry = await expectSuccess(createConstruct(gm, IRON_GOLEM))
    t.same(await expectSuccess(createConstruct(gm, IRON_GOLEM)), afterExpiry)
    t.equal((await listAll('constructs')).length, 3)
  },
)

t.test('a replayed response omits tokens and secrets', async (t) => {
  const { gm, path } = await service.createCampaign()
  for (const [collection, body, field] of [
    ['tokens', { name: 'Mira', role: 'player' }, 'token'],
    ['webhooks', { url: `${service.url}/nowhere` }, 'secret'],
  ]) {
    const sendRequest = () =>
      expectSuccess(gm.post(`${path}/${collection}`, body, { 'idempotency-key': collection }))
    const { [field]: secret, ...rest } = await sendRequest()
    t.same(await sendRequest(), rest)
    t.notMatch(JSON.stringify(await service.models.IdempotencyRecord.all()), secret)
  }
})
