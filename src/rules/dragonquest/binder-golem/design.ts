import { Type, type Static } from 'typebox'
import { prependArticle } from '../../../common/format.ts'
import { buildRecord } from '../../../common/records.ts'
import {
  defineEnum,
  defineStrictObject,
  defineList,
  setSchemaTitle,
  defineInteger,
  defineText,
  defineGmField,
} from '../../../common/schema.ts'
import { LengthInput } from '../../units/length.ts'
import {
  defineOptionalCharacteristics,
  defineMagicRank,
  defineSkillRank,
} from '../characteristics.ts'
import { DISGUISE_SKILLS } from '../tables/golem-type.ts'

export const Attunement = setSchemaTitle(
  'Attunement',
  defineStrictObject({
    name: defineText('Such as `Common`, `Broadsword` or `Unarmed`.'),
    kind: defineEnum(['skill', 'language', 'weapon', 'talent', 'spell', 'ritual']),
  }),
)
export type Attunement = Static<typeof Attunement>

export const Storage = defineEnum(
  ['cast', 'invested', 'warded'],
  'How the spell is released; `cast` by default.',
)
export const Instinct = defineText(
  'The one simple urge of a warded golem, such as `guard` or `dig`.',
)

export const Edition = Type.Unsafe<string | number>({
  type: ['string', 'number'],
  maxLength: 200,
  minimum: 0,
  maximum: 9999,
  description: '`2005`, the default, or `2014`. They differ in how Stone grows with rank.',
})
export const CraftRank = defineSkillRank(
  'The rank of whoever shapes the body, which sets its PB; 0 by default.',
)

export const BinderDesign = setSchemaTitle(
  'BinderGolemDesign',
  defineStrictObject({
    type: defineText('`clay`, `iron`, `rag-and-string`, `stone` or `wood`.'),
    height: LengthInput,
    rank: defineMagicRank("The adept's rank in the shaping ritual of this type."),
    craftRank: Type.Optional(CraftRank),
    edition: defineGmField(Edition),
    attunements: Type.Optional(
      defineList(
        Attunement,
        'The abilities to which it is attuned. The maximum is 1 plus its rank.',
      ),
    ),
    weapons: Type.Optional(
      defineList(
        defineStrictObject({
          name: defineText('A weapon of the `weapons` table.'),
          builtIn: Type.Optional(
            Type.Boolean({
              description:
                'The weapon is part of its body. If it is also attuned, its rank is half the ritual rank.',
            }),
          ),
        }),
        'The weapons that it carries or has built in. A weapon is ranked only if it is also in `attunements`.',
      ),
    ),
    adjustments: defineGmField(
      defineStrictObject(
        defineOptionalCharacteristics(-100, 100),
        "The GM's changes for an unusual material, such as ironwood.",
      ),
    ),
    disguise: Type.Optional(
      defineStrictObject(
        buildRecord(DISGUISE_SKILLS, (skill) =>
          Type.Optional(defineSkillRank(`The maker's rank as ${prependArticle(skill)}.`)),
        ),
        'The skill ranks that disguise it. Clay is shaped as a humanoid, which requires `sculptor` (by default `craftRank`) and can use `spy`. Wood is shaped as a tree, which requires `herbalist`.',
      ),
    ),
    material: Type.Optional(defineText('What its body is made of, such as `oak` or `bronze`.')),
    bodyCost: Type.Optional(
      defineInteger(
        0,
        10_000_000,
        "The price of the body's material in silver pennies, which the ritual adds to its `cost`.",
      ),
    ),
    enchantedMaterial: Type.Optional(
      Type.Boolean({ description: 'Its material is, or once was, magical.' }),
    ),
    durationMultiplier: defineGmField(
      defineInteger(1, 3, '2 or 3 if it was made with a double or triple effect.'),
    ),
    creator: Type.Optional(
      defineText('The adept who made it, and who activates it without a roll.'),
    ),
    creatorLanguage: Type.Optional(
      defineText(
        'The language that it understands if it is attuned to none. Its creator must have rank 8 or more in it.',
      ),
    ),
    instant: defineGmField(
      defineStrictObject(
        {
          spellRank: defineMagicRank("The adept's rank in Instant Golem."),
          storage: Type.Optional(Storage),
          master: Type.Optional(
            defineText(
              'The person who triggered an investment. If it is omitted, the golem is saved with the status `stored`.',
            ),
          ),
          instinct: Type.Optional(Instinct),
        },
        'Present for a golem made by the Instant Golem spell, which collapses when its time is up.',
      ),
    ),
  }),
)
export type BinderDesign = Static<typeof BinderDesign>

/** A design as `readDesign` returns it. */
export type Design = BinderDesign & { height: number; edition?: string }
