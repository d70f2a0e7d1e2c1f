/** The life cycle of each kind, with expected values calculated from the rule texts. */
import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

/** Returns scenario steps that each assert the resulting state of `construct`, or a rejection. */
function createScenario(t, campaign, construct) {
  const assertState = async (state, message) =>
    t.hasStrict((await campaign.getConstruct(construct)).state, state, message)
  return {
    async applyAction(action, state, message?) {
      const { event } = await expectSuccess(campaign.applyAction(construct, action))
      await assertState(state, message ?? event.summary)
      return event
    },
    async advanceClock(by, state, message?) {
      await expectSuccess(campaign.advanceClock(by, true))
      await assertState(state, message ?? `after ${by}`)
    },
    async assertRejected(action, expectedDetail) {
      t.match(
        await campaign.applyAction(construct, action),
        { status: 409, body: { detail: expectedDetail } },
        `rejects ${action.type}`,
      )
    },
  }
}

async function rollConstruct(t, path, request) {
  const campaign = await service.createCampaign()
  const roll = await expectSuccess(
    campaign.gm.post(`/v1/${path}/attempts`, { ...request, saveAs: { name: 'It' } }),
  )
  return { roll, ...createScenario(t, campaign, roll.construct) }
}

t.test('a wood golem', async (t) => {
  // 6' row at rank 8, +4 each: EN 18, FT 25, NA 4. It runs 4 + 4 × 8 hours; the chance is 40 + 3 × 8.
  const design = {
    type: 'wood',
    height: 6,
    rank: 8,
    attunements: [{ name: 'Mending', kind: 'spell' }],
  }
  const { roll, applyAction, advanceClock, assertRejected } = await rollConstruct(
    t,
    'rituals/binder-golem',
    {
      design,
      adept: { name: 'Mira' },
      rolls: [64],
    },
  )
  t.hasStrict(roll, {
    chance: 64,
    time: { text: '12 days' },
    construct: { state: { status: 'inactive' } },
  })

  await applyAction(
    { type: 'activate', adept: { name: 'Tam', rank: 2 }, rolls: [47] },
    { status: 'inactive' },
    'Tam needs 46',
  )
  await applyAction(
    { type: 'activate' },
    { status: 'active', master: 'Mira', activeRemaining: { text: '36 hours' } },
  )
  await applyAction({ type: 'instruct', instruction: 'Guard' }, { instructions: ['Guard'] })
  await applyAction(
    { type: 'damage', amount: 7, element: 'fire' },
    { FT: 15 },
    '7 doubled, less NA 4',
  )
  await applyAction(
    { type: 'expose', hazard: 'fire', seconds: 89, rolls: [3, 4] },
    { FT: 8 },
    'a D10 each 30 seconds',
  )
  await advanceClock('2 hours 59 minutes', { FT: 10 })

  await applyAction(
    { type: 'possess', adept: { WP: 15 }, spellRank: 2 },
    { possessor: { remaining: { text: '30 minutes' } } },
  )
  await applyAction({ type: 'cast', spell: 'mending', fatigueCost: 2 }, { FT: 8 })
  await applyAction(
    { type: 'damage', amount: 20 },
    { FT: 0, EN: 18 },
    'excess FT damage does not carry over to EN',
  )
  await assertRejected({ type: 'cast', spell: 'Mending', fatigueCost: 1 }, /no FT/)
  const damageEvent = await applyAction(
    { type: 'damage', amount: 22, rolls: [30] },
    { EN: 0, status: 'inactive', possessor: null },
  )
  t.hasStrict(damageEvent.result.possessor, { fatigueLost: 9 })
  await assertRejected({ type: 'activate' }, /Repair/)

  await applyAction({ type: 'repair' }, { EN: 18 })
  t.same((await applyAction({ type: 'activate' }, { FT: 25 })).constructs[0].state.instructions, [])
  await advanceClock('36 hours', { status: 'inactive' })
  await applyAction(
    { type: 'damage', amount: 27, track: 'endurance' },
    { EN: -9, status: 'inactive' },
  )
  await applyAction(
    { type: 'damage', amount: 1, track: 'endurance' },
    { status: 'dead' },
    'dead below -9',
  )
  await assertRejected({ type: 'upgrade', rank: 10 }, /Repair/)
  await applyAction({ type: 'repair' }, { status: 'dead', EN: 18 })
  await applyAction({ type: 'upgrade', rank: 10, rolls: [70] }, { status: 'inactive', EN: 19 })
  await applyAction(
    { type: 'damage', amount: 59 },
    { status: 'dead' },
    'one hit over 26 + 1.5 × 19 after armour',
  )
})

t.test('an instant golem', async (t) => {
  const request = { design: { type: 'clay', height: 5, rank: 1 }, spellRank: 3, rolls: [39] }
  const { roll, advanceClock, assertRejected } = await rollConstruct(
    t,
    'spells/instant-golem',
    request,
  )
  t.hasStrict(roll, {
    chance: 39,
    construct: { state: { status: 'active', activeRemaining: { text: '20 minutes' } } },
  })
  await advanceClock('19 minutes 59 seconds', { status: 'active' })
  await advanceClock('1 pulse', { status: 'collapsed' })
  await assertRejected({ type: 'activate' }, /collapsed/)
})

t.test('a flesh golem', async (t) => {
  // EN (28 + 14) / 2 = 21. FT (30 + 2 × 21) / 3 = 24, as the lungs count twice.
  const donors = [
    { name: 'Ogre', stats: { PS: 30, EN: 28, FT: 30, NA: 3 }, parts: ['muscles', 'skin'] },
    { name: 'Elf', stats: { EN: 14, FT: 21, WP: 17 }, parts: ['brain', 'lungs'] },
  ]
  const rolls = Array.from({ length: 24 }, (_, week) => (week === 4 ? 1 : 2))
  const { roll, applyAction, advanceClock, assertRejected } = await rollConstruct(
    t,
    'rituals/flesh-golem',
    {
      design: { rank: 10, donors },
      rolls,
    },
  )
  t.hasStrict(roll, {
    outcome: 'accident',
    cost: { sp: 11000 },
    sheet: { stats: { EN: 21, FT: 24, WP: 22 } },
  })

  await applyAction({ type: 'damage', amount: 13 }, { FT: 14 })
  await advanceClock('3 hours', { FT: 17 })
  await advanceClock('10 years', { status: 'active', FT: 24 })
  await applyAction(
    { type: 'damage', amount: 46, magical: true },
    { status: 'unconscious', FT: 0, EN: -1 },
  )
  await applyAction({ type: 'heal', EN: 2 }, { status: 'active', EN: 1 })
  await applyAction({ type: 'damage', amount: 15 }, { status: 'dead', EN: -11 }, 'dead below -10.5')
  await assertRejected({ type: 'heal' }, /dead/)
})

t.test('an animated object', async (t) => {
  // Five commands: a quarter, rounded up, is two. The dice pick the fifth, then the first of the rest.
  const design = { size: 'large', rank: 3, essence: 'arcane', commands: ['follow', 'attack'] }
  const { roll, applyAction, advanceClock, assertRejected } = await rollConstruct(t, 'animations', {
    design,
    baseChance: 50,
    rolls: [49, 5, 5, 1],
  })
  t.hasStrict(roll, { chance: 48, failure: { result: 'missing-commands' } })
  t.same(roll.failure.missingCommands.toSorted(), ['attack', 'never-harm-master'])

  t.equal(
    (await applyAction({ type: 'command', command: 'Follow' }, { status: 'active' })).result.obeys,
    true,
  )
  t.equal(
    (await applyAction({ type: 'command', command: 'attack' }, { status: 'active' })).result.obeys,
    false,
  )
  await applyAction({ type: 'fuel', components: 6 }, { activeRemaining: { text: '27 hours' } })
  await advanceClock('29 hours', { status: 'inactive', activeRemaining: { seconds: 0 } })
  await assertRejected({ type: 'activate' }, /rest another 1 hour/)
  await advanceClock(
    '4 hours',
    { activeRemaining: { text: '16 hours' } },
    'six hours of rest grant sixteen',
  )
  await applyAction({ type: 'activate' }, { status: 'active' })
  await applyAction({ type: 'destroy' }, { status: 'destroyed' })
  await assertRejected({ type: 'fuel', components: 1 }, /destroyed/)
})

t.test('a custom construct', async (t) => {
  const campaign = await service.createCampaign()
  const design = { size: 'medium', material: 'iron', hitDice: 2, fastHealing: 1 }
  const construct = await campaign.saveConstruct({ kind: 'custom-construct', design })
  const { applyAction, advanceClock, assertRejected } = createScenario(t, campaign, construct)
  t.hasStrict(construct.sheet, {
    hitPoints: 31,
    hardness: 10,
    weightLb: 300,
    bodyCost: { text: '30 gp' },
  })

  await applyAction({ type: 'damage', amount: 40 }, { hitPoints: 1 })
  const repair = await applyAction({ type: 'repair', hitPoints: 20 }, { hitPoints: 21 })
  t.equal(repair.result.cost.text, '1,000 gp')
  await assertRejected({ type: 'repair', hitPoints: 1 }, /day/)
  await advanceClock('4 rounds', { hitPoints: 25 })
  await applyAction(
    { type: 'damage', amount: 25, ignoreHardness: true },
    { status: 'destroyed', hitPoints: 0 },
  )
  await advanceClock('1 day', { status: 'destroyed', hitPoints: 0 })
  await assertRejected({ type: 'repair', hitPoints: 1 }, /destroyed/)
})
