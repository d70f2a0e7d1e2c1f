import * as fc from 'fast-check'
import t from 'tap'
import { Dice, createSeededDie } from '../../src/rules/dice.ts'
import { findName, readName } from '../../src/common/names.ts'
import { createDuration, readDuration } from '../../src/rules/units/duration.ts'
import { formatLength, readLength } from '../../src/rules/units/length.ts'
import { createCopper, createSilver } from '../../src/rules/units/money.ts'
import { parseNumber } from '../../src/rules/units/quantity.ts'
import { captureDomainError, runUnlessRejected } from '../support/invariants.ts'
import { PROPERTY_TEST_OPTIONS } from '../support/rules.ts'
import { readWeight } from '../../src/rules/units/weight.ts'

t.test('lengths are parsed from free text', async (t) => {
  const textsByFeet = {
    6: [`6`, `6'`, `6′`, '6 ft', '6FT.', ' 6 feet ', '6-foot', '72 in', '72"', '2 yd', '182.88 cm'],
    1.5: [`1'6"`, '1’6”', `1' 6''`, `1'6`, `1'-6"`, '18 in', '1½ ft', '1 1/2 feet', '１８ in'],
    5.5: [
      '5 feet 6 inches',
      '5 ft, 6 in',
      '5 foot and 6 inches',
      '5.5',
      '5\u00a0ft\u00a06\u00a0in',
    ],
  }
  for (const [feet, texts] of Object.entries(textsByFeet)) {
    for (const text of texts) t.equal(readLength(text, ''), Number(feet), text)
  }
  for (const text of [
    '',
    'tall',
    '5,5',
    '-6',
    '6 6',
    `5'13"`,
    '6 in 5 ft',
    '6 stone',
    '1/0',
    '5-6',
  ]) {
    t.match(
      captureDomainError(() => readLength(text, '/height')),
      { pointer: '/height' },
      `rejects "${text}"`,
    )
  }
})

t.test('durations are parsed from free text', async (t) => {
  const textsBySeconds = {
    1814400: ['3 weeks', '3w', '21 DAYS', '2 weeks and 7 days'],
    5400: ['1h30m', '1 hour, 30 minutes', '1.5 hrs', '1½ hours', '5,400', '90 min.'],
    1800: ['half an hour'],
    86400: ['a day'],
    6: ['1 round'],
    10: ['2 pulses'],
  }
  for (const [seconds, texts] of Object.entries(textsBySeconds)) {
    for (const text of texts) t.equal(readDuration(text, ''), Number(seconds), text)
  }
  for (const text of ['', 'soon', '-1 day', '1 hour 30', '0.5 s', '3 constructor', '1:30']) {
    t.match(
      captureDomainError(() => readDuration(text, '')),
      { code: 'unreadable-duration' },
      `rejects "${text}"`,
    )
  }
  t.match(
    captureDomainError(() => readDuration('101 years', '')),
    { code: 'duration-too-long' },
  )
})

t.test('names ignore case, spacing, punctuation and word order', async (t) => {
  const rows = {
    'rag-and-string': { name: 'Rag & String' },
    'bone-animal': { name: 'Bone (animal)' },
  }
  for (const text of [
    'Rag & String',
    'rag&string',
    'RAG_AND_STRING',
    'ragandstring',
    'rag string',
  ]) {
    t.equal(findName(text, rows), 'rag-and-string', text)
  }
  t.equal(findName('animal bone', rows), 'bone-animal')
  for (const text of ['constructor', '__proto__', '', '&', 'bone'])
    t.equal(findName(text, rows), undefined)
  t.match(
    captureDomainError(() => readName('tin', rows, 'type', '/type')).detail,
    'rag-and-string, bone-animal',
  )
})

t.test('formatted values round-trip through the parsers', async (t) => {
  const property = fc.property(fc.nat(3e9), fc.nat(1200), (seconds, inches) => {
    const isSameDuration = readDuration(createDuration(seconds).text, '') === seconds
    return isSameDuration && readLength(formatLength(inches / 12), '') === inches / 12
  })
  t.doesNotThrow(() => fc.assert(property, PROPERTY_TEST_OPTIONS))
  t.equal(createSilver(1200).text, '1,200 sp')
  t.equal(createCopper(123405).text, '1,234 gp 5 cp')
})

t.test('any text parses to a finite non-negative number, or is rejected', async (t) => {
  const fragments = [
    ...'0159./,-\'"’½ '.split(''),
    ' and ',
    'ft',
    'in',
    'h',
    'days',
    'a ',
    'e9',
    '\0',
    '\ud800',
  ]
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...fragments) }),
  )
  const property = fc.property(text, (input) => {
    const parsedValues = [
      runUnlessRejected(() => readLength(input, '')),
      runUnlessRejected(() => readDuration(input, '')),
      parseNumber(input),
    ]
    const isValid = parsedValues.every(
      (value) => value === undefined || (value >= 0 && value < Infinity),
    )
    return isValid && [undefined, 'in'].includes(findName(input, ['in']))
  })
  t.doesNotThrow(() => fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: 20_000 }))
})

t.test('dice', async (t) => {
  // `printf 'abc:0' | sha256sum` begins 5f36efce 86f68877
  const die = createSeededDie('abc')
  t.same(
    [die(100), die(6)],
    [(0x5f36efce % 100) + 1, (0x86f68877 % 6) + 1],
    'follow the documented algorithm',
  )

  const counts = Array(10).fill(0)
  for (let roll = 0; roll < 20_000; roll++) counts[die(10) - 1]++
  const chiSquared = counts.reduce((sum, count) => sum + (count - 2000) ** 2 / 2000, 0)
  t.ok(chiSquared < 27.9, 'are uniform, at the 0.1% significance level')

  const dice = new Dice(() => 1, [4, 7])
  t.equal(dice.roll(6, 'first'), 4)
  t.same(dice.unused, [7])
  t.match(
    captureDomainError(() => dice.roll(6, 'second')),
    { code: 'impossible-roll', pointer: '/rolls/1' },
  )

  const unlimitedDice = new Dice(() => 1)
  for (let roll = 0; roll < 1000; roll++) unlimitedDice.roll(6, 'any')
  t.match(
    captureDomainError(() => unlimitedDice.roll(6, 'any')),
    { code: 'too-many-dice' },
  )
})

t.test('rests are durations', async (t) => {
  const hoursByText = {
    'half rest': 3,
    'Full Rest': 6,
    'a half-rest': 3,
    '2 full rests': 12,
    '1 hour and a half rest': 4,
  }
  for (const [text, hours] of Object.entries(hoursByText))
    t.equal(readDuration(text, '/by'), hours * 3600, text)
})

t.test('weights are converted to pounds', async (t) => {
  const poundsByText = {
    '50 kg': 110.23113,
    '2 oz': 0.125,
    '10 st 4 lb': 144,
    '1½ tons': 3000,
    '1 tonne': 2204.62262,
    '1,200': 1200,
  }
  for (const [text, pounds] of Object.entries(poundsByText))
    t.equal(readWeight(text, '/weightLb'), pounds, text)
  for (const text of ['', 'heavy', '5 ft', '-3 kg'])
    t.throws(() => readWeight(text, '/weightLb'), { code: 'unreadable-weight' })
})
