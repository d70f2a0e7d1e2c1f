import * as fc from 'fast-check'
import { test } from 'tap'
import { customConstruct as kind } from '../../../src/rules/kismet/custom-construct.ts'
import { system } from '../../../src/rules/kismet/system.ts'
import { DAY } from '../../../src/rules/units/duration.ts'
import { createTestConstruct, computeSheet } from '../../support/rules.ts'
import { assertInvariants, captureDomainError } from '../../support/invariants.ts'

const ironGuard = { size: 'medium', material: 'iron', hitDice: 2 }

/** Sets `weightLb` by interpolating the printed weight range at `weightFraction`. */
function applyWeightFraction({ weightFraction, ...design }) {
  if (weightFraction === undefined) return design
  const { min, max } = computeSheet(kind, { ...design, hitDice: 2 }).weightRangeLb
  return { ...design, weightLb: min + weightFraction * (max - min) }
}

test('a construct is damaged, repaired over two days, and permanently destroyed', async (t) => {
  const construct = createTestConstruct(kind, ironGuard)
  const applyRepair = (hitPoints) => construct.applyAction({ type: 'repair', hitPoints })
  t.equal(captureDomainError(() => applyRepair(1)).code, 'undamaged')
  t.equal(
    construct.applyAction({ type: 'damage', amount: 7 }).summary,
    'Rusty took no damage (hardness stopped 7)',
  )
  t.equal(
    construct.applyAction({ type: 'damage', amount: 35 }).summary,
    'Rusty took 25 damage (hardness stopped 10): hit points 31 to 6',
  )
  t.equal(construct.advanceTime(DAY - 1).hitPoints, 6, 'it does not heal by itself')

  t.equal(applyRepair(15).summary, 'Rusty was repaired for 750 gp: hit points 6 to 21')
  t.match(
    captureDomainError(() => applyRepair(6)),
    { reason: 'conflict', detail: 'Repair up to 5 now' },
  )
  t.equal(applyRepair(5).result.leftToday, 0)
  construct.advanceTime(1)
  t.hasStrict(applyRepair(20).result, { repaired: 5, cost: { text: '250 gp' } })

  t.equal(
    construct.applyAction({ type: 'damage', amount: 31, ignoreHardness: true }).summary,
    'Rusty took 31 damage and was destroyed: hit points 31 to 0',
  )
  t.equal(captureDomainError(() => applyRepair(1)).code, 'destroyed')
  t.equal(
    captureDomainError(() => construct.applyAction({ type: 'damage', amount: 1 })).code,
    'destroyed',
  )
})

test('fast healing counts full rounds, and does not restore a destroyed construct', async (t) => {
  const construct = createTestConstruct(kind, { ...ironGuard, fastHealing: 3 })
  construct.advanceTime(5)
  construct.applyAction({ type: 'damage', amount: 20 })
  t.strictSame(
    [5, 1, 12, DAY].map((seconds) => construct.advanceTime(seconds).hitPoints),
    [21, 24, 30, 31],
  )
  construct.applyAction({ type: 'damage', amount: 100 })
  t.hasStrict(construct.advanceTime(DAY), { status: 'destroyed', hitPoints: 0 })
})

test("a GM's override keeps status and hit points consistent", async (t) => {
  const { sheet, state } = createTestConstruct(kind, ironGuard)
  const destroyedState = kind.overrideState(sheet, state, { hitPoints: 0 })
  t.equal(destroyedState.status, 'destroyed')
  t.strictSame(kind.overrideState(sheet, state, { status: 'destroyed' }), destroyedState)
  t.equal(kind.overrideState(sheet, destroyedState, { status: 'active' }).hitPoints, 1)
  t.equal(kind.overrideState(sheet, destroyedState, { hitPoints: 9 }).status, 'active')
  const getErrorPointer = (values) =>
    captureDomainError(() => kind.overrideState(sheet, state, values)).pointer
  t.equal(getErrorPointer({ hitPoints: 32 }), '/hitPoints')
  t.equal(getErrorPointer({ status: 'active', hitPoints: 0 }), '/status')
})

test('a new design keeps the damage taken', async (t) => {
  const construct = createTestConstruct(kind, ironGuard)
  construct.applyAction({ type: 'damage', amount: 36 })
  const adaptToHitDice = (hitDice) =>
    kind.adaptStateToSheet(
      construct.state,
      construct.sheet,
      computeSheet(kind, { ...ironGuard, hitDice }),
    )
  t.equal(adaptToHitDice(4).hitPoints, 42 - 26)
  t.hasStrict(adaptToHitDice(1), { status: 'active', hitPoints: 1 })
})

test('the kind invariants hold for any design, house rules and action sequence', async (t) => {
  const material = fc.constantFrom(...Object.keys(system.tables.materials))
  const score = fc.integer({ min: 1, max: 100 })
  const designs = fc
    .record(
      {
        size: fc.constantFrom(...Object.keys(system.tables.sizes)),
        material,
        secondMaterial: material,
        weightFraction: fc.double({ min: 0, max: 0.99, noNaN: true }),
        hitDice: fc.constantFrom('1/8', 0.25, '½', 1, 2, '4', 100),
        form: fc.constantFrom('biped', 'quadruped'),
        abilities: fc.record(
          { str: score, dex: score, int: fc.option(score) },
          { requiredKeys: [] },
        ),
        naturalArmor: fc.nat(100),
        fastHealing: fc.nat(8),
        hitPoints: fc.integer({ min: 1, max: 60 }),
        speed: fc.constantFrom(0, '20 ft'),
        hardness: fc.nat(20),
        attacks: fc.constant([{ name: 'Slam', damage: '2D8 + 5' }]),
      },
      { requiredKeys: ['size', 'material'] },
    )
    .map(applyWeightFraction)
  const actions = fc.oneof(
    fc.record({ type: fc.constant('damage'), amount: fc.nat(25), ignoreHardness: fc.boolean() }),
    fc.record({ type: fc.constant('repair'), hitPoints: fc.integer({ min: 1, max: 25 }) }),
    fc.record({
      type: fc.constant('effect'),
      name: fc.constantFrom('A', 'B'),
      duration: fc.nat(30),
    }),
    fc.constantFrom(
      { type: 'equip', weapon: { name: 'axe', damage: 'D8' }, shield: { bonus: 2 } },
      { type: 'unequip', weapon: 'axe' },
    ),
  )
  const overrides = fc.record(
    {
      status: fc.constantFrom('active', 'destroyed'),
      hitPoints: fc.nat(40),
      healingSeconds: fc.nat(5),
    },
    { requiredKeys: [] },
  )
  const durations = fc.oneof(fc.nat(20), fc.nat(2 * DAY))
  t.doesNotThrow(() => assertInvariants(kind, { designs, actions, overrides, durations }))
})

test('every repair of a day counts against its limit of 20 hit points', async (t) => {
  const construct = createTestConstruct(kind, ironGuard)
  const applyRepair = (hitPoints) => construct.applyAction({ type: 'repair', hitPoints })
  construct.applyAction({ type: 'damage', amount: 30, ignoreHardness: true })
  t.strictSame(
    [8, 7, 5].map((hitPoints) => applyRepair(hitPoints).result.leftToday),
    [12, 5, 0],
  )
  t.equal(captureDomainError(() => applyRepair(1)).code, 'repair-limit')
})
