import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import { test } from 'tap'
import { Card } from '../../../src/rules/card.ts'
import { Dice, createSeededDie } from '../../../src/rules/dice.ts'
import { CALCULATIONS, KINDS, ROLLS } from '../../../src/rules/catalog.ts'
import { system } from '../../../src/rules/dragonquest/system.ts'
import { buildDesignAndSheet } from '../../../src/rules/kind.ts'
import { DAY, HOUR } from '../../../src/rules/units/duration.ts'
import {
  createRuleContext,
  getSchemaError,
  createTestConstruct,
  PROPERTY_TEST_OPTIONS,
} from '../../support/rules.ts'
import {
  assertBreakdownSums,
  assertMatchesSchema,
  assertInvariants,
  generateHouseRules,
  runUnlessRejected,
} from '../../support/invariants.ts'
import { createAttunements } from './fixtures.ts'
import { GOLEM_ROWS, WEAPON_ROWS } from './printed.ts'

const isInSystem = (definition) => definition.system === system
const kinds = KINDS.filter(isInSystem)
const rolls = ROLLS.filter(isInSystem)
const calculations = CALCULATIONS.filter(isInSystem)
const [binderGolem, fleshGolem] = kinds
const generateInteger = (min, max) => fc.integer({ min, max })
const generateRecord = (fields, requiredKeys = []) =>
  fc.record(fields, { requiredKeys, noNullPrototype: true })
const generateScores = (min, max) =>
  generateRecord(
    Object.fromEntries(
      ['PS', 'MD', 'AG', 'EN', 'FT', 'WP', 'PC', 'PB', 'TMR', 'NA'].map((key) => [
        key,
        generateInteger(min, max),
      ]),
    ),
  )

const weaponNames = fc.constantFrom('unarmed', ...WEAPON_ROWS.map(([name]) => name))
const binderDesigns = fc
  .tuple(
    fc.constantFrom(...GOLEM_ROWS),
    generateInteger(1, 20),
    weaponNames,
    generateRecord({
      craftRank: generateInteger(0, 10),
      edition: fc.constantFrom(2005, '2014'),
      adjustments: generateScores(-30, 100),
      durationMultiplier: generateInteger(1, 3),
      creator: fc.constant('Mira'),
      weapons: fc.array(generateRecord({ name: weaponNames, builtIn: fc.boolean() }, ['name']), {
        maxLength: 3,
      }),
    }),
    fc.constantFrom({}, {}, {}, { instant: { spellRank: 20 } }, { disguise: {} }),
  )
  .map(([[type, height], rank, name, options, rareOptions]) => ({
    type,
    height,
    rank,
    ...options,
    ...rareOptions,
    attunements: [...createAttunements('weapon', name), ...createAttunements('spell', 'Mending')],
  }))

const generateDonor = (...parts) =>
  generateRecord(
    {
      name: fc.constant('Ogre'),
      parts: fc.constant(parts),
      stats: generateScores(1, 200),
      weaponRanks: fc.dictionary(weaponNames, generateInteger(0, 10), { maxKeys: 2 }),
    },
    ['name', 'parts', 'stats'],
  )
const fleshDesigns = generateRecord(
  {
    rank: generateInteger(0, 20),
    donors: fc.tuple(
      generateDonor('brain', 'eyes'),
      generateDonor('muscles', 'skin'),
      generateDonor('lungs'),
      generateDonor('organs', 'muscles'),
    ),
    PC: generateInteger(0, 200),
    TMR: generateInteger(0, 200),
  },
  ['rank', 'donors'],
)

const durations = fc.oneof(
  generateInteger(0, 90),
  generateInteger(0, 3 * HOUR),
  generateInteger(0, 12 * DAY),
  fc.constantFrom(HOUR, DAY),
)
const hits = generateRecord(
  {
    type: fc.constant('damage'),
    amount: generateInteger(0, 60),
    track: fc.constant('endurance'),
    element: fc.constant('fire'),
  },
  ['type', 'amount'],
)
const vitals = { FT: generateInteger(0, 30), EN: generateInteger(-30, 30) }

const modifierActions = fc.oneof(
  fc.record({
    type: fc.constantFrom('equip', 'unequip'),
    weapon: fc.constantFrom(undefined, 'mace', 'great axe', 'shield'),
    shield: fc.constantFrom(undefined, 'tower', 'main gauche'),
  }),
  fc.record({
    type: fc.constant('effect'),
    name: fc.constantFrom('Blessing', 'Curse'),
    changes: fc.constantFrom({ defence: 1000, NA: 2 }, { strikeChance: -1000, TMR: -3 }),
    duration: durations,
  }),
)

test('a Binder golem satisfies the invariants of every kind', async (t) => {
  const examples = binderGolem.actions.map(({ type, example }) => ({ type, ...example }))
  const actions = fc
    .tuple(
      fc.oneof(
        hits,
        fc.constantFrom(...examples),
        modifierActions,
        fc.constantFrom({ type: 'activate' }, { type: 'possess' }),
      ),
      generateInteger(1, 100),
    )
    .map(([action, face]) => ({ ...action, rolls: [face, ...Array(100).fill(1)] }))
  const status = fc.constantFrom('active', 'inactive', 'dead', 'dried-out', 'collapsed')
  const overrides = fc.oneof(
    generateRecord({ status }),
    generateRecord(vitals),
    generateRecord({ AG: generateInteger(0, 9), activeRemaining: durations }),
  )
  t.doesNotThrow(() =>
    assertInvariants(binderGolem, {
      designs: binderDesigns,
      actions,
      overrides,
      durations,
    }),
  )
})

test('a flesh golem satisfies the invariants of every kind', async (t) => {
  const actions = fc.oneof(
    hits,
    modifierActions,
    generateRecord({ type: fc.constant('heal'), EN: generateInteger(0, 30) }, ['type']),
  )
  const overrides = generateRecord({
    ...vitals,
    status: fc.constantFrom('active', 'unconscious', 'dead'),
  })
  t.doesNotThrow(() =>
    assertInvariants(fleshGolem, {
      designs: fleshDesigns,
      actions,
      overrides,
      durations,
    }),
  )
})

test('a state adapted to any other sheet is a valid override', async (t) => {
  for (const [kind, designs] of [
    [binderGolem, binderDesigns],
    [fleshGolem, fleshDesigns],
  ]) {
    const property = fc.property(
      designs,
      designs,
      hits,
      durations,
      (first, second, hit, seconds) => {
        const [from, to] = [first, second].map((design) =>
          runUnlessRejected(() => createTestConstruct(kind, design)),
        )
        fc.pre(from !== undefined && to !== undefined)
        runUnlessRejected(() => from.applyAction(hit))
        const state = kind.adaptStateToSheet(from.advanceTime(seconds), from.sheet, to.sheet)
        assertMatchesSchema(kind.schemas.state, state)
        assertMatchesSchema(Card.properties.sections.items, kind.buildStateCard(to.sheet, state))
        assert.deepEqual(kind.overrideState(to.sheet, to.state, state), state)
      },
    )
    t.doesNotThrow(() => fc.assert(property, PROPERTY_TEST_OPTIONS), kind.id)
  }
})

function checkResult(schema, houseRules, computeResult) {
  const context = createRuleContext(system, houseRules)
  const result = runUnlessRejected(() => computeResult(context))
  if (!result) return undefined
  assertMatchesSchema(schema, result)
  assertBreakdownSums(result, context.trace.breakdown)
  return result
}

function checkRoll(roll, houseRules, seed) {
  const input = roll.example
  checkResult(roll.odds.schema, houseRules, (context) => roll.odds.calculate(input, context))
  const result = checkResult(roll.schemas.result, houseRules, (context) =>
    roll.performRoll(input, context, new Dice(createSeededDie(seed))),
  )
  if (!result) return
  assertMatchesSchema(Card, { ...roll.buildCard(result), subtitle: '' })
  assert.doesNotMatch(roll.formatSummary(input, result, 'GM'), /undefined|NaN/)

  const context = createRuleContext(system, houseRules)
  const construct = roll.creates?.buildConstruct(input, result, context.tables, 'GM')
  if (construct)
    assert.deepEqual(buildDesignAndSheet(roll.creates.kind, construct.design, context), {
      design: construct.design,
      sheet: construct.sheet,
    })
}

test('under any house rules, every roll and plan matches its schema and its breakdown sums', async (t) => {
  const property = fc.property(generateHouseRules(system), fc.string(), (houseRules, seed) => {
    for (const roll of rolls) checkRoll(roll, houseRules, seed)
    for (const plan of calculations) {
      checkResult(plan.schemas.result, houseRules, (context) =>
        plan.calculate(plan.example, context),
      )
    }
  })
  t.doesNotThrow(() => fc.assert(property, PROPERTY_TEST_OPTIONS))
})

test('every example matches its schema', async (t) => {
  for (const { id, schemas, example } of [...rolls, ...calculations])
    t.equal(getSchemaError(schemas.input, example), undefined, id)
  for (const { id, schemas, example, actions } of kinds) {
    t.equal(getSchemaError(schemas.design, example), undefined, id)
    for (const action of actions)
      t.equal(getSchemaError(action.input, action.example), undefined, action.type)
  }
})
