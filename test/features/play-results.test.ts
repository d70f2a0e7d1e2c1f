/** What a GM and a player read during play, over HTTP. */
import t from 'tap'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const OBJECT = {
  kind: 'animated-object',
  design: {
    size: 'large',
    rank: 1,
    essence: 'arcane',
    commands: ['follow', 'guard'],
    controlDevice: 'rod',
  },
}

t.test('every rendering has the effective figures, with the full ones beside them', async (t) => {
  const { gm, saveConstruct, getConstructPath, advanceClock, applyAction, createMember } =
    await service.createCampaign()
  const player = await createMember('player')
  const clay = await saveConstruct({ design: { type: 'clay', height: 6, rank: 5 } })
  const object = await saveConstruct({ ...OBJECT, state: { missingCommands: ['guard'] } })
  const iron = await saveConstruct({
    owner: 'Mira',
    design: { ...IRON_GOLEM.design, attunements: [{ name: 'Mace', kind: 'weapon' }] },
  })
  await expectSuccess(advanceClock('5 days'))
  await expectSuccess(applyAction(iron, { type: 'activate' }))
  const adept = { name: 'Mira', WP: 21, abilities: { mace: 3 } }
  await expectSuccess(applyAction(iron, { type: 'possess', adept }, player))
  for (const format of ['card', 'markdown', 'discord', 'html']) {
    const renderConstruct = async (construct) =>
      (await gm.get(`${getConstructPath(construct)}?format=${format}`)).text
    t.match(
      await renderConstruct(clay),
      /Defence\W.{0,12}11 \(normally 16\).*strike 26% \(normally 36%\)/s,
      format,
    )
    t.match(await renderConstruct(iron), /21 \(normally 18\).*strike 84% \(normally 72%\)/s, format)
    t.match(await renderConstruct(object), 'follow (normally follow, guard)', format)
  }
})

t.test('an ordinary hit says that it does not spill into EN', async (t) => {
  const { saveConstruct, applyAction } = await service.createCampaign()
  const donors = [{ name: 'Ogre', stats: { EN: 20, FT: 20 }, parts: ['muscles', 'brain'] }]
  for (const draft of [{}, { kind: 'flesh-golem', design: { rank: 1, donors } }]) {
    const golem = await saveConstruct({ ...draft, state: { FT: 3 } })
    t.match(
      await expectSuccess(applyAction(golem, { type: 'damage', amount: 10, magical: true })),
      {
        construct: { state: { FT: 0, EN: golem.state.EN } },
        event: { result: { unspilled: 7 }, summary: /the 7 beyond its FT did not spill into EN/ },
      },
    )
  }
})

t.test('the clock ends an exposure of an inactive golem', async (t) => {
  const { saveConstruct, applyAction, advanceClock, getConstruct } = await service.createCampaign()
  const golem = await saveConstruct({ design: { type: 'wood', height: 6, rank: 5 } })
  await expectSuccess(applyAction(golem, { type: 'expose', hazard: 'fire', seconds: 5 }))
  await expectSuccess(advanceClock(6))
  t.strictSame((await getConstruct(golem)).state, golem.state)
})

t.test('a rendered roll says who tried to make what', async (t) => {
  const player = await (await service.createCampaign()).createMember('player')
  const request = { design: IRON_GOLEM.design, rolls: [70] }
  for (const format of ['card', 'markdown', 'discord', 'html']) {
    const url = `/v1/rituals/binder-golem/attempts?format=${format}`
    t.match(
      (await player.post(url, { design: request.design })).text,
      /Mira spent .* shaping a rank 10 iron golem: a /,
      format,
    )
    t.match(
      (await service.anonymous.post(url, request)).text,
      /Someone spent .* iron golem: a failure/,
      format,
    )
  }
})

t.test("the owner is the maker of what a GM's roll saves, unless it names another", async (t) => {
  const { gm } = await service.createCampaign()
  const saveRoll = async (path, request) =>
    (
      await expectSuccess(
        gm.post(`/v1/${path}/attempts`, {
          ...request,
          rolls: [20],
          saveAs: { name: 'Ash', owner: 'Mira' },
        }),
      )
    ).construct
  const animation = { design: OBJECT.design, baseChance: 60 }
  t.equal((await saveRoll('animations', animation)).state.master, 'Mira')
  t.equal(
    (await saveRoll('animations', { ...animation, animator: { name: 'Tam' } })).state.master,
    'Tam',
  )
  t.equal(
    (await saveRoll('rituals/binder-golem', { design: IRON_GOLEM.design })).design.creator,
    'Mira',
  )
})

t.test('a rest adds to fuel, and a `full rest` follows the house rules', async (t) => {
  const { gm, path, saveConstruct, applyAction, advanceClock, getConstruct } =
    await service.createCampaign()
  const object = await saveConstruct(OBJECT)
  await expectSuccess(advanceClock('24 hours'))
  await expectSuccess(applyAction(object, { type: 'fuel', components: 6 }))
  t.equal((await expectSuccess(advanceClock('full rest'))).by.text, '6 hours')
  t.equal((await getConstruct(object)).state.activeRemaining.text, '19 hours')
  await expectSuccess(
    gm.put(`${path}/house-rules/realm-of-strife`, { rests: { full: { restHours: 8 } } }),
  )
  t.equal((await expectSuccess(advanceClock('a full rest and a half rest'))).by.text, '11 hours')
})

t.test('`activate` and `deactivate` need the control device', async (t) => {
  const { saveConstruct, applyAction } = await service.createCampaign()
  const object = await saveConstruct(OBJECT)
  for (const type of ['deactivate', 'activate']) {
    t.match(await applyAction(object, { type, hasDevice: false }), {
      status: 409,
      body: { code: 'device-required', detail: /rod/ },
    })
    t.equal((await applyAction(object, { type })).status, 200)
  }
})

t.test('a weight takes a unit, in a query too', async (t) => {
  const getStats = (weight) =>
    service.anonymous.get(`/v1/stats/custom-construct?size=medium&material=wood&weightLb=${weight}`)
  t.equal((await getStats('50 kg')).body.weightLb, 110.23113)
  t.equal((await getStats('100')).body.weightLb, 100)
  t.match(await getStats('2 tons'), { status: 422, body: { code: 'weight-out-of-range' } })
  t.match(await getStats('3 bushels'), { status: 422, body: { code: 'unreadable-weight' } })
})
