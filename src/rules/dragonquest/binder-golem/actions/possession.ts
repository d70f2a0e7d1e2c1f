import { Type } from 'typebox'
import { computeNameKey, findName } from '../../../../common/names.ts'
import { createConflictError } from '../../../../common/domain-error.ts'
import {
  defineStrictObject,
  defineInteger,
  defineText,
  defineGmField,
} from '../../../../common/schema.ts'
import { MAGIC_KINDS, SpellRank } from '../../casting/adept.ts'
import { addSpellSeconds, multiplyDuration } from '../../casting/duration.ts'
import { buildPossessorLoss, fillCast, fillPossess } from '../../crafting/possessor.ts'
import { partitionAbilities, possessingAdeptFields } from '../abilities.ts'
import type { Attunement } from '../design.ts'
import { normalizeState, type Possessor } from '../state.ts'
import { selectWeaponRules } from '../weapons.ts'
import { defineAction, assertActive, assertMaster, type GolemContext } from './guards.ts'
import { CastResult, PossessResult } from './results.ts'

/** The spell that counters Possess Golem, a special spell of the Binders' college. */
const COUNTERSPELL = {
  'binder-special-counterspell': {
    aliases: [
      "Binder's Special Counterspell",
      'Binding Special Counterspell',
      'Binding and Animating Special Counterspell',
      'Special Counterspell',
    ],
  },
}

function assertPossessed({ name, state }: GolemContext): Possessor {
  if (state.possessor) return state.possessor
  throw createConflictError(
    'not-possessed',
    `${name} has no \`possessor\`. Its master must possess it first.`,
  )
}

/** Returns the possessor's name. */
export function assertPossessable(context: GolemContext, adept?: string): string {
  const { state, trace } = context
  assertActive(context)
  if (state.possessor) {
    throw createConflictError(
      'already-possessed',
      `${context.name} already has a \`possessor\` (${state.possessor.name}). Release it first.`,
    )
  }
  trace.citeRulings('controlled-golem')
  return assertMaster(context, adept)
}

export const possessAction = defineAction({
  type: 'possess',
  description: "Records a Possess Golem spell that worked: its master's mind enters it.",
  input: defineStrictObject({
    adept: Type.Optional(
      defineStrictObject(
        possessingAdeptFields,
        'Its master. Without a WP, any Willpower check is left to the GM.',
      ),
    ),
    spellRank: SpellRank,
    durationMultiplier: defineGmField(defineInteger(1, 3, '2 or 3 for a double or triple effect.')),
  }),
  result: PossessResult,
  example: { adept: { WP: 18, MA: 20, PC: 14 }, spellRank: 5 },
  isOpenToMaster: true,
  crafting: { fillInput: fillPossess },
  apply(context, { adept = {}, spellRank = 0, durationMultiplier }) {
    const { sheet, state, tables, trace } = context
    const name = assertPossessable(context, adept.name)
    const { WP = null, MA = null, PC = null, magicResistance = WP } = adept
    const seconds = addSpellSeconds(
      trace.startBreakdown('duration.seconds'),
      sheet.possession,
      spellRank,
    )
    const remaining = multiplyDuration(seconds, context, durationMultiplier)
    const { attunements, possession } = sheet
    const abilities =
      adept.abilities &&
      partitionAbilities(adept.abilities, attunements, possession.allowsCasting, tables)
    const hasWeaponRanks = abilities?.usable.some(({ kind }) => kind === 'weapon')
    if (hasWeaponRanks) trace.citeRulings('possessed-weapons')
    // A sheet of format 1 has no `weaponRules`.
    const nextSheet =
      hasWeaponRanks && !possession.weaponRules
        ? {
            ...sheet,
            possession: { ...possession, weaponRules: selectWeaponRules(attunements, tables) },
          }
        : sheet
    const possessor = {
      name,
      ...(context.crafter && { crafterId: context.crafter.id }),
      WP,
      MA,
      PC,
      magicResistance,
      remaining,
      ...(abilities && { abilities: abilities.usable }),
    }
    return {
      sheet: nextSheet,
      state: normalizeState(nextSheet, { ...state, possessor }),
      summary: `${name} possessed ${context.name} for ${remaining.text}`,
      result: { duration: remaining, ...(abilities && { abilities }) },
    }
  },
})

function assertCastable(
  context: GolemContext,
  spell: string,
): { adept: string; magic: Attunement } {
  const { name, sheet, state } = context
  const adept = assertPossessed(context).name
  assertMaster(context)
  if (!sheet.possession.allowsCasting) {
    throw createConflictError(
      'cannot-cast',
      `${name}'s type (${sheet.typeName}) prevents its possessor from casting. Release it first.`,
    )
  }
  const spellKey = computeNameKey(spell)
  const magic = sheet.attunements.find(
    (attunement) =>
      MAGIC_KINDS.includes(attunement.kind) && computeNameKey(attunement.name) === spellKey,
  )
  if (!magic) {
    throw createConflictError(
      'not-attuned',
      `${name} is not attuned to \`spell\` "${spell}". Upgrade it to add the attunement.`,
    )
  }
  if (state.FT === 0) {
    throw createConflictError(
      'no-fatigue',
      `${name} has no FT, and casting requires at least 1. Advance the clock until it recovers FT.`,
    )
  }
  return { adept, magic }
}

export const castAction = defineAction({
  type: 'cast',
  description:
    'Records magic cast by the possessing adept. The golem and the adept both lose its FT cost, and a backfire affects both. Binder Special Counterspell ends the possession.',
  input: defineStrictObject({
    spell: defineText('A spell, ritual or talent to which the golem is attuned.'),
    fatigueCost: defineInteger(0, 100, 'The FT that the magic costs.'),
  }),
  result: CastResult,
  example: { spell: 'Mending', fatigueCost: 1 },
  isOpenToMaster: true,
  crafting: {
    fillInput: fillCast,
    getPrice({ spell, fatigueCost }, context) {
      assertCastable(context, spell)
      return { FT: fatigueCost }
    },
  },
  apply(context, { spell, fatigueCost }) {
    const { name, sheet, state, trace } = context
    const { adept, magic } = assertCastable(context, spell)
    if (fatigueCost > state.FT) trace.citeRulings('host-fatigue')
    const FT = Math.max(0, state.FT - fatigueCost)
    const endsPossession = findName(magic.name, COUNTERSPELL) !== undefined
    if (endsPossession) trace.citeRulings('counterspell')
    const endSuffix = endsPossession ? '; the possession has ended' : ''
    return {
      state: normalizeState(sheet, { ...state, FT, ...(endsPossession && { possessor: null }) }),
      summary: `${adept} spent ${fatigueCost} FT to cast ${magic.name} through ${name}: FT ${state.FT} to ${FT}${endSuffix}`,
      // An acting crafter has already paid through `getPrice`.
      ...(!context.crafter && buildPossessorLoss(state.possessor, fatigueCost)),
      result: { possessor: { name: adept, fatigueLost: fatigueCost } },
    }
  },
})

export const releaseAction = defineAction({
  type: 'release',
  description: 'Ends a possession: the adept returns to their own body.',
  input: defineStrictObject({}),
  example: {},
  isOpenToMaster: true,
  apply(context) {
    const adept = assertPossessed(context).name
    context.trace.citeRulings('possession')
    return {
      state: normalizeState(context.sheet, { ...context.state, possessor: null }),
      summary: `${adept} left ${context.name} and woke in their own body`,
    }
  },
})
