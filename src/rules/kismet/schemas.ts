import { Type, type Static } from 'typebox'
import { Trait } from '../kind.ts'
import {
  defineEnum,
  defineStrictObject,
  describeSchema,
  setSchemaTitle,
  defineNullable,
  defineInteger,
  defineText,
  defineGmField,
} from '../../common/schema.ts'
import { ROUND } from '../units/duration.ts'
import { Copper } from '../units/money.ts'
import { RulingIds } from '../calculation-trace.ts'
import { LengthInput } from '../units/length.ts'
import { defineEffects } from '../effects.ts'
import { EFFECT_FIGURES } from './effect-figures.ts'
import { energyDesignFields, energySheetFields } from './energy.ts'
import type { Ruling } from './system.ts'
import {
  MAX_FAST_HEALING,
  MAX_HIT_DICE,
  MAX_SCORE,
  MAX_WEIGHT_LB,
  type Tables,
} from './tables-schema.ts'
import { Attack, MAX_WEAPONS, SheetAttack, Shield, Weapon } from './weapon-schemas.ts'
import { MAX_HIT_POINTS } from '../hit-points.ts'

const FORMS = ['biped', 'quadruped'] as const

const defineScore = (description: string): Type.TInteger => defineInteger(1, MAX_SCORE, description)

const DamageReduction = defineInteger(
  0,
  1000,
  'Subtracted from the part of a hit that is not energy.',
)

export const Design = defineStrictObject({
  size: defineText('Diminutive, tiny, small, medium or large.'),
  material: defineText('What it is made of, such as `iron` or `animal bone`.'),
  secondMaterial: Type.Optional(defineText('A second material, for a body that is half of each.')),
  weightLb: Type.Optional(
    Type.Unsafe<number | string>({
      type: ['number', 'string'],
      minimum: 0.000_01,
      maximum: MAX_WEIGHT_LB,
      maxLength: 60,
      description:
        'Its weight as built: pounds as a number, or text such as `50 kg`, `10 st 4 lb` or `2 tons` (of 2,000 lb). Defaults to the minimum.',
    }),
  ),
  hitDice: Type.Optional(
    Type.Unsafe<number | string>({
      type: ['number', 'string'],
      minimum: 0,
      maximum: MAX_HIT_DICE,
      maxLength: 20,
      description: '`1/8`, `1/4`, `1/2` or a whole number. By default 1, or 2 if it is Large.',
    }),
  ),
  form: Type.Optional(defineEnum(FORMS, 'Decides its speed, reach and load. By default a biped.')),
  abilities: defineGmField(
    defineStrictObject(
      {
        str: Type.Optional(defineScore('Strength.')),
        dex: Type.Optional(defineScore('Dexterity.')),
        con: Type.Optional(Type.Null({ description: 'A construct has no Constitution.' })),
        int: Type.Optional(
          defineNullable(defineScore('Intelligence.'), 'Null for a mindless construct.'),
        ),
        wis: Type.Optional(defineScore('Wisdom.')),
        cha: Type.Optional(defineScore('Charisma.')),
      },
      'Scores, not bonuses. Omitted scores default to those of the size.',
    ),
  ),
  naturalArmor: defineGmField(defineInteger(0, 100, 'Its natural armour bonus to AC.')),
  fastHealing: defineGmField(
    defineInteger(0, MAX_FAST_HEALING, 'Hit points regained each round; at most 8 as printed.'),
  ),
  hitPoints: defineGmField(
    defineInteger(1, MAX_HIT_POINTS, 'Its hit points as rolled. By default the average.'),
  ),
  speed: defineGmField(
    describeSchema(LengthInput, "Its speed, such as `20` or `20 ft`. By default the size's."),
  ),
  hardness: defineGmField(defineInteger(0, 1000, "Replaces the material's hardness.")),
  damageReduction: defineGmField(DamageReduction),
  attacks: defineGmField(Type.Array(Attack, { maxItems: MAX_WEAPONS })),
  ...energyDesignFields,
})
export type Design = Static<typeof Design>

const Integer = Type.Integer()
const NonNegativeNumber = Type.Number({ minimum: 0 })
const Range = defineStrictObject({ min: NonNegativeNumber, max: NonNegativeNumber })

export const Sheet = defineStrictObject({
  kind: Type.Literal('custom-construct'),
  size: Type.String(),
  form: defineEnum(FORMS),
  material: Type.String(),
  secondMaterial: defineNullable(Type.String()),
  madeOf: Type.String({ description: 'Its materials, by name.' }),
  hitDice: NonNegativeNumber,
  abilities: setSchemaTitle(
    'AbilityScores',
    defineStrictObject({
      str: Integer,
      dex: Integer,
      con: defineNullable(Integer, 'Null: a construct has no Constitution.'),
      int: defineNullable(Integer),
      wis: Integer,
      cha: Integer,
    }),
  ),
  hitPoints: defineInteger(1, MAX_HIT_POINTS),
  hardness: Type.Integer({ minimum: 0, description: 'Subtracted from each hit.' }),
  damageReduction: Type.Optional(DamageReduction),
  ...energySheetFields,
  fastHealing: Type.Integer({ minimum: 0, description: 'Hit points regained each round.' }),
  armorClass: defineStrictObject({ normal: Integer, touch: Integer, flatFooted: Integer }),
  baseAttack: Integer,
  meleeAttack: Integer,
  rangedAttack: Integer,
  grapple: Integer,
  initiative: Integer,
  hide: Integer,
  saves: defineStrictObject({ fortitude: Integer, reflex: Integer, will: Integer }),
  slam: defineStrictObject(
    { die: Integer, damageBonus: Integer, damage: Type.String() },
    'Its free attack, made at `meleeAttack`, unless `attacks` has a slam. A hit deals at least 1.',
  ),
  attacks: Type.Optional(Type.Array(SheetAttack)),
  speedFt: NonNegativeNumber,
  spaceFt: NonNegativeNumber,
  reachFt: NonNegativeNumber,
  dimensionsFt: describeSchema(Range, "A biped's height or a quadruped's length."),
  carrying: defineStrictObject(
    { light: NonNegativeNumber, medium: NonNegativeNumber, heavy: NonNegativeNumber },
    'The maximum weight of each load, in lb.',
  ),
  weightModifier: NonNegativeNumber,
  weightLb: NonNegativeNumber,
  weightRangeLb: Range,
  bodyCost: describeSchema(Copper, 'The price of the materials alone, at `weightLb`.'),
  bodyCostRange: defineStrictObject({ min: Copper, max: Copper }),
  featureCosts: Type.Optional(
    defineStrictObject(
      {
        hitDice: Type.Optional(Copper),
        abilities: Type.Optional(Copper),
        naturalArmor: Type.Optional(Copper),
        fastHealing: Type.Optional(Copper),
      },
      'The features that house rules price. Absent, as is `totalCost`, if they price none.',
    ),
  ),
  totalCost: Type.Optional(describeSchema(Copper, '`bodyCost` plus `featureCosts`.')),
  unpriced: Type.Array(Type.String(), {
    description: 'The items that neither `bodyCost` nor `featureCosts` includes.',
  }),
  repair: defineStrictObject({ costPerHitPoint: Copper, hitPointsPerDay: Integer }),
  traits: Type.Array(Trait),
  rulings: RulingIds,
})
export type Sheet = Static<typeof Sheet>

export const State = defineStrictObject({
  status: defineEnum(['active', 'destroyed'], 'It is destroyed at 0 hit points.'),
  hitPoints: defineInteger(0, MAX_HIT_POINTS, 'The hit points it has now.'),
  healingSeconds: defineInteger(
    0,
    ROUND - 1,
    'Time counted towards its next round of fast healing.',
  ),
  repairDay: defineNullable(
    defineInteger(0, Number.MAX_SAFE_INTEGER),
    'The game day of its last repair, from 0.',
  ),
  repairedThatDay: defineInteger(0, MAX_HIT_POINTS, 'The hit points repaired on `repairDay`.'),
  weapons: Type.Optional(Type.Array(Weapon, { maxItems: MAX_WEAPONS })),
  shield: Type.Optional(Shield),
  effects: Type.Optional(defineEffects(EFFECT_FIGURES)),
})
export type State = Static<typeof State>

export const Override = Type.Partial(State, { additionalProperties: false })

export interface CustomConstruct {
  tables: Tables
  ruling: Ruling
  design: Design
  sheet: Sheet
  state: State
  override: Partial<State>
}
