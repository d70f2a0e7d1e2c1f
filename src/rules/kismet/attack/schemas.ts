import { Type, type Static } from 'typebox'
import { buildRecord } from '../../../common/records.ts'
import {
  defineEnum,
  defineGmField,
  defineInteger,
  defineList,
  defineStrictObject,
  defineText,
} from '../../../common/schema.ts'
import { defineTarget } from '../../attack.ts'
import { Step } from '../../calculation-trace.ts'
import { GivenRolls } from '../../dice.ts'
import { ELEMENTS } from '../energy.ts'
import { defineProbabilities } from '../../odds.ts'

export const OUTCOMES = ['miss', 'hit', 'critical'] as const
export type Outcome = (typeof OUTCOMES)[number]

export const AttackInput = defineStrictObject({
  target: defineTarget(
    defineStrictObject({
      ac: defineInteger(-100, 1000, 'The armour class that applies, before `situations`.'),
      immuneToCriticals: Type.Optional(
        Type.Boolean({
          description: 'True for a construct, an undead creature, an ooze or a plant.',
        }),
      ),
    }),
  ),
  weapon: Type.Optional(defineText('One of its attacks or carried weapons. By default the slam.')),
  situations: Type.Optional(
    defineList(defineText(), 'Names such as `flank`, `charge`, `prone` and `cover`.'),
  ),
  modifier: defineGmField(defineInteger(-100, 100, 'Adds to the attack bonus.')),
  rolls: GivenRolls,
})
export type AttackInput = Static<typeof AttackInput>

export const AttackFigures = defineStrictObject({
  weapon: Type.String(),
  chance: defineInteger(0, 100, 'The percentage chance of a hit, including a critical.'),
  bonus: Type.Integer({ description: 'Added to the d20.' }),
  armorClass: Type.Integer({ description: 'The lowest attack total that hits.' }),
  damageDice: Type.String({ description: 'The damage of an ordinary hit, before any energy.' }),
  modifiers: Type.Array(Step, { description: 'The steps that sum to `bonus`.' }),
  armorClassModifiers: Type.Array(Step, { description: 'The steps that sum to `armorClass`.' }),
  damageModifiers: Type.Array(Step, { description: 'The steps of the bonus in `damageDice`.' }),
})
export type AttackFigures = Static<typeof AttackFigures>

export const AttackResult = defineStrictObject({
  outcome: defineEnum(OUTCOMES),
  damage: Type.Integer({ description: "The total, before the target's hardness; 0 for a miss." }),
  ...AttackFigures.properties,
  energyDamage: Type.Optional(
    defineStrictObject(
      buildRecord(ELEMENTS, () => Type.Optional(Type.Integer())),
      'The part of `damage` that is of each type of energy.',
    ),
  ),
})

export const AttackOdds = defineStrictObject({
  outcomes: defineProbabilities(OUTCOMES),
  expectedDamage: Type.Number({ description: "For one attack, before the target's hardness." }),
  ...AttackFigures.properties,
})
export type AttackOdds = Static<typeof AttackOdds>
