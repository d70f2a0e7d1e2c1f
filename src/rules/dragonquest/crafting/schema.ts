import { Type, type Static } from 'typebox'
import { defineInteger, defineStrictObject } from '../../../common/schema.ts'
import type { ActingCrafter } from '../../crafter.ts'
import { HOUR } from '../../units/duration.ts'
import { mentalStatFields } from '../casting/adept.ts'
import { defineMagicRank, defineRankMap, defineSkillRank } from '../characteristics.ts'

/** A rate counts to two decimal places, so that `recoveryProgress` is an integer. */
export const RATE_SCALE = 100
export const PROGRESS_PER_FT = HOUR * RATE_SCALE

export const AdeptFigures = defineStrictObject({
  ranks: Type.Optional(
    defineRankMap(
      defineMagicRank(),
      'By golem type, `flesh`, `instant-golem` or `possess-golem`. A ritual or spell that is missing is not known.',
    ),
  ),
  skills: Type.Optional(
    defineRankMap(
      defineSkillRank(),
      '`mechanician`, `philosopher`, `taxidermist`, `undertaker`, and the crafts and disguise skills of the golem types. A skill that is missing is not known.',
    ),
  ),
  languages: Type.Optional(defineRankMap(defineSkillRank(), 'The rank in each language.')),
  abilities: Type.Optional(
    defineRankMap(
      defineMagicRank(),
      'The rank in each weapon, and in any other skill or magic, for use in a possession.',
    ),
  ),
  ...mentalStatFields,
  EN: Type.Optional(defineInteger(1, 200, 'Endurance. It changes how fast FT returns.')),
  FT: Type.Optional(defineInteger(0, 200, 'Full Fatigue.')),
})
export type AdeptFigures = Static<typeof AdeptFigures>

export const AdeptState = defineStrictObject({
  FT: Type.Optional(defineInteger(0, 200, 'Fatigue left.')),
  silver: Type.Optional(defineInteger(0, 1_000_000_000, 'Silver pennies left.')),
  recoveryProgress: Type.Optional(
    defineInteger(
      0,
      PROGRESS_PER_FT - 1,
      `The progress towards recovering the next FT, which takes ${PROGRESS_PER_FT}.`,
    ),
  ),
})
export type AdeptState = Static<typeof AdeptState>

export type AdeptCrafter = ActingCrafter<AdeptFigures, AdeptState>

/** The application validates a crafter against its system's schemas, and sets it for every `crafting` call. */
export function getCrafter({ crafter }: { crafter?: ActingCrafter }): AdeptCrafter {
  if (!crafter) throw new Error('`context.crafter` is required in a `crafting` call.')
  return crafter
}
