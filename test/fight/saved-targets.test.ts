import t from 'tap'
import { KINDS } from '../../src/rules/catalog.ts'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { buildAttack, CLAY_GOLEM, createFightCampaign, MACE_GOLEM } from './support.ts'

const service = await startService(t)

t.test('a saved target takes the hit in the same event, and one undo reverts it', async (t) => {
  const { saveConstruct, applyAction, getConstruct, undoEvent, listAll } =
    await createFightCampaign(service)
  const mudlark = await saveConstruct(CLAY_GOLEM)
  const rusty = await saveConstruct(MACE_GOLEM)
  const { event } = await expectSuccess(applyAction(rusty, buildAttack(mudlark, [40, 6])))
  t.hasStrict(event, {
    result: { chance: 76, outcome: 'hit', damage: 11, applied: true, target: mudlark.id },
    constructs: [{ id: rusty.id }, { id: mudlark.id, state: { FT: 12 }, result: { absorbed: 2 } }],
  })
  t.strictSame((await listAll('events', `construct=${mudlark.id}`)).at(-1), event)
  await expectSuccess(undoEvent(event.seq))
  t.equal((await getConstruct(mudlark)).state.FT, 21)

  await expectSuccess(applyAction(rusty, buildAttack(mudlark, [77])))
  t.equal((await getConstruct(mudlark)).version, 3, 'a miss leaves the version')
  await expectSuccess(applyAction(rusty, buildAttack(mudlark, [4, 6, 86])))
  t.equal((await getConstruct(mudlark)).state.EN, 1)
})

t.test("a player's attack on another's construct is logged, and the GM applies it", async (t) => {
  const { mira, saveConstruct, applyAction, getConstruct } = await createFightCampaign(service)
  const mudlark = await saveConstruct(CLAY_GOLEM)
  const ownClay = await saveConstruct({ ...CLAY_GOLEM, owner: 'Mira' })
  const rusty = await saveConstruct({ ...MACE_GOLEM, owner: 'Mira' })
  const { event } = await expectSuccess(applyAction(rusty, buildAttack(mudlark, [40, 6]), mira))
  t.equal(event.result.applied, false)
  t.strictSame(await getConstruct(mudlark), mudlark)
  t.equal((await expectSuccess(applyAction(mudlark, event.result.hit))).construct.state.FT, 12)

  await expectSuccess(applyAction(rusty, buildAttack(ownClay, [40, 6]), mira))
  t.equal((await getConstruct(ownClay)).state.FT, 12)
})

t.test('a target must be visible, another construct, and of the same system', async (t) => {
  const { mira, saveConstruct, applyAction } = await createFightCampaign(service)
  const rusty = await saveConstruct({ ...MACE_GOLEM, owner: 'Mira' })
  const lurker = await saveConstruct({ ...CLAY_GOLEM, hidden: true })
  const { id: kind, example: design } = KINDS.find(({ id }) => id === 'custom-construct')
  const otherSystemConstruct = await saveConstruct({ kind, design })
  const sendAttack = (target) => applyAction(rusty, buildAttack(target), mira)

  const unknown = await sendAttack({ id: crypto.randomUUID() })
  t.equal(unknown.status, 404)
  t.equal((await sendAttack(lurker)).text, unknown.text)
  t.match(await sendAttack(rusty), { status: 422, body: { detail: /itself/ } })
  t.match(await sendAttack(otherSystemConstruct), {
    status: 422,
    body: { detail: /belongs to Kismet/ },
  })
})

t.test('an attack reveals nothing of a party that is hidden, then or later', async (t) => {
  const { viewer, saveConstruct, applyAction, editConstruct, listAll } =
    await createFightCampaign(service)
  const mudlark = await saveConstruct(CLAY_GOLEM)
  const assassin = await saveConstruct({ ...MACE_GOLEM, name: 'Assassin', hidden: true })
  await expectSuccess(applyAction(assassin, buildAttack(mudlark, [40, 6])))
  const [event] = await listAll('events', 'type=action.attack', viewer)
  t.strictSame(event.result, {
    rulings: [],
    outcome: 'hit',
    damage: 11,
    applied: true,
    target: mudlark.id,
  })
  t.strictSame(event.dice, [])
  t.notMatch(JSON.stringify(event), new RegExp(`Assassin|mace|${assassin.id}`, 'i'))

  const rusty = await saveConstruct(MACE_GOLEM)
  await expectSuccess(applyAction(rusty, buildAttack(mudlark, [40, 6])))
  await editConstruct(mudlark, { hidden: true })
  const events = await listAll('events', `construct=${rusty.id}`, viewer)
  t.equal(events.length, 2)
  t.notMatch(JSON.stringify(events), new RegExp(`Mudlark|"chance"|${mudlark.id}`))
})

t.test('the odds of a saved construct and of its design agree with the chart', async (t) => {
  const { gm, viewer, saveConstruct, getConstructPath, listAll } =
    await createFightCampaign(service)
  const [rusty, mudlark] = [await saveConstruct(MACE_GOLEM), await saveConstruct(CLAY_GOLEM)]
  const { design } = MACE_GOLEM
  const url = `${getConstructPath(rusty)}/odds`
  const saved = await expectSuccess(viewer.post(url, buildAttack(mudlark)))
  const request = { design, weapon: 'mace', target: { defence: 16 } }
  const bare = await expectSuccess(service.anonymous.post('/v1/attacks/binder-golem/odds', request))
  const expected = {
    chance: 76,
    outcomes: { grievous: 0.04, endurance: 0.07, hit: 0.65, miss: 0.23, fumble: 0.01 },
  }
  t.hasStrict(saved, expected)
  t.hasStrict(bare, { ...expected, expectedDamage: saved.expectedDamage })
  t.match(await expectSuccess(gm.post(`${url}?format=markdown`, buildAttack(mudlark))), '65%')
  t.equal((await listAll('events')).length, 2)
})

t.test('`explain` names each effect in the breakdown of a saved construct', async (t) => {
  const { gm, path, saveConstruct, applyAction, getConstructPath } =
    await createFightCampaign(service)
  const rusty = await saveConstruct(MACE_GOLEM)
  await expectSuccess(applyAction(rusty, { type: 'effect', name: 'Ward', changes: { NA: 2 } }))
  await expectSuccess(
    applyAction(rusty, {
      type: 'effect',
      name: 'Flames',
      weapon: 'mace',
      changes: { strikeChance: 5 },
    }),
  )
  const readExplanation = () => expectSuccess(gm.get(`${getConstructPath(rusty)}?explain=true`))
  const { effectiveSheet, breakdown } = await readExplanation()
  t.equal(effectiveSheet.stats.NA, 10)
  t.strictSame(
    breakdown['combat.attacks.1.strikeChance'].map(({ value }) => value),
    [50, 22, 20, 5],
  )
  t.equal(breakdown['combat.attacks.1.strikeChance'].at(-1).label, 'Flames')

  await expectSuccess(
    gm.patch(`${path}/house-rules/dragonquest`, { golemTypes: { iron: { NA: 3 } } }),
  )
  t.strictSame((await readExplanation()).breakdown['stats.NA'], [
    { label: 'As saved', value: 8 },
    { label: 'Ward', value: 2 },
  ])
})

t.test('an invalid target is reported against the alternative that it names', async (t) => {
  const { saveConstruct, applyAction } = await createFightCampaign(service)
  const rusty = await saveConstruct(MACE_GOLEM)
  for (const [target, pointer, detail] of [
    [{ defence: -1 }, '/target/defence', 'target.defence must be at least 0.'],
    [{ magicalDefence: 1 }, '/target', /exactly one of these fields: defence, construct/],
    [{ construct: 'Left' }, '/target/construct', /^target\.construct must .*uuid/i],
  ]) {
    const { status, body } = await applyAction(rusty, { type: 'attack', target })
    t.match({ status, errors: body.errors }, { status: 422, errors: [{ pointer, detail }] })
    t.equal(body.errors.length, 1, pointer)
  }
})
