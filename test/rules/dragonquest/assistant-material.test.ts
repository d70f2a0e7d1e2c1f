import t from 'tap'
import { binderGolem } from '../../../src/rules/dragonquest/binder-golem/kind.ts'
import { binderRitual } from '../../../src/rules/dragonquest/binder-golem/ritual.ts'
import { captureDomainError } from '../../support/invariants.ts'
import { createTestConstruct, getSchemaError } from '../../support/rules.ts'
import { buildRolledConstruct, CLAY, computeOdds, IRON, performRoll, WOOD } from './fixtures.ts'

const buildSheet = (input) => buildRolledConstruct(binderRitual, input, [10]).sheet

t.test('an assistant sets PB, and never the chance', async (t) => {
  const input = { design: IRON, assistant: { name: 'Bram', skill: ' Smith', rank: 7 } }
  const result = performRoll(binderRitual, input, [50])
  t.hasStrict(result, { chance: 20 + 4 * 10, sheet: { stats: { PB: 8 + 7 } } })
  t.strictSame(result.assumedPrerequisites, ['all the materials on hand'])
  t.match(binderRitual.formatSummary(input, result, 'GM'), 'iron golem with Bram:')
  t.equal(buildSheet({ design: IRON, assistant: { rank: 7 } }).stats.PB, 15)
  t.equal(buildSheet({ ...input, design: { ...IRON, craftRank: 9 } }).stats.PB, 17)
})

t.test('an assistant lends the skill of a disguise', async (t) => {
  t.hasStrict(buildSheet({ design: WOOD, assistant: { skill: 'herbalist', rank: 4 } }), {
    disguiseChance: 40 + 5 * 4,
    stats: { PB: 10 },
  })
  for (const disguise of [{ spy: 2 }, { spy: 2, sculptor: 1 }]) {
    t.hasStrict(buildSheet({ design: { ...CLAY, disguise }, assistant: { rank: 5 } }), {
      disguiseChance: 40 + 4 * 5 + 2 * 2,
      stats: { PB: 5 + 2 * 5 },
    })
  }
  t.equal(buildSheet({ design: CLAY, assistant: { rank: 5 } }).disguiseChance, null)
})

t.test('a skill that the type does not use is rejected before any die', async (t) => {
  const input = { design: IRON, assistant: { skill: 'tailor', rank: 7 } }
  const error = captureDomainError(() => performRoll(binderRitual, input, []))
  t.equal(error.code, 'unknown-name')
  t.throws(() => performRoll(binderRitual, input, []), /blacksmith/)
})

t.test('`bodyCost` is added to a ritual, but not to extra materials or an upgrade', async (t) => {
  const design = { ...IRON, material: ' bronze ', bodyCost: 400 }
  const input = { design, extraMaterialsPercent: 20 }
  t.hasStrict(performRoll(binderRitual, input, [70]), { succeeded: false, cost: { sp: 1600 } })
  t.equal(computeOdds(binderRitual, input).cost.sp, 1600)
  const golem = createTestConstruct(binderGolem, design)
  t.hasStrict(golem.sheet, {
    material: 'bronze',
    ritual: { materialCost: { sp: 1000 }, bodyCost: { sp: 400 } },
  })
  t.equal(getSchemaError(binderGolem.schemas.sheet, golem.sheet), undefined)
  t.equal(golem.applyAction({ type: 'upgrade', rank: 11, rolls: [50] }).result.cost.sp, 1000)
})
