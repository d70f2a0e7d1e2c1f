import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import t from 'tap'
import { binderGolem } from '../../../src/rules/dragonquest/binder-golem/kind.ts'
import { possessGolem } from '../../../src/rules/dragonquest/spells/possess-golem.ts'
import { tables } from '../../../src/rules/dragonquest/tables/printed.ts'
import { getEffectiveSheet } from '../../../src/rules/kind.ts'
import { computeSheet, createTestConstruct, PROPERTY_TEST_OPTIONS } from '../../support/rules.ts'
import { CLAY, createAttunements, IRON, performRoll, WOOD } from './fixtures.ts'

const MACE_GOLEM = {
  ...IRON,
  attunements: createAttunements('weapon', 'mace'),
  weapons: [{ name: 'mace', builtIn: true }],
}

function possessConstruct(golem, adept) {
  golem.applyAction({ type: 'activate' })
  golem.applyAction({ type: 'possess', adept })
  return golem
}
const createPossessedGolem = (design, adept?) =>
  possessConstruct(createTestConstruct(binderGolem, design), adept)
const getAttack = (golem, index) => getEffectiveSheet(binderGolem, golem).combat.attacks[index]

t.test('clay that has dried for five days loses 5 defence and 10% unarmed', async (t) => {
  const golem = createTestConstruct(binderGolem, { ...CLAY, rank: 5 })
  golem.advanceTime(5 * 86_400)
  t.hasStrict(getEffectiveSheet(binderGolem, golem), {
    stats: { AG: 11, TMR: 4 },
    combat: { defence: 11, initiative: 19, attacks: [{ strikeChance: 26, initiative: 19 }] },
  })
})

t.test("a possessor's figures and ranks apply until the possession ends", async (t) => {
  const golem = createPossessedGolem(MACE_GOLEM, {
    WP: 21,
    MA: 20,
    PC: 10,
    abilities: { Mace: 3, Stealth: 4 },
  })
  t.hasStrict(getEffectiveSheet(binderGolem, golem), {
    stats: { WP: 21, MA: 20, PC: 10 },
    combat: { magicResistance: 21 },
  })
  t.hasStrict(getAttack(golem, 1), { rank: 3, strikeChance: 50 + 22 + 12, initiative: 18 + 10 + 3 })
  golem.advanceTime(600)
  t.hasStrict(getAttack(golem, 1), { rank: 5, strikeChance: 92, initiative: 38 })
})

t.test("a sheet of format 1 also fights at its possessor's ranks", async (t) => {
  const golem = createTestConstruct(binderGolem, MACE_GOLEM)
  delete golem.sheet.possession.weaponRules
  t.equal(getAttack(possessConstruct(golem, { abilities: { mace: 3 } }), 1).strikeChance, 84)
})

t.test('the `possess` action gives the figures of the Possess Golem roll', async (t) => {
  const score = fc.integer({ min: 0, max: 30 })
  const property = fc.property(
    fc.constantFrom(IRON, WOOD, { ...CLAY, rank: 4 }),
    fc.constantFrom(...Object.keys(tables.weapons)),
    fc.boolean(),
    fc.integer({ min: 0, max: 20 }),
    fc.record({ WP: score, MA: score, PC: score, magicResistance: score }, { requiredKeys: [] }),
    (base, name, builtIn, rank, scores) => {
      const design = {
        ...base,
        attunements: createAttunements('weapon', name),
        weapons: [{ name, builtIn }],
      }
      const adept = { ...scores, abilities: { [name]: rank } }
      const { stats, combat } = getEffectiveSheet(binderGolem, createPossessedGolem(design, adept))
      const { sheet } = performRoll(possessGolem, { design, adept }, [10])
      assert.deepEqual({ stats, combat }, { stats: sheet.stats, combat: sheet.combat })
    },
  )
  t.doesNotThrow(() => fc.assert(property, PROPERTY_TEST_OPTIONS))
})

t.test('Binder Special Counterspell ends the possession, and other magic does not', async (t) => {
  const attunements = createAttunements(
    'spell',
    'Binder General Counterspell',
    'Binder Special Counterspell',
  )
  const golem = createPossessedGolem({ ...WOOD, attunements })
  const castSpell = (spell) => golem.applyAction({ type: 'cast', spell, fatigueCost: 1 })
  t.equal(castSpell('binder general counterspell').state.possessor.name, 'Mira')
  t.match(castSpell('binder special counterspell'), {
    state: { status: 'active', FT: 23 },
    summary: /the possession has ended$/,
  })
  t.equal(golem.state.possessor, null)
})

t.test(
  'unarmed is class C, a torch has no ranks, and a grenado no damage of its own',
  async (t) => {
    const attunements = createAttunements('weapon', 'Torch', 'Grenado')
    const sheet = computeSheet(binderGolem, { ...IRON, attunements })
    const [unarmed, torch, grenado] = sheet.combat.attacks
    t.equal(unarmed.class, 'C')
    // PS 24 is 16 over the torch's minimum, which adds 3.
    t.hasStrict(torch, {
      rank: null,
      strikeChance: 40,
      damageModifier: 1 + 3,
      class: 'C',
      use: 'M',
    })
    t.hasStrict(grenado, {
      rank: 0,
      strikeChance: 40 + 22,
      damageModifier: null,
      class: undefined,
      use: 'R',
    })
    t.match(binderGolem.buildCard(sheet).sections[0].lines[2], 'damage by its contents')
  },
)
