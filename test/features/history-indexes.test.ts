/** The log's indexes must return exactly what filtering the whole log would, and read little else. */
import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import t from 'tap'
import { matchesType } from '../../src/model/event-types.ts'
import { serializeEvent } from '../../src/model/event-visibility.ts'
import { createCampaignClient, expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { PROPERTY_TEST_OPTIONS } from '../support/rules.ts'
import { postImport } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const { store } = service.application

const ACTIVE_GOLEM = { ...IRON_GOLEM, state: { status: 'active' } }

/** A step may be rejected, for example if its construct was deleted. */
const STEPS = {
  create: ({ saveConstruct }, _url, hidden) => saveConstruct({ ...ACTIVE_GOLEM, hidden }),
  createBatch: ({ gm, path }, _url, hidden) =>
    gm.post(`${path}/constructs/batch`, { items: [ACTIVE_GOLEM, { ...ACTIVE_GOLEM, hidden }] }),
  damage: ({ gm }, url) => gm.post(`${url}/actions`, { type: 'damage', amount: 9 }),
  setHidden: ({ gm }, url, hidden) => gm.patch(url, { hidden }),
  hideWhileActing: ({ gm }, url, hidden) =>
    Promise.all([
      gm.post(`${url}/actions`, { type: 'damage', amount: 9 }),
      gm.patch(url, { hidden }),
    ]),
  editGmNotes: ({ gm }, url, flag) => gm.patch(url, { gmNotes: String(flag) }),
  remove: ({ gm }, url) => gm.delete(url),
  advanceClock: ({ advanceClock }) => advanceClock(60),
  rollSecretly: ({ gm }, _url, isSaved) =>
    gm.actAsPlayer('Mira').post('/v1/rituals/binder-golem/attempts', {
      design: IRON_GOLEM.design,
      rolls: [41],
      secret: true,
      ...(isSaved && { saveAs: { name: 'Oak' } }),
    }),
  undo: async ({ gm, path, undoEvent }) => undoEvent((await expectSuccess(gm.get(path))).lastSeq),
}

const TYPE_FILTERS = [undefined, 'construct.created', 'construct.deleted', 'roll.*', 'action.*']

async function assertListsMatchLog(campaign, constructIds) {
  const range = { campaignId: campaign.id, afterSeq: 0, lastSeq: 1000, limit: 1000 }
  const mira = (await campaign.listAll('players')).find(({ name }) => name === 'Mira')
  const clients = [
    [{ role: 'gm' }, campaign.gm],
    [{ role: 'player', playerIds: [mira.id] }, campaign.gm.actAsPlayer('Mira')],
    [{ role: 'viewer' }, await campaign.createMember('viewer', 'Tam')],
  ]
  const visibleIds = new Set(
    (await campaign.listAll('constructs', '', clients[2][1])).map(({ id }) => id),
  )
  const hiddenIds = (await campaign.listAll('constructs'))
    .map(({ id }) => id)
    .filter((id) => !visibleIds.has(id))
  const log = await store.events.read(range)

  for (const [reader, client] of clients) {
    const visibleEvents = log.flatMap((event) => serializeEvent(event, reader) ?? [])
    const namedIds = visibleEvents.flatMap(({ constructs }) =>
      constructs.filter(({ name }) => name).map(({ id }) => id),
    )
    assert(reader.role === 'gm' || !namedIds.some((id) => hiddenIds.includes(id)))
    for (const construct of [undefined, ...constructIds.slice(0, 2)]) {
      for (const type of TYPE_FILTERS) {
        const expected = visibleEvents
          .filter((event) => !type || matchesType(event.type, [type]))
          .filter((event) => !construct || event.constructs.some(({ id }) => id === construct))
        const query = new URLSearchParams(
          Object.entries({ construct, type, order: 'desc', limit: 4 }).filter(([, value]) => value),
        )
        const events = await campaign.listAll('events', query, client)
        assert.deepEqual(
          events.map(({ seq }) => seq),
          expected.map(({ seq }) => seq).toReversed(),
          `${reader.role} ${query}`,
        )
      }
    }
  }
  const publicSeqs = log
    .filter((event) => serializeEvent(event, clients[2][0]))
    .map(({ seq }) => seq)
  const indexedEvents = await store.events.read({ ...range, reader: clients[2][0] })
  assert.deepEqual(
    indexedEvents.map(({ seq }) => seq),
    publicSeqs,
    "the viewers' index has no hidden event",
  )
}

t.test(
  'every filtered list matches the whole log, after random play and after an import',
  async (t) => {
    const step = fc.tuple(
      fc.constantFrom(...Object.keys(STEPS), 'setHidden'),
      fc.nat(1),
      fc.boolean(),
    )
    const property = fc.asyncProperty(
      fc.array(step, { minLength: 20, maxLength: 30 }),
      async (steps) => {
        const campaign = await service.createCampaign({ playersGiveDice: true })
        const ids = [(await campaign.saveConstruct(ACTIVE_GOLEM)).id]
        ids.push((await expectSuccess(STEPS.rollSecretly(campaign, '', true))).construct.id)
        for (const [name, index, flag] of steps)
          await STEPS[name](campaign, campaign.getConstructPath({ id: ids[index] }), flag)
        await assertListsMatchLog(campaign, ids)

        const file = await expectSuccess(campaign.gm.get(`${campaign.path}/export`))
        await assertListsMatchLog(
          createCampaignClient(service.url, await expectSuccess(postImport(service, file))),
          ids,
        )
      },
    )
    await t.resolves(
      fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: 8, endOnFailure: true }),
    )
  },
)

t.test('a read that matches nothing loads no event', async (t) => {
  const {
    id: campaignId,
    saveConstruct,
    applyAction,
    createMember,
    listAll,
  } = await service.createCampaign()
  const hiddenGolem = await saveConstruct({ hidden: true })
  await expectSuccess(applyAction(hiddenGolem, { type: 'activate' }))
  await createMember('player')
  const [mira] = await listAll('players')
  const range = { campaignId, afterSeq: 0, lastSeq: 2, limit: 10, entityId: hiddenGolem.id }
  t.equal((await store.events.read(range)).length, 2)
  t.same(await store.events.read({ ...range, types: ['action.damage'] }), [])
  t.same(
    await store.events.read({ ...range, reader: { role: 'player', playerIds: [mira.id] } }),
    [],
  )
})

t.test('an event lists the fields that changed, and `gmNotes` only to a GM', async (t) => {
  const { gm, saveConstruct, applyAction, getConstructPath, listAll } =
    await service.createCampaign()
  const golem = await saveConstruct()
  await expectSuccess(applyAction(golem, { type: 'activate' }))
  await expectSuccess(
    gm.patch(getConstructPath(golem), { name: 'Dusty', gmNotes: 'Cursed', tags: [] }),
  )
  await expectSuccess(gm.delete(getConstructPath(golem)))
  const listChangedFields = async (client) =>
    (await listAll('events', '', client)).map(({ constructs }) => constructs[0].changedFields)
  t.strictSame(await listChangedFields(gm), [[], ['state'], ['name', 'gmNotes'], []])
  t.strictSame(await listChangedFields(gm.actAsPlayer('Mira')), [[], ['state'], ['name'], []])
})
