import t from 'tap'
import { fleshGolem } from '../../../src/rules/dragonquest/flesh-golem/kind.ts'
import { computeSheet, createTestConstruct } from '../../support/rules.ts'
import { applyDamage, ENDURANCE, FLESH, getRejectionCode } from './fixtures.ts'

t.test('`adjustments` apply within the caps and floors', async (t) => {
  const adjustments = { PS: 2, NA: -9, EN: -100, WP: 20, PC: 20, PB: 20, MA: 1 }
  t.hasStrict(computeSheet(fleshGolem, { ...FLESH, adjustments }).stats, {
    PS: Math.floor((30 + 35) / 2) + 2,
    NA: 0,
    EN: 1,
    WP: 30,
    PC: 10 + 3,
    PB: 6 + 5,
    MA: 1,
  })
  const donors = [{ name: 'Ogre', stats: { PS: 30 }, parts: ['brain', 'muscles'] }]
  t.equal(computeSheet(fleshGolem, { rank: 0, donors, adjustments }).stats.EN, null)
})

t.test('`weapons` are carried, and ranked only if the brain remembers them', async (t) => {
  const weapons = [{ name: 'Mace' }, { name: 'dagger' }]
  const golem = createTestConstruct(fleshGolem, { ...FLESH, weapons })
  const listRanks = (id) =>
    golem.sheet.combat.attacks.filter(({ weapon }) => weapon === id).map(({ rank }) => rank)
  t.strictSame(listRanks('mace'), [null])
  t.strictSame(listRanks('dagger'), [Math.floor(7 / 2)])
  t.equal(getRejectionCode(golem, { type: 'equip', weapon: 'mace' }), 'already-equipped')
  t.strictSame(golem.applyAction({ type: 'unequip', weapon: 'mace' }).state.equipment.unequipped, [
    'mace',
  ])
})

t.test("it keeps its creator's orders until it dies", async (t) => {
  const golem = createTestConstruct(fleshGolem, { ...FLESH, creator: 'Mira' })
  const request = { type: 'instruct', instruction: 'Dig' }
  t.equal(getRejectionCode(golem, { ...request, adept: { name: 'Bram' } }), 'not-master')
  t.equal(golem.applyAction(request).summary, 'Mira told Rusty: "Dig"')
  golem.applyAction({ ...request, instruction: 'Rest', adept: { name: 'mira' } })
  t.strictSame(fleshGolem.buildStateCard(golem.sheet, golem.state).lines, [
    'Order: Dig',
    'Order: Rest',
  ])
  t.equal(fleshGolem.redactor.redactState(golem.state).instructions, undefined)
  golem.applyAction({ ...request, replace: true })

  applyDamage(golem, golem.state.EN, ENDURANCE)
  t.equal(getRejectionCode(golem, request), 'not-active')
  t.strictSame(golem.state.instructions, ['Dig'])
  applyDamage(golem, 100, ENDURANCE)
  t.equal(golem.state.instructions, undefined)
})
