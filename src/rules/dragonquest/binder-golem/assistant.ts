/** The skill that an assistant provides in a shaping ritual. */
import { Type, type Static } from 'typebox'
import { readName } from '../../../common/names.ts'
import { defineStrictObject, defineText } from '../../../common/schema.ts'
import { defineSkillRank } from '../characteristics.ts'
import { DISGUISE_SKILLS, type GolemType } from '../tables/golem-type.ts'
import type { Tables } from '../tables/schema.ts'
import type { BinderDesign } from './design.ts'

export const Assistant = defineStrictObject(
  {
    name: Type.Optional(defineText()),
    skill: Type.Optional(
      defineText("The type's craft, which is the default, or a skill of its disguise."),
    ),
    rank: defineSkillRank("The assistant's rank in `skill`."),
  },
  'An assistant who is present throughout the ritual. The rank sets PB or the disguise, and never changes the chance.',
)
export type Assistant = Static<typeof Assistant>

export const SKILL_ALIASES = new Map([
  ['blacksmith', ['smith', 'smithing', 'blacksmithing']],
  ['carving', ['carver', 'woodcarver', 'woodcarving']],
  ['herbalist', ['herbalism']],
  ['sculptor', ['sculpting', 'sculpture']],
  ['tailor', ['tailoring']],
])

function readSkill({ skill }: Assistant, { name, beauty, disguise }: GolemType): string {
  if (skill === undefined) return beauty.craft
  const skills = [beauty.craft, ...Object.keys(disguise?.perRank ?? {})]
  const rows = Object.fromEntries(skills.map((id) => [id, { aliases: SKILL_ALIASES.get(id) }]))
  return readName(skill, rows, `skill for ${name} golems`, '/assistant/skill').id
}

export function providesCraft(assistant: Assistant | undefined, type: GolemType): boolean {
  return assistant !== undefined && readSkill(assistant, type) === type.beauty.craft
}

/** Ruling `assistant`: the higher of `assistant.rank` and the rank in `design` counts. */
export function applyAssistant(
  design: BinderDesign,
  assistant: Assistant | undefined,
  tables: Tables,
): BinderDesign {
  if (!assistant) return design
  const type = readName(design.type, tables.golemTypes, 'golem type', '/design/type').row
  const skill = readSkill(assistant, type)
  const isCraft = skill === type.beauty.craft
  const assistedDesign = { ...design }
  if (isCraft) assistedDesign.craftRank = Math.max(design.craftRank ?? 0, assistant.rank)

  const disguiseSkill = DISGUISE_SKILLS.find((candidate) => candidate === skill)
  const ownRank = disguiseSkill && design.disguise?.[disguiseSkill]
  // An omitted disguise rank in the craft defaults to `craftRank`.
  if (!isCraft || ownRank !== undefined)
    assistedDesign.disguise = {
      ...design.disguise,
      [skill]: Math.max(ownRank ?? 0, assistant.rank),
    }
  return assistedDesign
}
