/** The actor of a player's request is the player, whatever names its body has. */
import t from 'tap'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const YSOLDES_DESIGN = { ...IRON_GOLEM.design, creator: 'Ysolde' }
const ORDER = { type: 'instruct', instruction: 'Guard the door' }

async function createCampaignWithPlayers() {
  const campaign = await service.createCampaign({ playersGiveDice: true })
  return {
    ...campaign,
    bram: await campaign.createMember('player', 'Bram'),
    ysolde: await campaign.createMember('player', 'Ysolde'),
  }
}

t.test('the owner of a looted golem must roll to activate it, as themselves', async (t) => {
  const { bram, saveConstruct, applyAction } = await createCampaignWithPlayers()
  const golem = await saveConstruct({ owner: 'Bram', design: YSOLDES_DESIGN })
  const activateGolem = (fields) => applyAction(golem, { type: 'activate', ...fields }, bram)
  t.has((await activateGolem({ adept: { name: 'ysolde' } })).body, {
    status: 403,
    errors: [{ pointer: '/adept/name' }],
  })
  // Iron's ritual has a base chance of 20%, and 4% more for each rank.
  t.has(await expectSuccess(activateGolem({ rolls: [21] })), {
    construct: { state: { master: null } },
    event: { result: { chance: 20 } },
  })
  t.has(await expectSuccess(activateGolem({ adept: { rank: 5 }, rolls: [40] })), {
    construct: { state: { master: 'Bram' } },
  })
  await expectSuccess(applyAction(golem, ORDER, bram))
})

t.test("a player who takes the GM's name is not the creator of the GM's golem", async (t) => {
  const { gm, saveConstruct, applyAction } = await createCampaignWithPlayers()
  const golem = await saveConstruct({
    owner: 'Tam',
    design: { ...IRON_GOLEM.design, creator: 'GM' },
  })
  await expectSuccess(applyAction(golem, { type: 'damage', amount: 1 }, gm.actAsPlayer('Tam', '1')))
  const { event } = await expectSuccess(
    applyAction(golem, { type: 'activate' }, gm.actAsPlayer('GM', '1')),
  )
  t.equal(event.dice.length, 1)
})

t.test('the creator is the player who rolled or saved it, under any name', async (t) => {
  const { gm, bram, ysolde, saveConstruct, applyAction, getConstructPath } =
    await createCampaignWithPlayers()
  const ritual = {
    design: YSOLDES_DESIGN,
    rolls: [30],
    saveAs: { name: 'Rusty' },
  }
  for (const golem of [
    await saveConstruct({ design: YSOLDES_DESIGN }, bram),
    await saveConstruct({}, bram),
    (await expectSuccess(bram.post('/v1/rituals/binder-golem/attempts', ritual))).construct,
  ]) {
    t.same((await expectSuccess(applyAction(golem, { type: 'activate' }, bram))).event.dice, [])
    await expectSuccess(applyAction(golem, { type: 'deactivate' }, bram))
    await expectSuccess(bram.patch(getConstructPath(golem), { owner: 'Ysolde' }))
    t.equal(
      (await expectSuccess(applyAction(golem, { type: 'activate' }, ysolde))).event.dice.length,
      1,
    )
  }

  const golem = await saveConstruct({ owner: 'Bram', design: YSOLDES_DESIGN })
  await expectSuccess(gm.patch(getConstructPath(golem), { design: { creator: 'bram' } }))
  t.same(
    (await expectSuccess(applyAction(golem, { type: 'activate' }, bram))).event.dice,
    [],
    'a GM names the creator',
  )
})

t.test('the master instructs a golem, and its owner cannot speak for them', async (t) => {
  const { bram, ysolde, saveConstruct, applyAction, getConstructPath } =
    await createCampaignWithPlayers()
  const golem = await saveConstruct({ owner: 'Bram', design: YSOLDES_DESIGN })
  t.equal((await applyAction(golem, ORDER, ysolde)).status, 403)
  await expectSuccess(applyAction(golem, { type: 'activate' }))
  await expectSuccess(applyAction(golem, ORDER, ysolde))
  t.has((await applyAction(golem, ORDER, bram)).body, { code: 'not-master' })
  t.has((await applyAction(golem, { type: 'possess' }, bram)).body, { code: 'not-master' })
  t.equal((await applyAction(golem, { ...ORDER, adept: { name: 'Ysolde' } }, bram)).status, 403)
  await expectSuccess(applyAction(golem, { type: 'possess' }, ysolde))
  t.equal((await applyAction(golem, { type: 'damage', amount: 99 }, ysolde)).status, 403)
  t.equal((await ysolde.delete(getConstructPath(golem))).status, 403)

  const gift = await saveConstruct({ owner: 'Bram' })
  await expectSuccess(applyAction(gift, { type: 'activate' }))
  t.equal(
    (await applyAction(gift, ORDER, bram)).status,
    200,
    'an owner speaks for a master who is no player',
  )
})

t.test(
  "a player has one animation attempt a day, and cannot detect the GM's secret one",
  async (t) => {
    const { gm, bram, ysolde, advanceClock } = await createCampaignWithPlayers()
    const attemptAnimation = (client, name, secret?) =>
      client.post('/v1/animations/attempts', {
        design: { size: 'tiny', rank: 1, essence: 'arcane' },
        baseChance: 50,
        animator: { name },
        secret,
      })
    await expectSuccess(attemptAnimation(gm, 'Vex', true))
    await expectSuccess(attemptAnimation(gm, 'Bram', true))
    const { seq } = await expectSuccess(attemptAnimation(bram, 'Vex'))
    t.has((await attemptAnimation(bram, 'Rook')).body, { code: 'already-attempted-today' })
    t.equal((await attemptAnimation(gm, 'Vex')).status, 409)

    await expectSuccess(attemptAnimation(gm, 'Ysolde'))
    t.equal(
      (await attemptAnimation(ysolde, 'Rook')).status,
      409,
      "the GM's open attempt for a player uses their day",
    )
    await expectSuccess(advanceClock('1 day'))
    t.ok((await expectSuccess(attemptAnimation(bram, 'Rook'))).seq > seq)
  },
)

t.test('the records decide for a listed player whom a GM names', async (t) => {
  const { bram, ysolde, saveConstruct, applyAction } = await createCampaignWithPlayers()
  const activateAs = async (creator, name?) => {
    const golem = await saveConstruct({ design: { ...IRON_GOLEM.design, creator } }, bram)
    const request = { type: 'activate', adept: name && { name }, rolls: [1] }
    const { construct, event } = await expectSuccess(applyAction(golem, request))
    return { golem, master: construct.state.master, dieCount: event.dice.length }
  }
  const instructAs = (golem, name) => applyAction(golem, { ...ORDER, adept: { name } })

  t.has(await activateAs('Grimbold', 'Bram'), { master: 'Bram', dieCount: 0 })
  const byLabel = await activateAs('Grimbold', 'Grimbold')
  t.has(byLabel, { master: 'Grimbold', dieCount: 0 })
  for (const name of ['Bram', 'Grimbold'])
    t.equal((await instructAs(byLabel.golem, name)).status, 200)

  const byYsolde = await activateAs('Ysolde', 'Ysolde')
  t.has(byYsolde, { master: 'Ysolde', dieCount: 1 })
  t.equal((await applyAction(byYsolde.golem, ORDER, ysolde)).status, 200)
  t.has((await instructAs(byYsolde.golem, 'Bram')).body, { code: 'not-master' })

  const byDefault = await activateAs('Ysolde')
  t.has(byDefault, { master: 'Bram', dieCount: 0 })
  t.has((await instructAs(byDefault.golem, 'Ysolde')).body, { code: 'not-master' })
})

t.test("a player's action never has another player's name", async (t) => {
  const { bram, saveConstruct, applyAction, createMember } = await createCampaignWithPlayers()
  const golem = await saveConstruct({ design: YSOLDES_DESIGN }, bram)
  const impersonation = { type: 'activate', adept: { name: 'Ysolde' } }
  t.equal((await applyAction(golem, impersonation, bram)).status, 403)
  for (const request of [{ type: 'upgrade', rank: 11, rolls: [30] }, { type: 'activate' }, ORDER])
    t.match((await expectSuccess(applyAction(golem, request, bram))).event.summary, /^Bram /)

  const rooksGolem = await saveConstruct({}, bram)
  await expectSuccess(applyAction(rooksGolem, { type: 'activate', adept: { name: 'Rook' } }, bram))
  const getSummary = async () =>
    (await expectSuccess(applyAction(rooksGolem, ORDER, bram))).event.summary
  t.match(await getSummary(), /^Rook told/)
  await createMember('player', 'Rook')
  t.match(await getSummary(), /^Bram told/)
})

t.test("a player's roll never has another player's name", async (t) => {
  const { bram } = await createCampaignWithPlayers()
  const person = { name: 'ysolde' }
  const { design } = IRON_GOLEM
  const instant = { design: { ...design, type: 'wood' }, spellRank: 15, rolls: [20] }
  const animation = { design: { size: 'tiny', rank: 1, essence: 'arcane' }, baseChance: 50 }
  for (const [path, request, pointer] of [
    ['rituals/binder-golem', { design, adept: person }, '/adept/name'],
    ['spells/possess-golem', { design, adept: person }, '/adept/name'],
    ['spells/instant-golem', { ...instant, adept: person }, '/adept/name'],
    [
      'spells/instant-golem',
      { ...instant, storage: 'invested', triggerer: 'Ysolde' },
      '/triggerer',
    ],
    ['animations', { ...animation, animator: person }, '/animator/name'],
  ] as const) {
    t.has((await bram.post(`/v1/${path}/attempts`, request)).body, {
      status: 403,
      errors: [{ pointer }],
    })
  }

  const { summary, construct } = await expectSuccess(
    bram.post('/v1/spells/instant-golem/attempts', {
      ...instant,
      design: { ...instant.design, creator: 'Ysolde' },
      saveAs: { name: 'Oak' },
    }),
  )
  t.match(summary, /^Bram cast/)
  t.has(construct, { design: { creator: 'Ysolde' }, state: { master: 'Bram' } })
})
