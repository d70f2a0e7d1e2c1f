import { Type, type Static } from 'typebox'
import {
  defineGmField,
  defineInteger,
  defineStrictObject,
  defineText,
} from '../../common/schema.ts'
import { defineDiceAmount } from '../dice-notation.ts'
import { ExtraDamage, MAX_WEAPON_DAMAGE } from './energy.ts'
import { D20, MAX_MULTIPLIER } from './tables-schema.ts'

export const MAX_WEAPONS = 20

const commonFields = {
  name: defineText('The name that the `attack` action takes as `weapon`.'),
  threat: Type.Optional(
    defineInteger(
      2,
      D20,
      'The lowest roll that threatens a critical: 19 for 19–20. By default 20.',
    ),
  ),
  multiplier: Type.Optional(
    defineInteger(2, MAX_MULTIPLIER, 'The damage multiplier of a critical hit. By default 2.'),
  ),
  ranged: Type.Optional(Type.Boolean({ description: 'By default, it is a melee attack.' })),
}

/** A statistics block prints `19-20` and `x2`. */
const notations = { threat: /^(\d{1,2})(?: ?[-–—] ?20)?$/, multiplier: /^[xX×]? ?(\d{1,2})$/ }

const bonusDescription = 'The whole attack bonus. By default `meleeAttack` or `rangedAttack`.'

export const Attack = defineStrictObject(
  {
    ...commonFields,
    damage: defineDiceAmount(MAX_WEAPON_DAMAGE, 'The whole damage, including Strength.'),
    bonus: Type.Optional(defineInteger(-100, 200, bonusDescription)),
    extraDamage: Type.Optional(ExtraDamage),
    count: Type.Optional(
      defineInteger(1, 20, 'How many of these attacks it makes in a full attack. By default 1.'),
    ),
  },
  'An attack as a statistics block prints it. One named "slam" replaces the free slam.',
  { notations },
)
export type Attack = Static<typeof Attack>

export const SheetAttack = defineStrictObject({ ...Attack.properties, bonus: Type.Integer() })
export type SheetAttack = Static<typeof SheetAttack>

export const Weapon = defineStrictObject(
  {
    ...commonFields,
    damage: defineDiceAmount(MAX_WEAPON_DAMAGE, "The weapon's own damage, excluding Strength."),
    twoHanded: Type.Optional(
      Type.Boolean({ description: 'Adds 1½ times the Strength bonus, unless it has a shield.' }),
    ),
    proficient: defineGmField(
      Type.Boolean({ description: 'It was made with this weapon, so it takes no penalty.' }),
    ),
    enhancement: defineGmField(defineInteger(-10, 10, 'Adds to the attack and its damage.')),
    extraDamage: defineGmField(ExtraDamage),
  },
  'A carried weapon.',
  { notations },
)
export type Weapon = Static<typeof Weapon>

export const Shield = defineStrictObject({
  name: Type.Optional(defineText('By default "shield".')),
  bonus: defineInteger(1, 20, 'Its bonus to AC, except against touch attacks.'),
})
export type Shield = Static<typeof Shield>
