import { test } from 'tap'
import { binderGolem } from '../../../src/rules/dragonquest/binder-golem/kind.ts'
import { planner } from '../../../src/rules/dragonquest/binder-golem/planner.ts'
import { binderRitual } from '../../../src/rules/dragonquest/binder-golem/ritual.ts'
import { ROLLS } from '../../../src/rules/catalog.ts'
import { system } from '../../../src/rules/dragonquest/system.ts'
import { instantGolem } from '../../../src/rules/dragonquest/spells/instant-golem.ts'
import { possessGolem } from '../../../src/rules/dragonquest/spells/possess-golem.ts'
import { createRuleContext, getSchemaError, computeSheet } from '../../support/rules.ts'
import { captureDomainError } from '../../support/invariants.ts'
import {
  performRoll,
  createAttunements,
  D100_FACES,
  IRON,
  computeOdds,
  buildRolledConstruct,
  WOOD,
} from './fixtures.ts'

const getOutcomePercentages = ({ outcomes }) =>
  Object.values(outcomes).map((probability) => Math.round(probability * 100))
const rollBackfire = (...faces) =>
  performRoll(instantGolem, { design: WOOD }, [100, ...faces]).backfire
const computePlans = (input) => planner.calculate(input, createRuleContext(system))

test('shaping an iron golem', async (t) => {
  const result = performRoll(binderRitual, binderRitual.example, [41])
  t.hasStrict(result, {
    outcome: 'success',
    succeeded: true,
    chance: 66,
    cost: { text: '1,200 sp' },
    time: { text: '24 days' },
    sheet: { stats: { PS: 24 } },
  })
  t.strictSame(
    result.modifiers.map(({ value }) => value),
    [60, 2, 4],
  )
  t.equal(result.assumedPrerequisites.length, 2)
  const skilledAdeptInput = {
    design: { type: 'rag', height: 1, rank: 0 },
    adept: { mechanician: 3, philosopher: 5 },
    extraMaterialsPercent: 19,
    modifier: -2,
  }
  t.hasStrict(performRoll(binderRitual, skilledAdeptInput, [45]), {
    outcome: 'failure',
    chance: 44,
    cost: { sp: 60 },
    sheet: undefined,
  })
  t.equal(
    captureDomainError(() => performRoll(binderRitual, { design: IRON, hasCraft: false }, []))
      .pointer,
    '/hasCraft',
  )
  t.equal(
    captureDomainError(() => performRoll(binderRitual, { design: { ...IRON, height: 3 } }, []))
      .pointer,
    '/design/height',
  )
})

test('a ritual saves its golem with its creator and multiple', async (t) => {
  t.hasStrict(buildRolledConstruct(binderRitual, { design: binderGolem.example }, [9]), {
    design: { creator: 'Sender', durationMultiplier: 2 },
    sheet: { activeDuration: { text: '132 hours' } },
    state: { status: 'inactive' },
  })
  t.equal(buildRolledConstruct(binderRitual, binderRitual.example, [41]).design.creator, 'Mira')
  t.equal(buildRolledConstruct(binderRitual, { design: IRON }, [91, 58]), undefined)
})

const computeOddsAtChance = (chance) =>
  computeOdds(binderRitual, { design: IRON, modifier: chance - 60 })

test('the odds of a cast check', async (t) => {
  t.strictSame(getOutcomePercentages(computeOddsAtChance(60)), [3, 6, 51, 30, 10])
  t.strictSame(getOutcomePercentages(computeOddsAtChance(1)), [0, 1, 0, 30, 69])
  t.strictSame(getOutcomePercentages(computeOddsAtChance(100)), [5, 10, 84, 0, 1])
  t.strictSame(getOutcomePercentages(computeOddsAtChance(200)), [7, 13, 79, 1, 0])
  t.hasStrict(computeOddsAtChance(60).expected, {
    attempts: 100 / 60,
    cost: { sp: 1667 },
    time: { text: '40 days' },
  })
  t.equal(computeOddsAtChance(0).expected, null)
  t.strictSame(
    getOutcomePercentages(computeOdds(instantGolem, { design: WOOD, preparation: 59 })),
    [2, 3, 25, 30, 40],
  )
  t.strictSame(
    getOutcomePercentages(computeOdds(instantGolem, { design: WOOD, preparation: 60 })),
    [2, 3, 25, 40, 30],
  )
})

test('outcome counts over all d100 faces equal the computed odds', async (t) => {
  for (const roll of [binderRitual, instantGolem, possessGolem]) {
    for (const modifier of [-100, -25, 0, 34, 35, 120]) {
      const input = { ...roll.example, modifier }
      const odds = computeOdds(roll, input)
      const actualOutcomes = D100_FACES.map((face) => performRoll(roll, input, [face, 1]).outcome)
      t.strictSame(
        Object.keys(odds.outcomes).map(
          (outcome) => actualOutcomes.filter((actual) => actual === outcome).length,
        ),
        getOutcomePercentages(odds),
      )
    }
  }
})

test('the backfire table', async (t) => {
  const effects = D100_FACES.slice(0, 99).map((face) => rollBackfire(face, 2, 3).effects[0])
  t.equal(
    effects
      .filter(({ id }, index) => id !== effects[index - 1]?.id)
      .map(({ roll }) => roll)
      .join(' '),
    '1 10 17 22 25 26 31 33 34 36 37 40 42 43 46 49 50 51 52 54 55 56 58 59 60 61 62 63 64 65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 81 82 84 85 86 88 89 91 93 94 96 97 98 99',
  )
  t.ok(effects.every(({ roll, curse }) => curse === roll >= 61))
  t.strictSame(
    [9, 16, 21, 24, 25, 26].map((face) => rollBackfire(face).extraFatigue),
    [2, 4, 6, 8, 10, 0],
  )
  t.equal(performRoll(binderRitual, { design: IRON }, [100, 25]).backfire.extraFatigue, 0)
  t.equal(effects[66].text, 'The adept is deaf for 6 hours')
  t.equal(effects[97].text, 'The adept forgets the last 5 months')
  t.strictSame(
    rollBackfire(100, 100, 1, 10, 93).effects.map(({ roll }) => roll),
    [100, 100, 1, 10, 93],
  )

  const unboundedHouseRules = { backfires: { 'fatigue-1': { moreRolls: 10 } } }
  t.equal(
    performRoll(binderRitual, { design: IRON }, [100, ...Array(50).fill(1)], unboundedHouseRules)
      .backfire.effects.length,
    50,
  )
})

test('Instant Golem', async (t) => {
  const input = {
    design: WOOD,
    adept: { MA: 20, philosopher: 2 },
    spellRank: 8,
    preparation: '12 hours',
    mana: 'low',
  }
  t.hasStrict(performRoll(instantGolem, input, [50]), {
    chance: 30 + 24 + 5 + 2 + 40,
    fatigueCost: 4,
    rangeFeet: 50,
    experienceToNextRank: 1800,
    sheet: {
      rank: 8,
      activeDuration: { text: '45 minutes' },
      instant: { formingTime: { seconds: 12 } },
    },
  })
  t.hasStrict(buildRolledConstruct(instantGolem, input, [10]).state, {
    status: 'active',
    master: 'Mira',
    activeRemaining: { seconds: 90 * 60 },
  })
  t.equal(
    buildRolledConstruct(instantGolem, { ...input, storage: 'invested', triggerer: 'Bram' }, [50])
      .state.master,
    'Bram',
  )
  t.equal(
    buildRolledConstruct(instantGolem, { ...input, storage: 'invested' }, [50]).state.master,
    null,
  )
  t.hasStrict(
    buildRolledConstruct(instantGolem, { ...input, storage: 'warded', instinct: 'guard' }, [50])
      .sheet.instant,
    { master: 'Mira', instinct: 'guard' },
  )

  const noMaterialsInput = { ...input, materialsInRange: false }
  t.hasStrict(performRoll(instantGolem, noMaterialsInput, []), {
    outcome: 'failure',
    fatigueCost: 4,
  })
  t.hasStrict(computeOdds(instantGolem, noMaterialsInput), {
    outcomes: { failure: 1 },
    expected: null,
  })
  const getRejectionPointer = (changes) =>
    captureDomainError(() => computeOdds(instantGolem, { ...input, ...changes })).pointer
  t.equal(getRejectionPointer({ design: { ...WOOD, rank: 0 } }), '/design/rank')
  t.equal(getRejectionPointer({ instinct: 'dig' }), '/instinct')
  t.equal(getRejectionPointer({ triggerer: 'Bram' }), '/triggerer')
})

test('Possess Golem', async (t) => {
  const attunements = [
    ...createAttunements('spell', 'Mending', 'Unlearnt'),
    ...createAttunements('weapon', 'dagger'),
  ]
  const adept = { WP: 21, MA: 17, PC: 9, abilities: { mending: 6, Dagger: 4, Stealth: 3 } }
  const castPossessGolem = (design) =>
    performRoll(possessGolem, { design: { ...design, attunements }, adept, spellRank: 5 }, [52])
  const result = castPossessGolem(WOOD)
  t.hasStrict(result, {
    chance: 52,
    fatigueCost: 2,
    rangeFeet: 10,
    duration: { seconds: 3600 },
    canCast: true,
    sheet: {
      stats: { PS: 16, WP: 21, MA: 17, PC: 9 },
      combat: { magicResistance: 21, initiative: 24, attacks: [{}, { rank: 4 }] },
    },
  })
  t.strictSame(result.abilities, {
    usable: [
      { name: 'Mending', kind: 'spell', rank: 6 },
      { name: 'dagger', kind: 'weapon', rank: 4 },
    ],
    unusable: ['Stealth'],
  })
  t.hasStrict(castPossessGolem(IRON), {
    canCast: false,
    abilities: { unusable: ['mending', 'Stealth'] },
  })
})

test('the planner finds the strongest golem that an adept can expect to finish', async (t) => {
  const { items, total } = computePlans(planner.example)
  t.hasStrict(items[0], {
    design: { type: 'wood', height: 9, rank: 8 },
    stats: { PS: 22 },
    chance: 64,
    extraMaterialsPercent: 0,
    expected: { cost: { sp: 157 }, time: { text: '28 days 3 hours' } },
    probabilityWithinBudget: 0.64,
  })
  t.equal(total, 8, 'no stone golem is within budget')
  t.strictSame(computeSheet(binderGolem, items[0].design).stats, items[0].stats)
  t.hasStrict(computePlans({ ...planner.example, days: 25 }).items[0], {
    design: { height: 9 },
    extraMaterialsPercent: 80,
    chance: 72,
  })
  t.hasStrict(computePlans({ ranks: { Stone: 5 } }).items[0], {
    design: { height: 12 },
    probabilityWithinBudget: 1,
  })
  t.strictSame(
    computePlans({ ...planner.example, sortBy: 'AG', minimum: { PS: 18 }, limit: 2 }).items.map(
      ({ design }) => design.height,
    ),
    [7, 8],
  )
  t.strictSame(computePlans({ ...planner.example, silver: 156 }), {
    items: [],
    total: 0,
    reason:
      '156 sp is too little. The cheapest golem costs 157 sp on average, failed rituals included.',
  })
  t.equal(captureDomainError(() => computePlans({ ranks: { glass: 1 } })).pointer, '/ranks/glass')
})

test('every roll accepts the same `adept` object, and MA modifies only spells', async (t) => {
  const adept = { name: 'Mira', mechanician: 4, MA: 20, WP: 18, PC: 14, magicResistance: 38 }
  for (const { schemas, example } of ROLLS.filter((roll) => roll.system === system))
    t.equal(getSchemaError(schemas.input, { ...example, adept }), undefined)
  t.strictSame(
    computeOdds(binderRitual, { design: IRON, adept }).modifiers.map(({ value }) => value),
    [20 + 4 * 10, 0, 4],
  )
  t.equal(computeOdds(instantGolem, { design: IRON, adept }).chance, 30 + 5 + 4)
})

test('backfires 77, 78 and 89 to 93 have their effects on FT', async (t) => {
  for (const [face, text] of [
    [77, /1 FT an hour from sleep for 2 days/],
    [78, /1 FT an hour from sleep for 6 days/],
    [90, /1 more FT for each hour of exercise/],
    [92, /double FT/],
    [93, /double FT/],
  ]) {
    const { backfire } = performRoll(binderRitual, { design: IRON }, [100, face, 2, 3])
    t.match(backfire.effects[0].text, text)
  }
})
