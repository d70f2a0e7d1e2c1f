import { Type, type Static } from 'typebox'
import { Trait } from '../../kind.ts'
import {
  defineStrictObject,
  describeSchema,
  setSchemaTitle,
  defineNullable,
} from '../../../common/schema.ts'
import { Duration } from '../../units/duration.ts'
import { Silver } from '../../units/money.ts'
import { RulingIds } from '../../calculation-trace.ts'
import { defineCharacteristics, defineScore } from '../characteristics.ts'
import { Combat } from '../combat.ts'
import { ExperienceToNextRank } from '../experience.ts'
import { DamageMultiples, Exposures } from '../tables/golem-type.ts'
import { PossessionRules } from '../tables/schema.ts'
import { Toughness } from '../wounds.ts'
import { Attunement, Storage } from './design.ts'
import { defineWeaponRules } from '../weapon-rules.ts'

const defineCount = (description?: string): Type.TInteger =>
  Type.Integer({ minimum: 0, description })

export const BinderStats = setSchemaTitle(
  'BinderGolemStats',
  defineStrictObject(defineCharacteristics(defineScore)),
)

export const BinderSheet = setSchemaTitle(
  'BinderGolemSheet',
  defineStrictObject({
    kind: Type.Literal('binder-golem'),
    type: Type.String(),
    typeName: Type.String(),
    material: Type.Optional(Type.String()),
    height: Type.Number({ description: 'In feet.' }),
    rank: defineCount(),
    stats: BinderStats,
    weightLb: Type.Number(),
    activeDuration: describeSchema(
      Duration,
      'The duration of one activation. For an instant golem, it is the time until it collapses.',
    ),
    activationFT: defineCount('What an attempt to activate it costs the adept.'),
    attunementSlots: defineCount(),
    attunements: Type.Array(Attunement),
    languages: defineStrictObject({
      understands: Type.Array(Type.String(), {
        description: "If the list is empty, it understands one of its creator's languages.",
      }),
      speaks: Type.Array(Type.String()),
      speechRank: defineNullable(defineCount(), 'Null if it cannot speak.'),
    }),
    animalEquivalent: Type.String({
      description:
        'The animal whose intelligence and temperament it has when its orders do not apply.',
    }),
    disguiseChance: defineNullable(
      defineCount(),
      'The chance that its disguise passes; null if it has none.',
    ),
    ritual: defineStrictObject({
      baseChance: Type.Integer({ description: "At this golem's rank." }),
      chancePerRank: defineCount(),
      constructionTime: Duration,
      upgradeTime: Duration,
      materialCost: describeSchema(Silver, 'For the magical materials. The body is extra.'),
      bodyCost: Type.Optional(describeSchema(Silver, "For the body's material.")),
    }),
    experienceToNextRank: ExperienceToNextRank,
    combat: Combat,
    toughness: Toughness,
    damageMultiples: DamageMultiples,
    exposure: Exposures,
    agility: defineStrictObject(
      {
        lostPerDryDay: defineCount('0 for a golem that does not dry out.'),
        TMRByAG: Type.Array(defineCount(), { description: 'Its TMR at AG 0, 1, 2 and so on.' }),
        unarmedChancePerAG: defineCount(),
      },
      'The rate at which it loses AG by drying, and the figures that depend on AG.',
    ),
    possession: defineStrictObject(
      {
        allowsCasting: Type.Boolean(),
        minutes: defineCount(),
        minutesPerRank: defineCount(),
        ...PossessionRules.properties,
        weaponRules: Type.Optional(
          defineWeaponRules(
            "Present if it is attuned to a weapon: the rules that give its attacks at a possessor's ranks.",
          ),
        ),
      },
      'The figures of Possess Golem.',
    ),
    instant: defineNullable(
      defineStrictObject({
        formingTime: Duration,
        storage: Storage,
        master: defineNullable(Type.String()),
        instinct: defineNullable(Type.String()),
      }),
      'Null unless it was made by Instant Golem.',
    ),
    traits: Type.Array(Trait),
    rulings: RulingIds,
  }),
)
export type BinderSheet = Static<typeof BinderSheet>
