import { MINUTE } from '../../units/duration.ts'
import { adepts } from './adepts.ts'
import { attacks } from './attacks.ts'
import { backfires } from './backfires.ts'
import { golemTypes } from './golem-types.ts'
import type { Tables } from './schema.ts'
import { shields } from './shields.ts'
import { weapons } from './weapons.ts'

export const DEFAULT_EDITION = '2005'

export const tables: Tables = {
  golemTypes,
  editions: {
    [DEFAULT_EDITION]: { name: "The guild's wiki", perRank: {} },
    '2014': {
      name: 'Rulebook 2.0.1',
      perRank: { stone: { PS: 1.5, MD: 0.5, AG: 0.5, EN: 0.5, FT: 0.5 } },
    },
  },
  binderGolems: {
    attunements: 1,
    attunementsPerRank: 1,
    speechRank: 5,
    ritualRanksPerWeaponRank: 2,
    activationFT: 2,
  },
  fleshGolems: {
    materialCost: 20_000,
    savingPerRank: 900,
    weeks: 24,
    accidentPercent: 1,
    assistantRank: 6,
    experienceMultiple: 500,
    MA: 0,
    WPBonus: 5,
    maxWP: 30,
    maxPC: 10,
    ranksPerMaxPC: 2,
    maxPB: 6,
    maxPBPerRank: 1,
    lungsWeight: 2,
    weaponRankDivisor: 2,
    magicResistanceBonus: 20,
    odours: {
      strong: { fromRank: 0, text: 'It reeks of decay.' },
      'up-close': { fromRank: 6, text: 'Its smell of decay is noticed only up close.' },
      'keen-noses': { fromRank: 11, text: 'Only a keen nose catches its smell of decay.' },
    },
  },
  movement: {
    bands: {
      'ag-1': { fromAG: 1, TMR: 1 },
      'ag-3': { fromAG: 3, TMR: 2 },
      'ag-5': { fromAG: 5, TMR: 3 },
      'ag-9': { fromAG: 9, TMR: 4 },
      'ag-13': { fromAG: 13, TMR: 5 },
      'ag-18': { fromAG: 18, TMR: 6 },
      'ag-22': { fromAG: 22, TMR: 7 },
      'ag-26': { fromAG: 26, TMR: 8 },
      'ag-28': { fromAG: 28, TMR: 9 },
    },
    AGPerFurtherTMR: 2,
  },
  weapons,
  shields,
  combat: {
    chancePerRank: 4,
    chanceLostPerMD: 5,
    damageLostPerPS: 1,
    PSPerDamage: 5,
    ranksPerDamage: 4,
    twoHandedDamage: 1,
    unarmed: { chancePerAG: 2, PSOver: 15, PSPerDamage: 3 },
  },
  damage: { knockOutEN: 1, killEN: 1.5, deathEN: 0.5, FTRecoveredPerHour: 1 },
  attacks,
  castCheck: {
    chancePerSkillRank: 1,
    extraMaterialsPercentPerPoint: 10,
    backfireMargin: 30,
    preparedBackfireMargin: 40,
    preparedSeconds: MINUTE,
    triplePercent: 5,
    doublePercent: 15,
    maxChanceForMultiples: 130,
  },
  backfires,
  adepts,
  spells: {
    chancePerRank: 3,
    neutralMA: 15,
    chancePerPreparedHour: 4,
    maxPreparedHours: 10,
    fatigueCost: { high: 1, normal: 2, low: 4 },
    instantGolem: {
      baseChance: 30,
      rangeFeet: 10,
      rangeFeetPerRank: 5,
      minutes: 5,
      minutesPerRank: 5,
      experienceMultiple: 200,
      minRitualRank: 1,
      formingSeconds: 20,
      formingSecondsSavedPerRank: 1,
    },
    possessGolem: {
      baseChance: 35,
      rangeFeet: 10,
      rangeFeetPerRank: 0,
      minutes: 10,
      minutesPerRank: 10,
      experienceMultiple: 250,
    },
  },
  possession: { ENPerAdeptFT: 2, unconsciousMultiple: 2, deathMultiple: 1, faintMinutesDie: 10 },
}
