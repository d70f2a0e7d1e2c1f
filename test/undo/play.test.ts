import t from 'tap'
import { animatedObject } from '../../src/rules/realm-of-strife/animated-object.ts'
import { createCampaignClient, expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const ACTIVE = { state: { status: 'active' } }
const CLAY = { name: 'Mudlark', design: { type: 'clay', height: 5, rank: 0 } }
const ATTEMPT = {
  design: animatedObject.example,
  animator: { level: 6, intellect: 17 },
  baseChance: 60,
}
const buildHit = (amount) => ({ type: 'damage', amount })

async function startCampaign(settings?) {
  const campaign = await service.createCampaign(settings)
  const { gm, getConstructPath } = campaign
  return {
    ...campaign,
    editConstruct: (construct, body) => expectSuccess(gm.patch(getConstructPath(construct), body)),
  }
}

t.test('an undo reaches past the clock and past an unrelated edit', async (t) => {
  const { saveConstruct, applyAction, editConstruct, advanceClock, undoEvent, getConstruct } =
    await startCampaign()
  const rusty = await saveConstruct(ACTIVE)
  await expectSuccess(applyAction(rusty, buildHit(18)))
  const { event: mistakenEvent } = await expectSuccess(applyAction(rusty, buildHit(21)))
  await editConstruct(rusty, { notes: 'Dented' })
  const step = await expectSuccess(advanceClock('3 hours'))

  const { event: undo } = await expectSuccess(undoEvent(mistakenEvent.seq))
  t.hasStrict(await getConstruct(rusty), {
    notes: 'Dented',
    state: { FT: 22, activeRemaining: { seconds: 63 * 3600 } },
  })
  await expectSuccess(undoEvent(step.seq))
  t.hasStrict((await getConstruct(rusty)).state, {
    FT: 19,
    activeRemaining: { seconds: 66 * 3600 },
  })
  await expectSuccess(undoEvent(undo.seq))
  t.hasStrict((await getConstruct(rusty)).state, { FT: 6, activeRemaining: { seconds: 66 * 3600 } })
})

t.test('the time since an event counts for a construct that was idle in it', async (t) => {
  const { saveConstruct, applyAction, advanceClock, undoEvent, getConstruct } =
    await startCampaign()
  const rusty = await saveConstruct(ACTIVE)
  const { event } = await expectSuccess(applyAction(rusty, { type: 'deactivate' }))
  t.equal((await expectSuccess(advanceClock('6 hours'))).changed, 0)
  await expectSuccess(undoEvent(event.seq))
  t.equal((await getConstruct(rusty)).state.activeRemaining.seconds, 60 * 3600)
})

t.test('clock steps can be undone in any order', async (t) => {
  const { saveConstruct, advanceClock, undoEvent, getConstruct } = await startCampaign()
  const rusty = await saveConstruct(ACTIVE)
  const mistakenEvent = await expectSuccess(advanceClock('10 days'))
  const step = await expectSuccess(advanceClock('10 hours'))
  t.equal((await expectSuccess(undoEvent(mistakenEvent.seq))).event.gameTime.seconds, 10 * 3600)
  t.equal((await getConstruct(rusty)).state.activeRemaining.seconds, 56 * 3600)
  await expectSuccess(undoEvent(step.seq))
  t.strictSame((await getConstruct(rusty)).state, rusty.state)
})

t.test('a deleted construct returns aged, and only with `confirm` if that ruins it', async (t) => {
  const { gm, saveConstruct, getConstructPath, advanceClock, undoEvent, getConstruct } =
    await startCampaign()
  const clay = await saveConstruct(CLAY)
  await expectSuccess(gm.delete(getConstructPath(clay)))
  await expectSuccess(advanceClock('5 days'))
  const { event } = await expectSuccess(undoEvent(2))
  t.equal((await getConstruct(clay)).state.AG, clay.state.AG - 5)

  await expectSuccess(undoEvent(event.seq))
  await expectSuccess(advanceClock('7 days'))
  t.match(await undoEvent(2), {
    status: 409,
    body: { code: 'confirmation-required', detail: /Mudlark \(dried-out\)/ },
  })
  t.equal((await gm.get(getConstructPath(clay))).status, 404)
  await expectSuccess(undoEvent(2, { confirm: true }))
  t.equal((await getConstruct(clay)).state.status, 'dried-out')
})

t.test('a conflict names one event, and its reason', async (t) => {
  const { saveConstruct, applyAction, editConstruct, advanceClock, undoEvent } =
    await startCampaign()
  const [rusty, dusty] = [await saveConstruct(ACTIVE), await saveConstruct({ name: 'Dusty' })]
  await expectSuccess(applyAction(rusty, buildHit(10)))
  await expectSuccess(advanceClock('1 hour'))
  await expectSuccess(applyAction(rusty, buildHit(11)))
  await editConstruct(rusty, { notes: 'First' })
  await editConstruct(rusty, { notes: 'Second' })
  await expectSuccess(applyAction(dusty, buildHit(12)))

  const getDetail = async (seq) => (await undoEvent(seq)).body.detail
  const stateConflict =
    /^The later event 5 \(Rusty took 11 [^)]*\) changed the design or state of Rusty\. Undo it first\.$/
  t.match(await getDetail(3), stateConflict)
  t.match(await getDetail(4), stateConflict)
  t.match(await getDetail(6), /^The later event 7 \(.*\) changed the `notes` of Rusty/)
  t.match(await undoEvent(2), { status: 409, body: { code: 'later-events', detail: /event 8 / } })
  t.equal((await undoEvent(99)).status, 404)
})

t.test('an undo can be undone, any number of times', async (t) => {
  const { saveConstruct, undoEvent, getConstruct, listAll } = await startCampaign()
  const rusty = await saveConstruct({ notes: 'Three pages', gmNotes: 'Cursed' })
  await expectSuccess(undoEvent(1))
  t.match((await undoEvent(1)).body, { code: 'cannot-undo', detail: /already undone, by event 2/ })
  t.match((await expectSuccess(undoEvent(2))).event, {
    summary: /^Redone: Rusty/,
    result: { undone: 2, redone: 1 },
  })
  t.hasStrict(await getConstruct(rusty), { notes: 'Three pages', gmNotes: 'Cursed', version: 3 })
  t.strictSame((await expectSuccess(undoEvent(3))).event.result, { undone: 1 })
  t.strictSame(await listAll('constructs'), [])
  t.strictSame(
    (await listAll('events')).map(({ undoneBy }) => undoneBy),
    [4, 3, 4, null],
  )
})

t.test('undoing a creation takes back what it revealed, and a redo reveals it again', async (t) => {
  const { gm, path, createMember, undoEvent, listAll } = await startCampaign()
  const viewer = await createMember('viewer')
  const assassin = {
    ...IRON_GOLEM,
    name: 'Assassin',
    state: { status: 'active', instructions: ['Kill the duke'] },
  }
  const { items } = await expectSuccess(
    gm.post(`${path}/constructs/batch`, { items: [assassin, assassin] }),
  )
  await expectSuccess(undoEvent(1))

  const events = await listAll('events', '', viewer)
  t.notMatch(JSON.stringify(events), /Assassin|duke/)
  t.hasStrict(events, [{ type: 'construct.deleted', constructs: items.map(({ id }) => ({ id })) }])
  await expectSuccess(undoEvent(2))
  t.hasStrict((await listAll('events', '', viewer)).at(-1), {
    type: 'construct.created',
    constructs: [{ name: 'Assassin' }, { name: 'Assassin' }],
  })
})

t.test("an undo does not repeat a summary from a construct's time in hiding", async (t) => {
  const { saveConstruct, applyAction, editConstruct, createMember, undoEvent, listAll } =
    await startCampaign()
  const spy = await saveConstruct({ name: 'Assassin', hidden: true, ...ACTIVE })
  await expectSuccess(applyAction(spy, buildHit(17)))
  await editConstruct(spy, { name: 'Butler' })
  await editConstruct(spy, { hidden: false })
  await expectSuccess(undoEvent(2))
  await expectSuccess(undoEvent(5))
  const events = await listAll('events', '', await createMember('viewer'))
  t.equal(events.at(-2).summary, 'Undone: an earlier change to Butler')
  t.notMatch(events.map(({ summary }) => summary).join(), /Assassin|17/)
})

t.test('house rules are undone cell by cell, and settings field by field', async (t) => {
  const { gm, path, undoEvent } = await startCampaign()
  const url = `${path}/house-rules/dragonquest`
  await expectSuccess(gm.patch(url, { golemTypes: { iron: { NA: 7 } } }))
  await expectSuccess(gm.patch(url, { golemTypes: { wood: { NA: 1 } } }))
  await expectSuccess(gm.patch(url, { golemTypes: { wood: { NA: 2 } } }))
  await expectSuccess(gm.patch(path, { playersGiveDice: true }))
  await expectSuccess(gm.patch(path, { name: 'Carzala' }))

  t.match((await undoEvent(2)).body.detail, /event 3 .*golemTypes\/wood\/NA/)
  await expectSuccess(undoEvent(1))
  await expectSuccess(undoEvent(4))
  t.strictSame(await expectSuccess(gm.get(url)), { golemTypes: { wood: { NA: 2 } } })
  t.hasStrict(await expectSuccess(gm.get(path)), { name: 'Carzala', playersGiveDice: false })
})

t.test('undoing an attempt gives back its day, and its dice stay in the log', async (t) => {
  const { gm, path, createMember, advanceClock, undoEvent, listAll } = await startCampaign({
    playersGiveDice: true,
  })
  const mira = await createMember('player')
  const sendAttempt = () => mira.post('/v1/animations/attempts', ATTEMPT)
  const step = await expectSuccess(advanceClock('1 day'))
  const { seq, dice } = await expectSuccess(sendAttempt())
  t.equal((await sendAttempt()).status, 409)
  t.match((await undoEvent(step.seq)).body.detail, /depends on its game day/)

  const { event } = await expectSuccess(undoEvent(seq))
  await expectSuccess(sendAttempt())
  t.match((await undoEvent(event.seq)).body.detail, /used the same day's attempt/)
  t.hasStrict((await listAll('events'))[1], { dice, undoneBy: event.seq })

  const roll = await expectSuccess(
    gm.post('/v1/rituals/binder-golem/attempts', { design: IRON_GOLEM.design }),
  )
  t.match((await gm.post(`${path}/events/${roll.seq}/undo`)).body, { code: 'cannot-undo' })
})

t.test('a deletion can be undone after an export and an import', async (t) => {
  const { gm, path, saveConstruct, createMember, getConstructPath, advanceClock, undoEvent } =
    await startCampaign()
  const mira = await createMember('player')
  const labels = { owner: 'Mira', notes: 'Loyal', gmNotes: 'Cursed' }
  const rusty = await saveConstruct({ ...labels, ...ACTIVE })
  await expectSuccess(mira.delete(getConstructPath(rusty)))
  const dusty = await saveConstruct({ name: 'Dusty' })
  await expectSuccess(undoEvent(3))
  await expectSuccess(advanceClock('6 hours'))

  let file = await expectSuccess(gm.get(`${path}/export`))
  let copy
  for (let moveCount = 0; moveCount < 2; moveCount++) {
    const response = service.operator.post('/v1/campaigns/import', file, {
      'content-type': 'application/x-ndjson',
    })
    copy = createCampaignClient(service.url, await expectSuccess(response))
    file = await expectSuccess(copy.gm.get(`${copy.path}/export`))
  }
  t.match((await copy.undoEvent(5)).body, { code: 'cannot-undo', detail: /imported/ })
  await expectSuccess(copy.undoEvent(2))
  t.hasStrict(await copy.getConstruct(rusty), {
    ...labels,
    design: rusty.design,
    state: { activeRemaining: { seconds: 60 * 3600 } },
  })
  await expectSuccess(copy.undoEvent(4))
  t.equal((await copy.getConstruct(dusty)).name, 'Dusty')
})

t.test('an undo does not affect the event with the same `seq` in another campaign', async (t) => {
  const [campaign, otherCampaign] = [await startCampaign(), await startCampaign()]
  for (const { saveConstruct } of [campaign, otherCampaign]) await saveConstruct()
  await expectSuccess(campaign.undoEvent(1))
  t.hasStrict(await otherCampaign.listAll('events'), [{ seq: 1, undoneBy: null }])
})
