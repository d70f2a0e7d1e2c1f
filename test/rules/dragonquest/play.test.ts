import { test } from 'tap'
import { binderGolem } from '../../../src/rules/dragonquest/binder-golem/kind.ts'
import { DAY, HOUR, MINUTE } from '../../../src/rules/units/duration.ts'
import { createTestConstruct } from '../../support/rules.ts'
import { captureDomainError } from '../../support/invariants.ts'
import {
  createAttunements,
  CLAY,
  ENDURANCE,
  applyDamage,
  IRON,
  getRejectionCode,
  WOOD,
} from './fixtures.ts'

function createActiveGolem(design) {
  const golem = createTestConstruct(binderGolem, design)
  golem.applyAction({ type: 'activate' })
  return golem
}

test('an iron golem takes damage, is knocked out, dies and is revived', async (t) => {
  const golem = createTestConstruct(binderGolem, IRON)
  t.equal(getRejectionCode(golem, { type: 'instruct', instruction: 'Guard' }), 'not-active')
  t.equal(
    golem.applyAction({ type: 'activate' }).summary,
    'Mira spent 2 FT and activated Rusty for 66 hours',
  )
  t.equal(getRejectionCode(golem, { type: 'activate' }), 'already-active')
  t.strictSame(golem.applyAction({ type: 'instruct', instruction: 'Guard' }).state.instructions, [
    'Guard',
  ])

  t.equal(
    applyDamage(golem, 12, { element: 'fire' }).summary,
    'Rusty took 12 fire damage: FT 29 to 25',
  )
  t.equal(applyDamage(golem, 5, { magical: true }).state.FT, 20)
  t.strictSame(
    [HOUR - 1, 1, 2 * HOUR].map((seconds) => golem.advanceTime(seconds).FT),
    [20, 21, 23],
  )
  t.hasStrict(applyDamage(golem, 50).state, { FT: 0, EN: 34 }, 'a hit does not overflow into EN')
  t.equal(applyDamage(golem, 18, { injury: 'Bent arm' }).state.EN, 24)
  t.hasStrict(applyDamage(golem, 41, ENDURANCE).state, {
    status: 'inactive',
    EN: -17,
    instructions: [],
  })
  t.equal(getRejectionCode(golem, { type: 'activate' }), 'needs-repair')
  t.equal(
    applyDamage(golem, 1, ENDURANCE).summary,
    'Rusty took 1 endurance damage: EN -17 to -18; it is dead',
  )

  t.equal(getRejectionCode(golem, { type: 'upgrade', rank: 10 }), 'needs-repair')
  t.hasStrict(golem.applyAction({ type: 'repair' }).state, {
    status: 'dead',
    EN: 34,
    injuries: ['Bent arm'],
  })
  t.equal(getRejectionCode(golem, { type: 'repair', injury: 'leg' }), 'no-such-injury')
  t.strictSame(golem.applyAction({ type: 'repair', injury: 'bent arm' }).state.injuries, [])
  t.equal(getRejectionCode(golem, { type: 'activate' }), 'dead')
  t.equal(golem.applyAction({ type: 'upgrade', rank: 10, rolls: [61] }).state.status, 'dead')
  t.equal(
    golem.applyAction({ type: 'upgrade', rank: 10, rolls: [60] }).summary,
    'Mira spent 1,000 sp and 4 days to revive Rusty at rank 10: a success at 60%',
  )
  t.hasStrict(golem.applyAction({ type: 'activate' }).state, { status: 'active', FT: 29 })
  t.equal(golem.advanceTime(66 * HOUR - 1).status, 'active')
  t.equal(golem.advanceTime(1).status, 'inactive')
})

const getStateAfterHit = (damage) => applyDamage(createActiveGolem(IRON), damage + 8).state

test('one hit over a toughness threshold knocks out or kills', async (t) => {
  t.hasStrict(getStateAfterHit(63), { status: 'active', FT: 0, EN: 34 })
  t.hasStrict(getStateAfterHit(64), { status: 'inactive', FT: 0, EN: -1 })
  t.hasStrict(getStateAfterHit(80), { status: 'inactive', EN: -1 })
  t.hasStrict(getStateAfterHit(81), { status: 'dead', EN: -18 })
})

test('an adept other than the creator must roll to activate a golem', async (t) => {
  const golem = createTestConstruct(binderGolem, IRON)
  const activateWithRoll = (roll) =>
    golem.applyAction({ type: 'activate', adept: { name: 'Bram', rank: 3 }, rolls: [roll] })
  t.hasStrict(activateWithRoll(33), {
    state: { status: 'inactive' },
    result: { succeeded: false, chance: 32, fatigueCost: 2 },
  })
  t.hasStrict(activateWithRoll(32).state, { status: 'active', master: 'Bram' })
  t.equal(
    getRejectionCode(golem, { type: 'instruct', instruction: 'Sit', adept: { name: 'Mira' } }),
    'not-master',
  )
  golem.applyAction({ type: 'deactivate' })
  t.equal(golem.applyAction({ type: 'activate', adept: { name: 'mira' } }).result.chance, null)
  t.equal(createActiveGolem({ ...IRON, creator: undefined }).state.master, 'GM')
})

test('a golem accepts instructions only in a language that it understands', async (t) => {
  const golem = createActiveGolem({ ...IRON, attunements: createAttunements('language', 'Elvish') })
  const instructAction = { type: 'instruct', instruction: 'Dig' }
  t.equal(getRejectionCode(golem, { ...instructAction, language: 'Common' }), 'not-understood')
  golem.applyAction({ ...instructAction, language: 'elvish' })
  t.strictSame(
    golem.applyAction({ ...instructAction, instruction: 'Stop', replace: true }).state.instructions,
    ['Stop'],
  )
})

test('an upgrade keeps damage, attunements and the higher duration multiplier', async (t) => {
  const golem = createActiveGolem({ ...IRON, attunements: createAttunements('skill', 'Spy') })
  applyDamage(golem, 4, ENDURANCE)
  t.equal(getRejectionCode(golem, { type: 'upgrade', rank: 10 }), 'rank-not-higher')
  golem.applyAction({
    type: 'upgrade',
    rank: 12,
    attunements: createAttunements('skill', 'spy', 'Thief'),
    rolls: [1],
  })
  golem.applyAction({ type: 'upgrade', rank: 14, rolls: [10] })
  t.hasStrict(golem.design, { rank: 14, durationMultiplier: 3 })
  t.strictSame(golem.design.attunements, createAttunements('skill', 'Spy', 'Thief'))
  t.equal(golem.sheet.activeDuration.text, '270 hours')
  t.equal(golem.state.EN, 38 - 4)
})

test('fire and water damage, by hit and by exposure', async (t) => {
  const exposeGolem = (design, hazard, seconds, rolls) =>
    createActiveGolem(design).applyAction({ type: 'expose', hazard, seconds, rolls })
  const rag = { type: 'rag', height: 2, rank: 0 }
  t.equal(applyDamage(createActiveGolem(CLAY), 5, { element: 'water' }).result.damage, 8)
  t.equal(applyDamage(createActiveGolem(WOOD), 5, { element: 'fire' }).result.damage, 6)
  t.equal(applyDamage(createActiveGolem(WOOD), 5, { element: 'water' }).result.damage, 1)
  t.equal(
    exposeGolem(CLAY, 'immersion', 179, [3, 7]).summary,
    'Rusty spent 2 minutes 59 seconds under water and took 10 damage in 2 hits: FT 21 to 11',
  )
  t.strictSame(exposeGolem(WOOD, 'fire', '1 minute', [2, 9]).result.hits, [2, 9])
  t.strictSame(exposeGolem(rag, 'fire', 20, [2, 9]).result.hits, [1, 5])
  t.hasStrict(exposeGolem(rag, 'fire', HOUR, [10, 10, 10]).state, { status: 'dead', EN: -8 })
  t.strictSame(exposeGolem(IRON, 'fire', HOUR, []).result.hits, [])
  t.equal(
    getRejectionCode(createActiveGolem(WOOD), {
      type: 'expose',
      hazard: 'fire',
      seconds: HOUR + 1,
    }),
    'exposure-too-long',
  )
})

test('clay dries out unless it is kept moist', async (t) => {
  const golem = createTestConstruct(binderGolem, CLAY)
  t.equal(golem.advanceTime(DAY - 1).AG, 11)
  t.hasStrict(golem.advanceTime(2 * DAY + 1), {
    AG: 8,
    TMR: 3,
    defence: 8,
    initiative: 16,
    unarmedStrikeChance: 16,
  })
  t.equal(golem.applyAction({ type: 'moisten', keptMoist: true }).state.AG, 11)
  const moistState = golem.state
  t.equal(golem.advanceTime(99 * DAY), moistState)
  golem.applyAction({ type: 'moisten', keptMoist: false })
  t.equal(golem.advanceTime(10 * DAY).AG, 1)
  t.hasStrict(golem.advanceTime(DAY), { status: 'dried-out', AG: 0, TMR: 0 })
  t.equal(getRejectionCode(golem, { type: 'moisten' }), 'dried-out')
  t.equal(getRejectionCode(createActiveGolem(IRON), { type: 'moisten' }), 'does-not-dry')
})

test('an instant golem collapses when its duration expires, active or not', async (t) => {
  const golem = createTestConstruct(binderGolem, { ...WOOD, instant: { spellRank: 3 } })
  t.hasStrict(golem.state, {
    status: 'active',
    master: 'Mira',
    activeRemaining: { text: '20 minutes' },
  })
  t.equal(getRejectionCode(golem, { type: 'upgrade', rank: 9 }), 'instant-golem')
  golem.applyAction({ type: 'deactivate' })
  golem.advanceTime(15 * MINUTE)
  t.equal(golem.applyAction({ type: 'activate' }).state.activeRemaining.text, '5 minutes')
  t.equal(golem.advanceTime(5 * MINUTE).status, 'collapsed')
  t.equal(getRejectionCode(golem, { type: 'activate' }), 'collapsed')
})

function createPossessedGolem(design, adept = { WP: 18, PC: 20 }) {
  const golem = createActiveGolem({ ...design, attunements: createAttunements('spell', 'Mending') })
  golem.applyAction({ type: 'possess', adept, spellRank: 2 })
  return golem
}

test('a possessing adept casts, and the possession expires or is released', async (t) => {
  const castAction = { type: 'cast', spell: 'mending', fatigueCost: 24 }
  const golem = createPossessedGolem(WOOD)
  t.hasStrict(golem.state, {
    initiative: 35,
    possessor: { name: 'Mira', magicResistance: 18, remaining: { text: '30 minutes' } },
  })
  t.equal(getRejectionCode(golem, { type: 'possess' }), 'already-possessed')
  t.equal(getRejectionCode(golem, { ...castAction, spell: 'Fireball' }), 'not-attuned')
  t.strictSame(
    [golem.applyAction(castAction).state.FT, golem.applyAction(castAction).state.FT],
    [1, 0],
  )
  t.equal(getRejectionCode(golem, castAction), 'no-fatigue')
  t.hasStrict(golem.advanceTime(30 * MINUTE), { possessor: null, initiative: 30 })
  t.equal(getRejectionCode(golem, castAction), 'not-possessed')
  t.equal(getRejectionCode(createPossessedGolem(IRON), castAction), 'cannot-cast')
  t.equal(createPossessedGolem(IRON).applyAction({ type: 'release' }).state.possessor, null)
})

const damagePossessedGolem = (amount, rolls, adept?) =>
  applyDamage(createPossessedGolem(WOOD, adept), amount, { ...ENDURANCE, rolls })

test('a possessing adept loses FT and checks WP when the golem is damaged', async (t) => {
  t.equal(
    damagePossessedGolem(7, []).summary,
    'Rusty took 7 endurance damage: EN 18 to 11; Mira loses 3 FT',
  )
  t.hasStrict(damagePossessedGolem(18, [36]), {
    state: { possessor: null },
    result: { possessor: { willpowerCheck: { chance: 36, passed: true } } },
  })
  t.hasStrict(damagePossessedGolem(28, [19, 4]).result.possessor, {
    fatigueLost: 14,
    willpowerCheck: { chance: 18, passed: false, unconsciousFor: { text: '4 minutes' } },
  })
  t.match(damagePossessedGolem(18, [], {}).summary, 'must roll 2 × WP')
})

test("a GM's overrides set implied fields, or are rejected", async (t) => {
  const { sheet, state } = createTestConstruct(binderGolem, CLAY)
  const overrideState = (values, initialState = state) =>
    binderGolem.overrideState(sheet, initialState, values)
  const activeState = overrideState({ status: 'active' })
  t.equal(activeState.activeRemaining.text, '3 hours')
  t.hasStrict(overrideState({ activeRemaining: '1h' }), {
    status: 'active',
    activeRemaining: { seconds: HOUR },
  })
  t.equal(overrideState({ EN: -30 }).status, 'dead')
  t.equal(
    overrideState({ ...activeState, status: 'inactive' }, activeState).activeRemaining.seconds,
    0,
  )
  t.equal(overrideState({ ...state, AG: 4 }).TMR, 2)
  t.equal(overrideState({ status: 'inactive' }, overrideState({ AG: 0 })).AG, 11)
  for (const values of [
    { FT: 22 },
    { TMR: 9 },
    { status: 'collapsed' },
    { status: 'active', EN: 0 },
    { activeRemaining: '4h' },
  ]) {
    t.equal(captureDomainError(() => overrideState(values)).pointer, `/${Object.keys(values)[0]}`)
  }
})
