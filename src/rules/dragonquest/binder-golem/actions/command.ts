import { Type } from 'typebox'
import { GivenRolls } from '../../../dice.ts'
import { computeNameKey, normalizePersonName } from '../../../../common/names.ts'
import { createConflictError } from '../../../../common/domain-error.ts'
import type { JsonObject } from '../../../../common/merge-patch.ts'
import { omitUndefined } from '../../../../common/records.ts'
import { defineStrictObject, defineText } from '../../../../common/schema.ts'
import { AdeptName } from '../../casting/adept.ts'
import { defineMagicRank } from '../../characteristics.ts'
import { detachTrace } from '../../../system.ts'
import { nameCrafting } from '../../crafting/fill-adept.ts'
import { resolveMagicRank } from '../../crafting/ranks.ts'
import { getCrafter } from '../../crafting/schema.ts'
import { addInstruction, instructionFields } from '../../instructions.ts'
import { normalizeState } from '../state.ts'
import {
  defineAction,
  findActingPlayer,
  getCreatorDisplayName,
  assertActive,
  assertAlive,
  assertMaster,
  type GolemActionContext,
  type GolemContext,
} from './guards.ts'
import { isSamePerson, assertOwnName } from '../../people.ts'
import { ActivateResult } from './results.ts'

function isCreatorActing(context: GolemContext, adept?: { name?: string; rank?: number }): boolean {
  const { creator } = context.design
  const player = findActingPlayer(context, adept?.name)
  if (player?.isCreator !== undefined) return player.isCreator
  if (creator !== undefined) return isSamePerson(adept?.name ?? creator, creator)
  context.trace.citeRulings('unknown-creator')
  return adept?.rank === undefined
}

function computeActivationChance({ sheet, trace }: GolemActionContext, rank = 0): number {
  trace.citeRulings('foreign-activation')
  return sheet.ritual.baseChance + sheet.ritual.chancePerRank * (rank - sheet.rank)
}

function assertActivatable(context: GolemContext, adept?: string): void {
  const { name, state } = context
  assertOwnName(context, adept)
  assertAlive(context)
  if (state.status === 'active') {
    throw createConflictError(
      'already-active',
      `${name} is already active. To restart its activation, deactivate it first.`,
    )
  }
  if (state.EN < 1) {
    throw createConflictError(
      'needs-repair',
      `${name}'s \`EN\` (${state.EN}) must be at least 1 for activation. Repair it first.`,
    )
  }
}

/** The creator needs no roll, and so no rank in the ritual. */
function fillActivation(input: { adept?: { rank?: number } }, context: GolemContext): JsonObject {
  const crafter = getCrafter(context)
  const { name, figures } = crafter
  const requested = input.adept?.rank
  const isCreator = isCreatorActing(detachTrace(context), {
    name,
    rank: figures.ranks ? 0 : requested,
  })
  const rank = isCreator
    ? undefined
    : resolveMagicRank(crafter, context.design.type, requested, '/adept/rank')
  return { ...input, adept: omitUndefined({ name, rank }) }
}

export const activateAction = defineAction({
  type: 'activate',
  description:
    'Activates the golem with full FT and no orders, and makes the adept its master. It takes one pulse. Any adept except its creator must roll.',
  input: defineStrictObject({
    adept: Type.Optional(
      defineStrictObject(
        {
          name: AdeptName,
          rank: Type.Optional(
            defineMagicRank("The adept's own rank in this golem's ritual; 0 by default."),
          ),
        },
        'A player is always the adept. For a GM, the default is the creator.',
      ),
    ),
    rolls: GivenRolls,
  }),
  result: ActivateResult,
  example: {},
  crafting: {
    fillInput: fillActivation,
    getPrice({ adept }, context) {
      assertActivatable(context, adept?.name)
      return { FT: context.sheet.activationFT }
    },
  },
  apply(context, { adept }) {
    const { name, sheet, state } = context
    assertActivatable(context, adept?.name)

    const isCreator = isCreatorActing(context, adept)
    const master = normalizePersonName(
      adept?.name ?? (isCreator ? getCreatorDisplayName(context) : undefined) ?? context.actor,
    )
    const chance = isCreator ? null : computeActivationChance(context, adept?.rank)
    const succeeded = chance === null || context.dice.roll(100, 'activation') <= chance
    const result = { succeeded, chance, fatigueCost: sheet.activationFT }
    const summaryPrefix = `${master} spent ${sheet.activationFT} FT`
    if (!succeeded)
      return {
        state,
        result,
        summary: `${summaryPrefix} and failed to activate ${name}, at ${chance}%`,
      }

    context.trace.citeRulings('fatigue-recovery')
    const activeRemaining = sheet.instant ? state.activeRemaining : sheet.activeDuration
    return {
      state: normalizeState(sheet, {
        ...state,
        status: 'active',
        master,
        FT: sheet.stats.FT,
        activeRemaining,
      }),
      hasNewMaster: true,
      result,
      summary: `${summaryPrefix} and activated ${name} for ${activeRemaining.text}`,
    }
  },
})

export const deactivateAction = defineAction({
  type: 'deactivate',
  description: 'Deactivates the golem, which clears its orders and ends any possession.',
  input: defineStrictObject({}),
  example: {},
  apply(context) {
    assertActive(context)
    const state = normalizeState(context.sheet, { ...context.state, status: 'inactive' })
    return { state, summary: `${context.name} was deactivated` }
  },
})

function assertLanguageUnderstood({ name, sheet }: GolemActionContext, language: string): void {
  const { understands } = sheet.languages
  const languageKey = computeNameKey(language)
  if (
    understands.length === 0 ||
    understands.some((knownLanguage) => computeNameKey(knownLanguage) === languageKey)
  )
    return
  throw createConflictError(
    'not-understood',
    `${name} does not understand \`language\` "${language}". Use one of: ${understands.join(', ')}.`,
  )
}

export const instructAction = defineAction({
  type: 'instruct',
  description: "Records an order, spoken by its master within the golem's hearing.",
  input: defineStrictObject({
    ...instructionFields,
    adept: Type.Optional(
      defineStrictObject({ name: AdeptName }, 'The speaker; its master by default.'),
    ),
    language: Type.Optional(defineText('If given, it must be one that the golem understands.')),
  }),
  example: { instruction: 'Guard the door' },
  isOpenToMaster: true,
  crafting: nameCrafting,
  apply(context, { instruction, replace, adept, language }) {
    assertActive(context)
    const master = assertMaster(context, adept?.name)
    if (language) assertLanguageUnderstood(context, language)
    const instructions = addInstruction(context.state.instructions, { instruction, replace })
    return {
      state: { ...context.state, instructions },
      summary: `${master} told ${context.name}: "${instruction}"`,
    }
  },
})
