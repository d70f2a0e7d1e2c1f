import t from 'tap'
import { amendHouseRules } from '../../../src/rules/amendments.ts'
import { system } from '../../../src/rules/dragonquest/system.ts'
import { captureDomainError } from '../../support/invariants.ts'
import {
  CLAY_TARGET,
  computeChance,
  createActiveGolem,
  createArmedGolem,
  createGolem,
  listModifiers,
  MACE_GOLEM,
  performAttack,
} from './attack-fixtures.ts'
import { applyDamage, CLAY, ENDURANCE, FLESH, IRON } from './fixtures.ts'

const iron = createActiveGolem(MACE_GOLEM)
const attackWithMace = (rolls, fields?) => performAttack(iron, { weapon: 'mace', rolls, ...fields })
const computeMaceChance = (fields) => computeChance(iron, { weapon: 'mace', ...fields })
const captureRejection = (attacker, fields) =>
  captureDomainError(() => performAttack(attacker, fields))

function exhaustGolem(golem) {
  golem.state = golem.kind.overrideState(golem.sheet, golem.state, { FT: 0 })
  return golem
}

t.test("an iron golem's mace against clay, at chance 76, with a 6 on the d10", async (t) => {
  const rows = [
    [[1, 6, 86], 'grievous', 13, 21, 1],
    [[4, 6, 86], 'grievous', 13, 21, 1],
    [[4, 6, 69], 'grievous', 11, 21, 3],
    [[5, 6], 'endurance', 11, 21, 3],
    [[11, 6], 'endurance', 11, 21, 3],
    [[12, 6], 'hit', 11, 12, 14],
    [[76, 6], 'hit', 11, 12, 14],
    [[77], 'miss', 0, 21, 14],
    [[99], 'miss', 0, 21, 14],
    [['00', 27], 'fumble', 0, 21, 14],
  ]
  for (const [rolls, outcome, damage, FT, EN] of rows) {
    const target = createActiveGolem(CLAY_TARGET)
    const expected = { chance: 76, outcome, damage, weapon: 'mace' }
    t.hasStrict(attackWithMace(rolls).result, expected, `${rolls}, against figures`)
    t.hasStrict(attackWithMace(rolls, { target }).result, expected, `${rolls}, against a golem`)
    t.hasStrict(target.state, { FT, EN })
  }
})

t.test('the summary names only the attacker, weapon, outcome and damage', async (t) => {
  const outcome = attackWithMace([40, 6], { modifier: 10, target: createActiveGolem(CLAY_TARGET) })
  t.equal(outcome.summary, 'Rusty attacked with its mace: a hit for 11 damage')
  t.equal(outcome.result.chance, 86)
  t.equal(outcome.state, iron.state)
  t.equal(performAttack(iron, { rolls: [99] }).summary, 'Rusty attacked unarmed: a miss')
})

t.test('a chance of 0 or less never hits, and a hit does at least 1', async (t) => {
  t.equal(attackWithMace([1], { target: { defence: 92 } }).result.outcome, 'miss')
  t.equal(attackWithMace([1, 6], { target: { defence: 91 } }).result.outcome, 'endurance')
  const rag = createActiveGolem({ type: 'rag-and-string', height: 1, rank: 0 })
  t.equal(performAttack(rag, { modifier: 100, rolls: [50, 1] }).result.damage, 1)
})

t.test('a grievous injury needs a roll in the range of the weapon class', async (t) => {
  const golem = createArmedGolem('dagger', 'broadsword', 'mace', 'whip')
  const rollInjury = (weapon, ...rolls) =>
    performAttack(golem, { weapon, modifier: 50, rolls: [1, 6, ...rolls] }).result.injury?.EN
  const rollInjuries = (weapon, rolls) => rolls.map((roll) => rollInjury(weapon, roll))
  t.strictSame(rollInjuries('dagger', [1, 20, 21]), [1, 1, undefined])
  t.strictSame(rollInjuries('broadsword', [20, 21, 80, 81]), [undefined, 2, 5, undefined])
  t.strictSame(rollInjuries('mace', [69, 70, 95, '00']), [undefined, 3, 8, 7])
  t.equal(rollInjury('whip'), undefined, 'a weapon with no class rolls no injury')
})

t.test('an injury reaches either kind, and a Binder golem does not bleed', async (t) => {
  const [clay, flesh] = [CLAY_TARGET, FLESH].map((design) => createActiveGolem(design))
  t.equal(attackWithMace([1, 6, 81], { target: clay }).result.notes, undefined)
  t.strictSame(clay.state.injuries, ['Internal injuries'])
  const { hit, result } = attackWithMace([1, 6, 81], { target: flesh })
  t.strictSame(hit, { amount: 13, track: 'endurance', injury: 'Internal injuries' })
  t.match(result.notes, /bleeds: 1 FT a pulse/)
  t.match(attackWithMace([1, 6, 86]).result.notes, /d10 pulses\. Any armour .* loses 2/)
})

t.test('a target whose `injuries` is full still takes the hit', async (t) => {
  const target = createActiveGolem(CLAY_TARGET)
  target.state = { ...target.state, injuries: Array.from({ length: 100 }, () => 'Dent') }
  attackWithMace([1, 6, 86], { target })
  t.equal(target.state.EN, 1)
})

t.test(
  'a fumble is harmless under initiative less 10, and otherwise reads the table',
  async (t) => {
    const harmless = attackWithMace([100, 27]).result
    t.strictSame([harmless.fumble, harmless.notes], [{ initiative: 28, harmless: true }, undefined])
    t.match(attackWithMace([100, 28]).result, {
      fumble: { harmless: false },
      notes: /3 × MD.* drops/,
    })
    const conditions = [39, 40, 41, 49, 50, 89, 90, 91, 99, 100].map(
      (roll) => attackWithMace([100, roll]).result.fumble.weaponCondition ?? 'none',
    )
    t.equal(
      conditions.join(' '),
      'none broken damaged damaged none none broken damaged damaged none',
    )
    t.match(performAttack(iron, { rolls: [100, 41] }).result.notes, 'It loses 2 FT.')
    const archer = createArmedGolem('long bow')
    t.hasStrict(
      performAttack(archer, { weapon: 'longbow', modifier: 100, rolls: [100, 40] }).result,
      {
        damage: 0,
        notes: 'It drops the missile.',
      },
    )
  },
)

t.test('a broken weapon still lands an FT hit at a chance over 100', async (t) => {
  const target = createActiveGolem(CLAY_TARGET)
  t.equal(attackWithMace([100, 40], { target, modifier: 24 }).hit, undefined)
  t.equal(attackWithMace([100, 50], { target, modifier: 25 }).hit, undefined)
  t.hasStrict(attackWithMace([100, 40, 6], { target, modifier: 25 }).result, {
    outcome: 'fumble',
    chance: 101,
    damage: 11,
  })
  t.hasStrict(target.state, { FT: 12, EN: 14 })
})

t.test('situations match by any spelling, and each counts once', async (t) => {
  const cases = [
    [['flank'], 86],
    [['REAR'], 106],
    [['prone', 'Kneeling', 'target-prone'], 96],
    [['Target without FT', ' flank '], 96],
    [['attacker has no fatigue'], 66],
    [['aim'], 76],
  ]
  for (const [situations, chance] of cases)
    t.equal(computeMaceChance({ situations }), chance, `${situations}`)
  t.match(captureRejection(iron, { situations: ['flank', 'rear'] }), {
    pointer: '/situations/1',
    detail: /mutually exclusive/,
  })
  t.match(captureRejection(iron, { situations: ['uphill'] }), {
    code: 'unknown-name',
    detail: /flank, rear/,
  })
})

t.test('a stunned or incapacitated target keeps only its magical defence', async (t) => {
  const target = { defence: 16, magicalDefence: 5 }
  t.equal(computeMaceChance({ target }), 76)
  t.equal(computeMaceChance({ target, situations: ['stunned'] }), 92 + 15 - 5)
  t.equal(computeMaceChance({ situations: ['incapacitated'] }), 92)
  t.equal(computeMaceChance({ target: createGolem(CLAY_TARGET) }), 92, 'an inactive golem')
  t.equal(
    computeMaceChance({ target: createActiveGolem(CLAY_TARGET), situations: ['stunned'] }),
    76,
    'no golem stuns',
  )
  t.match(
    captureRejection(iron, { target: { defence: 4, magicalDefence: 5 } }).detail,
    /must not exceed/,
  )
})

t.test('no FT left is read from the records, and not counted twice', async (t) => {
  const attacker = exhaustGolem(createActiveGolem(MACE_GOLEM))
  const target = exhaustGolem(createActiveGolem(CLAY_TARGET))
  t.equal(computeChance(attacker, { weapon: 'mace' }), 66)
  t.equal(computeMaceChance({ target }), 86)
  const situations = ['attacker without FT', 'target without FT']
  t.strictSame(listModifiers(attacker, { weapon: 'mace', target, situations }), [
    ['Strike chance', 92],
    ['Attacker without FT', -10],
    ['Target without FT', 10],
    ["Target's AG", -16],
  ])
  attackWithMace([50, 6], { target })
  t.equal(target.state.EN, 14 - 9)
})

t.test('clay that has dried for five days loses 10% unarmed, and 5 defence', async (t) => {
  const clay = createGolem(CLAY_TARGET)
  const moistChance = computeChance(clay, {})
  clay.advanceTime(5 * 86_400)
  clay.applyAction({ type: 'activate' })
  t.equal(performAttack(clay, { rolls: [99] }).result.chance, moistChance - 10)
  t.equal(computeMaceChance({ target: clay }), 81)
})

t.test("a possessed golem attacks at the adept's rank and PC", async (t) => {
  const golem = createActiveGolem(MACE_GOLEM)
  const PC = golem.sheet.stats.PC + 7
  golem.applyAction({
    type: 'possess',
    adept: { PC, abilities: { mace: 2 } },
  })
  t.hasStrict(performAttack(golem, { weapon: 'mace', rolls: [100, 1] }).result, {
    chance: 50 + 22 + 4 * 2 - 16,
    fumble: { initiative: 28 - 3 + 7 },
  })
})

t.test('two-handed, thrown and close use', async (t) => {
  const golem = createArmedGolem('battle axe', 'dagger')
  const rollDamage = (use) =>
    performAttack(golem, { weapon: 'Battle-Axe', use, rolls: [30, 6] }).result.damage
  // PS 24 is 10 over the axe's minimum, for +2 unless it is thrown.
  t.strictSame([undefined, 'two-handed', 'thrown'].map(rollDamage), [12, 13, 10])
  t.equal(
    computeChance(golem, { weapon: 'dagger', use: 'thrown', situations: ['prone', 'rear'] }),
    40 - 10 + 20 - 16,
  )
  const target = exhaustGolem(createActiveGolem(CLAY_TARGET))
  t.equal(
    computeChance(golem, { weapon: 'dagger', use: 'close', target }),
    40 + 20 + (24 - target.sheet.stats.PS) - 16,
  )
  for (const use of ['two-handed', 'thrown', 'close'])
    t.match(captureRejection(iron, { weapon: 'mace', use }), { pointer: '/use' }, use)
})

t.test("a grenado's damage is left to the GM", async (t) => {
  const target = createActiveGolem(CLAY_TARGET)
  const outcome = performAttack(createArmedGolem('grenado'), {
    weapon: 'grenado',
    target,
    rolls: [20],
  })
  t.match(outcome, {
    result: { outcome: 'hit', notes: /contents/ },
    summary: /damage that the GM sets/,
  })
  t.strictSame([outcome.result.damage, outcome.hit], [null, undefined])
})

t.test('a flesh golem attacks with a remembered weapon', async (t) => {
  const golem = createActiveGolem(FLESH)
  const { MD, PS } = golem.sheet.stats
  t.hasStrict(performAttack(golem, { weapon: 'Dagger', rolls: [30, 6] }).result, {
    chance: 40 + MD + 4 * 3 - 16,
    damage: 6 + Math.floor((PS - 7) / 5),
  })
})

t.test('every rejection precedes the first die', async (t) => {
  const [deadClay, deadFlesh, unconsciousFlesh] = [CLAY, FLESH, FLESH].map((design) =>
    createActiveGolem(design),
  )
  for (const golem of [deadClay, deadFlesh]) applyDamage(golem, 500)
  applyDamage(unconsciousFlesh, unconsciousFlesh.state.EN, ENDURANCE)
  const driedClay = createGolem(CLAY)
  driedClay.advanceTime(100 * 86_400)
  const partialFlesh = createGolem({
    rank: 1,
    donors: [{ name: 'Ox', stats: { PS: 30 }, parts: ['brain', 'muscles'] }],
  })
  const cases = [
    [createGolem(IRON), undefined, 'not-active'],
    [unconsciousFlesh, undefined, 'not-active'],
    [deadClay, undefined, 'dead'],
    [deadFlesh, undefined, 'dead'],
    [driedClay, undefined, 'dried-out'],
    [partialFlesh, undefined, 'no-combat-figures'],
    [iron, deadClay, 'dead'],
    [iron, deadFlesh, 'dead'],
    [iron, driedClay, 'dried-out'],
    [iron, partialFlesh, 'no-vitals'],
  ]
  for (const [attacker, target, code] of cases)
    t.match(captureRejection(attacker, { target }), { code, reason: 'conflict', detail: /^\D+$/ })
  t.match(captureRejection(iron, { weapon: 'dagger' }), {
    code: 'unknown-name',
    detail: /unarmed/,
  })
})

t.test('house rules change and add situations', async (t) => {
  const situations = {
    flank: { melee: 15 },
    uphill: { name: 'Uphill', melee: -5 },
  }
  const golem = createActiveGolem(MACE_GOLEM, { attacks: { situations } })
  const { result } = performAttack(golem, {
    weapon: 'mace',
    situations: ['flank', 'uphill'],
    rolls: [99],
  })
  t.equal(result.chance, 86)
  t.strictSame(result.modifiers[1].houseRules, [
    { cell: '/attacks/situations/flank/melee', value: 15, printed: 10 },
  ])
})

t.test('house rules that make the attack tables ambiguous are rejected', async (t) => {
  const captureErrorCode = (attacks) =>
    captureDomainError(() => amendHouseRules(system, {}, { attacks })).code
  t.equal(captureErrorCode({ situations: { cave: { melee: -5 } } }), 'name-clash')
  t.equal(captureErrorCode({ injuryRolls: { A: { from: 30 } } }), 'contradictory-rules')
  t.equal(
    captureErrorCode({ injuries: { 'primary-arm-pierced': { from: 2 } } }),
    'contradictory-rules',
  )
  t.equal(
    captureErrorCode({ fumbles: { bows: { 'roll-13': { from: 14 } } } }),
    'contradictory-rules',
  )
})
