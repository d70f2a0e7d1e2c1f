import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { test } from 'tap'
import { Card } from '../../../src/rules/card.ts'
import { Dice, createSeededDie } from '../../../src/rules/dice.ts'
import { amendHouseRules } from '../../../src/rules/amendments.ts'
import { animationAttempt } from '../../../src/rules/realm-of-strife/attempt.ts'
import { animationFailure } from '../../../src/rules/realm-of-strife/failure.ts'
import { kind, rolls } from '../../../src/rules/realm-of-strife/index.ts'
import { system } from '../../../src/rules/realm-of-strife/system.ts'
import {
  createRuleContext,
  createFixedDice,
  getSchemaError,
  PROPERTY_TEST_OPTIONS,
} from '../../support/rules.ts'
import {
  assertBreakdownSums,
  assertMatchesSchema,
  generateHouseRules,
  captureDomainError,
  runUnlessRejected,
} from '../../support/invariants.ts'
import { designs } from './designs.ts'

const design = { size: 'large', rank: 3, essence: 'arcane', commands: ['follow', 'attack'] }
const baseInput = { design, baseChance: 60 }

const rollAttempt = (input, faces, houseRules?) =>
  animationAttempt.performRoll(
    input,
    createRuleContext(system, houseRules),
    createFixedDice(...faces),
  )
const rollFailure = (input, ...faces) =>
  animationFailure.performRoll(input, createRuleContext(system), createFixedDice(...faces))
const computeOdds = (input) => animationAttempt.odds.calculate(input, createRuleContext(system))
const computeChance = (overrides) => computeOdds({ ...baseInput, ...overrides }).chance
const captureAttemptError = (overrides, houseRules?) =>
  captureDomainError(() => rollAttempt({ ...baseInput, ...overrides }, [], houseRules))
const buildSavedConstruct = (input, ...faces) =>
  animationAttempt.creates.buildConstruct(input, rollAttempt(input, faces), system.tables, 'GM')

test('each face of the d6 has its result', async (t) => {
  const large = { size: 'large' }
  t.hasStrict(rollFailure(large, 1), { result: 'nothing', animated: false })
  t.hasStrict(rollFailure(large, 2), { result: 'falls-apart', animated: false })
  t.hasStrict(rollFailure(large, 3, 7), { result: 'explodes', damage: 35, radiusFt: 10 })
  t.hasStrict(rollFailure(large, 4), { result: 'no-deactivation', missingCommands: ['deactivate'] })
  t.hasStrict(rollFailure(large, 5, 1), { result: 'missing-commands', animated: true })
  t.hasStrict(rollFailure(large, 6), { result: 'wild', animated: true })
})

test("explosion damage scales with the size's index", async (t) => {
  const sizes = 'diminutive tiny small medium large huge massive gargantuan colossal'.split(' ')
  t.strictSame(
    sizes.map((size) => rollFailure({ size }, 3, 10).damage),
    [10, 20, 30, 40, 50, 60, 70, 80, 90],
  )
})

test('a quarter of the commands, rounded up, is picked from those that remain', async (t) => {
  t.strictSame(rollFailure({ size: 'tiny', commands: ['flee'] }, 5, 4).missingCommands, ['flee'])
  t.strictSame(rollFailure(design, 5, 2, 4).missingCommands, ['activate', 'attack'])
  t.equal(captureDomainError(() => rollFailure(design, 5, 2, 5)).code, 'impossible-roll')
})

test('an attempt succeeds up to its chance, and costs the same either way', async (t) => {
  const expected = { chance: 58, cost: { text: '15 arcane essences' }, time: { text: '1 day' } }
  t.hasStrict(rollAttempt(baseInput, [58]), { outcome: 'success', succeeded: true, ...expected })
  const failed = rollAttempt(baseInput, [59, 3, 7])
  t.hasStrict(failed, {
    outcome: 'failure',
    succeeded: false,
    failure: { damage: 35 },
    ...expected,
  })
  t.equal(
    animationAttempt.formatSummary(baseInput, failed, 'Mira'),
    'Mira failed to animate a large object at 58%: it exploded for 35 damage within 10 ft',
  )
})

test('only a Spirit class adds its Cast modifier, and the chance stays in 0 to 100', async (t) => {
  t.equal(computeChance({ animator: { spiritClass: true, castModifier: 5 } }), 63)
  t.equal(computeChance({ animator: { castModifier: 5 } }), 58)
  t.equal(computeChance({ modifier: 50 }), 100)
  t.equal(computeChance({ baseChance: 1 }), 0)
})

test('prerequisites are rejected if unmet, and listed if unstated', async (t) => {
  t.equal(captureAttemptError({ animator: { intellect: 14 } }).pointer, '/animator/intellect')
  t.equal(captureAttemptError({ animator: { level: 2 } }).pointer, '/animator/level')
  t.equal(
    captureAttemptError({ animator: { hasWorkshop: false } }).pointer,
    '/animator/hasWorkshop',
  )
  t.equal(
    captureAttemptError({ design: { ...design, movement: 'fly' } }).pointer,
    '/design/movement',
  )
  t.strictSame(
    rollAttempt({ ...baseInput, animator: { intellect: 15, level: 3 } }, [1]).assumedPrerequisites,
    ['a workspace big enough for the object'],
  )
})

test('the base chance comes from the request or a house rule, and has no default', async (t) => {
  t.match(captureAttemptError({ baseChance: undefined }), {
    pointer: '/baseChance',
    detail: /`baseChance`.*sizes\.large\.chanceByRank\.3/,
  })
  const houseRules = system.exampleHouseRules
  t.strictSame(rollAttempt({ design }, [1], houseRules).modifiers[0].houseRules, [
    { cell: '/sizes/large/chanceByRank/3', value: 50, printed: null },
  ])
  t.equal(rollAttempt(baseInput, [1], houseRules).chance, 58)
  t.equal(
    captureAttemptError({ design: { ...design, rank: 1 } }, houseRules).code,
    'rank-cannot-animate',
  )
})

test("the manual's blank table is accepted, and changes nothing", async (t) => {
  const manual = readFileSync(new URL('../../../docs/realm-of-strife.md', import.meta.url), 'utf8')
  const blankTable = JSON.parse(/```json(.*?)```/s.exec(manual)[1])
  t.strictSame(Object.keys(blankTable.sizes), Object.keys(system.tables.sizes))
  t.strictSame(
    createRuleContext(system, amendHouseRules(system, {}, blankTable)).tables,
    system.tables,
  )
})

test('an animated object is saved with its master and its defects', async (t) => {
  const namedInput = { ...baseInput, animator: { name: ' Mira' } }
  t.equal(animationAttempt.oncePerDay.getPersonName(namedInput), 'Mira')
  t.hasStrict(buildSavedConstruct(namedInput, 1).state, {
    status: 'active',
    master: 'Mira',
    wild: false,
  })
  t.equal(buildSavedConstruct(baseInput, 1).state.master, 'GM')
  for (const face of [1, 2, 3]) t.equal(buildSavedConstruct(namedInput, 100, face, 1), undefined)
  t.strictSame(buildSavedConstruct(namedInput, 100, 4).state.missingCommands, ['deactivate'])
  t.strictSame(buildSavedConstruct(namedInput, 100, 5, 5, 1).state.missingCommands, [
    'never-harm-master',
    'attack',
  ])
  t.hasStrict(buildSavedConstruct(namedInput, 100, 6).state, { wild: true, master: null })
})

test('the odds match an enumeration of every face of both dice', async (t) => {
  for (const baseChance of [0, 37, 100]) {
    const input = { design, baseChance }
    const results = Array.from({ length: 600 }, (_value, index) =>
      rollAttempt(input, [1 + (index % 100), 1 + Math.floor(index / 100), 1, 1]),
    )
    const computeFrequency = (predicate) => results.filter(predicate).length / 600
    const { outcomes, failures, animatedProbability } = computeOdds(input)
    for (const [name, probability] of Object.entries({ ...outcomes, ...failures })) {
      t.equal(
        probability,
        computeFrequency((r) => r.outcome === name || r.failure?.result === name),
      )
    }
    t.equal(
      animatedProbability,
      computeFrequency((r) => r.succeeded || r.failure.animated),
    )
  }
  t.hasStrict(computeOdds({ design, baseChance: 27 }).expected, {
    attempts: 4,
    time: { text: '4 days' },
    cost: { essences: 60 },
  })
  t.equal(computeOdds({ design, baseChance: 0 }).expected, null)
})

test('each example works with the printed tables', async (t) => {
  for (const roll of rolls) {
    t.equal(getSchemaError(roll.schemas.input, roll.example), undefined)
    const result = roll.performRoll(roll.example, createRuleContext(system), createFixedDice(1))
    t.equal(getSchemaError(roll.schemas.result, result), undefined)
  }
})

test('under any house rules, an attempt matches its schemas and its breakdown sums', async (t) => {
  const inputs = fc.record(
    { design: designs, baseChance: fc.nat(100) },
    { requiredKeys: ['design'] },
  )
  const property = fc.property(
    inputs,
    generateHouseRules(system),
    fc.string(),
    (input, patch, seed) => {
      const context = createRuleContext(system, patch)
      const result = runUnlessRejected(() =>
        animationAttempt.performRoll(input, context, new Dice(createSeededDie(seed))),
      )
      fc.pre(result !== undefined)
      assertMatchesSchema(animationAttempt.schemas.result, result)
      assertMatchesSchema(Card, { ...animationAttempt.buildCard(result), subtitle: '' })
      assertBreakdownSums(result, context.trace.breakdown)
      assertMatchesSchema(
        animationAttempt.odds.schema,
        animationAttempt.odds.calculate(input, context),
      )
      const construct = animationAttempt.creates.buildConstruct(input, result, context.tables, 'GM')
      if (construct) assertMatchesSchema(kind.schemas.state, construct.state)
    },
  )
  t.doesNotThrow(() => fc.assert(property, PROPERTY_TEST_OPTIONS))
})

test("a sheet's commands are valid input, and the basic ones cost nothing", async (t) => {
  const { commands } = rollAttempt(baseInput, [1]).sheet
  t.equal(computeChance({ design: { ...design, commands } }), 60 - 2)
  t.strictSame(rollFailure({ size: 'large', commands }, 6).missingCommands, commands)
})

test('an item size may be given by its full name', async (t) => {
  const buildInput = (itemSize) => ({
    design: { itemSize, rank: 1, essence: 'natural' },
    baseChance: 60,
  })
  t.strictSame(
    ['small', 'Medium', 'large', 'extra-large'].map(
      (name) => rollAttempt(buildInput(name), [1]).sheet.size,
    ),
    ['diminutive', 'tiny', 'medium', 'large'],
  )
})

test('an attempt cites the ruling for its cost, and its first card field is the outcome', async (t) => {
  const context = createRuleContext(system)
  const input = { ...baseInput, design: { ...design, essences: 20 } }
  const result = animationAttempt.performRoll(input, context, createFixedDice(1))
  t.ok(context.trace.rulings.includes('essence-count'))
  t.hasStrict(animationAttempt.buildCard(result).fields[0], { name: 'Outcome', value: 'Success' })
})
