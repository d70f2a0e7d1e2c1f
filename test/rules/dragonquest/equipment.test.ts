import t from 'tap'
import { rebuildConstruct } from '../../../src/rules/actions.ts'
import { binderGolem } from '../../../src/rules/dragonquest/binder-golem/kind.ts'
import { fleshGolem } from '../../../src/rules/dragonquest/flesh-golem/kind.ts'
import { getEffectiveSheet } from '../../../src/rules/kind.ts'
import { getKind } from '../../../src/rules/catalog.ts'
import { assertMatchesSchema } from '../../support/invariants.ts'
import { computeSheet, createRuleContext, createTestConstruct } from '../../support/rules.ts'
import { createAttunements, FLESH, getRejectionCode, IRON } from './fixtures.ts'

// Iron, 6', rank 10: PS 24, MD 22, AG 18, PC 15.
const createIronGolem = (attunedWeapons = [], weapons = [], houseRules?) =>
  createTestConstruct(
    binderGolem,
    { ...IRON, attunements: createAttunements('weapon', ...attunedWeapons), weapons },
    houseRules,
  )
const BUILT_IN_MACE = { name: 'mace', builtIn: true }

function equip(golem, fields) {
  const outcome = golem.applyAction({ type: 'equip', ...fields })
  assertMatchesSchema(getKind(golem.sheet).schemas.state, outcome.state)
  return outcome
}
const unequip = (golem, fields) => golem.applyAction({ type: 'unequip', ...fields })
const getSheet = (golem) => getEffectiveSheet(getKind(golem.sheet), golem)
const findAttack = (golem, id) => getSheet(golem).combat.attacks.find(({ weapon }) => weapon === id)
const rebuildGolem = (golem, design, houseRules?) =>
  rebuildConstruct(binderGolem, golem, design, createRuleContext(binderGolem.system, houseRules))

t.test('an equipped weapon attacks as a designed one, and the sheet stays', async (t) => {
  for (const attunedWeapons of [[], ['battle axe']]) {
    const golem = createIronGolem(attunedWeapons)
    const { sheet, state } = golem
    t.equal(equip(golem, { weapon: 'Battle-Axe' }).summary, 'Rusty equipped Battle axe')
    const expected = createIronGolem(attunedWeapons, [{ name: 'battle axe' }]).sheet.combat
    t.strictSame(getSheet(golem).combat, expected)
    t.equal(findAttack(golem, 'battle-axe').strikeChance, attunedWeapons.length ? 60 + 22 : 60)
    t.equal(golem.sheet, sheet)
    unequip(golem, { weapon: 'battle axe' })
    t.equal(findAttack(golem, 'battle-axe'), undefined)
    if (attunedWeapons.length === 0) t.strictSame(golem.state, state)
  }
})

t.test('a weapon of the design can be unequipped unless it is built in', async (t) => {
  const golem = createIronGolem([], [BUILT_IN_MACE, { name: 'spear' }, { name: 'dagger' }])
  const initialState = golem.state
  t.equal(getRejectionCode(golem, { type: 'unequip', weapon: 'mace' }), 'built-in')
  t.equal(getRejectionCode(golem, { type: 'unequip', weapon: 'unarmed' }), 'built-in')
  t.equal(getRejectionCode(golem, { type: 'equip', weapon: 'spear' }), 'already-equipped')
  unequip(golem, { weapon: 'spear' })
  t.equal(getRejectionCode(golem, { type: 'unequip', weapon: 'spear' }), 'not-equipped')
  const { lines } = binderGolem.buildCard(getSheet(golem), golem.sheet).sections[0]
  t.match(lines, [/^Unarmed/, /^Mace/, /^Dagger: unranked, strike 40%, damage D\+3, /])
  t.strictSame(equip(golem, { weapon: 'spear' }).state, initialState)
})

t.test('each shield has its printed defence a rank and MD lost', async (t) => {
  for (const [shield, defencePerRank, MDLost] of [
    ['buckler', 2, 0],
    ['small round', 3, 2],
    ['Large round shield', 4, 3],
    ['kite', 5, 4],
    ['tower', 6, 6],
    ['main gauche', 2, 0],
  ]) {
    const rankedGolem = createIronGolem(['shield', 'main gauche'])
    t.equal(equip(rankedGolem, { shield }).state.defence, 18 + defencePerRank, shield)
    const unrankedGolem = createIronGolem()
    t.equal(equip(unrankedGolem, { shield }).state.defence, 18, shield)
    t.equal(getSheet(unrankedGolem).stats.MD, 22 - MDLost, shield)
  }
})

t.test('the MD that a shield costs lowers ranked chances, and can cost a rank', async (t) => {
  const golem = createIronGolem(['mace', 'rapier'], [BUILT_IN_MACE])
  const initialState = golem.state
  equip(golem, { shield: 'kite' })
  t.equal(findAttack(golem, 'mace').strikeChance, 92 - 4)
  t.hasStrict(findAttack(golem, 'rapier'), { rank: 0, strikeChance: 45 + 18 })
  t.match(equip(golem, { shield: 'tower' }).summary, 'Tower shield in place of Kite shield')
  // MD 16 is 2 under the rapier's minimum.
  t.hasStrict(findAttack(golem, 'rapier'), { rank: null, strikeChance: 45 - 10 })
  t.equal(getRejectionCode(golem, { type: 'unequip', shield: 'kite' }), 'not-equipped')
  t.strictSame(unequip(golem, { shield: 'tower shield' }).state, initialState)
})

t.test('a shield takes one hand', async (t) => {
  const golem = createIronGolem([], [{ name: 'spear' }])
  t.equal(
    equip(golem, { weapon: 'great axe', shield: 'buckler' }).summary,
    'Rusty equipped Great axe and Buckler; its shield prevents attacks with Great axe',
  )
  t.equal(findAttack(golem, 'great-axe'), undefined)
  t.equal(findAttack(golem, 'spear').twoHandedDamageModifier, undefined)
  unequip(golem, { shield: 'buckler' })
  t.equal(findAttack(golem, 'great-axe').strikeChance, 65)
  t.equal(findAttack(golem, 'spear').twoHandedDamageModifier, 3 + 1 + 1)
})

t.test("a possessor's ranks apply to an equipped weapon and shield", async (t) => {
  const golem = createIronGolem(['mace', 'shield'])
  equip(golem, { weapon: 'mace', shield: 'kite' })
  equip(golem, { weapon: 'dagger' })
  golem.applyAction({ type: 'activate' })
  const abilities = { mace: 3, shield: 2, dagger: 5 }
  golem.applyAction({ type: 'possess', adept: { PC: 10, abilities } })
  t.equal(golem.state.defence, 18 + 5 * 3)
  t.hasStrict(findAttack(golem, 'mace'), { strikeChance: 50 + 18 + 12, initiative: 18 + 10 + 3 })
  t.hasStrict(findAttack(golem, 'dagger'), { rank: null, strikeChance: 40, initiative: 18 + 10 })
  t.equal(golem.advanceTime(600).defence, 18 + 5)
})

t.test('equipment and effects follow an upgrade, a design edit and new house rules', async (t) => {
  const golem = createIronGolem()
  equip(golem, { weapon: 'mace', shield: 'kite' })
  golem.applyAction({
    type: 'effect',
    name: 'Flames',
    weapon: 'mace',
    changes: { strikeChance: 1 },
  })
  const attunements = createAttunements('weapon', 'mace', 'shield', 'sabre')
  golem.applyAction({ type: 'upgrade', rank: 12, attunements, rolls: [50] })
  // Rank 12: MD 23 and AG 19.
  t.equal(findAttack(golem, 'mace').strikeChance, 50 + 19 + 1)
  t.equal(findAttack(golem, 'sabre').strikeChance, 60 + 19)
  t.equal(golem.state.defence, 19 + 5)

  const editedGolem = rebuildGolem(golem, { ...golem.design, weapons: [BUILT_IN_MACE] })
  t.equal(findAttack(editedGolem, 'mace').strikeChance, 50 + 19 + 20 + 1)

  const houseRules = {
    shields: { kite: { defencePerRank: 7 } },
    weapons: { mace: { baseChance: 40 } },
  }
  const recomputedGolem = rebuildGolem(golem, golem.design, houseRules)
  t.equal(recomputedGolem.state.defence, 19 + 7)
  t.equal(findAttack(recomputedGolem, 'mace').strikeChance, 40 + 19 + 1)
})

t.test('a flesh golem is ranked only in what its brain remembers', async (t) => {
  const golem = createTestConstruct(fleshGolem, FLESH)
  const { MD, AG } = computeSheet(fleshGolem, FLESH).stats
  equip(golem, { weapon: 'mace' })
  equip(golem, { weapon: 'dagger', shield: 'small round' })
  t.hasStrict(findAttack(golem, 'mace'), { rank: null, strikeChance: 50 })
  t.hasStrict(findAttack(golem, 'dagger'), { rank: 3, strikeChance: 40 + MD - 2 + 12 })
  t.equal(getSheet(golem).combat.defence, AG)
  t.strictSame(fleshGolem.buildStateCard(golem.sheet, golem.state).lines, [
    'Equipped: Mace',
    'Equipped: Dagger',
    'Shield: Small round shield',
  ])
})

t.test('a rejected request names its cause', async (t) => {
  const golem = createIronGolem()
  t.equal(getRejectionCode(golem, { type: 'equip' }), 'invalid-input')
  t.equal(getRejectionCode(golem, { type: 'equip', weapon: 'constructor' }), 'unknown-name')
  t.equal(getRejectionCode(golem, { type: 'equip', shield: 'door' }), 'unknown-name')
  const donors = [{ name: 'Ooze', stats: { PS: 5 }, parts: ['brain', 'muscles'] }]
  const ooze = createTestConstruct(fleshGolem, { rank: 1, donors })
  t.equal(getRejectionCode(ooze, { type: 'equip', weapon: 'mace' }), 'no-combat-figures')
})
