import { test } from 'tap'
import { Dice } from '../../../src/rules/dice.ts'
import { attackAction } from '../../../src/rules/kismet/attack/action.ts'
import { customConstruct as kind } from '../../../src/rules/kismet/custom-construct.ts'
import { assertMatchesSchema, captureDomainError } from '../../support/invariants.ts'
import { createFixedDice, createRuleContext, createTestConstruct } from '../../support/rules.ts'
import { buildGolemDesign, SRD_GOLEMS } from './srd-golems.ts'

/** Attacks at +7 for 1d6+7, and has AC 9, hardness 10 and 52 hit points. */
const LARGE_IRON = { size: 'large', material: 'iron', hitDice: 4 }
const FLAMING_AXE = {
  name: 'Axe',
  bonus: 5,
  damage: '1D8 + 2',
  threat: 19,
  multiplier: 3,
  extraDamage: [{ amount: 'd6', element: 'fire' }],
}

const createConstruct = (fields = {}) => createTestConstruct(kind, { ...LARGE_IRON, ...fields })
const formatSteps = (steps) => steps.map(({ label, value }) => `${label} ${value}`)

function createContext({ design, sheet, state }, target?, houseRules?) {
  return {
    ...createRuleContext(kind.system, houseRules),
    name: 'Rusty',
    design,
    sheet,
    state,
    target: target && { ...target, name: 'Target', kind },
  }
}

function computeOdds(construct, input, target?, houseRules?) {
  const odds = attackAction.odds.compute(createContext(construct, target, houseRules), input)
  assertMatchesSchema(attackAction.odds.schema, odds)
  return odds
}

function applyAttack(construct, input, rolls, target?) {
  const dice = createFixedDice(...rolls)
  const outcome = attackAction.apply({ ...createContext(construct, target), dice }, input)
  assertMatchesSchema(attackAction.result, outcome.result)
  return { ...outcome, ...outcome.result, unusedRolls: dice.unused }
}

test('a Large iron construct of 4 HD against AC 18', async (t) => {
  const rollAttack = (...rolls) => applyAttack(createConstruct(), { target: { ac: 18 } }, rolls)
  t.hasStrict(rollAttack(10), { outcome: 'miss', damage: 0, chance: 50, bonus: 7, weapon: 'slam' })
  t.hasStrict(rollAttack(11, 4), {
    outcome: 'hit',
    damage: 11,
    damageDice: '1d6+7',
    hit: undefined,
  })
  t.hasStrict(rollAttack(20, 10, 4), { outcome: 'hit', damage: 11 })
  t.hasStrict(rollAttack(20, 11, 4, 5), {
    outcome: 'critical',
    damage: 23,
    summary: 'Rusty attacked with its slam: critical for 23 damage',
  })
  t.hasStrict(computeOdds(createConstruct(), { target: { ac: 18 } }), {
    outcomes: { miss: 0.5, hit: 0.475, critical: 0.025 },
    expectedDamage: (190 * 10.5 + 10 * 21) / 400,
  })
})

test('a natural 1 misses, a natural 20 hits, and a hit deals at least 1', async (t) => {
  t.equal(computeOdds(createConstruct(), { target: { ac: 0 } }).chance, 95)
  t.equal(computeOdds(createConstruct(), { target: { ac: 99 } }).chance, 5)
  const tiny = createConstruct({ size: 'tiny' })
  t.equal(applyAttack(tiny, { target: { ac: 5 } }, [15]).damage, 1)
})

test('a saved or immune target suffers no critical, and needs no confirmation die', async (t) => {
  const target = createConstruct({ naturalArmor: 9 })
  const input = { target: { construct: 'id' } }
  const outcome = applyAttack(createConstruct(), input, [20, 6], target)
  t.hasStrict(outcome, { outcome: 'hit', armorClass: 18, damage: 13, unusedRolls: undefined })
  t.strictSame(target.applyAction({ type: 'damage', ...outcome.hit }).result, {
    taken: 3,
    absorbed: 10,
  })
  const odds = computeOdds(createConstruct(), { target: { ac: 18, immuneToCriticals: true } })
  t.strictSame(odds.outcomes, { miss: 0.5, hit: 0.5, critical: 0 })

  target.applyAction({ type: 'damage', amount: 100 })
  t.equal(
    captureDomainError(() => applyAttack(createConstruct(), input, [], target)).code,
    'destroyed',
  )
  t.equal(
    captureDomainError(() => applyAttack(target, { target: { ac: 5 } }, [])).code,
    'destroyed',
  )
})

test('a wider threat range needs a hit, and energy dice are rolled once', async (t) => {
  const construct = createConstruct({ attacks: [FLAMING_AXE] })
  const input = { weapon: ' AXE', target: { ac: 15 } }
  t.hasStrict(applyAttack(construct, input, [19, 10, 1, 2, 3, 6]), {
    outcome: 'critical',
    damage: 1 + 2 + 3 + 3 * 2 + 6,
    energyDamage: { fire: 6 },
  })
  t.equal(applyAttack(construct, { ...input, target: { ac: 25 } }, [19]).outcome, 'miss')

  const target = createConstruct({ immunities: ['fire'], hardness: 2 })
  const { hit } = applyAttack(
    construct,
    { ...input, target: { construct: 'id' } },
    [19, 8, 6],
    target,
  )
  t.strictSame(target.applyAction({ type: 'damage', ...hit }).result, {
    taken: 8,
    absorbed: 2,
    resisted: 6,
  })
})

test('the odds equal the mean of every sequence of dice', async (t) => {
  const attacks = [
    {
      name: 'slam',
      bonus: 3,
      damage: '1d3-2',
      threat: 17,
      extraDamage: [{ amount: '1d2', element: 'cold' }],
    },
  ]
  const context = createContext(createConstruct({ attacks }))
  const input = { target: { ac: 21 } }
  const expected = { miss: 0, hit: 0, critical: 0, damage: 0 }
  function enumerateRolls(faces, probability) {
    let nextSides
    const dice = new Dice((sides) => {
      nextSides ??= sides
      return 1
    }, faces)
    const { result } = attackAction.apply({ ...context, dice }, input)
    for (let face = 1; face <= nextSides; face++)
      enumerateRolls([...faces, face], probability / nextSides)
    if (nextSides) return
    expected[result.outcome] += probability
    expected.damage += probability * result.damage
  }
  enumerateRolls([], 1)
  const { outcomes, expectedDamage } = attackAction.odds.compute(context, input)
  for (const [key, value] of Object.entries({ ...outcomes, damage: expectedDamage }))
    t.ok(value > 0 && Math.abs(value - Number(expected[key])) < 1e-12, key)
})

test('situations', async (t) => {
  const construct = createConstruct({ attacks: [{ name: 'rock', damage: '2d6', ranged: true }] })
  const situations = ['Flanking', 'flank', 'Higher Ground', 'charge', 'prone', 'cover']
  const odds = computeOdds(construct, { target: { ac: 18 }, situations, modifier: -1 })
  t.strictSame(formatSteps(odds.modifiers), [
    'Melee attack 7',
    'Flank 2',
    'Higher ground 1',
    'Charge 2',
    'Modifier -1',
  ])
  t.strictSame(formatSteps(odds.armorClassModifiers), ['AC 18', 'Prone -4', 'Cover 4'])
  t.hasStrict(
    computeOdds(construct, { target: { ac: 18 }, weapon: 'rock', situations: ['prone', 'flank'] }),
    { bonus: 2, armorClass: 22 },
  )

  const target = createConstruct({ size: 'small' })
  const getArmorClass = (...names) =>
    computeOdds(construct, { target: { construct: 'id' }, situations: names }, target).armorClass
  t.strictSame(
    [getArmorClass(), getArmorClass('flat footed'), getArmorClass('helpless')],
    [13, 11, 10 + 1 - 5 - 4],
  )
  const houseRules = { situations: { flank: { melee: 4 } } }
  t.equal(
    computeOdds(construct, { target: { ac: 18 }, situations: ['flank'] }, undefined, houseRules)
      .bonus,
    11,
  )
})

test('invalid names and dice are rejected at their pointers', async (t) => {
  const getAttackError = (fields) =>
    captureDomainError(() => applyAttack(createConstruct(), { target: { ac: 5 }, ...fields }, []))
  t.match(getAttackError({ weapon: 'bite' }), { pointer: '/weapon', detail: 'one of: slam' })
  t.equal(getAttackError({ situations: ['flank', 'rear'] }).pointer, '/situations/1')
  const getDesignError = (fields) => captureDomainError(() => createConstruct(fields))
  t.equal(
    getDesignError({ attacks: [{ name: 'bite', damage: '2x6' }] }).pointer,
    '/attacks/0/damage',
  )
  t.equal(
    getDesignError({ attacks: [FLAMING_AXE, { ...FLAMING_AXE, name: 'axe' }] }).pointer,
    '/attacks/1/name',
  )
  t.equal(getDesignError({ speed: '9999 yd' }).pointer, '/speed')
})

test("the SRD's golems have their printed figures", async (t) => {
  for (const golem of SRD_GOLEMS) {
    const construct = createTestConstruct(kind, buildGolemDesign(golem))
    const {
      hitPoints,
      ac,
      grapple,
      speed,
      bonus,
      damage,
      saves: [fortitude, reflex, will],
    } = golem
    t.hasStrict(construct.sheet, {
      hitPoints,
      grapple,
      initiative: -1,
      speedFt: speed,
      armorClass: { normal: ac, touch: 8, flatFooted: ac },
      saves: { fortitude, reflex, will },
    })
    t.hasStrict(computeOdds(construct, { target: { ac: 20 } }), { bonus, damageDice: damage })
  }
  t.equal(createConstruct({ hitPoints: 61 }).state.hitPoints, 61)
})

test('energy, hardness and damage reduction', async (t) => {
  const applyDamage = (fields, hit) =>
    createConstruct(fields).applyAction({ type: 'damage', ...hit })
  const fire = { amount: 25, element: 'fire' }
  t.strictSame(applyDamage({}, fire).result, { taken: 15, absorbed: 10 })
  t.equal(applyDamage({ immunities: ['fire'] }, fire).result.taken, 0)
  t.equal(applyDamage({ immunities: ['cold'], weaknesses: ['fire'] }, fire).result.taken, 37 - 10)
  t.equal(
    applyDamage({ resistances: { fire: 5 }, weaknesses: ['fire'] }, fire).summary,
    'Rusty took 20 fire damage (it resisted 5, its weakness added 10, hardness stopped 10): hit points 52 to 32',
  )
  const splitFire = { ...fire, extraDamage: [{ amount: 5, element: 'fire' }] }
  t.equal(applyDamage({ resistances: { fire: 5 } }, splitFire).result.resisted, 5)

  const golem = { hardness: 0, damageReduction: 15 }
  t.equal(applyDamage(golem, fire).result.taken, 25)
  t.equal(applyDamage(golem, { amount: 25, ignoreHardness: true }).result.taken, 25)
  t.equal(applyDamage({ damageReduction: 15 }, { amount: 25 }).result.taken, 10)
  t.strictSame(applyDamage({}, { amount: '2D6 + 3', rolls: [5, 6] }).result, {
    taken: 4,
    absorbed: 10,
    rolled: 14,
  })
})

test('a carried weapon adds Strength, and a shield adds to AC', async (t) => {
  const construct = createConstruct()
  const initialState = construct.state
  const input = { target: { ac: 18 }, weapon: 'great sword' }
  construct.applyAction({
    type: 'equip',
    weapon: { name: 'Greatsword', damage: '3d6', twoHanded: true },
  })
  t.hasStrict(computeOdds(construct, input), { bonus: 7 - 4, damageDice: '3d6+7' })
  construct.applyAction({
    type: 'equip',
    shield: { bonus: 2 },
    weapon: { name: 'mace', damage: '2d6', proficient: true, enhancement: 1 },
  })
  t.equal(computeOdds(construct, input).damageDice, '3d6+5')
  t.hasStrict(computeOdds(construct, { ...input, weapon: 'mace' }), {
    bonus: 8,
    damageDice: '2d6+6',
  })
  t.strictSame(kind.computeEffectiveSheet(construct.sheet, construct.state).armorClass, {
    normal: 11,
    touch: 9,
    flatFooted: 11,
  })

  const getErrorCode = (action) => captureDomainError(() => construct.applyAction(action)).code
  t.equal(getErrorCode({ type: 'equip', weapon: { name: 'Slam', damage: 1 } }), 'repeated-weapon')
  t.equal(getErrorCode({ type: 'equip' }), 'invalid-input')
  construct.applyAction({ type: 'unequip', weapon: 'MACE' })
  construct.applyAction({ type: 'unequip', weapon: 'greatsword', shield: true })
  t.strictSame(construct.state, initialState)
  t.equal(getErrorCode({ type: 'unequip', shield: true }), 'not-equipped')
})

test('effects change attacks, defences and cards until they expire', async (t) => {
  const construct = createConstruct({ attacks: [FLAMING_AXE] })
  const initialState = construct.state
  const addEffect = (name, changes, weapon?) =>
    construct.applyAction({ type: 'effect', name, changes, weapon, duration: 60 })
  addEffect('Haste', { attack: 1, armorClass: 1, reflex: 1, speed: 30 })
  addEffect('Magic fang', { attack: 2, damage: 2 }, 'SLAM')
  addEffect('Rust', { hardness: -20, naturalArmor: -2, saves: -2 })

  const outcome = applyAttack(construct, { target: { ac: 18 } }, [20, 8, 1, 1])
  t.strictSame(formatSteps(outcome.modifiers), ['Melee attack 7', 'Haste 1', 'Magic fang 2'])
  t.equal(outcome.damage, 2 * (1 + 7 + 2))
  t.hasStrict(computeOdds(construct, { target: { ac: 18 }, weapon: 'axe' }), {
    bonus: 6,
    damageDice: '1d8+2',
  })
  const odds = computeOdds(createConstruct(), { target: { construct: 'id' } }, construct)
  t.strictSame(formatSteps(odds.armorClassModifiers), ['AC 9', 'Haste 1', 'Rust -2'])

  const card = kind.buildCard(
    kind.computeEffectiveSheet(construct.sheet, construct.state),
    construct.sheet,
  )
  const fields = [card, ...card.sections].flatMap((section) => section.fields ?? [])
  t.hasStrict(Object.fromEntries(fields.map(({ name, value }) => [name, value])), {
    AC: '8 (normally 9)',
    'Touch AC': '10 (normally 9)',
    Hardness: '0 (normally 10)',
    Reflex: '+0 (normally +1)',
    Speed: '60 ft (normally 30 ft)',
    'Slam damage': '1d6+9 (normally 1d6+7)',
  })
  t.equal(construct.applyAction({ type: 'damage', amount: 4 }).result.taken, 4)
  t.equal(construct.advanceTime(59).effects.length, 3)
  t.strictSame(construct.advanceTime(1), { ...initialState, hitPoints: 48 })
})
