import type { Static } from 'typebox'
import { buildRecord } from '../../../common/records.ts'
import {
  defineStrictObject,
  defineNumber,
  defineTable,
  defineInteger,
  defineText,
} from '../../../common/schema.ts'
import { DAY } from '../../units/duration.ts'
import { defineMagicRank, defineSkillRank } from '../characteristics.ts'
import { AdeptTables } from './adepts.ts'
import { AttackTables } from './attacks.ts'
import { BackfireRow } from './backfires.ts'
import { GolemType, PerRank } from './golem-type.ts'
import { rowNameFields } from './rows.ts'
import { Shield } from './shields.ts'
import { Weapon } from './weapons.ts'

export const MANA_LEVELS = ['high', 'normal', 'low'] as const

const spellFields = {
  baseChance: defineInteger(-100, 200),
  rangeFeet: defineInteger(0, 10_000),
  rangeFeetPerRank: defineInteger(0, 10_000),
  minutes: defineInteger(1, 100_000),
  minutesPerRank: defineInteger(0, 100_000),
  experienceMultiple: defineInteger(0, 100_000),
}

export const PossessionRules = defineStrictObject({
  ENPerAdeptFT: defineInteger(
    1,
    100,
    "The golem's EN lost in one hit for each FT that the adept loses.",
  ),
  unconsciousMultiple: defineInteger(
    0,
    10,
    "Multiplies the adept's WP, for the check if the golem is knocked out.",
  ),
  deathMultiple: defineInteger(
    0,
    10,
    "Multiplies the adept's WP, for the check if the golem is killed.",
  ),
  faintMinutesDie: defineInteger(
    1,
    100,
    'The sides of the die for the minutes that the adept is unconscious after a failed check.',
  ),
})

export const Tables = defineStrictObject({
  golemTypes: defineTable(GolemType),
  editions: defineTable(
    defineStrictObject({
      ...rowNameFields,
      perRank: defineTable(PerRank, 'The golem types that grow differently in it.'),
    }),
  ),
  binderGolems: defineStrictObject({
    attunements: defineInteger(0, 20),
    attunementsPerRank: defineInteger(0, 4),
    speechRank: defineSkillRank(),
    ritualRanksPerWeaponRank: defineInteger(
      1,
      20,
      'For a built-in weapon to which the golem is attuned.',
    ),
    activationFT: defineInteger(0, 100),
  }),
  fleshGolems: defineStrictObject({
    materialCost: defineInteger(0, 10_000_000),
    savingPerRank: defineInteger(0, 1_000_000),
    weeks: defineInteger(1, 520),
    accidentPercent: defineInteger(0, 100, 'For each week.'),
    assistantRank: defineSkillRank(),
    experienceMultiple: defineInteger(0, 100_000),
    MA: defineInteger(0, 200),
    WPBonus: defineInteger(0, 200),
    maxWP: defineInteger(0, 200),
    maxPC: defineInteger(0, 200),
    ranksPerMaxPC: defineInteger(1, 20, 'The cap on PC gains rank ÷ this, rounded up.'),
    maxPB: defineInteger(0, 200),
    maxPBPerRank: defineInteger(0, 20),
    lungsWeight: defineInteger(1, 10, "How many times the lungs' donor counts in FT."),
    weaponRankDivisor: defineInteger(1, 10),
    magicResistanceBonus: defineInteger(0, 200),
    odours: defineTable(defineStrictObject({ fromRank: defineMagicRank(), text: defineText() })),
  }),
  movement: defineStrictObject({
    bands: defineTable(
      defineStrictObject({ fromAG: defineInteger(1, 200), TMR: defineInteger(0, 100) }),
    ),
    AGPerFurtherTMR: defineInteger(
      1,
      100,
      'The points of AG above the start of the last band that add 1 TMR.',
    ),
  }),
  weapons: defineTable(Weapon),
  shields: defineTable(Shield),
  combat: defineStrictObject({
    chancePerRank: defineInteger(0, 20),
    chanceLostPerMD: defineInteger(0, 20, "For each point under a weapon's minimum."),
    damageLostPerPS: defineInteger(0, 20, "For each point under a weapon's minimum."),
    PSPerDamage: defineInteger(1, 100),
    ranksPerDamage: defineInteger(1, 100),
    twoHandedDamage: defineInteger(0, 20),
    unarmed: defineStrictObject({
      chancePerAG: defineInteger(0, 20),
      PSOver: defineInteger(0, 200),
      PSPerDamage: defineInteger(1, 100),
    }),
  }),
  damage: defineStrictObject({
    knockOutEN: defineNumber(0, 10, 'One hit for more than full FT + this × full EN knocks out.'),
    killEN: defineNumber(0, 10, 'One hit for more than full FT + this × full EN kills.'),
    deathEN: defineNumber(0, 10, 'A golem dies when its EN is below −(this × full EN).'),
    FTRecoveredPerHour: defineInteger(0, 100),
  }),
  attacks: AttackTables,
  castCheck: defineStrictObject({
    chancePerSkillRank: defineInteger(
      0,
      20,
      'Added to the chance for each rank as a Mechanician or Philosopher.',
    ),
    extraMaterialsPercentPerPoint: defineInteger(1, 1000),
    backfireMargin: defineInteger(0, 200),
    preparedBackfireMargin: defineInteger(0, 200),
    preparedSeconds: defineInteger(1, DAY),
    triplePercent: defineInteger(0, 100),
    doublePercent: defineInteger(0, 100),
    maxChanceForMultiples: defineInteger(0, 1000),
  }),
  backfires: defineTable(BackfireRow),
  spells: defineStrictObject({
    chancePerRank: defineInteger(0, 20),
    neutralMA: defineInteger(0, 100),
    chancePerPreparedHour: defineInteger(0, 20),
    maxPreparedHours: defineInteger(0, 100),
    fatigueCost: defineStrictObject(
      buildRecord(MANA_LEVELS, () => defineInteger(0, 100)),
      'By the level of mana.',
    ),
    instantGolem: defineStrictObject({
      ...spellFields,
      minRitualRank: defineMagicRank(),
      formingSeconds: defineInteger(0, DAY),
      formingSecondsSavedPerRank: defineInteger(0, DAY),
    }),
    possessGolem: defineStrictObject(spellFields),
  }),
  possession: PossessionRules,
  adepts: AdeptTables,
})
export type Tables = Static<typeof Tables>
export type Spell = Tables['spells']['possessGolem']
