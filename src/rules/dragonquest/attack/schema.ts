import { Type, type Static } from 'typebox'
import {
  defineEnum,
  defineInteger,
  defineList,
  defineNullable,
  defineStrictObject,
  defineText,
  setSchemaTitle,
} from '../../../common/schema.ts'
import { defineTarget } from '../../attack.ts'
import { Step } from '../../calculation-trace.ts'
import { GivenRolls } from '../../dice.ts'
import { CastChance, GMModifier } from '../casting/cast-check.ts'
import { WEAPON_CONDITIONS } from '../tables/fumbles.ts'
import { defineProbabilities } from '../../odds.ts'

export const OUTCOMES = ['miss', 'hit', 'endurance', 'grievous', 'fumble'] as const
export type AttackOutcome = (typeof OUTCOMES)[number]

const Use = defineEnum(
  ['two-handed', 'thrown', 'close'],
  'How the weapon is used, if it allows that. By default it is used in melee, or at its only range.',
)
export type Use = Static<typeof Use>

export const AttackInput = defineStrictObject({
  weapon: Type.Optional(defineText("One of the sheet's `combat.attacks`; unarmed by default.")),
  target: defineTarget(
    defineStrictObject(
      {
        defence: defineInteger(0, 1000, "The target's defence, with its shield and magic."),
        magicalDefence: Type.Optional(
          defineInteger(
            0,
            1000,
            'The part of `defence` that remains if it is stunned or incapacitated; 0 by default.',
          ),
        ),
      },
      undefined,
      { aliases: { defense: 'defence', magicalDefense: 'magicalDefence' } },
    ),
  ),
  use: Type.Optional(Use),
  situations: Type.Optional(
    defineList(
      defineText(),
      'Rows of `attacks.situations`, such as `flank`, `rear`, `prone` or `stunned`.',
    ),
  ),
  modifier: GMModifier,
  rolls: GivenRolls,
})
export type AttackInput = Static<typeof AttackInput>

const Injury = setSchemaTitle(
  'GrievousInjury',
  defineStrictObject(
    {
      name: Type.String(),
      EN: Type.Integer({ description: 'Included in `damage`.' }),
    },
    "Present if the roll after a grievous strike is in the range of the weapon's class.",
  ),
)
type Injury = Static<typeof Injury>

const Fumble = setSchemaTitle(
  'Fumble',
  defineStrictObject({
    initiative: Type.Integer({
      description:
        "The attacker's reduced initiative, which lasts until the end of the next pulse.",
    }),
    harmless: Type.Boolean({ description: 'The second d100 was under `initiative`.' }),
    weaponCondition: Type.Optional(defineEnum(WEAPON_CONDITIONS)),
  }),
)
export type Fumble = Static<typeof Fumble>

const StrikeFigures = defineStrictObject({
  weapon: Type.String(),
  ...CastChance.properties,
  damageEffects: Type.Optional(
    Type.Array(Step, { description: 'The effects that the damage includes.' }),
  ),
})
export type StrikeFigures = Static<typeof StrikeFigures>

export const AttackResult = defineStrictObject({
  outcome: defineEnum(OUTCOMES),
  damage: defineNullable(
    Type.Integer({ minimum: 0 }),
    "Before the target's armour. Null for a hit whose damage the GM sets, as with a grenado.",
  ),
  ...StrikeFigures.properties,
  injury: Type.Optional(Injury),
  fumble: Type.Optional(Fumble),
  notes: Type.Optional(Type.String({ description: 'What is left for the GM to apply.' })),
})
export type AttackResult = Static<typeof AttackResult>

export const AttackOdds = defineStrictObject({
  ...StrikeFigures.properties,
  outcomes: defineProbabilities(OUTCOMES),
  expectedDamage: defineNullable(
    Type.Number({ minimum: 0 }),
    "The mean of `damage`, misses included. Null if the GM sets the weapon's damage.",
  ),
})
export type AttackOdds = Static<typeof AttackOdds>
