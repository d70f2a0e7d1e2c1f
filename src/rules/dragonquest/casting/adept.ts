import { Type, type Static } from 'typebox'
import { normalizePersonName } from '../../../common/names.ts'
import {
  defineStrictObject,
  setSchemaTitle,
  defineInteger,
  defineText,
} from '../../../common/schema.ts'
import { defineMagicRank, defineSkillRank } from '../characteristics.ts'

const defineAdeptScore = (description: string): Type.TOptional<Type.TInteger> =>
  Type.Optional(defineInteger(0, 200, description))

export const AdeptName = Type.Optional(defineText("The adept's name."))
export const SpellRank = Type.Optional(
  defineMagicRank("The adept's rank in the spell; 0 by default."),
)

/** The adept's values that replace the golem's during a possession. */
export const mentalStatFields = {
  WP: defineAdeptScore("The adept's Willpower."),
  MA: defineAdeptScore(
    "The adept's Magical Aptitude. It changes the chance of a spell, not of a ritual.",
  ),
  PC: defineAdeptScore("The adept's Perception."),
  magicResistance: defineAdeptScore("The adept's magic resistance; their WP by default."),
}

export const ADEPT_SKILLS = ['mechanician', 'philosopher'] as const
/** The flesh ritual requires one of these skills. */
export const FLESH_SKILLS = ['taxidermist', 'undertaker'] as const

export const AdeptSkills = defineStrictObject({
  mechanician: Type.Optional(
    defineSkillRank('Rank as a Mechanician. The higher of the two skills counts.'),
  ),
  philosopher: Type.Optional(
    defineSkillRank('Rank as a Philosopher. The higher of the two skills counts.'),
  ),
})
export type AdeptSkills = Static<typeof AdeptSkills>

export const Adept = setSchemaTitle(
  'Adept',
  defineStrictObject(
    { name: AdeptName, ...AdeptSkills.properties, ...mentalStatFields },
    'Every ritual and spell accepts the same fields for an adept. WP, PC and magic resistance count only in a possession.',
  ),
)
export type Adept = Static<typeof Adept>

/** The kinds of attunement that are cast. */
export const MAGIC_KINDS: readonly string[] = ['spell', 'ritual', 'talent']

export function getCreatorName(
  { adept, design }: { adept?: { name?: string }; design: { creator?: string } },
  actor: string,
): string {
  return normalizePersonName(adept?.name ?? design.creator ?? actor)
}
