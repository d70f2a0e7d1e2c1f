import * as fc from 'fast-check'
import t from 'tap'
import { system } from '../../../src/rules/dragonquest/system.ts'
import { HOUR } from '../../../src/rules/units/duration.ts'
import { captureDomainError } from '../../support/invariants.ts'
import { createRuleContext, getSchemaError, PROPERTY_TEST_OPTIONS } from '../../support/rules.ts'
import { createCrafter, YSOLDE } from './crafter-fixtures.ts'

const { crafters } = system

function advanceTime(figures, state, seconds, houseRules?) {
  const { tables } = createRuleContext(system, houseRules)
  return crafters.advanceState(figures, state, seconds, tables)
}

t.test('ranks and skills are read in any spelling', async (t) => {
  const { figures } = createCrafter(
    {
      ranks: {
        Wooden: 6,
        'Instant Golem': 4,
        'Shaping Flesh Golems': 2,
        'R&S': 1,
        'GLASS golem': 3,
      },
      skills: { Woodcarving: 5, ' Mechanician': 2 },
    },
    {},
    { golemTypes: { glass: { ...system.tables.golemTypes.stone, name: 'Glass' } } },
  )
  t.strictSame(figures, {
    ranks: { wood: 6, 'instant-golem': 4, flesh: 2, 'rag-and-string': 1, glass: 3 },
    skills: { carving: 5, mechanician: 2 },
  })
})

t.test('an unknown or repeated name is rejected', async (t) => {
  for (const [figures, pointer] of [
    [{ ranks: { cheese: 1 } }, '/ranks/cheese'],
    [{ ranks: { wood: 1, Wooden: 2 } }, '/ranks/Wooden'],
    [{ skills: { stealth: 1 } }, '/skills/stealth'],
    [{ languages: { Common: 8, common: 9 } }, '/languages/common'],
  ] as const)
    t.equal(captureDomainError(() => createCrafter(figures)).pointer, pointer)
})

t.test('state.FT follows the figure', async (t) => {
  t.strictSame(crafters.normalizeState(YSOLDE, { silver: 5 }), { FT: 20, silver: 5 })
  t.strictSame(crafters.normalizeState(YSOLDE, { FT: 25, recoveryProgress: 9 }), { FT: 20 })
  t.strictSame(crafters.normalizeState({}, { FT: 3, recoveryProgress: 9 }), {})
})

t.test('FT returns at the rate for relaxing, adjusted for EN', async (t) => {
  const expectedFTByEN = [
    [undefined, 4],
    [4, 2],
    [9, 2],
    [10, 4],
    [20, 4],
    [21, 6],
    [30, 6],
    [31, 8],
    [41, 10],
  ]
  for (const [EN, expected] of expectedFTByEN)
    t.equal(advanceTime({ FT: 20, EN }, { FT: 0 }, 4 * HOUR).FT, expected, `EN ${EN}`)
  const fastRecoveryRules = { adepts: { recovery: { FTPerHour: 3 } } }
  t.equal(
    advanceTime({ FT: 20, EN: 24 }, { FT: 0 }, 2 * HOUR, fastRecoveryRules).FT,
    7,
    'two hours asleep',
  )
  const state = { FT: 20 }
  t.equal(advanceTime(YSOLDE, state, HOUR), state, 'full FT returns the same object')
})

t.test('recovery is additive', async (t) => {
  const seconds = fc.nat(12 * HOUR)
  const property = fc.property(
    fc.integer({ min: 1, max: 50 }),
    fc.nat(20),
    seconds,
    seconds,
    (EN, FT, a, b) => {
      const figures = { FT: 20, EN }
      const steppedState = advanceTime(figures, advanceTime(figures, { FT }, a), b)
      return (
        JSON.stringify(steppedState) === JSON.stringify(advanceTime(figures, { FT }, a + b)) &&
        getSchemaError(crafters.state, steppedState) === undefined
      )
    },
  )
  t.doesNotThrow(() => fc.assert(property, PROPERTY_TEST_OPTIONS))
})

t.test('the card has only what is tracked', async (t) => {
  const card = crafters.buildCard(createCrafter({ ranks: { wood: 6 }, FT: 20 }, { FT: 12 }))
  t.same(
    card.fields.map(({ name, value }) => [name, value]),
    [['FT', '12 of 20']],
  )
  t.same(card.sections, [{ title: 'Rituals and spells', lines: ['Wood: rank 6'] }])
})
