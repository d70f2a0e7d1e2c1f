import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import t from 'tap'
import { fleshGolem } from '../../../src/rules/dragonquest/flesh-golem/kind.ts'
import { tables } from '../../../src/rules/dragonquest/tables/printed.ts'
import {
  assertMatchesSchema,
  captureDomainError,
  runUnlessRejected,
} from '../../support/invariants.ts'
import { computeSheet, PROPERTY_TEST_OPTIONS } from '../../support/rules.ts'

const OGRE = { name: 'Ogre', stats: { EN: 20, FT: 20 }, parts: ['muscles', 'brain'] }
const buildDesign = (fields) => ({
  rank: 5,
  donors: [OGRE, { name: 'Troll', stats: { EN: 30, FT: 50 }, parts: ['tail'], ...fields }],
})
const computeSheetWithPart = (part, fields?) =>
  computeSheet(fleshGolem, buildDesign({ parts: [part], ...fields }))

t.test('an internal organ counts for EN under its own name', async (t) => {
  for (const part of [
    'heart',
    'liver',
    'kidneys',
    'stomach',
    'left kidney',
    'heart of a troll',
    'pair of kidneys',
  ]) {
    t.hasStrict(
      computeSheetWithPart(part),
      { stats: { EN: 25, FT: 35 }, donors: [{}, { parts: [part] }] },
      part,
    )
  }
})

t.test('a near miss or a list is read as the parts that it means', async (t) => {
  for (const [text, parts] of [
    ['mucles', ['muscles']],
    ['Muscle tissue', ['muscles']],
    ['lnugs', ['lungs']],
    ['haert', ['heart']],
    ['muscles and lungs', ['muscles', 'lungs']],
    ['muscles lungs', ['muscles', 'lungs']],
    ['Eyes, ears & tail', ['eyes', 'ears', 'tail']],
  ]) {
    t.strictSame(computeSheetWithPart(text).donors[1].parts, parts, text)
  }
  t.equal(computeSheetWithPart('muscles and lungs').stats.FT, (20 + 50 + 50) / 3)
})

t.test('any other part stays free text, and does not count', async (t) => {
  for (const part of [
    'wings',
    'tail',
    'fangs',
    'head',
    'hair',
    'beard',
    'muzzle',
    'gums',
    'shin',
    'long tail',
    'claws and fangs',
    'eye stalks',
  ]) {
    t.hasStrict(
      computeSheetWithPart(part, { stats: { EN: 30, NA: 5, PC: 9 } }),
      { stats: { EN: 20, NA: 0, PC: null }, donors: [{}, { parts: [part] }] },
      part,
    )
  }
})

t.test(
  '`organs` carries the talent of a named organ, but one organ not that of another',
  async (t) => {
    const talents = [{ name: 'Regeneration', part: 'Heart' }]
    t.strictSame(
      ['organs', 'heart', 'liver'].map(
        (part) => computeSheetWithPart(part, { talents }).talents.length,
      ),
      [1, 1, 0],
    )
  },
)

t.test('`donors` above 64 KB and `parts` that split into over 100 are rejected', async (t) => {
  const talents = Array.from({ length: 100 }, () => ({
    name: 'x'.repeat(200),
    part: 'x',
    description: 'x'.repeat(500),
  }))
  t.match(
    captureDomainError(() => computeSheetWithPart('tail', { talents })),
    { pointer: '/donors', detail: /64 KB/ },
  )
  const parts = Array.from({ length: 100 }, (_, index) => `eyes and tail ${index}`)
  t.match(
    captureDomainError(() => computeSheetWithPart('tail', { parts })),
    { pointer: '/donors/1/parts', detail: /101 parts/ },
  )
})

t.test('an accepted design is idempotent, and it and its sheet can be imported', async (t) => {
  const fragments = fc.constantFrom(
    'İ'.repeat(101),
    '\u0958'.repeat(101),
    '\u037E',
    '__proto__',
    'proto',
    'Heart',
    'mucles',
    'eye',
    ' and ',
    ',',
    ' ',
    'Club',
    'war',
    'É',
    'Σ',
    '(',
    '2',
  )
  const texts = fc
    .array(fragments, { minLength: 1, maxLength: 3 })
    .map((items) => items.join(''))
    .filter((text) => text.trim() && text.length <= 200)
  const property = fc.property(
    fc.array(texts, { minLength: 1, maxLength: 3 }),
    texts,
    texts,
    (parts, name, part) => {
      const weaponRanks = { [name.replaceAll('_', '')]: 4 }
      const input = buildDesign({
        parts: [...parts, 'brain'],
        naturalWeapons: [{ name, part }],
        weaponRanks,
      })
      input.donors[0] = { ...OGRE, parts: ['muscles'] }
      const design = runUnlessRejected(() => fleshGolem.readDesign(input, tables))
      fc.pre(design !== undefined)
      const sheet = computeSheet(fleshGolem, design)
      assertMatchesSchema(fleshGolem.schemas.design, design)
      assertMatchesSchema(fleshGolem.schemas.sheet, sheet)
      assert.deepEqual(fleshGolem.readDesign(design, tables), design)
      assert.ok(!JSON.stringify([design, sheet]).includes('"__proto__":'))
    },
  )
  t.doesNotThrow(() => fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: 2000 }))
})
