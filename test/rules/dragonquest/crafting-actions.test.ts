import t from 'tap'
import { binderGolem } from '../../../src/rules/dragonquest/binder-golem/kind.ts'
import { fleshGolem } from '../../../src/rules/dragonquest/flesh-golem/kind.ts'
import { possessGolem } from '../../../src/rules/dragonquest/spells/possess-golem.ts'
import { DAY, MINUTE } from '../../../src/rules/units/duration.ts'
import { captureDomainError } from '../../support/invariants.ts'
import { createFixedDice, createRuleContext, createTestConstruct } from '../../support/rules.ts'
import { actAsCrafter, createCrafter, prepareRoll } from './crafter-fixtures.ts'
import { applyDamage, createAttunements, ENDURANCE, FLESH } from './fixtures.ts'

const ysolde = createCrafter({
  ranks: { wood: 6, 'possess-golem': 2 },
  abilities: { Mending: 3 },
  WP: 16,
  FT: 20,
})

const createGolem = (fields?) =>
  createTestConstruct(binderGolem, {
    type: 'wood',
    height: 5,
    rank: 4,
    creator: 'Ysolde',
    ...fields,
  })
const sendAction = (golem, request, crafter = ysolde, houseRules?) =>
  actAsCrafter(binderGolem, golem, crafter, request, houseRules)
const captureRejection = (golem, request, crafter?) =>
  captureDomainError(() => sendAction(golem, request, crafter))

function createPossessedGolem() {
  const golem = createGolem({
    attunements: createAttunements('spell', 'Mending', 'Itemisation', 'Instant Golem'),
  })
  sendAction(golem, { type: 'activate' })
  sendAction(golem, { type: 'possess' }, { ...ysolde, isPlayerRequest: false })
  return golem
}

t.test('each try at activation costs 2 FT', async (t) => {
  const golem = createGolem({ creator: 'Mira' })
  t.match(sendAction(golem, { type: 'activate', rolls: [100] }), {
    input: { adept: { name: 'Ysolde', rank: 6 } },
    price: { FT: 2 },
    result: { succeeded: false },
  })
  t.match(sendAction(golem, { type: 'activate', rolls: [1] }), {
    price: { FT: 2 },
    state: { master: 'Ysolde' },
  })
  t.equal(captureRejection(golem, { type: 'activate' }).code, 'already-active')
})

t.test('only the creator activates a golem without knowing its ritual', async (t) => {
  t.equal(sendAction(createGolem({ type: 'clay' }), { type: 'activate' }).result.chance, null)
  const error = captureRejection(createGolem({ type: 'clay', creator: 'Mira' }), {
    type: 'activate',
  })
  t.match(error.detail, /no entry for clay/)
})

t.test('the crafter is the speaker and the triggerer', async (t) => {
  const order = { type: 'instruct', instruction: 'Dig' }
  const golem = createGolem({ instant: { spellRank: 1, storage: 'invested' }, creator: 'Mira' })
  t.equal(sendAction(golem, { type: 'trigger' }).state.master, 'Ysolde')
  t.match(sendAction(golem, order).summary, /^Ysolde told/)
  t.equal(captureRejection(golem, order, { ...ysolde, name: 'Mira' }).code, 'not-master')
  const flesh = createTestConstruct(fleshGolem, { ...FLESH, creator: 'Mira' })
  t.equal(
    captureDomainError(() => actAsCrafter(fleshGolem, flesh, ysolde, order)).code,
    'not-master',
  )
})

t.test('an upgrade or revival costs the materials and the base time', async (t) => {
  const golem = createGolem()
  const expected = { price: { silver: 100 }, seconds: 2 * DAY, sheet: { rank: 6 } }
  t.equal(captureRejection(golem, { type: 'upgrade', rank: 7 }).code, 'above-maximum')
  t.match(sendAction(golem, { type: 'upgrade', rolls: [20] }), expected)
  applyDamage(golem, 500)
  t.equal(captureRejection(golem, { type: 'upgrade' }).code, 'needs-repair')
  sendAction(golem, { type: 'repair' })
  t.match(sendAction(golem, { type: 'upgrade', rolls: [20] }), {
    ...expected,
    state: { status: 'inactive' },
  })
})

t.test('a repair is free unless house rules price it', async (t) => {
  const houseRules = {
    adepts: {
      repair: { perEN: { silver: 5, minutes: 30 }, perInjury: { silver: 40, minutes: 90 } },
    },
  }
  const golem = createGolem()
  applyDamage(golem, 6, { ...ENDURANCE, injury: 'Split arm' })
  t.match(sendAction(golem, { type: 'repair', EN: 2 }), { price: { silver: 0 }, seconds: 0 })
  t.match(sendAction(golem, { type: 'repair' }, ysolde, houseRules), {
    input: { EN: 4 },
    price: { silver: 20 },
    seconds: 120 * MINUTE,
  })
  t.match(sendAction(golem, { type: 'repair', injury: 'split arm' }, ysolde, houseRules), {
    price: { silver: 40 },
    seconds: 90 * MINUTE,
  })
  t.equal(captureRejection(golem, { type: 'repair' }).code, 'nothing-to-repair')
})

t.test("a player's bare possess is forbidden", async (t) => {
  t.match(captureRejection(createGolem(), { type: 'possess' }), {
    code: 'forbidden',
    detail: /spells\/possess-golem\/attempts/,
  })
})

t.test('a possessor loses 1 FT for every 2 EN', async (t) => {
  const golem = createPossessedGolem()
  t.match(golem.state.possessor, { name: 'Ysolde', crafterId: ysolde.id, WP: 16 })
  t.equal(applyDamage(golem, 1, ENDURANCE).loss, undefined)
  t.strictSame(applyDamage(golem, 5, ENDURANCE).loss, { crafterId: ysolde.id, cost: { FT: 2 } })
  const lastHit = applyDamage(golem, golem.state.EN, { ...ENDURANCE, rolls: [1] })
  t.match(
    lastHit,
    { state: { possessor: null }, loss: { crafterId: ysolde.id } },
    'also when thrown out',
  )
})

t.test('casting while possessing charges the possessor once', async (t) => {
  const golem = createPossessedGolem()
  const request = { type: 'cast', spell: 'mending', fatigueCost: 2 }
  const { price, loss } = sendAction(golem, request)
  t.strictSame([price, loss], [{ FT: 2 }, undefined])
  t.strictSame(golem.applyAction(request).loss, { crafterId: ysolde.id, cost: { FT: 2 } })
  t.equal(captureRejection(golem, request, { ...ysolde, id: 'crafter-2' }).code, 'not-master')
  for (const spell of ['Itemisation', 'Instant Golem'])
    t.equal(captureRejection(golem, { ...request, spell }).code, 'prerequisite-not-met')
})

t.test('Possess Golem on a saved golem costs its FT, and records the crafter', async (t) => {
  const golem = createGolem({ rank: 12 })
  sendAction(golem, { type: 'activate' })
  const { target, crafting } = possessGolem
  const request = target.fillInput(
    {},
    { ...golem, ...createRuleContext(possessGolem.system), name: 'Ash' },
  )
  const { input, context, price } = prepareRoll(possessGolem, ysolde, request)
  const result = possessGolem.performRoll(input, context, createFixedDice(30))
  t.strictSame([price, crafting.getLoss(input, result, context)], [{ FT: 2 }, {}])
  const { state } = sendAction(golem, target.buildAction(input, result), {
    ...ysolde,
    isPlayerRequest: false,
  })
  t.match(state.possessor, { crafterId: ysolde.id, remaining: { seconds: 30 * MINUTE } })
})
