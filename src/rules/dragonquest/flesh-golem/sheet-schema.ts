import { Type, type Static } from 'typebox'
import { Trait } from '../../kind.ts'
import { defineStrictObject, setSchemaTitle, defineNullable } from '../../../common/schema.ts'
import { Duration } from '../../units/duration.ts'
import { Silver } from '../../units/money.ts'
import { RulingIds } from '../../calculation-trace.ts'
import { defineCharacteristics, defineRankMap, defineSkillRank } from '../characteristics.ts'
import { Combat } from '../combat.ts'
import { ExperienceToNextRank } from '../experience.ts'
import { Toughness } from '../wounds.ts'
import { NaturalWeapon, Talent } from './design.ts'

const donorField = { donor: Type.String() }

export const FleshSheet = setSchemaTitle(
  'FleshGolemSheet',
  defineStrictObject({
    kind: Type.Literal('flesh-golem'),
    rank: Type.Integer(),
    stats: defineStrictObject(
      defineCharacteristics((description) =>
        defineNullable(Type.Integer({ minimum: 0 }), description),
      ),
      'Null where no donor had the characteristic.',
    ),
    donors: Type.Array(
      defineStrictObject({ name: Type.String(), parts: Type.Array(Type.String()) }),
    ),
    talents: Type.Array(defineStrictObject({ ...Talent.properties, ...donorField })),
    naturalWeapons: Type.Array(defineStrictObject({ ...NaturalWeapon.properties, ...donorField })),
    notInherited: Type.Array(
      defineStrictObject({ name: Type.String(), part: Type.String(), ...donorField }),
      {
        description: 'Talents and natural weapons whose part was not used.',
      },
    ),
    weaponRanks: defineRankMap(
      defineSkillRank(),
      'The weapon ranks that it inherits from its brain, even if it lacks the PS or MD to use them.',
    ),
    odour: Type.String({ description: '`strong`, `up-close` or `keen-noses`.' }),
    ritual: defineStrictObject({ constructionTime: Duration, materialCost: Silver }),
    experienceToNextRank: ExperienceToNextRank,
    combat: defineNullable(Combat, 'Null unless it has PS, MD, AG, PC and WP.'),
    toughness: defineNullable(Toughness, 'Null unless it has FT and EN.'),
    traits: Type.Array(Trait),
    rulings: RulingIds,
  }),
)
export type FleshSheet = Static<typeof FleshSheet>
