import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { buildAttack, CLAY_GOLEM, createFightCampaign, MACE_GOLEM } from './support.ts'

const service = await startService(t)

t.test("a note is a line in a construct's history, and blocks no undo", async (t) => {
  const { mira, saveConstruct, applyAction, undoEvent, listAll } =
    await createFightCampaign(service)
  const rusty = await saveConstruct({ owner: 'Mira' })
  const { event } = await expectSuccess(applyAction(rusty, { type: 'damage', amount: 12 }))
  await expectSuccess(applyAction(rusty, { type: 'note', text: 'Held the bridge' }, mira))
  t.hasStrict((await listAll('events', `construct=${rusty.id}`)).at(-1), {
    type: 'action.note',
    by: 'Mira',
    summary: 'Rusty: Held the bridge',
  })
  t.equal((await undoEvent(event.seq)).status, 200)
})

t.test(
  'an archived construct is off the list and the clock until a GM brings it back',
  async (t) => {
    const { mira, saveConstruct, applyAction, advanceClock, actOnGroup, getConstruct, listAll } =
      await createFightCampaign(service)
    const mudlark = await saveConstruct({ ...CLAY_GOLEM, owner: 'Mira', tags: ['gate'] })
    const rusty = await saveConstruct({ ...MACE_GOLEM, tags: ['gate'] })
    await expectSuccess(applyAction(mudlark, { type: 'archive' }, mira))
    const listNames = async (query?) => (await listAll('constructs', query)).map(({ name }) => name)
    t.strictSame([await listNames(), await listNames('archived=true')], [['Rusty'], ['Mudlark']])

    t.match((await applyAction(mudlark, { type: 'damage', amount: 5 })).body, { code: 'archived' })
    t.match((await applyAction(rusty, buildAttack(mudlark))).body, { code: 'archived' })
    const { event } = await expectSuccess(
      actOnGroup({ tag: 'gate' }, { type: 'damage', amount: 5 }),
    )
    t.equal(event.constructs.length, 1)
    await expectSuccess(advanceClock('1 year'))
    t.hasStrict(await getConstruct(mudlark), { archived: true, state: mudlark.state })

    t.equal((await applyAction(mudlark, { type: 'unarchive' }, mira)).status, 403)
    await expectSuccess(applyAction(mudlark, { type: 'unarchive' }))
    await expectSuccess(advanceClock('1 day'))
    t.equal((await getConstruct(mudlark)).state.AG, 15)
    t.match((await applyAction(mudlark, { type: 'unarchive' })).body, { code: 'not-archived' })
  },
)

t.test('undoing an archive reapplies the time that it skipped', async (t) => {
  const { saveConstruct, applyAction, advanceClock, undoEvent, getConstruct } =
    await createFightCampaign(service)
  const mudlark = await saveConstruct(CLAY_GOLEM)
  const { event } = await expectSuccess(applyAction(mudlark, { type: 'archive' }))
  await expectSuccess(advanceClock('3 days'))
  await expectSuccess(undoEvent(event.seq))
  t.hasStrict(await getConstruct(mudlark), { archived: false, state: { AG: 13 } })
})
