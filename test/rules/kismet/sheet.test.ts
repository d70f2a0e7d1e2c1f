import { test } from 'tap'
import { customConstruct as kind } from '../../../src/rules/kismet/custom-construct.ts'
import { amendHouseRules } from '../../../src/rules/amendments.ts'
import { buildDesignAndSheet } from '../../../src/rules/kind.ts'
import { system } from '../../../src/rules/kismet/system.ts'
import { createRuleContext, getSchemaError, computeSheet } from '../../support/rules.ts'
import { captureDomainError } from '../../support/invariants.ts'

const buildSheet = (size, material, overrides = {}) =>
  computeSheet(kind, { size, material, ...overrides })
const captureDesignError = (overrides) =>
  captureDomainError(() => buildSheet('tiny', 'wood', overrides))
const captureTablesError = (patch) => captureDomainError(() => amendHouseRules(system, {}, patch))

test('the worked examples', async (t) => {
  t.hasStrict(buildSheet('tiny', 'stone'), {
    weightRangeLb: { min: 4, max: 32 },
    bodyCostRange: { min: { text: '8 gp' }, max: { text: '64 gp' } },
  })
  t.hasStrict(buildSheet('tiny', 'wood').bodyCostRange, { min: { cp: 1 }, max: { cp: 8 } })
  t.hasStrict(buildSheet('small', 'marble', { secondMaterial: 'silver' }), {
    weightModifier: 3,
    weightLb: 24,
    bodyCost: { text: '300 gp' },
    hardness: 6,
  })
  t.hasStrict(buildSheet('diminutive', 'animal bone'), {
    weightRangeLb: { min: 0.0875, max: 0.7 },
    bodyCostRange: { min: { cp: 1 }, max: { cp: 7 } },
  })
  t.hasStrict(buildSheet('medium', 'iron', { hitDice: 2 }), {
    hitPoints: 31,
    saves: { fortitude: 0 },
  })
  t.hasStrict(buildSheet('tiny', 'wood', { hitDice: '1/2', abilities: { str: 8, dex: 14 } }), {
    hitPoints: 2,
    grapple: -9,
  })
})

test('every printed material: hardness, and the weight and price of a minimum-weight Large body', async (t) => {
  // prettier-ignore
  const printed = [
    ['Adamantine', 20, 1500, 750_000], ['Bone (animal)', 3, 350, 35], ['Bone (humanoid)', 3, 350, 2100],
    ['Brass', 4, 1000, 1500], ['Bronze', 4, 1000, 3000], ['Chitine', 4, 350, 3500],
    ['Clay (enchanted)', 0, 500, 750], ['Copper', 4, 1000, 500], ['Crystal', 12, 2000, 6_000_000],
    ['Darkwood', 5, 250, 2500], ['Flesh (animal)', 0, 500, 300], ['Flesh (humanoid)', 0, 500, 3000],
    ['Glass', 1, 500, 1000], ['Gold', 4, 1000, 50_000], ['Iron', 10, 2500, 250],
    ['Lead', 4, 2000, 40], ['Marble', 8, 2000, 40_000], ['Mithral', 15, 1000, 250_000],
    ['Mud (enchanted)', 0, 500, 500], ['Obsidian', 9, 500, 25_000], ['Onyx', 8, 500, 2500],
    ['Pewter', 6, 1000, 1000], ['Platinum', 4, 1000, 500_000], ['Silver', 4, 1000, 5000],
    ['Steel', 12, 1500, 1500], ['Stone', 8, 2000, 4000], ['Wood', 5, 500, 5],
  ]
  t.equal(Object.keys(system.tables.materials).length, 27)
  const computed = printed.map(([name]) => {
    const { hardness, weightLb, bodyCost } = buildSheet('large', name)
    return [name, hardness, weightLb, bodyCost.cp / 100]
  })
  t.strictSame(computed, printed)
})

test('every printed size', async (t) => {
  const sizes = ['diminutive', 'tiny', 'small', 'medium', 'large']
  const computeColumn = (getValue, form = 'biped') =>
    sizes.map((size) => getValue(buildSheet(size, 'wood', { form })))
  // prettier-ignore
  const columns = [
    [(s) => s.abilities.str, [1, 3, 7, 11, 21]],
    [(s) => s.abilities.dex, [18, 16, 14, 12, 10]],
    [(s) => s.hitPoints, [5, 5, 15, 25, 41]],
    [(s) => s.armorClass.normal, [18, 15, 13, 11, 9]],
    [(s) => s.meleeAttack, [-1, -2, -1, 0, 5]],
    [(s) => s.grapple, [-17, -12, -6, 0, 10]],
    [(s) => s.hide, [16, 11, 6, 1, -4]],
    [(s) => s.slam.damage, ['1', '1', '1d3-2', '1d4', '1d6+7']],
    [(s) => s.dimensionsFt.min, [0.5, 1, 2, 4, 8]],
    [(s) => s.dimensionsFt.max, [1, 2, 4, 8, 16]],
    [(s) => s.weightRangeLb.min, [0.125, 1, 8, 60, 500]],
    [(s) => s.weightRangeLb.max, [1, 8, 60, 500, 4000]],
    [(s) => s.spaceFt, [1, 2.5, 5, 5, 10]],
    [(s) => s.reachFt, [0, 0, 5, 5, 10]],
    [(s) => s.speedFt, [15, 15, 15, 20, 30]],
    [(s) => s.carrying.heavy, [2.5, 15, 52.5, 115, 920]],
    [(s) => s.reachFt, [0, 0, 5, 5, 5], 'quadruped'],
    [(s) => s.speedFt, [30, 30, 30, 30, 30], 'quadruped'],
    [(s) => s.carrying.heavy, [5, 22.5, 70, 172.5, 1380], 'quadruped'],
  ]
  for (const [getValue, expected, form] of columns)
    t.strictSame(computeColumn(getValue, form), expected)
})

test('the combat block', async (t) => {
  const abilities = { str: 24, dex: 7, wis: 14, int: 3 }
  t.hasStrict(buildSheet('large', 'iron', { hitDice: 11, naturalArmor: 6, abilities }), {
    abilities: { con: null, int: 3, cha: 6 },
    hitPoints: 90,
    armorClass: { normal: 13, touch: 7, flatFooted: 13 },
    baseAttack: 8,
    meleeAttack: 14,
    rangedAttack: 5,
    grapple: 19,
    initiative: -2,
    saves: { fortitude: 3, reflex: 1, will: 5 },
    slam: { damage: '1d6+10' },
  })
  t.equal(buildSheet('tiny', 'wood').armorClass.flatFooted, 12)
  t.equal(buildSheet('tiny', 'wood', { hitDice: '⅛' }).hitPoints, 1)
})

test('loads above Strength 29 quadruple every 10 points', async (t) => {
  const loads = [29, 30, 40].map(
    (str) => buildSheet('medium', 'wood', { abilities: { str } }).carrying,
  )
  t.strictSame(loads, [
    { light: 466, medium: 933, heavy: 1400 },
    { light: 532, medium: 1064, heavy: 1600 },
    { light: 2128, medium: 4256, heavy: 6400 },
  ])
})

test('mixtures, exact prices, and the rulings applied to them', async (t) => {
  const lightSheet = buildSheet('medium', 'darkwood', { secondMaterial: 'chitin' })
  t.hasStrict(lightSheet, { weightModifier: 0.6, weightLb: 36, hardness: 4 })
  t.strictSame(lightSheet.rulings, ['light-mixtures'])
  t.equal(buildSheet('medium', 'iron', { secondMaterial: 'gold' }).weightModifier, 4)
  t.equal(buildSheet('tiny', 'glass', { weightLb: 1.1 }).bodyCost.cp, 220, 'floats would give 221')
  t.strictSame(buildSheet('medium', 'crystal').rulings, ['crystal-price'])
  t.strictSame(buildSheet('medium', 'iron', { weightLb: 300.01 }).rulings, ['whole-coppers'])
})

test('a design is normalized from free text', async (t) => {
  const input = { size: 'TINY', material: 'Humanoid bone', secondMaterial: 'clay', hitDice: '½' }
  t.strictSame(kind.readDesign(input, system.tables), {
    size: 'tiny',
    material: 'bone-humanoid',
    secondMaterial: 'clay-enchanted',
    hitDice: 0.5,
  })
})

test('an invalid design is rejected with a pointer to the field', async (t) => {
  t.match(captureDesignError({ size: 'huge' }), { pointer: '/size', detail: 'diminutive, tiny' })
  t.match(captureDesignError({ secondMaterial: 'constructor' }), { pointer: '/secondMaterial' })
  t.match(captureDesignError({ weightLb: 8.01 }), { pointer: '/weightLb', detail: '1 to 8 lb' })
  t.match(captureDesignError({ fastHealing: 9 }), { pointer: '/fastHealing' })
  for (const hitDice of [0, 1.5, '1/3', 'many']) {
    t.equal(captureDesignError({ hitDice }).code, 'invalid-hit-dice')
  }
  const outOfRangeHitDice = { diminutive: 5, tiny: 7, small: 0.25, medium: 0.5, large: 1 }
  for (const [size, hitDice] of Object.entries(outOfRangeHitDice)) {
    t.equal(captureDesignError({ size, hitDice }).code, 'hit-dice-out-of-range')
  }
})

test('house rules add materials, appear in the breakdown, and are rejected if inconsistent', async (t) => {
  const context = createRuleContext(system, system.exampleHouseRules)
  t.equal(getSchemaError(system.tablesSchema, context.tables), undefined)
  const design = { size: 'tiny', material: 'iron', secondMaterial: 'Ironwood' }
  t.equal(buildDesignAndSheet(kind, design, context).sheet.bodyCost.cp, 2 * 20 + 2 * 500)
  t.strictSame(context.trace.breakdown['bodyCost.cp'][0].houseRules, [
    { cell: '/materials/iron/cpPerLb', value: 20, printed: 10 },
  ])
  t.match(captureTablesError({ materials: { tin: { cpPerLb: 1, aliases: ['IRON'] } } }), {
    code: 'name-clash',
    pointer: '/materials/tin',
  })
  t.equal(
    captureTablesError({ sizes: { tiny: { minHitDice: 7 } } }).pointer,
    '/sizes/tiny/minHitDice',
  )
  t.equal(captureTablesError({ sizes: { tiny: { weightLb: { min: 9 } } } }).code, 'empty-range')
})

test('the weight modifier of a mixture with only one light material rounds up', async (t) => {
  // Darkwood is ×0.5 and iron ×5, and a Medium construct weighs at least 60 lb.
  const expected = { weightModifier: 3, weightLb: 180 }
  t.hasStrict(buildSheet('medium', 'darkwood', { secondMaterial: 'iron' }), expected)
  t.hasStrict(buildSheet('medium', 'iron', { secondMaterial: 'darkwood' }), expected)
})
