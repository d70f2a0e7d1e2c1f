import { test } from 'tap'
import { fleshGolem } from '../../../src/rules/dragonquest/flesh-golem/kind.ts'
import { fleshRitual } from '../../../src/rules/dragonquest/flesh-golem/ritual.ts'
import { DAY, HOUR } from '../../../src/rules/units/duration.ts'
import { captureDomainError } from '../../support/invariants.ts'
import { createTestConstruct, computeSheet } from '../../support/rules.ts'
import {
  performRoll,
  ENDURANCE,
  D100_FACES,
  FLESH,
  applyDamage,
  computeOdds,
  getRejectionCode,
  buildRolledConstruct,
} from './fixtures.ts'

const computeFleshSheet = (changes) => computeSheet(fleshGolem, { ...FLESH, ...changes })

const buildWeeklyRolls = (...initialRolls) => [
  ...initialRolls,
  ...Array(24 - initialRolls.length).fill(50),
]

test('a flesh golem averages its donors', async (t) => {
  const sheet = computeFleshSheet({})
  t.strictSame(sheet.stats, {
    PS: 32,
    MD: 13,
    AG: 13,
    MA: 0,
    EN: 29,
    FT: 50,
    WP: 21,
    PC: 11,
    PB: 7,
    TMR: 5,
    NA: 5,
  })
  t.strictSame(sheet.weaponRanks, { dagger: 3, 'hand-and-a-half': 0 })
  t.strictSame(sheet.talents, [{ name: 'Petrifying gaze', part: 'eyes', donor: 'Basilisk' }])
  t.strictSame(sheet.notInherited, [{ name: 'Dark sight', part: 'eyes', donor: 'Troll' }])
  t.hasStrict(sheet, {
    naturalWeapons: [{ name: 'Claws', baseChance: 50 }],
    combat: {
      magicResistance: 41,
      attacks: [{ rank: null }, { rank: 3, strikeChance: 65 }, { rank: null }],
    },
    ritual: { constructionTime: { text: '24 weeks' }, materialCost: { sp: 15_500 } },
  })
})

test("a flesh golem's caps, odour and null characteristics", async (t) => {
  t.hasStrict(computeFleshSheet({ PC: 40, PB: 40, TMR: 9 }).stats, { PC: 13, PB: 11, TMR: 9 })
  t.strictSame(
    [5, 6, 10, 11].map((rank) => computeFleshSheet({ rank }).odour),
    ['strong', 'up-close', 'up-close', 'keen-noses'],
  )
  const sparseSheet = computeFleshSheet({
    donors: [{ name: 'Sage', stats: { WP: 28 }, parts: ['brain', 'muscles'] }],
  })
  t.hasStrict(sparseSheet, { stats: { WP: 30, PS: null, TMR: null, NA: 0 }, combat: null })

  const [ogre, , human, horse] = FLESH.donors
  for (const donors of [[ogre], [human], [ogre, human, human], [ogre, human, horse, horse]]) {
    t.equal(captureDomainError(() => computeFleshSheet({ donors })).code, 'wrong-parts')
  }
  const misspelledDonors = [ogre, { ...human, weaponRanks: { dager: 1 } }]
  t.equal(
    captureDomainError(() => computeFleshSheet({ donors: misspelledDonors })).pointer,
    '/donors/1/weaponRanks/dager',
  )
})

test('shaping a flesh golem', async (t) => {
  const input = { design: { ...FLESH, rank: 10 } }
  t.hasStrict(performRoll(fleshRitual, input, buildWeeklyRolls(2, 1, 100, 1)), {
    outcome: 'accident',
    succeeded: true,
    accidentWeeks: [2, 4],
    cost: { text: '11,000 sp' },
    time: { text: '24 weeks' },
  })
  t.hasStrict(buildRolledConstruct(fleshRitual, input, buildWeeklyRolls()), {
    design: { creator: 'Sender' },
    state: { status: 'active' },
  })
  const accidentFreeFaces = D100_FACES.filter(
    (face) => performRoll(fleshRitual, input, buildWeeklyRolls(face)).outcome === 'success',
  )
  const { outcomes } = computeOdds(fleshRitual, input)
  t.equal(outcomes.success, (accidentFreeFaces.length / 100) ** 24)
  t.equal(outcomes.accident.toFixed(4), '0.2143')
  t.equal(
    captureDomainError(() => computeOdds(fleshRitual, { ...input, assistant: { rank: 5 } }))
      .pointer,
    '/assistant/rank',
  )
  t.equal(
    captureDomainError(() => computeOdds(fleshRitual, { ...input, hasLaboratory: false })).pointer,
    '/hasLaboratory',
  )
})

test('a flesh golem takes damage, recovers, falls unconscious and dies', async (t) => {
  const golem = createTestConstruct(fleshGolem, FLESH)
  t.equal(applyDamage(golem, 15).summary, 'Rusty took 15 damage: FT 50 to 40')
  t.equal(golem.advanceTime(3 * HOUR).FT, 43)
  t.equal(applyDamage(golem, 29, ENDURANCE).state.status, 'unconscious')
  t.equal(golem.advanceTime(DAY).FT, 43)
  t.hasStrict(golem.applyAction({ type: 'heal', EN: 4 }).state, { status: 'active', FT: 43, EN: 4 })
  const weakerSheet = computeSheet(fleshGolem, { ...FLESH, donors: FLESH.donors.slice(0, 3) })
  t.hasStrict(fleshGolem.adaptStateToSheet(golem.state, golem.sheet, weakerSheet), {
    FT: 40 - 7,
    EN: 34 - 25,
  })
  t.hasStrict(golem.applyAction({ type: 'heal' }).state, { FT: 50, EN: 29 })
  t.equal(applyDamage(golem, 44, ENDURANCE).state.status, 'dead')
  t.equal(getRejectionCode(golem, { type: 'heal' }), 'dead')
  t.equal(
    fleshGolem.overrideState(golem.sheet, golem.state, { status: 'active', EN: 1 }).status,
    'active',
  )
})

test('the `lungs` ruling applies to FT even if no donor supplies lungs', async (t) => {
  const sheet = computeFleshSheet({ donors: FLESH.donors.slice(0, 3) })
  t.equal(sheet.stats.FT, (30 + 50) / 2)
  t.ok(sheet.rulings.includes('lungs'))
})

test("a flesh golem's injury is recorded in the event summary", async (t) => {
  t.equal(
    applyDamage(createTestConstruct(fleshGolem, FLESH), 15, { injury: 'torn arm' }).summary,
    'Rusty took 15 damage and a grievous injury (torn arm): FT 50 to 40',
  )
})

test("a flesh golem's card shows integer damage thresholds, and each weapon rank once", async (t) => {
  const { sections } = fleshGolem.buildCard(computeFleshSheet({}))
  const findSection = (name) => sections.find(({ title }) => title === name)
  // FT 50 and EN 29: death is below -14.5, a knock-out over 79, and a kill over 93.5.
  t.match(findSection('Harm').lines[0], /EN -15\..* 80 .* 94 /)
  t.strictSame(findSection('Other weapon ranks').fields, [
    { name: 'Hand and a half', value: '0', figure: 'weaponRanks.hand-and-a-half' },
  ])
  t.equal(findSection('Ritual').fields.at(-1).value, '3,000')
})
