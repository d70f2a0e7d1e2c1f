import t from 'tap'
import { captureDomainError } from '../../support/invariants.ts'
import {
  CLAY_TARGET,
  computeAttackOdds,
  computeChance,
  createActiveGolem,
  createArmedGolem,
  listModifiers,
  MACE_GOLEM,
  performAttack,
} from './attack-fixtures.ts'
import { createAttunements, FLESH, IRON } from './fixtures.ts'

const addEffect = (golem, name, changes, fields?) =>
  golem.applyAction({ type: 'effect', name, changes, ...fields })

/** AG 18, and rank 0 in `weapon`, which counts as one rank. */
function createShieldedGolem(shield, weapon) {
  const golem = createActiveGolem({ ...IRON, attunements: createAttunements('weapon', weapon) })
  golem.applyAction({ type: 'equip', shield })
  return golem
}

t.test('effects and a weapon spell are listed by name, until they expire', async (t) => {
  const golem = createActiveGolem(MACE_GOLEM)
  const unarmedChance = computeChance(golem, {})
  addEffect(golem, 'Blessing', { strikeChance: 5 })
  addEffect(
    golem,
    'Weapon of Flames',
    { strikeChance: 7, damage: 2 },
    { weapon: 'mace', duration: 60 },
  )
  t.strictSame(listModifiers(golem, { weapon: 'mace' }), [
    ['Strike chance', 92],
    ['Blessing', 5],
    ['Weapon of Flames', 7],
    ["Target's defence", -16],
  ])
  t.hasStrict(performAttack(golem, { weapon: 'mace', rolls: [88, 6] }).result, {
    outcome: 'hit',
    damage: 13,
    damageEffects: [{ label: 'Weapon of Flames', value: 2 }],
  })
  const unarmedOdds = computeAttackOdds(golem, {})
  t.strictSame([unarmedOdds.chance, unarmedOdds.damageEffects], [unarmedChance + 5, undefined])
  golem.advanceTime(60)
  t.equal(computeChance(golem, { weapon: 'mace' }), 81)
})

t.test('an effect takes neither the strike chance nor the defence below 0', async (t) => {
  const [golem, target] = [MACE_GOLEM, CLAY_TARGET].map((design) => createActiveGolem(design))
  addEffect(golem, 'Curse', { strikeChance: -100 })
  addEffect(target, 'Hex', { defence: -20 })
  t.strictSame(listModifiers(golem, { weapon: 'mace', target }), [
    ['Strike chance', 92],
    ['Curse', -100],
    ['Never below 0', 8],
    ["Target's AG", -16],
    ["Target's Hex", 20],
    ['Defence is never below 0', -4],
  ])
})

t.test("a saved target's shield covers its front, and its magic always counts", async (t) => {
  const golem = createArmedGolem('dagger')
  const target = createShieldedGolem('kite', 'shield')
  addEffect(target, 'Ward', { defence: 7 })
  const computeDaggerChance = (fields?) =>
    computeChance(golem, { weapon: 'dagger', target, ...fields })
  t.equal(computeDaggerChance(), 40 - 18 - 5 - 7)
  t.equal(computeDaggerChance({ use: 'thrown' }), 40 - 18 - 5 - 7)
  t.equal(computeDaggerChance({ use: 'close' }), 40 - 18 - 7)
  t.equal(computeDaggerChance({ situations: ['flank'] }), 40 + 10 - 18 - 7)
  t.equal(computeDaggerChance({ situations: ['rear'] }), 40 + 30 - 18 - 7)
  target.applyAction({ type: 'deactivate' })
  t.equal(computeDaggerChance(), 40 - 7)

  const fencer = createShieldedGolem('main gauche', 'main gauche')
  t.equal(computeDaggerChance({ target: fencer }), 40 - 18 - 2)
  t.equal(computeDaggerChance({ target: fencer, use: 'thrown' }), 40 - 18)
})

t.test("a shield lowers its bearer's MD, and prevents two-handed use", async (t) => {
  const golem = createActiveGolem(MACE_GOLEM)
  golem.applyAction({ type: 'equip', weapon: 'battle axe', shield: 'kite' })
  t.equal(computeChance(golem, { weapon: 'mace' }), 76 - 4)
  const fields = { weapon: 'battle axe', use: 'two-handed' }
  t.match(
    captureDomainError(() => performAttack(golem, fields)),
    { pointer: '/use', detail: /no shield/ },
  )
})

for (const design of [IRON, FLESH]) {
  t.test(
    `a ${createActiveGolem(design).kind.name} attacks with a weapon only while it is equipped`,
    async (t) => {
      const golem = createActiveGolem(design)
      const attackWithClub = () => performAttack(golem, { weapon: 'War Club', rolls: [30, 6] })
      golem.applyAction({ type: 'equip', weapon: 'war club' })
      t.hasStrict(attackWithClub().result, { weapon: 'war-club', chance: 50 - 16, outcome: 'hit' })
      golem.applyAction({ type: 'unequip', weapon: 'war club' })
      t.match(captureDomainError(attackWithClub), { code: 'unknown-name', pointer: '/weapon' })
    },
  )
}
