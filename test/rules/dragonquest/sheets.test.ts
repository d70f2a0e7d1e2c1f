import { test } from 'tap'
import { binderGolem } from '../../../src/rules/dragonquest/binder-golem/kind.ts'
import { system } from '../../../src/rules/dragonquest/system.ts'
import { Rulebook } from '../../../src/rules/house-rules.ts'
import { buildDesignAndSheet } from '../../../src/rules/kind.ts'
import { createRuleContext, getSchemaError, computeSheet } from '../../support/rules.ts'
import { captureDomainError } from '../../support/invariants.ts'
import { createAttunements, CLAY, IRON, WOOD } from './fixtures.ts'
import { GOLEM_ROWS, WEAPON_ROWS } from './printed.ts'

const computeBinderSheet = (design, houseRules?) => computeSheet(binderGolem, design, houseRules)
const computeAttacks = (design) => computeBinderSheet(design).combat.attacks

test("a 6' rank 10 iron golem", async (t) => {
  const sheet = computeBinderSheet(IRON)
  t.strictSame(sheet.stats, {
    PS: 24,
    MD: 22,
    AG: 18,
    MA: 0,
    EN: 34,
    FT: 29,
    WP: 18,
    PC: 15,
    PB: 8,
    TMR: 6,
    NA: 8,
  })
  t.hasStrict(sheet, {
    weightLb: 396,
    activeDuration: { text: '66 hours' },
    attunementSlots: 11,
    ritual: {
      baseChance: 60,
      constructionTime: { text: '24 days' },
      upgradeTime: { text: '4 days' },
      materialCost: { sp: 1000 },
    },
    experienceToNextRank: 3850,
    combat: { defence: 18, initiative: 33, magicResistance: 18 },
  })
  t.equal(computeBinderSheet({ ...IRON, rank: 20 }).experienceToNextRank, null)
})

test('all 35 printed rows', async (t) => {
  t.equal(GOLEM_ROWS.length, 35)
  for (const [type, height, PS, MD, AG, EN, FT, TMR, weightLb] of GOLEM_ROWS) {
    t.hasStrict(
      computeBinderSheet({ type, height, rank: 0 }),
      { stats: { PS, MD, AG, EN, FT, TMR }, weightLb },
      `${type} ${height}`,
    )
  }
})

const formatSheetValues = (type, height) => {
  const { stats, ritual, ...sheet } = computeBinderSheet({ type, height, rank: 15, craftRank: 5 })
  const { PS, MD, AG, EN, FT, WP, PC, PB, NA } = stats
  const ritualValues = [ritual.baseChance, ritual.constructionTime.text, ritual.materialCost.sp]
  const otherValues = [
    sheet.activeDuration.text,
    sheet.experienceToNextRank,
    sheet.animalEquivalent,
  ]
  return [PS, MD, AG, EN, FT, WP, PC, PB, NA, ...ritualValues, ...otherValues].join()
}

test('every type at rank 15 and craft rank 5', async (t) => {
  t.equal(formatSheetValues('clay', 3), '23,32,29,8,12,8,8,15,2,70,6 hours,100,48 hours,4800,ox')
  t.equal(
    formatSheetValues('iron', 4),
    '25,26,22,35,27,18,15,13,8,80,16 days,1000,96 hours,5600,tiger',
  )
  t.equal(
    formatSheetValues('R&S', 2),
    '13,26,24,11,6,10,12,15,0,85,6 hours,50,32 hours,4000,monkey',
  )
  t.equal(
    formatSheetValues('stone', 5),
    '37,29,27,14,12,20,10,12,6,80,20 days,500,80 hours,5600,elephant',
  )
  t.equal(formatSheetValues('wood', 2), '12,23,21,15,19,12,15,16,4,85,4 days,100,64 hours,4000,dog')
})

test('both editions of Stone', async (t) => {
  const stone = { type: 'stone', height: 9, rank: 7, craftRank: 5 }
  t.hasStrict(computeBinderSheet(stone).stats, {
    PS: 37,
    MD: 17,
    AG: 15,
    EN: 22,
    FT: 24,
    PB: 12,
    TMR: 6,
  })
  t.hasStrict(computeBinderSheet({ ...stone, edition: 2014 }).stats, {
    PS: 37,
    MD: 13,
    AG: 11,
    EN: 25,
    FT: 27,
    TMR: 5,
  })
  t.strictSame(computeBinderSheet({ ...IRON, edition: '2014' }), computeBinderSheet(IRON))
})

test('heights and movement', async (t) => {
  t.hasStrict(computeBinderSheet({ type: 'Rag & String', height: 1, rank: 0 }).stats, {
    AG: 19,
    TMR: 2,
  })
  t.equal(
    computeBinderSheet({ type: 'rag', height: `1'6"`, rank: 0 }).ritual.constructionTime.text,
    '6 hours',
  )
  const betweenRowsSheet = computeBinderSheet({ ...CLAY, height: `5'6"` })
  t.hasStrict(betweenRowsSheet, {
    stats: { PS: 12 },
    weightLb: 200,
    ritual: { constructionTime: { text: '12 hours' } },
  })
  t.ok(betweenRowsSheet.rulings.includes('height-between-rows'))
  t.equal(
    computeBinderSheet({ type: 'clay', height: 6, rank: 20 }).agility.TMRByAG.join(' '),
    '0 1 1 2 2 3 3 3 3 4 4 4 4 5 5 5 5 5 6 6 6 6 7 7 7 7 8 8 9 9 10 10',
  )
})

test('ironwood, and adjustments clamped to the minimums', async (t) => {
  const ironwood = { NA: 1, PS: 1, EN: 2, TMR: -2, AG: -4 }
  t.hasStrict(computeBinderSheet({ ...WOOD, adjustments: ironwood }).stats, {
    NA: 5,
    PS: 17,
    EN: 20,
    AG: 11,
    TMR: 2,
  })
  t.hasStrict(computeBinderSheet({ ...WOOD, adjustments: { AG: -50, EN: -50, TMR: 3 } }).stats, {
    AG: 0,
    EN: 1,
    TMR: 0,
  })
})

test('every printed weapon', async (t) => {
  for (const [name, hands, PS, MD, chance, damage, weaponClass, use, maxRank] of WEAPON_ROWS) {
    const computeAttack = (margin) => {
      const adjustments = { PS: Number(PS) + margin - 34, MD: Number(MD) + margin - 27 }
      const weapons = [{ name, builtIn: true }]
      return computeAttacks({
        ...IRON,
        rank: 20,
        adjustments,
        weapons,
        attunements: createAttunements('weapon', name),
      })[1]
    }
    const [atMinimum, belowMinimum] = [computeAttack(0), computeAttack(-1)]
    t.strictSame(
      [
        atMinimum.rank,
        atMinimum.class ?? '',
        atMinimum.use,
        atMinimum.twoHandedDamageModifier !== undefined,
        belowMinimum.rank,
        belowMinimum.strikeChance,
        belowMinimum.damageModifier,
      ],
      [
        Number(maxRank),
        weaponClass,
        use,
        hands === '1-2',
        null,
        Number(chance) - 5,
        Number(damage) - 1,
      ],
      name,
    )
  }
})

test('weapon ranks, strike chances and damage', async (t) => {
  t.hasStrict(computeAttacks(IRON)[0], { rank: null, strikeChance: 45, damageModifier: -1 })
  const [unarmed, sword, axe, mace, bow] = computeAttacks({
    ...IRON,
    attunements: createAttunements('weapon', 'Unarmed', 'broadsword', 'battle axe', 'longbow'),
    weapons: [
      { name: 'Broad sword', builtIn: true },
      { name: 'battle-axe' },
      { name: 'mace', builtIn: true },
    ],
  })
  t.hasStrict(unarmed, { rank: 5, strikeChance: 87, initiative: 38 })
  t.hasStrict(sword, { rank: 5, strikeChance: 55 + 22 + 20, damageModifier: 5 })
  t.hasStrict(axe, {
    rank: 0,
    strikeChance: 60 + 22,
    damageModifier: 6,
    twoHandedDamageModifier: 7,
    thrownDamageModifier: 4,
  })
  t.hasStrict(mace, { rank: null, strikeChance: 50 })
  t.hasStrict(bow, { rank: 0, strikeChance: 55 + 22, damageModifier: 4 })
})

test('languages, disguises and traits', async (t) => {
  t.strictSame(computeBinderSheet({ ...IRON, creatorLanguage: 'Common' }).languages, {
    understands: ['Common'],
    speaks: [],
    speechRank: null,
  })
  t.strictSame(
    computeBinderSheet({
      ...IRON,
      creatorLanguage: 'Common',
      attunements: createAttunements('language', 'Elvish'),
    }).languages,
    {
      understands: ['Elvish'],
      speaks: ['Elvish'],
      speechRank: 5,
    },
  )
  t.equal(computeBinderSheet(CLAY).disguiseChance, null)
  t.equal(computeBinderSheet({ ...CLAY, craftRank: 5, disguise: { spy: 3 } }).disguiseChance, 66)
  t.equal(
    computeBinderSheet({ ...WOOD, craftRank: 9, disguise: { herbalist: 4 } }).disguiseChance,
    60,
  )
  const traits = computeBinderSheet({
    ...IRON,
    enchantedMaterial: true,
    weapons: [{ name: 'giant club' }],
  }).traits.map(({ id }) => id)
  t.strictSame(traits.slice(-3), ['glows', 'giant-weapon', 'enchanted-material'])
})

const captureClayError = (changes) =>
  captureDomainError(() => computeBinderSheet({ ...CLAY, ...changes }))

test('invalid designs are rejected', async (t) => {
  t.match(captureClayError({ type: 'constructor' }), {
    pointer: '/type',
    detail: 'clay, iron, rag-and-string',
  })
  t.match(captureClayError({ height: 9.5 }), { pointer: '/height', detail: 'from 3 ft to 9 ft' })
  t.equal(captureClayError({ edition: 1999 }).pointer, '/edition')
  t.equal(
    captureClayError({ attunements: createAttunements('skill', 'Spy', 'Thief') }).code,
    'too-many-attunements',
  )
  t.equal(
    captureClayError({ rank: 1, attunements: createAttunements('skill', 'Spy', 'spy') }).pointer,
    '/attunements/1',
  )
  t.equal(captureClayError({ weapons: [{ name: 'laser' }] }).pointer, '/weapons/0/name')
  t.equal(captureClayError({ disguise: { herbalist: 1 } }).pointer, '/disguise/herbalist')
  t.equal(captureClayError({ type: 'iron', disguise: {} }).pointer, '/disguise')
  t.equal(captureClayError({ instant: { spellRank: 1 } }).pointer, '/rank')
})

test('house rules change a cell, or add a type', async (t) => {
  const context = createRuleContext(system, system.exampleHouseRules)
  t.equal(buildDesignAndSheet(binderGolem, IRON, context).sheet.stats.PS, 25)
  t.strictSame(context.trace.breakdown['stats.PS'][0].houseRules, [
    { cell: '/golemTypes/iron/heights/6-ft/PS', value: 15, printed: 14 },
  ])

  const glass = {
    name: 'Glass',
    MA: 0,
    WP: 9,
    PC: 20,
    NA: 1,
    animalEquivalent: 'cat',
    beauty: { base: 15, bonus: 1, everyRanks: 1, craft: 'glazier' },
    perRank: { PS: 1.15, MD: 0, AG: 0, EN: 0, FT: 0 },
    heights: { small: { feet: 4, PS: 5, MD: 20, AG: 20, EN: 4, FT: 9, weightLb: 90 } },
    ritual: system.tables.golemTypes.wood.ritual,
  }
  const patch = { golemTypes: { constructor: glass } }
  t.equal(getSchemaError(system.tablesSchema, new Rulebook(system, patch).tables), undefined)
  t.hasStrict(computeBinderSheet({ type: 'glass', height: 4, rank: 20 }, patch).stats, {
    PS: 28,
    TMR: 6,
  })
})

const getContradictionPointer = (patch) =>
  captureDomainError(() => system.checkTables(new Rulebook(system, patch).tables)).pointer

test('house rules that contradict each other are rejected', async (t) => {
  t.doesNotThrow(() => system.checkTables(system.tables))
  t.equal(
    getContradictionPointer({ golemTypes: { clay: { heights: { '4-ft': { feet: 3 } } } } }),
    '/golemTypes/clay/heights/4-ft/feet',
  )
  t.equal(
    getContradictionPointer({ backfires: { 'fatigue-1': { from: 2 } } }),
    '/backfires/fatigue-1/from',
  )
  t.equal(
    getContradictionPointer({ editions: { 2014: { perRank: { glass: {} } } } }),
    '/editions/2014/perRank/glass',
  )
  t.equal(getContradictionPointer({ castCheck: { triplePercent: 16 } }), '/castCheck/triplePercent')
})

test('a disguise requires a sculptor or a herbalist', async (t) => {
  for (const [design, skill] of [
    [{ type: 'clay', disguise: {} }, 'sculptor'],
    [{ type: 'clay', disguise: { spy: 5 } }, 'sculptor'],
    [{ type: 'wood', craftRank: 5, disguise: {} }, 'herbalist'],
  ]) {
    t.match(
      captureDomainError(() => computeSheet(binderGolem, { ...design, height: 6, rank: 1 })),
      { code: 'prerequisite-not-met', pointer: `/disguise/${skill}` },
    )
  }
})
