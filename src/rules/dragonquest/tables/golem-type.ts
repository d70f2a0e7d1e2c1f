import { Type, type Static } from 'typebox'
import { buildRecord } from '../../../common/records.ts'
import {
  defineStrictObject,
  defineNumber,
  defineTable,
  defineInteger,
  defineText,
} from '../../../common/schema.ts'
import { HOUR, PULSE } from '../../units/duration.ts'
import { PHYSICAL } from '../characteristics.ts'
import { rowNameFields } from './rows.ts'

const ELEMENTS = ['fire', 'water', 'air', 'earth', 'cold', 'lightning', 'acid', 'other'] as const
export const HAZARDS = ['fire', 'immersion'] as const
export const DISGUISE_SKILLS = ['sculptor', 'spy', 'herbalist'] as const

export const PerRank = defineStrictObject(
  buildRecord(PHYSICAL, () => defineNumber(0, 10)),
  'Gained for each rank in the ritual. The product rounds down.',
)
export type PerRank = Static<typeof PerRank>

const HeightRow = defineStrictObject({
  feet: defineNumber(0.1, 100),
  ...buildRecord(PHYSICAL, () => defineInteger(1, 200)),
  weightLb: defineNumber(0, 1_000_000),
  TMRModifier: Type.Optional(defineInteger(-20, 20, 'Added to the TMR that its AG gives.')),
  TMRFraction: Type.Optional(
    defineStrictObject(
      { numerator: defineInteger(1, 12), denominator: defineInteger(1, 12) },
      'Multiplies the TMR that its AG gives.',
    ),
  ),
})
export type HeightRow = Static<typeof HeightRow>

export const DamageMultiples = defineStrictObject(
  buildRecord(ELEMENTS, () => Type.Optional(defineInteger(0, 10))),
  'What an attack of each element is multiplied by; 1 where none is given.',
)

export const Exposures = defineStrictObject(
  buildRecord(HAZARDS, () =>
    Type.Optional(
      defineStrictObject({
        everySeconds: defineInteger(PULSE, HOUR),
        sides: defineInteger(1, 100),
        modifier: defineInteger(-100, 100),
      }),
    ),
  ),
  'The hazards that damage it. Each interval deals one die plus `modifier`, with a minimum of 1.',
)

export const GolemType = defineStrictObject({
  ...rowNameFields,
  MA: defineInteger(0, 200),
  WP: defineInteger(0, 200),
  PC: defineInteger(0, 200),
  NA: defineInteger(0, 200),
  beauty: defineStrictObject(
    {
      base: defineInteger(0, 200),
      bonus: defineInteger(0, 20),
      everyRanks: defineInteger(1, 10),
      craft: defineText(),
    },
    'PB is `base`, plus `bonus` for every `everyRanks` full ranks in the craft.',
  ),
  perRank: PerRank,
  heights: defineTable(HeightRow),
  ritual: defineStrictObject({
    baseChance: defineInteger(-100, 200),
    chancePerRank: defineInteger(0, 20),
    baseHours: defineInteger(
      0,
      8760,
      'The construction time for each foot of height. It is also the total time of an upgrade.',
    ),
    materialCost: defineInteger(0, 10_000_000, 'In silver pennies.'),
    activeHours: defineInteger(1, 8760),
    activeHoursPerRank: defineInteger(0, 8760),
    experienceMultiple: defineInteger(0, 100_000),
  }),
  animalEquivalent: defineText(),
  damageMultiples: Type.Optional(DamageMultiples),
  exposure: Type.Optional(Exposures),
  AGLostPerDryDay: Type.Optional(defineInteger(0, 200)),
  blocksCasting: Type.Optional(Type.Boolean({ description: 'A possessing adept cannot cast.' })),
  disguise: Type.Optional(
    defineStrictObject({
      text: defineText('What it passes for, and when it does not.'),
      baseChance: defineInteger(0, 200),
      perRank: defineStrictObject(
        buildRecord(DISGUISE_SKILLS, () => Type.Optional(defineInteger(0, 20))),
      ),
    }),
  ),
  traits: Type.Optional(defineTable(defineText(undefined, 500))),
})
export type GolemType = Static<typeof GolemType>
