import { Type, type Static } from 'typebox'
import {
  defineStrictObject,
  defineList,
  setSchemaTitle,
  defineInteger,
  defineText,
  defineGmField,
} from '../../../common/schema.ts'
import {
  defineOptionalCharacteristics,
  defineMagicRank,
  defineRankMap,
  defineSkillRank,
} from '../characteristics.ts'

export const Talent = defineStrictObject({
  name: defineText(),
  part: defineText('The part that carries it. The golem has it only if the donor gave that part.'),
  description: Type.Optional(defineText('What it does.', 500)),
})

export const NaturalWeapon = defineStrictObject({
  ...Talent.properties,
  baseChance: Type.Optional(defineInteger(0, 200)),
  damageModifier: Type.Optional(defineInteger(-100, 100, 'Added to a d10.')),
})

const Donor = setSchemaTitle(
  'FleshDonor',
  defineStrictObject({
    name: defineText('The creature, such as `Ogre`.'),
    stats: defineStrictObject(
      {
        ...defineOptionalCharacteristics(0, 200),
        EN: Type.Optional(defineInteger(1, 200, 'Endurance.')),
      },
      'The characteristics that it had in life. Its MA and TMR do not pass to the golem.',
    ),
    parts: Type.With(
      defineList(
        defineText(),
        '`muscles`, `brain`, `organs` (or one by name, such as `heart`), `lungs`, `skin`, `eyes`, `ears`, or any other.',
      ),
      { minItems: 1 },
    ),
    talents: Type.Optional(defineList(Talent)),
    weaponRanks: Type.Optional(
      defineRankMap(
        defineSkillRank(),
        "Its rank in each weapon, by name. Only the brain's donor passes them on.",
      ),
    ),
    naturalWeapons: Type.Optional(defineList(NaturalWeapon)),
  }),
)
export type Donor = Static<typeof Donor>

export const FleshDesign = setSchemaTitle(
  'FleshGolemDesign',
  defineStrictObject({
    rank: defineMagicRank("The adept's rank in Shaping Flesh Golems."),
    donors: defineList(
      Donor,
      'The creatures that it is made from: one brain, and muscles from at least one.',
    ),
    PC: defineGmField(
      defineInteger(
        0,
        200,
        "The GM's figure, in place of the donors' average. The cap still applies.",
      ),
    ),
    PB: defineGmField(
      defineInteger(
        0,
        200,
        "The GM's figure, in place of the donors' average. The cap still applies.",
      ),
    ),
    TMR: defineGmField(defineInteger(0, 200, "The GM's figure, in place of the one from AG.")),
    adjustments: defineGmField(
      defineStrictObject(
        defineOptionalCharacteristics(-100, 100),
        "The GM's changes, since no two flesh golems turn out the same. The caps still apply.",
      ),
    ),
    weapons: Type.Optional(
      defineList(
        defineStrictObject({ name: defineText('A weapon of the `weapons` table.') }),
        'The weapons that it carries in addition to those in the `weaponRanks` of the donor of its brain. These extra weapons are unranked.',
      ),
    ),
    creator: Type.Optional(defineText('The adept who made it, and whom it obeys.')),
  }),
)
export type FleshDesign = Static<typeof FleshDesign>
