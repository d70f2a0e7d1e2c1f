import { Type } from 'typebox'
import type { ActionOutcome } from '../../../action-types.ts'
import { computeNameKey } from '../../../../common/names.ts'
import { createConflictError, createInvalidFieldError } from '../../../../common/domain-error.ts'
import { defineInteger, defineStrictObject, defineText } from '../../../../common/schema.ts'
import type { JsonObject } from '../../../../common/merge-patch.ts'
import { MINUTE } from '../../../units/duration.ts'
import { detachTrace } from '../../../system.ts'
import type { BinderGolem } from '../types.ts'
import { canDryOut, normalizeState } from '../state.ts'
import { defineAction, assertHasBody, type GolemContext } from './guards.ts'

function repairInjury({ name, state }: GolemContext, injury: string): ActionOutcome<BinderGolem> {
  const { injuries } = state
  const injuryKey = computeNameKey(injury)
  const index = injuries.findIndex((candidate) => computeNameKey(candidate) === injuryKey)
  if (index < 0) {
    const hint =
      injuries.length > 0 ? `Use one of: ${injuries.join(', ')}.` : 'Omit `injury` to restore EN.'
    throw createConflictError(
      'no-such-injury',
      `\`injury\` ("${injury}") is not one of ${name}'s injuries. ${hint}`,
    )
  }
  return {
    state: { ...state, injuries: injuries.toSpliced(index, 1) },
    summary: `${name} had an injury mended: ${injuries[index]}`,
  }
}

type RepairInput = { injury?: string; EN?: number }

function applyRepair(
  context: GolemContext,
  { injury, EN: points }: RepairInput,
): ActionOutcome<BinderGolem> {
  const { name, sheet, state } = context
  if (injury && points !== undefined)
    throw createInvalidFieldError(
      '/EN',
      'Give either `EN` or `injury`, because each needs its own repair.',
    )
  assertHasBody(context)
  if (injury) return repairInjury(context, injury)
  const fullEN = sheet.stats.EN
  if (state.EN === fullEN) {
    const detail = `${name}'s \`EN\` is already at its maximum (${fullEN}). Set \`injury\` to repair an injury; FT is restored by time or activation.`
    throw createConflictError('nothing-to-repair', detail)
  }
  if (points !== undefined) context.trace.citeRulings('partial-repair')
  const EN = Math.min(fullEN, state.EN + (points ?? Infinity))
  const revivalSuffix = state.status === 'dead' ? '; it still needs its ritual to revive' : ''
  return {
    state: { ...state, EN },
    summary: `${name} was repaired: EN ${state.EN} to ${EN}${revivalSuffix}`,
  }
}

/**
 * Sets `EN` in the request, so that a project does not also repair the damage taken after it has
 * paid.
 */
function fillRepair(input: RepairInput, { sheet, state }: GolemContext): JsonObject {
  const lostEN = sheet.stats.EN - state.EN
  if (input.injury !== undefined || lostEN === 0) return input
  return { ...input, EN: Math.min(lostEN, input.EN ?? lostEN) }
}

function computeRepairCost(
  input: RepairInput,
  context: GolemContext,
): { silver: number; seconds: number } {
  const { perEN, perInjury } = context.tables.adepts.repair
  const restoredEN = applyRepair(detachTrace(context), input).state.EN - context.state.EN
  const [rate, count] = input.injury ? [perInjury, 1] : [perEN, restoredEN]
  return { silver: rate.silver * count, seconds: rate.minutes * count * MINUTE }
}

export const repairAction = defineAction({
  type: 'repair',
  description:
    'Records a Mending that worked: some or all of its EN is restored or, if you name one, a grievous injury is gone.',
  input: defineStrictObject({
    injury: Type.Optional(defineText('The injury to remove, in place of restoring EN.')),
    EN: Type.Optional(defineInteger(1, 100_000, 'The most EN to restore; all of it by default.')),
  }),
  example: {},
  crafting: {
    fillInput: fillRepair,
    getPrice: (input, context) => ({ silver: computeRepairCost(input, context).silver }),
    project: {
      getSeconds: (input, context) => computeRepairCost(input, context).seconds,
      isSuccess: () => true,
    },
  },
  apply: applyRepair,
})

export const moistenAction = defineAction({
  type: 'moisten',
  description: 'Wets a clay golem, which restores its AG.',
  input: defineStrictObject({
    keptMoist: Type.Optional(
      Type.Boolean({ description: 'Whether it is kept moist from now on; unchanged by default.' }),
    ),
  }),
  example: { keptMoist: true },
  apply(context, input) {
    const { name, sheet, state } = context
    assertHasBody(context)
    if (!canDryOut(sheet)) {
      throw createConflictError(
        'does-not-dry',
        `${name} (${sheet.typeName}) does not dry out. Only a type that does, such as clay, can be moistened.`,
      )
    }
    context.trace.citeRulings('drying')
    const { AG } = sheet.stats
    const { keptMoist = state.keptMoist } = input
    const AGChange = state.AG < AG ? `: AG ${state.AG} to ${AG}` : ''
    return {
      state: normalizeState(sheet, { ...state, AG, keptMoist, secondsSinceDrying: 0 }),
      summary: `${name} was moistened${keptMoist ? ' and is kept so' : ''}${AGChange}`,
    }
  },
})
