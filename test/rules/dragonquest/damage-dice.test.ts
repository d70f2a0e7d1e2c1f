import t from 'tap'
import { CLAY_TARGET, createActiveGolem } from './attack-fixtures.ts'
import { applyDamage, ENDURANCE, FLESH, getRejectionCode } from './fixtures.ts'

for (const design of [CLAY_TARGET, FLESH]) {
  t.test(`dice in the \`amount\` of a ${createActiveGolem(design).kind.name}`, async (t) => {
    const [rolled, fixed] = [design, design].map((input) => createActiveGolem(input))
    const outcome = applyDamage(rolled, '2d6+3', { rolls: [2, 6] })
    t.strictSame(outcome.result, { ...applyDamage(fixed, 11).result, amount: 11 })
    t.strictSame(rolled.state, fixed.state)
    t.match(outcome.summary, 'Rusty took 11 damage (2d6+3): FT')
    t.equal(applyDamage(rolled, 'D + 4', { rolls: ['0'] }).result.amount, 14)
    t.equal(applyDamage(rolled, 'D-4', { rolls: [1] }).result.amount, 1)
    t.equal(applyDamage(fixed, 0, ENDURANCE).result.damage, 0)
    t.equal(getRejectionCode(fixed, { type: 'damage', amount: '2d6+' }), 'unreadable-dice')
  })
}

t.test("the amount's dice precede a possessor's WP check", async (t) => {
  const golem = createActiveGolem(CLAY_TARGET)
  golem.applyAction({ type: 'possess', adept: { WP: 20 } })
  t.hasStrict(applyDamage(golem, 'D+4', { ...ENDURANCE, rolls: [10, 41, 3] }).result, {
    amount: 14,
    possessor: { willpowerCheck: { passed: false, unconsciousFor: { seconds: 180 } } },
  })
})
