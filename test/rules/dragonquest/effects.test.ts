import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import t from 'tap'
import { binderGolem } from '../../../src/rules/dragonquest/binder-golem/kind.ts'
import { listDefenceParts } from '../../../src/rules/dragonquest/effective-figures.ts'
import { fleshGolem } from '../../../src/rules/dragonquest/flesh-golem/kind.ts'
import { listEffectSteps } from '../../../src/rules/effects.ts'
import { getEffectiveSheet } from '../../../src/rules/kind.ts'
import { MAX_DURATION } from '../../../src/rules/units/duration.ts'
import { assertMatchesSchema, captureDomainError } from '../../support/invariants.ts'
import { createTestConstruct, PROPERTY_TEST_OPTIONS } from '../../support/rules.ts'
import { applyDamage, CLAY, createAttunements, FLESH, getRejectionCode, IRON } from './fixtures.ts'

// Iron, 6', rank 10: AG 18, TMR 6, NA 8. Its mace is 92%, D+5 and initiative 38.
const createIronGolem = () =>
  createTestConstruct(binderGolem, {
    ...IRON,
    attunements: createAttunements('weapon', 'mace'),
    weapons: [
      { name: 'mace', builtIn: true },
      { name: 'spear', builtIn: true },
    ],
  })
const addEffect = (golem, name, changes, fields?) =>
  golem.applyAction({ type: 'effect', name, changes, ...fields })
const getAttacks = (golem) => getEffectiveSheet(binderGolem, golem).combat.attacks

t.test('an effect changes the effective sheet and the state, and not the sheet', async (t) => {
  const golem = createIronGolem()
  const changes = { defence: 5, strikeChance: 3, damage: 1, initiative: 2 }
  addEffect(golem, 'Blessing', { ...changes, NA: 1, magicResistance: 10, TMR: -2 })
  t.hasStrict(getEffectiveSheet(binderGolem, golem), {
    stats: { NA: 9, TMR: 4 },
    combat: { defence: 23, initiative: 35, magicResistance: 28 },
  })
  t.hasStrict(getAttacks(golem)[1], { strikeChance: 95, damageModifier: 6, initiative: 40 })
  t.hasStrict(golem.state, { defence: 23, TMR: 4, initiative: 35, unarmedStrikeChance: 45 + 3 })
  t.strictSame(golem.sheet, createIronGolem().sheet)
  golem.applyAction({ type: 'dispel', name: ' BLESSING ' })
  t.strictSame(golem.state, createIronGolem().state)
})

t.test('effects add up, the same name replaces, and no figure falls below 0', async (t) => {
  const golem = createIronGolem()
  addEffect(golem, 'Stone skin', { defence: 5 })
  addEffect(golem, 'Blessing', { defence: 2 })
  t.equal(
    addEffect(golem, 'stone-skin', { defence: 1 }, { duration: '2 pulses' }).summary,
    'Rusty renewed the effect stone-skin (Defence +1) for 10 seconds',
  )
  t.equal(golem.state.defence, 18 + 2 + 1)
  t.strictSame(listDefenceParts(getEffectiveSheet(binderGolem, golem), golem.state), [
    { label: 'AG', value: 18, source: 'body' },
    { label: 'Blessing', value: 2, source: 'magic' },
    { label: 'stone-skin', value: 1, source: 'magic' },
  ])
  addEffect(golem, 'Curse', { defence: -1000, TMR: -1000, initiative: -1000, strikeChance: -1000 })
  t.hasStrict(golem.state, { defence: 0, TMR: 0, initiative: 0, unarmedStrikeChance: 0 })
})

t.test('a weapon spell changes one weapon, and neither another nor unarmed', async (t) => {
  const golem = createIronGolem()
  const [unarmed, , spear] = getAttacks(golem)
  addEffect(golem, 'Flames', { strikeChance: 6, damage: 2 }, { weapon: 'Mace' })
  const attacks = getAttacks(golem)
  t.hasStrict(attacks[1], { strikeChance: 98, damageModifier: 7, initiative: 38 })
  t.strictSame([attacks[0], attacks[2]], [unarmed, spear])
  t.strictSame(listEffectSteps(golem.state.effects, 'strikeChance', 'mace'), [
    { label: 'Flames', value: 6 },
  ])
  t.strictSame(listEffectSteps(golem.state.effects, 'strikeChance', 'spear'), [])
})

t.test('an effect on NA changes the damage that either kind takes', async (t) => {
  for (const [golem, NA] of [
    [createIronGolem(), 8],
    [createTestConstruct(fleshGolem, FLESH), 5],
  ]) {
    addEffect(golem, 'Armour of Earth', { NA: 3 })
    t.hasStrict(applyDamage(golem, 15).result, { damage: 15 - NA - 3, absorbed: NA + 3 })
  }
})

t.test('the clock ends a timed effect on an inactive golem, to the second', async (t) => {
  const golem = createIronGolem()
  addEffect(golem, 'Ward', { defence: 1 })
  t.equal(binderGolem.advanceState(golem.sheet, golem.state, MAX_DURATION), golem.state)
  addEffect(golem, 'Blessing', { defence: 5 }, { duration: '10 minutes' })
  t.equal(golem.advanceTime(599).defence, 24)
  t.strictSame(binderGolem.buildStateCard(golem.sheet, golem.state).lines, [
    'Effect: Ward (Defence +1)',
    'Effect: Blessing (Defence +5), with 1 second left',
  ])
  t.equal(golem.advanceTime(1).defence, 19)
})

t.test('effects give the same state in one clock step or many', async (t) => {
  const seconds = fc.oneof(fc.integer({ min: 1, max: 900 }), fc.integer({ min: 1, max: 900_000 }))
  const property = fc.property(
    fc.constantFrom(
      [binderGolem, CLAY],
      [binderGolem, { ...IRON, instant: { spellRank: 1 } }],
      [fleshGolem, FLESH],
    ),
    fc.array(seconds, { minLength: 1, maxLength: 4 }),
    fc.array(seconds, { minLength: 1, maxLength: 8 }),
    ([kind, design], durations, steps) => {
      const golem = createTestConstruct(kind, design)
      applyDamage(golem, 12)
      for (const [index, duration] of durations.entries())
        addEffect(golem, `Spell ${index}`, { defence: index + 1, TMR: -1 }, { duration })
      const totalSeconds = steps.reduce((sum, step) => sum + step)
      const expected = kind.advanceState(golem.sheet, golem.state, totalSeconds)
      for (const step of steps) golem.advanceTime(step)
      assert.deepEqual(golem.state, expected)
      assertMatchesSchema(kind.schemas.state, expected)
      assert.equal(
        expected.effects?.length ?? 0,
        durations.filter((duration) => duration > totalSeconds).length,
      )
    },
  )
  t.doesNotThrow(() => fc.assert(property, PROPERTY_TEST_OPTIONS))
})

t.test('`set` keeps effects unless it replaces them, and `public` reads none', async (t) => {
  for (const [kind, design] of [
    [binderGolem, IRON],
    [fleshGolem, FLESH],
  ]) {
    const golem = createTestConstruct(kind, design)
    const { sheet, state: initialState } = golem
    const { state } = addEffect(golem, "Mira's gift", { defence: 5 }, { duration: 60 })
    t.strictSame(kind.overrideState(sheet, state, { FT: 1 }).effects, state.effects)
    t.strictSame(kind.overrideState(sheet, state, { effects: [] }), initialState)
    t.equal(kind.redactor.redactState(state).effects, undefined)
  }
})

t.test('a rejected effect names its cause', async (t) => {
  const golem = createIronGolem()
  const captureError = (changes, fields?) =>
    captureDomainError(() => addEffect(golem, 'Spell', changes, fields))
  t.match(captureError({ NA: 1 }, { weapon: 'mace' }), { pointer: '/changes/NA' })
  t.match(captureError({}, { weapon: 'dagger' }), { code: 'not-equipped' })
  t.match(captureError({}, { weapon: 'spoon' }), { code: 'unknown-name', pointer: '/weapon' })
  t.match(captureError({}, { duration: 0 }), { pointer: '/duration' })
  t.match(captureError({}, { duration: 'soon' }), { code: 'unreadable-duration' })
  t.equal(getRejectionCode(golem, { type: 'dispel', name: 'Spell' }), 'no-such-effect')
  for (let index = 0; index < 20; index++) addEffect(golem, `Spell ${index}`, { defence: 1 })
  t.match(captureError({}), { code: 'list-full' })
  t.equal(addEffect(golem, 'Spell 3', { defence: 2 }).state.defence, 18 + 21)
  applyDamage(golem, 500)
  t.match(captureError({}), { code: 'dead' })
})
