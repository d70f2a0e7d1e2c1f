/** The `crafting.fillInput` of each roll, and of the planner. */
import { appendPointer, createValidationError } from '../../../common/domain-error.ts'
import type { JsonObject } from '../../../common/merge-patch.ts'
import { readName } from '../../../common/names.ts'
import { omitUndefined } from '../../../common/records.ts'
import type { PlanInput } from '../binder-golem/plan-schema.ts'
import { FLESH_SKILLS, type Adept } from '../casting/adept.ts'
import type { DragonQuestContext } from '../system.ts'
import type { Tables } from '../tables/schema.ts'
import {
  fillAdept,
  fillAdeptSkills,
  fillPossessingAdept,
  type PossessingAdept,
} from './fill-adept.ts'
import { fillDesign, readGolemType, type CrafterDesign } from './fill-design.ts'
import { findRank, resolveAtMost, resolveMagicRank } from './ranks.ts'
import type { Ranks } from './read-figures.ts'
import { getCrafter, type AdeptCrafter } from './schema.ts'

export function fillBinderRitual(
  input: { design: CrafterDesign; adept?: Adept },
  context: DragonQuestContext,
): JsonObject {
  const crafter = getCrafter(context)
  const { craft } = readGolemType(input.design, context.tables).row.beauty
  return {
    ...(findRank(crafter.figures.skills, craft) !== undefined && { hasCraft: true }),
    ...input,
    design: fillDesign(crafter, input.design, context.tables),
    adept: fillAdept(crafter, input.adept),
  }
}

export function fillFleshRitual(
  input: { design: { rank?: number }; adept?: Adept },
  context: DragonQuestContext,
): JsonObject {
  const crafter = getCrafter(context)
  const assistant = FLESH_SKILLS.map((skill) => ({
    name: crafter.name,
    skill,
    rank: crafter.figures.skills?.[skill],
  })).find(({ rank }) => rank !== undefined && rank >= context.tables.fleshGolems.assistantRank)
  const rank = resolveMagicRank(crafter, 'flesh', input.design.rank, '/design/rank')
  return {
    ...(assistant && { assistant }),
    ...input,
    design: omitUndefined({ ...input.design, rank }),
    adept: fillAdept(crafter, input.adept),
  }
}

export function fillInstantGolem(
  input: { design: CrafterDesign; adept?: Adept; spellRank?: number },
  context: DragonQuestContext,
): JsonObject {
  const crafter = getCrafter(context)
  return omitUndefined({
    ...input,
    spellRank: resolveMagicRank(crafter, 'instant-golem', input.spellRank, '/spellRank'),
    design: fillDesign(crafter, input.design, context.tables),
    adept: fillAdept(crafter, input.adept),
  })
}

export function fillPossession(
  input: { adept?: PossessingAdept; spellRank?: number },
  context: DragonQuestContext,
): JsonObject {
  const crafter = getCrafter(context)
  return omitUndefined({
    ...input,
    spellRank: resolveMagicRank(crafter, 'possess-golem', input.spellRank, '/spellRank'),
    adept: fillPossessingAdept(crafter, input.adept),
  })
}

/** Another adept may have made the golem, so the crafter's rank is a default and not a limit. */
export function fillPossessGolem(
  input: { design?: CrafterDesign; adept?: PossessingAdept; spellRank?: number },
  context: DragonQuestContext,
): JsonObject {
  const { design } = input
  const filledInput = fillPossession(input, context)
  if (!design || design.rank !== undefined) return filledInput
  const { id } = readGolemType(design, context.tables)
  const rank = resolveMagicRank(getCrafter(context), id, undefined, '/design/rank')
  return { ...filledInput, design: omitUndefined({ ...design, rank }) }
}

function resolvePlanRanks(
  crafter: AdeptCrafter,
  requested: Ranks | undefined,
  { golemTypes }: Tables,
): Ranks | undefined {
  for (const [name, rank] of Object.entries(requested ?? {})) {
    const pointer = appendPointer('/ranks', name)
    resolveMagicRank(crafter, readName(name, golemTypes, 'golem type', pointer).id, rank, pointer)
  }
  const { ranks } = crafter.figures
  if (requested || !ranks) return requested
  const rituals = Object.entries(ranks).filter(([id]) => Object.hasOwn(golemTypes, id))
  if (rituals.length > 0) return Object.fromEntries(rituals)
  const detail = `${crafter.name}'s \`ranks\` has no Binder ritual. A plan requires one of: ${Object.keys(golemTypes).join(', ')}.`
  throw createValidationError('prerequisite-not-met', '/ranks', detail)
}

export function fillPlan(input: Partial<PlanInput>, context: DragonQuestContext): JsonObject {
  const crafter = getCrafter(context)
  return omitUndefined({
    ...input,
    ranks: resolvePlanRanks(crafter, input.ranks, context.tables),
    silver: resolveAtMost(
      input.silver,
      crafter.state.silver,
      `${crafter.name}'s silver`,
      '/silver',
    ),
    adept: fillAdeptSkills(crafter, input.adept),
  })
}
