import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import t from 'tap'
import { PROPERTY_TEST_OPTIONS } from '../../support/rules.ts'
import {
  buildAttackRequest,
  computeAttackOdds,
  createActiveGolem,
  createArmedGolem,
  createGolem,
  getAttackAction,
  MACE_GOLEM,
} from './attack-fixtures.ts'
import { FLESH } from './fixtures.ts'

/** Applies the action to every sequence of dice that it can roll, in lexicographic order. */
function enumerateAttacks(attacker, fields) {
  const action = getAttackAction(attacker)
  const { context, input } = buildAttackRequest(attacker, fields)
  const totals = { miss: 0, hit: 0, endurance: 0, grievous: 0, fumble: 0, damage: 0 }
  const sequence = []
  do {
    let index = 0
    const dice = { roll: (sides) => (sequence[index++] ??= { sides, face: 1 }).face }
    const { result } = action.apply({ ...context, dice }, input)
    const probability = sequence.reduce((product, { sides }) => product / sides, 1)
    totals[result.outcome] += probability
    totals.damage += probability * result.damage
    while (sequence.length > 0 && ++sequence.at(-1).face > sequence.at(-1).sides) sequence.pop()
  } while (sequence.length > 0)
  return totals
}

t.test('the odds of a mace at chance 76, for a golem that is not active', async (t) => {
  const golem = createGolem(MACE_GOLEM)
  const odds = computeAttackOdds(golem, { weapon: 'mace' })
  t.strictSame(odds.outcomes, {
    miss: 0.23,
    hit: 0.65,
    endurance: 0.07,
    grievous: 0.04,
    fumble: 0.01,
  })
  // 76 hits of d10+5, and 4 rolls on rows 70-00 of §51, whose EN sum to 133.
  t.equal(odds.expectedDamage, 8.0332)
  t.match(getAttackAction(golem).odds.buildCard(odds), {
    fields: [{ value: 'mace' }, { value: '76%' }, { name: 'Expected damage', value: '8.03' }],
    sections: [{ title: 'Modifiers' }, { fields: [{ name: 'Miss', value: '23%' }] }],
  })
})

t.test('an aimed shot widens the bands to 10% and 20%', async (t) => {
  const odds = computeAttackOdds(createArmedGolem('crossbow'), {
    weapon: 'crossbow',
    target: { defence: 0 },
    situations: ['aim'],
  })
  t.hasStrict(odds, { chance: 80, outcomes: { grievous: 0.08, endurance: 0.08 } })
})

t.test('a grenado has odds, and no expected damage', async (t) => {
  t.hasStrict(computeAttackOdds(createArmedGolem('grenado'), { weapon: 'grenado' }), {
    chance: 24,
    expectedDamage: null,
  })
})

t.test('the odds equal the enumeration of all dice', async (t) => {
  const armedGolem = createArmedGolem('dagger', 'broadsword', 'net', 'long bow')
  const attacks = fc.constantFrom(
    ...armedGolem.sheet.combat.attacks.map(({ weapon }) => [armedGolem, weapon]),
    [createActiveGolem(MACE_GOLEM), 'mace'],
    [createActiveGolem(FLESH), 'dagger'],
    [createActiveGolem({ type: 'rag-and-string', height: 1, rank: 0 }), 'unarmed'],
  )
  const property = fc.property(
    attacks,
    fc.integer({ min: -60, max: 120 }),
    fc.subarray(['rear', 'aim', 'stunned']),
    ([attacker, weapon], modifier, situations) => {
      const fields = { weapon, modifier, situations }
      const { outcomes, expectedDamage } = computeAttackOdds(attacker, fields)
      const totals = enumerateAttacks(attacker, fields)
      for (const [key, value] of Object.entries({ ...outcomes, damage: expectedDamage }))
        assert.ok(Math.abs(totals[key] - value) < 1e-9, `${key}: ${totals[key]} ≠ ${value}`)
    },
  )
  t.doesNotThrow(() => fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: 25 }))
})
