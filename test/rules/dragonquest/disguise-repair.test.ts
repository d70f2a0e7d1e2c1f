import t from 'tap'
import { binderGolem } from '../../../src/rules/dragonquest/binder-golem/kind.ts'
import { createTestConstruct } from '../../support/rules.ts'
import { applyDamage, CLAY, ENDURANCE, getRejectionCode, IRON, WOOD } from './fixtures.ts'

const rollDisguise = (design, fields) =>
  createTestConstruct(binderGolem, design).applyAction({ type: 'disguise', ...fields }).result

t.test('clay passes at 40 + 4 × sculptor + 2 × spy, except at close inspection', async (t) => {
  const design = { ...CLAY, disguise: { sculptor: 5, spy: 3 } }
  t.strictSame(rollDisguise(design, { rolls: [66], moving: true }), { succeeded: true, chance: 66 })
  t.strictSame(rollDisguise(design, { rolls: [67] }), { succeeded: false, chance: 66 })
  t.strictSame(rollDisguise(design, { inspection: 'close' }), { succeeded: false, chance: 0 })
})

t.test('wood passes at 40 + 5 × herbalist, unless it moves', async (t) => {
  const design = { ...WOOD, disguise: { herbalist: 4 } }
  t.strictSame(rollDisguise(design, { rolls: [70], modifier: 10 }), { succeeded: true, chance: 70 })
  t.strictSame(rollDisguise(design, { moving: true }), { succeeded: false, chance: 0 })
  t.equal(
    getRejectionCode(createTestConstruct(binderGolem, WOOD), { type: 'disguise' }),
    'not-disguised',
  )
})

t.test('a partial repair allows activation, and stops at full EN', async (t) => {
  const golem = createTestConstruct(binderGolem, IRON)
  applyDamage(golem, 34, ENDURANCE)
  t.equal(getRejectionCode(golem, { type: 'activate' }), 'needs-repair')
  t.equal(golem.applyAction({ type: 'repair', EN: 1 }).state.EN, 1)
  t.equal(golem.applyAction({ type: 'activate' }).state.status, 'active')
  t.throws(
    () => golem.applyAction({ type: 'repair', EN: 1, injury: 'Dent' }),
    /either `EN` or `injury`/,
  )
  t.equal(golem.applyAction({ type: 'repair', EN: 100 }).state.EN, 34)
})
