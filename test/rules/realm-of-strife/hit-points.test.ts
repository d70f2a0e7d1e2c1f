import * as fc from 'fast-check'
import { test } from 'tap'
import { animatedObject as kind } from '../../../src/rules/realm-of-strife/animated-object.ts'
import { assertInvariants, captureDomainError } from '../../support/invariants.ts'
import { computeSheet, createTestConstruct } from '../../support/rules.ts'

const createObject = (fields = {}) => createTestConstruct(kind, { ...kind.example, ...fields })

test('without `hitPoints`, damage and repair are conflicts that say how to give them', async (t) => {
  const object = createObject()
  t.notOk('hitPoints' in object.sheet || 'hitPoints' in object.state)
  for (const action of [
    { type: 'damage', amount: '1d6' },
    { type: 'repair', hitPoints: 1 },
  ])
    t.match(
      captureDomainError(() => object.applyAction(action)),
      { reason: 'conflict', detail: '`design.hitPoints`' },
    )
})

test('an object is damaged, repaired and destroyed', async (t) => {
  const object = createObject({ hitPoints: 30 })
  t.equal(
    object.applyAction({ type: 'damage', amount: '2d6+3', rolls: [4, 5] }).summary,
    'Rusty took 12 damage: hit points 30 to 18',
  )
  t.strictSame(object.applyAction({ type: 'repair', hitPoints: 50 }).result, { repaired: 12 })
  t.equal(
    captureDomainError(() => object.applyAction({ type: 'repair', hitPoints: 1 })).code,
    'undamaged',
  )
  t.hasStrict(object.applyAction({ type: 'damage', amount: 31 }).state, {
    status: 'destroyed',
    hitPoints: 0,
  })
  t.hasStrict(kind.overrideState(object.sheet, object.state, { hitPoints: 5 }), {
    status: 'inactive',
    hitPoints: 5,
  })
})

test('a new design gives, changes or removes hit points, and keeps the damage', async (t) => {
  const object = createObject({ hitPoints: 30 })
  object.applyAction({ type: 'damage', amount: 10 })
  const getHitPoints = ({ state, sheet }, hitPoints) =>
    kind.adaptStateToSheet(state, sheet, computeSheet(kind, { ...kind.example, hitPoints }))
      .hitPoints
  t.strictSame(
    [40, 5, undefined].map((hitPoints) => getHitPoints(object, hitPoints)),
    [30, 1, undefined],
  )
  t.equal(getHitPoints(createObject(), 25), 25)
})

test('an effect changes only the figures that are known', async (t) => {
  const computeAffectedSheet = (fields) => {
    const object = createObject(fields)
    object.applyAction({ type: 'effect', name: 'Ward', changes: { resistance: 5, speed: -10 } })
    return kind.computeEffectiveSheet(object.sheet, object.state)
  }
  t.hasStrict(computeAffectedSheet({ landSpeed: 6 }), {
    resistance: { amount: 20 },
    movement: { speed: 0 },
  })
  t.hasStrict(computeAffectedSheet({ size: 'tiny' }), {
    resistance: { amount: null },
    movement: { speed: null },
  })
})

test('the kind invariants hold with hit points and effects', async (t) => {
  const designs = fc.constantFrom(kind.example, { ...kind.example, hitPoints: 20 })
  const durations = fc.nat(200_000)
  const actions = fc.oneof(
    fc.record({ type: fc.constant('damage'), amount: fc.nat(15) }),
    fc.record({ type: fc.constant('repair'), hitPoints: fc.integer({ min: 1, max: 9 }) }),
    fc.record({
      type: fc.constant('effect'),
      name: fc.constantFrom('A', 'B'),
      duration: durations,
    }),
    fc.record({ type: fc.constantFrom('activate', 'deactivate', 'destroy') }),
  )
  const overrides = fc.record(
    { status: fc.constantFrom('active', 'inactive', 'destroyed'), hitPoints: fc.nat(22) },
    { requiredKeys: [] },
  )
  t.doesNotThrow(() => assertInvariants(kind, { designs, actions, overrides, durations }))
})
