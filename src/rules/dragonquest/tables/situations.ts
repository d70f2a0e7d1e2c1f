import { Type, type Static } from 'typebox'
import { buildRecord } from '../../../common/records.ts'
import { defineInteger, defineStrictObject, defineText } from '../../../common/schema.ts'
import { rowNameFields } from './rows.ts'

const RANGES = ['melee', 'ranged', 'close'] as const
export type Range = (typeof RANGES)[number]

export const Situation = defineStrictObject({
  ...rowNameFields,
  ...buildRecord(RANGES, (range) =>
    Type.Optional(
      defineInteger(
        -1000,
        1000,
        `Added to the chance in ${range} combat. Absent if it does not apply.`,
      ),
    ),
  ),
  group: Type.Optional(defineText('An attack may have only one situation of each group.')),
  leavesOnlyMagicalDefence: Type.Optional(Type.Boolean()),
  bypassesShield: Type.Optional(Type.Boolean()),
  bands: Type.Optional(
    defineStrictObject(
      { triplePercent: defineInteger(0, 100), doublePercent: defineInteger(0, 100) },
      'Replaces the percentages of `castCheck`: a triple is grievous, and a double strikes EN.',
    ),
  ),
})
export type Situation = Static<typeof Situation>

export const STUNNED = 'stunned'
export const INCAPACITATED = 'incapacitated'
export const TARGET_WITHOUT_FT = 'target-without-ft'
export const ATTACKER_WITHOUT_FT = 'attacker-without-ft'

function createUniformRow(name: string, modifier: number, fields?: Partial<Situation>): Situation {
  return { name, ...buildRecord(RANGES, () => modifier), ...fields }
}

const listFatigueAliases = (subject: string): string[] =>
  ['without fatigue', 'no FT', 'no fatigue', 'has no FT', 'has no fatigue'].map(
    (phrase) => `${subject} ${phrase}`,
  )

/** §57.1, except the modifiers that depend on a distance or on the target's weapon rank. */
export const situations: Record<string, Situation> = {
  flank: {
    name: 'Flank',
    aliases: ['flanking', 'flanked'],
    melee: 10,
    ranged: 10,
    group: 'facing',
    bypassesShield: true,
  },
  rear: {
    name: 'Rear',
    aliases: ['behind', 'from behind'],
    melee: 30,
    ranged: 20,
    group: 'facing',
    bypassesShield: true,
  },
  prone: { name: 'Target prone', aliases: ['kneeling', 'target kneeling'], melee: 20, ranged: -10 },
  [STUNNED]: {
    name: 'Target stunned',
    melee: 15,
    ranged: 10,
    close: 20,
    leavesOnlyMagicalDefence: true,
  },
  [INCAPACITATED]: createUniformRow('Target incapacitated', 0, {
    aliases: ['unconscious'],
    leavesOnlyMagicalDefence: true,
  }),
  [TARGET_WITHOUT_FT]: {
    name: 'Target without FT',
    aliases: listFatigueAliases('target'),
    melee: 10,
    close: 20,
  },
  [ATTACKER_WITHOUT_FT]: {
    name: 'Attacker without FT',
    aliases: listFatigueAliases('attacker'),
    melee: -10,
    close: -20,
  },
  evading: { name: 'Target evading', melee: -10, ranged: -20 },
  moving: { name: 'Target moving', ranged: -5 },
  sheltered: { name: 'Target sheltered', ranged: -20 },
  charge: { name: 'Charge', aliases: ['charging'], melee: -15, group: 'movement' },
  'pole-charge': {
    name: 'Charge with a pole weapon or shield',
    aliases: ['shield charge'],
    melee: 20,
    group: 'movement',
  },
  withdrawing: { name: 'Withdrawing', melee: -20, group: 'movement' },
  'attacker-kneeling': { name: 'Attacker kneeling', ranged: 10 },
  aim: {
    name: 'Aim',
    aliases: ['aimed', 'aiming'],
    ranged: 20,
    group: 'shot',
    bands: { triplePercent: 10, doublePercent: 20 },
  },
  snapshot: { name: 'Snapshot', aliases: ['snapshoot'], ranged: -15, group: 'shot' },
  'secondary-hand': createUniformRow('Secondary hand', -20, { aliases: ['off hand'] }),
  'starry-night': createUniformRow('Starry night', -10, {
    aliases: ['shadowy interior'],
    group: 'visibility',
  }),
  'cloudy-night': createUniformRow('Cloudy night', -20, { group: 'visibility' }),
  unlit: createUniformRow('Unlit interior', -30, { aliases: ['cave'], group: 'visibility' }),
  'pitch-black': createUniformRow('Pitch blackness', -40, { group: 'visibility' }),
  invisible: createUniformRow('Target invisible', -50, { group: 'visibility' }),
}
