import {
  Type,
  type Static,
  type TNull,
  type TNumber,
  type TOptional,
  type TSchema,
  type TUnion,
} from 'typebox'
import type { NamedRow } from '../../common/names.ts'
import { buildNumberedRecord } from '../../common/records.ts'
import {
  defineEnum,
  defineStrictObject,
  defineNumber,
  defineList,
  defineNullable,
  defineTable,
  defineInteger,
  defineText,
} from '../../common/schema.ts'

export const MAX_HIT_DICE = 100
export const MAX_SCORE = 100
export const MAX_FAST_HEALING = 100
export const MAX_WEIGHT_LB = 10_000_000
export const D20 = 20
export const MAX_MULTIPLIER = 5
export const LAST_LISTED_STRENGTH = 29

/** A cell that the source tables may print as "--". */
function defineOptionalCell<T extends TSchema>(
  schema: T,
  description: string,
): TOptional<TUnion<[T, TNull]>> {
  return Type.Optional<TUnion<[T, TNull]>>(defineNullable(schema, description))
}

/** Multiples of an eighth multiply exactly in floating point. */
function defineEighths(maximum: number, description?: string): TNumber {
  return Type.Number({ minimum: 0.125, maximum, multipleOf: 0.125, description })
}

const Modifier = defineInteger(-100, 100)
const Score = defineInteger(1, MAX_SCORE)
const Feet = defineNumber(0, 1000)
const UnitPrice = defineInteger(0, 100_000_000)
const Pounds = defineNumber(0.001, 100_000)

const Size = defineStrictObject({
  armorAndAttack: Modifier,
  grapple: Modifier,
  hide: Modifier,
  minHitDice: defineOptionalCell(defineEighths(MAX_HIT_DICE), 'Blank: no minimum.'),
  maxHitDice: defineOptionalCell(defineEighths(MAX_HIT_DICE), 'Blank: no maximum.'),
  bonusHitPoints: defineOptionalCell(defineInteger(0, 1000), 'Blank: none.'),
  dimensionsFt: defineStrictObject(
    { min: Feet, max: Feet },
    "A biped's height or a quadruped's length.",
  ),
  weightLb: defineStrictObject(
    { min: Pounds, max: Pounds },
    "Before the material's weight modifier.",
  ),
  spaceFt: Feet,
  reachFt: defineStrictObject({
    tall: Feet,
    long: defineOptionalCell(Feet, 'Blank: the same as tall.'),
  }),
  abilities: defineStrictObject({
    str: Score,
    dex: Score,
    int: defineOptionalCell(Score, 'Blank: mindless.'),
    wis: Score,
    cha: Score,
  }),
  load: defineStrictObject(
    { biped: defineEighths(100), quadruped: defineEighths(100) },
    'Multiplies carrying capacity.',
  ),
  speedFt: defineStrictObject({ biped: Feet, quadruped: Feet }),
  slamDie: defineInteger(1, 100, "The sides of the slam's die; 1 for a flat point."),
})
export type Size = Static<typeof Size> & NamedRow

const Material = defineStrictObject({
  name: Type.Optional(defineText()),
  aliases: Type.Optional(defineList(defineText())),
  hardness: defineOptionalCell(defineInteger(0, 1000), 'Blank: 0.'),
  cpPerLb: defineInteger(0, 10_000_000, 'The price of a pound, in copper pieces.'),
  weightModifier: defineOptionalCell(defineNumber(0.01, 100), 'Blank: ×1.'),
})
export type Material = Static<typeof Material>

const Situation = defineStrictObject({
  aliases: Type.Optional(defineList(defineText())),
  modifies: defineEnum(['attack', 'ac'], "The attacker's bonus, or the target's armour class."),
  melee: Modifier,
  ranged: Modifier,
  targetDexterity: Type.Optional(
    defineEnum(
      ['denied', 'zero'],
      'A saved target loses its Dexterity bonus, or has a score of 0.',
    ),
  ),
})
export type Situation = Static<typeof Situation>

export const Tables = defineStrictObject({
  sizes: defineTable(Type.Unsafe<Size>(Size)),
  materials: defineTable(Material),
  construct: defineStrictObject({
    hitPointsPerDie: defineEighths(100),
    baseAttackPerDie: defineEighths(10),
    hitDicePerSave: defineInteger(1, 100),
    baseArmorClass: defineInteger(0, 100),
    slamStrength: defineEighths(10, 'Multiplies a Strength bonus to slam damage.'),
    darkvisionFt: defineInteger(0, 1000),
    maxFastHealing: defineInteger(0, MAX_FAST_HEALING),
  }),
  attack: defineStrictObject({
    threat: defineInteger(2, D20, 'The lowest roll that threatens a critical, by default.'),
    multiplier: defineInteger(2, MAX_MULTIPLIER, "A critical's multiplier, by default."),
    minimumDamage: defineInteger(0, 100),
    nonproficiency: Modifier,
    twoHandedStrength: defineEighths(10, 'Multiplies a Strength bonus to two-handed damage.'),
  }),
  situations: defineTable(Situation),
  energy: defineStrictObject({
    weaknessMultiplier: Type.Number({ minimum: 1, maximum: 10, multipleOf: 0.125 }),
  }),
  playerEquipment: defineStrictObject(
    {
      maxMeanDamage: defineNumber(0, 10_000, "The mean total of a weapon's dice."),
      maxCriticalValue: defineInteger(
        0,
        100,
        'The number of d20 faces that threaten a critical, times (the multiplier − 1).',
      ),
      maxShieldBonus: defineInteger(0, 20),
    },
    'The best equipment that a player may give a construct.',
  ),
  heavyLoadLb: Type.Unsafe<Record<string, number>>(
    defineStrictObject(
      buildNumberedRecord(LAST_LISTED_STRENGTH, () => defineInteger(1, 100_000)),
      "A Medium biped's heavy load, by Strength.",
    ),
  ),
  prices: defineStrictObject(
    {
      cpPerHitDie: defineOptionalCell(UnitPrice, 'For each hit die.'),
      cpPerAbilityPoint: defineOptionalCell(UnitPrice, "For each point above the size's score."),
      cpPerNaturalArmor: defineOptionalCell(UnitPrice, 'For each point of natural armour.'),
      cpPerFastHealing: defineOptionalCell(UnitPrice, 'For each point of fast healing.'),
    },
    'In copper pieces. None is printed, and a blank cell leaves its feature unpriced.',
  ),
  repair: defineStrictObject({
    cpPerHitPoint: defineInteger(0, 10_000_000),
    hitPointsPerDay: defineInteger(1, 100_000),
  }),
})
export type Tables = Static<typeof Tables>
