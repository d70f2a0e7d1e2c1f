import t from 'tap'
import { ROLLS } from '../../src/rules/catalog.ts'
import { IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { assertBreakdownSums } from '../support/invariants.ts'
import { startService } from '../support/service.ts'

const { anonymous } = await startService(t)
const { design } = IRON_GOLEM
const RITUAL_PATH = '/v1/rituals/binder-golem/attempts'

t.test("a 6' rank 10 iron golem, by POST and by GET", async (t) => {
  const sheet = await expectSuccess(anonymous.post('/v1/stats/binder-golem', design))
  t.hasStrict(sheet, {
    stats: { PS: 24, MD: 22, AG: 18, EN: 34, FT: 29, TMR: 6, NA: 8 },
    weightLb: 396,
    activeDuration: { seconds: 66 * 3600, text: '66 hours' },
    attunementSlots: 11,
    ritual: { baseChance: 60, constructionTime: { text: '24 days' }, materialCost: { sp: 1000 } },
  })
  t.same(
    await expectSuccess(anonymous.get('/v1/stats/binder-golem?type=IRON&height=72+in&rank=10')),
    sheet,
  )

  const { breakdown, ...explainedSheet } = await expectSuccess(
    anonymous.post('/v1/stats/binder-golem?explain=true', design),
  )
  t.same(explainedSheet, sheet)
  t.same(
    breakdown['stats.PS'].map(({ value }) => value),
    [14, 10],
  )
  t.doesNotThrow(() => assertBreakdownSums(sheet, breakdown))
})

t.test('names, numbers and enum values are normalized', async (t) => {
  const stone = await expectSuccess(
    anonymous.get('/v1/stats/binder-golem?type=stone&height=9&rank=7&edition=2014'),
  )
  t.hasStrict(stone.stats, { MD: 13, AG: 11, EN: 25, FT: 27, TMR: 5 })
  const bone = await expectSuccess(
    anonymous.get(
      '/v1/stats/custom-construct?size=DIMINUTIVE&material=animal+bone&hitDice=1/2&form=Biped',
    ),
  )
  t.hasStrict(bone, { hitPoints: 2, weightRangeLb: { min: 0.0875, max: 0.7 } })
  const cart = await expectSuccess(
    anonymous.post('/v1/stats/animated-object', { size: 'Large', rank: 3, essence: 'Arcane' }),
  )
  t.same(cart.resistance, { type: 'arcane', amount: 15 })
})

t.test('a ritual with a physical die', async (t) => {
  const request = { design, adept: { name: 'Mira', mechanician: 4 }, extraMaterialsPercent: 20 }
  t.hasStrict(await expectSuccess(anonymous.post(RITUAL_PATH, { ...request, rolls: [41, 7] })), {
    outcome: 'success',
    succeeded: true,
    chance: 66,
    dice: [{ purpose: 'cast check', sides: 100, value: 41, source: 'given' }],
    unusedRolls: [7],
    cost: { sp: 1200, text: '1,200 sp' },
    time: { seconds: 2073600, text: '24 days' },
    sheet: { stats: { PS: 24 } },
  })
  t.match((await anonymous.post(RITUAL_PATH, { design, rolls: [101] })).body.errors, [
    { pointer: '/rolls/0' },
  ])
  t.match((await anonymous.post(RITUAL_PATH, { design: { ...design, height: 11 } })).body.errors, [
    { pointer: '/design/height' },
  ])
})

t.test('a seed reproduces its dice, and rolls without a seed differ', async (t) => {
  const path = '/v1/rituals/flesh-golem/attempts'
  const { example } = ROLLS.find((roll) => path.endsWith(roll.path))
  const request = { design: example.design }
  const first = await expectSuccess(anonymous.post(path, request))
  t.equal(first.dice.length, 24)
  t.same(await expectSuccess(anonymous.post(path, { ...request, seed: first.seed })), first)
  t.notSame((await expectSuccess(anonymous.post(path, request))).dice, first.dice)
})

t.test('an animation failure, and an attempt with no success table', async (t) => {
  const failure = await expectSuccess(
    anonymous.post('/v1/animations/failures', { size: 'large', rolls: [3, 7] }),
  )
  t.hasStrict(failure, { result: 'explodes', damage: 35 })
  const response = await anonymous.post('/v1/animations/attempts', {
    design: { size: 'large', rank: 3, essence: 'arcane' },
  })
  t.match(response, { status: 422, body: { detail: /baseChance/ } })
})

t.test('the odds endpoint accepts the request body of an attempt', async (t) => {
  const odds = await expectSuccess(
    anonymous.post('/v1/rituals/binder-golem/odds', { design, rolls: [41] }),
  )
  t.same(odds.outcomes, { triple: 0.03, double: 0.06, success: 0.51, failure: 0.3, backfire: 0.1 })
  t.hasStrict(odds.expected, { cost: { sp: 1667 }, time: { text: '40 days' } })
})

t.test('`secret` and `saveAs` are rejected without a campaign', async (t) => {
  for (const [field, value] of [
    ['secret', true],
    ['saveAs', { name: 'Rusty' }],
  ]) {
    const { status, body } = await anonymous.post(RITUAL_PATH, { design, [field]: value })
    t.match([status, body.errors], [422, [{ pointer: `/${field}` }]])
  }
})

t.test('sheets and rolls are rendered in each format', async (t) => {
  const rollRitual = (format) =>
    anonymous.post(`${RITUAL_PATH}?format=${format}`, { design, rolls: [41] })
  t.match(await expectSuccess(rollRitual('markdown')), 'd100 = 41')
  t.same((await expectSuccess(rollRitual('discord'))).allowed_mentions, { parse: [] })
  t.match(await rollRitual('html'), {
    headers: { 'content-security-policy': /default-src 'none'/, 'referrer-policy': 'no-referrer' },
    body: /^<!doctype html>/i,
  })
  const card = await expectSuccess(
    anonymous.post('/v1/stats/binder-golem?format=card&explain=true', design),
  )
  t.same(card.fields[0], { name: 'PS', value: '24', figure: 'stats.PS' })
  t.equal(card.sections.at(-1).title, 'Breakdown')
})

t.test('the rules are served with credits and rulings', async (t) => {
  const { items } = await expectSuccess(anonymous.get('/v1/rules'))
  t.same(
    items.map(({ id }) => id),
    ['dragonquest', 'realm-of-strife', 'kismet'],
  )
  const { credits, rulings } = await expectSuccess(anonymous.get('/v1/rules/dragonquest'))
  t.match(credits[0], { by: /Seagate/ })
  t.ok(rulings.find(({ id }) => id === 'height-between-rows').reason)
})
