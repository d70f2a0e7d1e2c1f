import * as fc from 'fast-check'
import { test } from 'tap'
import { animatedObject as kind } from '../../../src/rules/realm-of-strife/animated-object.ts'
import { DAY, HOUR, YEAR } from '../../../src/rules/units/duration.ts'
import { createTestConstruct, computeSheet } from '../../support/rules.ts'
import { assertInvariants, captureDomainError } from '../../support/invariants.ts'
import { designs } from './designs.ts'

const golem = { size: 'large', rank: 3, essence: 'arcane', commands: ['follow', 'Attack'] }
const buildSheet = (overrides) => computeSheet(kind, { ...golem, ...overrides })
const captureDesignError = (overrides) => captureDomainError(() => buildSheet(overrides))
const getRemainingHours = ({ activeRemaining }) => activeRemaining.seconds / HOUR
const captureActionError = (construct, action) =>
  captureDomainError(() => construct.applyAction(action))

function createConstructInState(values, design = golem) {
  const construct = createTestConstruct(kind, design)
  construct.state = kind.overrideState(construct.sheet, construct.state, values)
  return construct
}

test('resistance is 1 for each essence, and null if the essence count is unknown', async (t) => {
  t.strictSame(buildSheet().resistance, { type: 'arcane', amount: 15 })
  t.equal(buildSheet({ size: 'Medium' }).resistance.amount, null)
  t.equal(buildSheet({ size: 'medium', essences: 7 }).resistance.amount, 7)
  t.equal(captureDesignError({ essences: 14 }).code, 'too-few-essences')
})

test('item sizes convert to creature sizes', async (t) => {
  t.strictSame(
    ['S', 'M', 'L', 'XL'].map((itemSize) => buildSheet({ size: undefined, itemSize }).size),
    ['diminutive', 'tiny', 'medium', 'large'],
  )
  t.equal(captureDesignError({ itemSize: 'S' }).code, 'size-given-twice')
  t.equal(captureDesignError({ size: undefined }).code, 'size-missing')
})

test('commands are single words, after the three basic ones', async (t) => {
  t.strictSame(buildSheet().commands, [
    'never-harm-master',
    'activate',
    'deactivate',
    'follow',
    'Attack',
  ])
  t.match(captureDesignError({ commands: ['flee', 'go home'] }), {
    code: 'command-not-one-word',
    pointer: '/commands/1',
  })
  t.equal(captureDesignError({ commands: ['flee', 'FLEE'] }).code, 'duplicate-command')
  t.strictSame(buildSheet({ commands: ['flee', 'Activate'] }).commands, [
    'never-harm-master',
    'activate',
    'deactivate',
    'flee',
  ])
})

test('it hovers from rank 3 at land speed, and flies at rank 5 at twice that', async (t) => {
  t.strictSame(buildSheet({ movement: 'hover', landSpeed: 6 }).movement, {
    mode: 'hover',
    speed: 6,
  })
  t.equal(buildSheet({ rank: 5, movement: 'fly', landSpeed: 6 }).movement.speed, 12)
  t.match(captureDesignError({ rank: 2, movement: 'hover' }), { detail: 'rank 3' })
  t.match(captureDesignError({ rank: 4, movement: 'fly' }), { detail: 'rank 5' })
  t.equal(captureDesignError({ movement: 'carried', landSpeed: 6 }).pointer, '/landSpeed')
})

test('it depletes its active time, rests, is fuelled and is destroyed', async (t) => {
  const construct = createTestConstruct(kind, golem)
  t.equal(captureActionError(construct, { type: 'activate' }).code, 'already-active')
  t.hasStrict(construct.advanceTime(DAY - 1), { status: 'active', activeRemaining: { seconds: 1 } })
  t.equal(construct.advanceTime(1).status, 'inactive')
  construct.advanceTime(HOUR)
  t.match(captureActionError(construct, { type: 'activate' }), {
    code: 'needs-rest',
    detail: 'another 2 hours',
  })
  t.strictSame(
    [2 * HOUR - 1, 1, 3 * HOUR, 18 * HOUR - 1, 1, YEAR].map((seconds) =>
      getRemainingHours(construct.advanceTime(seconds)),
    ),
    [0, 8, 16, 16, 24, 24],
  )
  t.equal(
    construct.applyAction({ type: 'activate' }).summary,
    'Rusty powered up, with 24 hours to run',
  )
  t.equal(
    construct.applyAction({ type: 'fuel', components: 6 }).summary,
    'Rusty burned 6 components for 3 hours more: 27 hours left',
  )
  t.equal(construct.applyAction({ type: 'fuel', components: 48 }).result.gained.seconds, DAY)
  construct.applyAction({ type: 'destroy' })
  t.hasStrict(construct.advanceTime(YEAR), { status: 'destroyed', activeRemaining: { seconds: 0 } })
  for (const { type, example } of kind.actions.filter((action) => action.type !== 'dispel')) {
    t.equal(captureActionError(construct, { type, ...example }).code, 'destroyed')
  }
})

test('rests do not accumulate, and an interrupted rest restarts', async (t) => {
  const construct = createTestConstruct(kind, golem)
  construct.advanceTime(14 * HOUR)
  construct.applyAction({ type: 'deactivate' })
  t.equal(getRemainingHours(construct.advanceTime(4 * HOUR)), 10)
  construct.applyAction({ type: 'activate' })
  construct.applyAction({ type: 'deactivate' })
  t.equal(getRemainingHours(construct.advanceTime(4 * HOUR)), 10)
  t.equal(getRemainingHours(construct.advanceTime(2 * HOUR)), 16)
})

test('it obeys only the commands it has, when it can', async (t) => {
  const construct = createConstructInState(
    { missingCommands: ['FOLLOW'] },
    { ...golem, controlDevice: 'rod' },
  )
  const sendCommand = (command, overrides = {}) =>
    construct.applyAction({ type: 'command', command, ...overrides }).summary
  t.equal(sendCommand('attack'), 'Rusty obeyed "Attack"')
  t.match(sendCommand('dance'), 'never given that command')
  t.match(sendCommand('follow'), 'left that command out')
  t.match(sendCommand('attack', { hasDevice: false }), 'only to its rod')
  t.equal(sendCommand('deactivate'), 'Rusty powered down, with 24 hours left')
  t.match(sendCommand('attack'), 'it is powered down')
  t.match(sendCommand('activate'), 'powered up')
})

test('the defects of a failed animation persist', async (t) => {
  const withoutDeactivate = createConstructInState({ missingCommands: ['deactivate'] })
  t.equal(captureActionError(withoutDeactivate, { type: 'deactivate' }).code, 'command-missing')
  withoutDeactivate.advanceTime(2 * DAY)
  t.equal(withoutDeactivate.applyAction({ type: 'activate' }).state.status, 'active')

  const wild = createConstructInState({ wild: true })
  t.equal(wild.applyAction({ type: 'command', command: 'follow' }).result.obeys, false)
  t.match(captureActionError(wild, { type: 'deactivate' }), { detail: 'is wild' })
  wild.advanceTime(2 * DAY)
  t.match(captureActionError(wild, { type: 'activate' }), { detail: 'cannot be restarted' })
  t.equal(captureActionError(wild, { type: 'fuel', components: 1 }).code, 'command-missing')
  t.strictSame(kind.overrideState(wild.sheet, wild.state, { wild: false }).missingCommands, [])
})

test('a partial override derives the omitted fields, and a contradictory one is rejected', async (t) => {
  const depleted = createConstructInState({ activeRemaining: 0 })
  t.equal(depleted.state.status, 'inactive')
  t.equal(
    getRemainingHours(kind.overrideState(depleted.sheet, depleted.state, { status: 'active' })),
    24,
  )
  t.equal(
    getRemainingHours(
      kind.overrideState(depleted.sheet, depleted.state, { restedSeconds: 6 * HOUR }),
    ),
    16,
  )
  const overriddenState = kind.overrideState(depleted.sheet, depleted.advanceTime(DAY), {
    activeRemaining: '90 min',
  })
  t.equal(getRemainingHours(kind.advanceState(depleted.sheet, overriddenState, HOUR)), 1.5)
  for (const [values, pointer] of [
    [{ status: 'active', activeRemaining: 0 }, '/activeRemaining'],
    [{ status: 'inactive', activeRemaining: 60, restedSeconds: DAY }, '/restedSeconds'],
    [{ wild: true, master: 'Mira' }, '/master'],
    [{ missingCommands: ['dance'] }, '/missingCommands/0'],
  ]) {
    t.equal(captureDomainError(() => createConstructInState(values)).pointer, pointer)
  }
})

test('a new design keeps the defects that still apply', async (t) => {
  const { state, sheet: from } = createConstructInState({ missingCommands: ['follow', 'attack'] })
  const to = buildSheet({ commands: ['attack', 'flee'] })
  t.strictSame(kind.adaptStateToSheet(state, from, to).missingCommands, ['attack'])
})

test('the kind invariants hold for any design, house rules and action sequence', async (t) => {
  const durations = fc.oneof(
    fc.nat(30).map((hours) => hours * HOUR),
    fc.nat(3 * DAY),
  )
  const actions = fc.record({
    type: fc.constantFrom('activate', 'deactivate', 'deactivate', 'fuel', 'command', 'destroy'),
    components: fc.integer({ min: 1, max: 100_000 }),
    command: fc.constantFrom('follow', 'activate', 'deactivate'),
  })
  const overrides = fc.record(
    {
      status: fc.constantFrom('active', 'inactive', 'destroyed'),
      activeRemaining: durations,
      restedSeconds: durations,
      wild: fc.boolean(),
      master: fc.constantFrom(null, ' Mira '),
      missingCommands: fc.subarray(['deactivate', 'activate']),
    },
    { requiredKeys: [] },
  )
  t.doesNotThrow(() => assertInvariants(kind, { designs, actions, overrides, durations }))
})
