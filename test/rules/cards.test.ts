import t from 'tap'
import { binderGolem } from '../../src/rules/dragonquest/binder-golem/kind.ts'
import { fleshGolem } from '../../src/rules/dragonquest/flesh-golem/kind.ts'
import { buildDesignAndSheet } from '../../src/rules/kind.ts'
import { customConstruct } from '../../src/rules/kismet/custom-construct.ts'
import { createRuleContext } from '../support/rules.ts'

function buildExplainedCard(kind, design, houseRules?) {
  const context = createRuleContext(kind.system, houseRules)
  const card = kind.buildCard(buildDesignAndSheet(kind, design, context).sheet)
  const { breakdown } = context.trace
  return {
    card,
    breakdown,
    findSection: (sectionTitle) => card.sections.find(({ title }) => title === sectionTitle),
    /** Returns the name and text of a field, and the values of the steps in its breakdown. */
    explainField: ({ name, value, figure }) => [
      name,
      value,
      breakdown[figure]?.map((step) => step.value),
    ],
  }
}

t.test('a height is in feet and inches', async (t) => {
  const getSubtitle = (type, height) =>
    buildExplainedCard(binderGolem, { type, height, rank: 1 }).card.subtitle
  t.equal(getSubtitle('iron', 6), '6 ft, rank 1')
  t.equal(getSubtitle('rag', 1.5), '1 ft 6 in, rank 1')
  t.equal(getSubtitle('rag', 0.5), '6 in, rank 1')
})

t.test('the interval of a hazard has a number only if it is plural', async (t) => {
  const listDamageLines = (type) =>
    buildExplainedCard(binderGolem, { type, height: 6, rank: 1 }).findSection('Harm').lines
  t.ok(listDamageLines('clay').includes('Fire: d10 damage every minute.'))
  t.ok(listDamageLines('wood').includes('Fire: d10 damage every 30 seconds.'))
})

t.test("the price of a Binder golem's body has a breakdown", async (t) => {
  const design = { ...binderGolem.example, bodyCost: 400 }
  const { findSection, explainField } = buildExplainedCard(binderGolem, design)
  const field = findSection('Ritual').fields.find(({ name }) => name === 'Body')
  t.strictSame(explainField(field), ['Body', '400 sp', [400]])
})

t.test("a flesh golem's natural weapons and their ranks have breakdowns", async (t) => {
  const donor = {
    name: 'Wolf',
    stats: { PS: 12 },
    parts: ['muscles', 'brain', 'jaws'],
    naturalWeapons: [
      { name: 'Claw', part: 'paws', baseChance: 20 },
      { name: 'Bite', part: 'jaws', baseChance: 35, damageModifier: -2 },
    ],
    weaponRanks: { Bite: 5 },
  }
  const { findSection, explainField } = buildExplainedCard(fleshGolem, { rank: 1, donors: [donor] })
  const { lines, groups } = findSection('Natural weapons')
  t.strictSame(lines, ["Bite (Wolf's jaws): base chance 35%, damage D-2"])
  t.strictSame(groups[0].fields.map(explainField), [
    ['Base chance', '35%', [35]],
    ['Damage', 'D-2', [-2]],
  ])
  t.strictSame(findSection('Other weapon ranks').fields.map(explainField), [['Bite', '2', [5, -3]]])
})

t.test("a custom construct's dimensions have breakdowns that cite house rules", async (t) => {
  const { findSection, explainField, breakdown } = buildExplainedCard(
    customConstruct,
    { size: 'medium', material: 'iron' },
    { sizes: { medium: { dimensionsFt: { max: 7 } } } },
  )
  const fields = findSection('Body').fields.filter(({ name }) => name.endsWith('height'))
  t.strictSame(fields.map(explainField), [
    ['Minimum height', '4 ft', [4]],
    ['Maximum height', '7 ft', [7]],
  ])
  t.strictSame(breakdown['dimensionsFt.max'][0].houseRules, [
    { cell: '/sizes/medium/dimensionsFt/max', value: 7, printed: 8 },
  ])
})
