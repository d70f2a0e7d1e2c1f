import t from 'tap'
import { Dice } from '../../src/rules/dice.ts'
import { computeMeanRoll, formatDice, parseDice, rollDice } from '../../src/rules/dice-notation.ts'

t.test('typed notation equals its canonical form', async (t) => {
  const cases: [number | string, string][] = [
    [7, '7'],
    [' 12 ', '12'],
    ['0', '0'],
    ['2D6 + 3', '2d6+3'],
    ['2 d 6\u00a0+3', '2d6+3'],
    ['D+4', '1d10+4'],
    ['[D − 4]', '1d10-4'],
    ['2D–1', '2d10-1'],
    ['+d%', '1d100'],
    ['3 + 1d8 - d4 + 2', '1d8-1d4+5'],
    ['２ｄ６＋３', '2d6+3'],
  ]
  for (const [input, expected] of cases) t.equal(formatDice(parseDice(input, '/amount')), expected)
})

t.test('an error names its cause', async (t) => {
  const cases: [string, RegExp][] = [
    ['', /an empty term/],
    ['2d6+', /an empty term/],
    ['2d6 3', /invalid term "2d6 3"/],
    ['1 2', /invalid term/],
    ['2.5', /invalid term/],
    ['2d6*2', /invalid term/],
    ['0d6', /at least 1 die/],
    ['1d0', /1 to 100 sides/],
    ['1d101', /1 to 100 sides/],
    ['60d6+41d4', /more than 100 dice/],
    ['-3', /negative/],
    ['1001', /above 1,000/],
    ['11d100', /can total 1100/],
  ]
  for (const [input, message] of cases) {
    const expected = { code: 'unreadable-dice', message, errors: [{ pointer: '/amount' }] }
    t.throws(() => parseDice(input, '/amount', 1000), expected, input)
  }
})

t.test('given dice are used in order, and logged', async (t) => {
  const dice = new Dice(() => 2, [5, 6])
  t.equal(rollDice(parseDice('2d6-1d4+3', ''), dice, 'Damage'), 5 + 6 - 2 + 3)
  t.same(
    dice.rolled.map(({ sides, source }) => `d${sides} ${source}`),
    ['d6 given', 'd6 given', 'd4 rolled'],
  )
  t.equal(rollDice(parseDice('D-4', ''), new Dice(() => 1), 'Damage'), 0)
})

t.test('the mean equals that of every possible roll', async (t) => {
  t.equal(computeMeanRoll(parseDice('2d6+3', '')), 10)
  for (let constant = -15; constant <= 5; constant++) {
    let sum = 0
    for (let index = 0; index < 144; index++) {
      const added = (index % 6) + (Math.floor(index / 6) % 6) + 2
      sum += Math.max(1, added - (Math.floor(index / 36) + 1) + constant)
    }
    const mean = computeMeanRoll({ ...parseDice('2d6-1d4', ''), constant }, 1)
    t.ok(Math.abs(mean - sum / 144) < 1e-12, `constant ${constant}`)
  }
})
