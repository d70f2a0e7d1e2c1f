import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import t from 'tap'
import { KINDS } from '../../src/rules/catalog.ts'
import { IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { PROPERTY_TEST_OPTIONS } from '../support/rules.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const HIT = { type: 'damage', amount: 12, element: 'fire' }
const DRAFTS_OF_EACH_KIND = KINDS.map(({ id, example }) => ({
  kind: id,
  name: id,
  design: example,
}))

t.test('events are listed in order, filtered and paginated', async (t) => {
  const { saveConstruct, applyAction, advanceClock, listAll } = await service.createCampaign()
  const [rusty, dusty] = [await saveConstruct(), await saveConstruct({ name: 'Dusty' })]
  const { event } = await expectSuccess(applyAction(rusty, HIT))
  await expectSuccess(applyAction(rusty, { type: 'activate' }))
  await expectSuccess(applyAction(dusty, { type: 'activate' }))
  await expectSuccess(advanceClock('1 hour'))

  t.equal(event.summary, 'Rusty took 12 fire damage: FT 29 to 25')
  t.same((await listAll('events'))[2], event)
  const listSeqs = async (query) =>
    (await listAll('events', `limit=2&${query}`)).map(({ seq }) => seq)
  t.same(await listSeqs(''), [1, 2, 3, 4, 5, 6])
  t.same(await listSeqs('after=3'), [4, 5, 6])
  t.same(await listSeqs('order=desc&after=1'), [6, 5, 4, 3, 2])
  t.same(await listSeqs('after=44'), [])
  t.same(await listSeqs(`construct=${dusty.id}`), [2, 5, 6])
  t.same(await listSeqs(`construct=${rusty.id}&type=action.*&order=desc`), [4, 3])
  t.same(await listSeqs('type=action.activate&type=construct.created'), [1, 2, 4, 5])
})

t.test('a clock advance that would dry out a golem requires confirmation', async (t) => {
  const { saveConstruct, advanceClock, getConstruct, gm, path } = await service.createCampaign()
  const clay = await saveConstruct({
    name: 'Mudlark',
    design: { type: 'clay', height: 5, rank: 0 },
  })
  await saveConstruct()
  t.hasStrict(await expectSuccess(advanceClock('11 days')), {
    changed: 1,
    constructs: [{ state: { AG: 1 } }],
  })
  t.match(await advanceClock('1 day'), {
    status: 409,
    body: { code: 'confirmation-required', detail: /Mudlark/ },
  })
  t.equal((await expectSuccess(gm.get(path))).gameTime.text, '11 days')
  t.hasStrict(await expectSuccess(advanceClock(86400, true)), {
    statusChanged: 1,
    gameTime: { text: '12 days' },
  })
  t.equal((await getConstruct(clay)).state.status, 'dried-out')
  t.match(await advanceClock('101 years'), { status: 422, body: { detail: /100 years/ } })
})

t.test('advancing by a and then by b equals advancing by a + b', async (t) => {
  const clay = {
    ...IRON_GOLEM,
    design: { type: 'clay', height: 5, rank: 20 },
    state: { status: 'active', FT: 1 },
  }
  async function getStatesAfter(steps) {
    const { gm, path, advanceClock, listAll } = await service.createCampaign()
    await expectSuccess(
      gm.post(`${path}/constructs/batch`, { items: [...DRAFTS_OF_EACH_KIND, clay] }),
    )
    for (const step of steps) await expectSuccess(advanceClock(step, true))
    return (await listAll('constructs')).map(({ state }) => state)
  }
  const step = fc.oneof(fc.nat(7200), fc.nat(4 * 86400))
  const property = fc.asyncProperty(step, step, async (a, b) => {
    assert.deepEqual(await getStatesAfter([a, b]), await getStatesAfter([a + b]))
  })
  await t.resolves(fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: 10 }))
})
