import { Type, type Static } from 'typebox'
import { defineNullable, defineStrictObject, setSchemaTitle } from '../../../../common/schema.ts'
import { Duration } from '../../../units/duration.ts'
import { Silver } from '../../../units/money.ts'
import { Cast } from '../../casting/cast-check.ts'
import { RolledAmount } from '../../rolled-hit.ts'
import { Unspilled } from '../../wounds.ts'
import { Abilities } from '../abilities.ts'

export const ActivateResult = defineStrictObject({
  succeeded: Type.Boolean(),
  chance: defineNullable(Type.Integer(), 'Null for the creator, who needs no roll.'),
  fatigueCost: Type.Integer({ description: 'The FT that the adept spent.' }),
})

export const WillpowerCheck = setSchemaTitle(
  'WillpowerCheck',
  defineStrictObject(
    {
      multiple: Type.Number({ description: "The multiple of the possessor's WP." }),
      chance: defineNullable(Type.Number(), "Null if the possessor's `WP` is null: the GM rolls."),
      passed: defineNullable(Type.Boolean(), 'Null if `chance` is null.'),
      unconsciousFor: Type.Optional(Duration),
    },
    'Present if the golem is knocked out or killed, which ends the possession.',
  ),
)
export type WillpowerCheck = Static<typeof WillpowerCheck>

export const PossessorDamage = setSchemaTitle(
  'PossessorDamage',
  defineStrictObject(
    {
      name: Type.String(),
      fatigueLost: Type.Integer(),
      willpowerCheck: Type.Optional(WillpowerCheck),
    },
    'The effects on the adept who possesses the golem.',
  ),
)
export type PossessorDamage = Static<typeof PossessorDamage>

export const DamageTotal = defineStrictObject({
  damage: Type.Number({ description: 'The total damage, after armour.' }),
  unspilled: Unspilled,
  possessor: Type.Optional(PossessorDamage),
})
export type DamageTotal = Static<typeof DamageTotal>

export const DamageResult = defineStrictObject({
  ...DamageTotal.properties,
  amount: RolledAmount,
  multiple: Type.Number({ description: "The golem's multiple for the hit's `element`." }),
  absorbed: Type.Number({ description: 'The damage that its armour stopped.' }),
})

export const ExposeResult = defineStrictObject({
  ...DamageTotal.properties,
  hits: Type.Array(Type.Integer(), { description: 'The damage of each interval.' }),
})

export const PossessResult = defineStrictObject({
  duration: Duration,
  abilities: Type.Optional(Abilities),
})

export const CastResult = defineStrictObject({ possessor: PossessorDamage })

export const UpgradeResult = defineStrictObject({
  ...Cast.properties,
  cost: Silver,
  time: Duration,
})
