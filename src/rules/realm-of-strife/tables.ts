import { Type, type Static } from 'typebox'
import type { NamedRow } from '../../common/names.ts'
import { buildNumberedRecord } from '../../common/records.ts'
import {
  defineEnum,
  defineStrictObject,
  defineNumber,
  defineNullable,
  defineTable,
  defineInteger,
  defineText,
} from '../../common/schema.ts'
import { FULL_REST, HALF_REST, HOUR } from '../units/duration.ts'

export const MAX_RANK = 5
export const MAX_ESSENCES = 10_000
export const MAX_REST_HOURS = 1000
export const FAILURE_DIE = 6
export const FAILURES = [
  'nothing',
  'falls-apart',
  'explodes',
  'no-deactivation',
  'missing-commands',
  'wild',
] as const
export type FailureResult = (typeof FAILURES)[number]

const Chance = Type.Optional(
  Type.Union([defineInteger(0, 100), defineEnum(['X']), Type.Null()], {
    description: 'A percentage, or `X` if this rank cannot animate this size.',
  }),
)

const Size = defineStrictObject({
  essences: Type.Optional(
    defineNullable(defineInteger(1, MAX_ESSENCES), 'The essences that an attempt takes.'),
  ),
  chanceByRank: Type.Optional(defineStrictObject(buildNumberedRecord(MAX_RANK, () => Chance))),
  explosionMultiplier: defineInteger(0, 1000, "Multiplies an explosion's die."),
})
export type Size = Static<typeof Size> & NamedRow

const ItemSize = defineStrictObject({
  name: Type.Optional(defineText()),
  size: defineText('The id of the size that such an item counts as.'),
})

const AirborneMovement = defineStrictObject({
  leastRank: defineInteger(1, MAX_RANK),
  speedMultiplier: defineNumber(0, 100, 'Multiplies its land speed.'),
})

const Rest = defineStrictObject({
  restHours: defineInteger(1, MAX_REST_HOURS, 'The minimum time powered down.'),
  activeHours: defineInteger(1, 10_000, 'The activity that it grants.'),
})

export const Tables = defineStrictObject({
  sizes: defineTable(Type.Unsafe<Size>(Size)),
  itemSizes: defineTable(ItemSize),
  animator: defineStrictObject({
    leastIntellect: defineInteger(0, 100),
    leastLevel: defineInteger(0, 100),
  }),
  attempt: defineStrictObject({
    hours: defineInteger(1, 10_000),
    penaltyPerCommand: defineInteger(0, 100),
    resistancePerEssence: defineInteger(0, 100),
  }),
  movement: defineStrictObject({ hover: AirborneMovement, fly: AirborneMovement }),
  rests: defineTable(Rest),
  fuel: defineStrictObject({ minutesPerComponent: defineInteger(1, 10_000) }),
  failure: defineStrictObject({
    results: defineStrictObject(
      buildNumberedRecord(FAILURE_DIE, () => defineEnum(FAILURES)),
      'By the face of the d6.',
    ),
    explosionDie: defineInteger(1, 1000),
    explosionRadiusFt: defineInteger(0, 10_000),
    missingCommandsPercent: defineInteger(1, 100),
  }),
})
export type Tables = Static<typeof Tables>

/** The rules refer to a table of chances and essences that they do not include. */
function createSize(explosionMultiplier: number, essences: number | null = null): Size {
  return { essences, chanceByRank: buildNumberedRecord(MAX_RANK, () => null), explosionMultiplier }
}

export const tables: Tables = {
  sizes: {
    diminutive: createSize(1),
    tiny: createSize(2),
    small: createSize(3),
    medium: createSize(4),
    large: createSize(5, 15),
    huge: createSize(6),
    massive: createSize(7),
    gargantuan: createSize(8),
    colossal: createSize(9),
  },
  itemSizes: {
    s: { name: 'Small', size: 'diminutive' },
    m: { name: 'Medium', size: 'tiny' },
    l: { name: 'Large', size: 'medium' },
    xl: { name: 'Extra large', size: 'large' },
  },
  animator: { leastIntellect: 15, leastLevel: 3 },
  attempt: { hours: 24, penaltyPerCommand: 1, resistancePerEssence: 1 },
  movement: {
    hover: { leastRank: 3, speedMultiplier: 1 },
    fly: { leastRank: 5, speedMultiplier: 2 },
  },
  rests: {
    half: { restHours: HALF_REST / HOUR, activeHours: 8 },
    full: { restHours: FULL_REST / HOUR, activeHours: 16 },
    day: { restHours: 24, activeHours: 24 },
  },
  fuel: { minutesPerComponent: 30 },
  failure: {
    results: buildNumberedRecord(FAILURE_DIE, (index) => FAILURES[index]!),
    explosionDie: 12,
    explosionRadiusFt: 10,
    missingCommandsPercent: 25,
  },
}
