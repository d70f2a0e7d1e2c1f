import t from 'tap'
import { buildDesignAndSheet } from '../../../src/rules/kind.ts'
import { customConstruct as kind } from '../../../src/rules/kismet/custom-construct.ts'
import { planner } from '../../../src/rules/kismet/planner.ts'
import { DAY } from '../../../src/rules/units/duration.ts'
import {
  assertBreakdownSums,
  assertMatchesSchema,
  captureDomainError,
} from '../../support/invariants.ts'
import { computeSheet, createRuleContext, createTestConstruct } from '../../support/rules.ts'

const { system } = kind
const HOUSE_RULES = {
  prices: {
    cpPerHitDie: 10_000,
    cpPerAbilityPoint: 2500,
    cpPerNaturalArmor: 5000,
    cpPerFastHealing: 100_000,
  },
}
const WOOD = { size: 'large', material: 'wood', hitDice: 100 }

function calculatePlans(input, houseRules?) {
  assertMatchesSchema(planner.schemas.input, input)
  const context = createRuleContext(system, houseRules)
  const plans = planner.calculate(input, context)
  assertMatchesSchema(planner.schemas.result, plans)
  assertBreakdownSums(plans, context.trace.breakdown)
  return plans
}

t.test('without house rules, only the body is priced', async (t) => {
  const sheet = computeSheet(kind, WOOD)
  t.strictSame(
    [sheet.hitPoints, sheet.totalCost, kind.getPrice(sheet)],
    [580, undefined, { gold: 5 }],
  )
})

t.test('house rules price each feature, and the sheet and card have the total', async (t) => {
  const context = createRuleContext(system, HOUSE_RULES)
  const design = {
    ...WOOD,
    hitDice: 4,
    abilities: { str: 23, dex: 8, int: 3 },
    naturalArmor: 2,
    fastHealing: 1,
  }
  const { sheet } = buildDesignAndSheet(kind, design, context)
  t.strictSame(kind.getPrice(sheet), { gold: 5 + 400 + (2 + 3) * 25 + 100 + 1000 })
  t.strictSame(sheet.unpriced, ['animation and labour'])
  t.equal(context.trace.breakdown['totalCost.cp'][1].houseRules[0].cell, '/prices/cpPerHitDie')
  const { fields } = kind.buildCard(sheet).sections.find(({ title }) => title === 'Cost')
  t.equal(fields.find(({ name }) => name === 'Total').value, '1,630 gp')
})

t.test('a fraction of a hit die rounds up, and a blank cell stays unpriced', async (t) => {
  const design = { size: 'tiny', material: 'wood', hitDice: '1/8', naturalArmor: 1 }
  const sheet = computeSheet(kind, design, { prices: { cpPerHitDie: 100 } })
  t.strictSame(
    [sheet.totalCost.cp, sheet.unpriced],
    [1 + 13, ['animation and labour', 'natural armour']],
  )
})

t.test('`gold` has at most two decimals', async (t) => {
  const { crafters } = system
  t.strictSame(crafters.readState({ gold: 19.99 }), { gold: 19.99 })
  t.strictSame(crafters.normalizeState({}, { gold: 0.3 - 0.1 }), { gold: 0.2 })
  t.equal(captureDomainError(() => crafters.readState({ gold: 1.005 })).pointer, '/gold')
  t.equal(crafters.buildCard({ state: { gold: 19.99 } }).fields[0].value, '19 gp 9 sp 9 cp')
})

t.test('a repair costs 50 gp for each missing hit point, within the daily limit', async (t) => {
  const { crafting } = kind.actions.find(({ type }) => type === 'repair')
  const construct = createTestConstruct(kind, WOOD)
  construct.applyAction({ type: 'damage', amount: 35, ignoreHardness: true })
  t.equal(
    captureDomainError(() => crafting.getPrice({ hitPoints: 21 }, construct)).code,
    'repair-limit',
  )
  construct.applyAction({ type: 'repair', hitPoints: 20 })
  const input = crafting.fillInput({ hitPoints: 99 }, construct)
  t.strictSame(
    crafting.getPrice(input, construct),
    { gold: 750 },
    "a project can start after the day's limit is used",
  )
  t.equal(crafting.project.getSeconds(input, construct), DAY)
  construct.advanceTime(DAY)
  construct.applyAction({ type: 'damage', amount: 10, ignoreHardness: true })
  t.equal(construct.applyAction({ type: 'repair', ...input }).result.cost.text, '750 gp')
})

t.test("the planner agrees with the text's Tiny stone construct at 8 gp", async (t) => {
  const filters = { sizes: ['Tiny'], materials: ['stone', 'Stone'] }
  const plans = calculatePlans({ ...filters, gold: 8 })
  t.match(plans, { total: 1, items: [{ weightLb: 4, hardness: 8, cost: { text: '8 gp' } }] })
  t.equal(planner.buildCard(plans).sections[0].title, '1. Tiny, stone, 1 HD')
  t.equal(calculatePlans({ ...filters, gold: 7.99 }).total, 0)
})

t.test('the planner counts every affordable body, and lists the best', async (t) => {
  const materials = Object.keys(system.tables.materials)
  const sheets = Object.keys(system.tables.sizes)
    .flatMap((size) =>
      materials.flatMap((material, index) =>
        materials.slice(index).map((other) =>
          computeSheet(kind, {
            size,
            material,
            ...(other !== material && { secondMaterial: other }),
          }),
        ),
      ),
    )
    .filter(({ bodyCost, hitPoints }) => bodyCost.cp <= 10_000 && hitPoints >= 15)
  const { items, total } = calculatePlans({
    gold: 100,
    mixtures: true,
    minimum: { hitPoints: 15 },
    sortBy: 'hardness',
  })
  t.equal(total, sheets.length)
  t.strictSame(
    items.map(({ hardness }) => hardness),
    sheets
      .map(({ hardness }) => hardness)
      .toSorted((a, b) => b - a)
      .slice(0, 20),
  )
})

t.test('the planner spends the remaining gold on priced hit dice', async (t) => {
  const input = { gold: 1000, materials: ['wood'], naturalArmor: 2 }
  const { items } = calculatePlans(input, HOUSE_RULES)
  t.match(items[0], {
    design: { size: 'large', hitDice: 8 },
    hitPoints: 74,
    cost: { text: '905 gp' },
  })
  t.strictSame(
    items.map(({ design }) => design.hitDice),
    [8, 8, 8, 6, 4],
  )
  t.equal(calculatePlans({ ...input, hitDice: '1/2' }, HOUSE_RULES).total, 3)
})

t.test("the planner takes a crafter's gold, and rejects invalid input", async (t) => {
  const context = { crafter: { name: 'Odo', state: { gold: 12.5 } } }
  t.strictSame(planner.crafting.fillInput({ limit: 1 }, context), { limit: 1, gold: 12.5 })
  t.match(
    captureDomainError(() => planner.crafting.fillInput({ gold: 99 }, context)).detail,
    /99.*12\.5/,
  )
  const materials = Object.fromEntries(
    Array.from({ length: 70 }, (_value, index) => [`alloy ${index}`, { cpPerLb: 1 }]),
  )
  for (const [input, pointer] of [
    [{ materials: ['wood', 'cheese'] }, '/materials/1'],
    [{ hitDice: 1.5 }, '/hitDice'],
    [{ fastHealing: 9 }, '/fastHealing'],
    [{ mixtures: true }, '/mixtures'],
  ])
    t.equal(captureDomainError(() => calculatePlans(input, { materials })).pointer, pointer)
})
