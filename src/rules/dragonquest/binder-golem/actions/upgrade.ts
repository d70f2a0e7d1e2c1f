import { Type, type Static } from 'typebox'
import { GivenRolls } from '../../../dice.ts'
import { createConflictError } from '../../../../common/domain-error.ts'
import type { JsonObject } from '../../../../common/merge-patch.ts'
import { omitUndefined } from '../../../../common/records.ts'
import { defineStrictObject, defineList } from '../../../../common/schema.ts'
import { createDuration, type Duration } from '../../../units/duration.ts'
import { createSilver, type Silver } from '../../../units/money.ts'
import { formatCast } from '../../casting/cast-card.ts'
import { DURATION_MULTIPLIERS, rollCast, type Cast } from '../../casting/cast-check.ts'
import { defineMagicRank } from '../../characteristics.ts'
import { detachTrace, createNestedContext } from '../../../system.ts'
import { fillAdept } from '../../crafting/fill-adept.ts'
import { resolveMagicRank } from '../../crafting/ranks.ts'
import { getCrafter } from '../../crafting/schema.ts'
import type { GolemType } from '../../tables/golem-type.ts'
import { Attunement, type Design } from '../design.ts'
import { computeAttunementKey, readAttunement, readDesign } from '../read-design.ts'
import {
  addBaseTime,
  computeMaterialCost,
  Shaping,
  computeShapingChance,
  applyDurationMultiplier,
} from '../shaping.ts'
import { computeSheet } from '../sheet.ts'
import { adaptStateToSheet } from '../state.ts'
import { defineAction, assertHasBody, getCreatorDisplayName, type GolemContext } from './guards.ts'
import { assertOwnName } from '../../people.ts'
import { UpgradeResult } from './results.ts'
import { makeFieldOptional } from '../../../fill-figures.ts'

function assertUpgradable(context: GolemContext, rank: number): void {
  const { name, sheet, state } = context
  assertHasBody(context)
  if (sheet.instant) {
    throw createConflictError(
      'instant-golem',
      `${name} is an instant golem. Only one shaped by ritual can be upgraded.`,
    )
  }
  const isDead = state.status === 'dead'
  if (isDead && state.EN < sheet.stats.EN) {
    throw createConflictError(
      'needs-repair',
      `${name} is dead, and its \`EN\` (${state.EN}) must be at its maximum (${sheet.stats.EN}) for revival. Repair it before the ritual.`,
    )
  }
  if (rank > sheet.rank || (isDead && rank === sheet.rank)) return
  const detail = `\`rank\` (${rank}) must exceed ${name}'s current rank (${sheet.rank}) for an upgrade, or at least equal it for a revival.`
  throw createConflictError('rank-not-higher', detail)
}

function buildUpgradedDesign(
  { design, tables }: GolemContext,
  rank: number,
  requested?: Attunement[],
): Design {
  if (!requested) return readDesign({ ...design, rank }, tables)
  const existing = design.attunements ?? []
  const existingKeys = existing.map(computeAttunementKey)
  const added = requested
    .map((attunement, index) => readAttunement(attunement, index, tables))
    .filter((attunement) => !existingKeys.includes(computeAttunementKey(attunement)))
  return readDesign({ ...design, rank, attunements: [...existing, ...added] }, tables)
}

const Input = defineStrictObject({
  rank: defineMagicRank("The adept's present rank in the ritual."),
  attunements: Type.Optional(
    defineList(Attunement, 'Attunements to add. Its existing attunements cannot be changed.'),
  ),
  ...Shaping.properties,
  rolls: GivenRolls,
})
type Input = Static<typeof Input>

function prepareUpgrade(
  input: Input,
  context: GolemContext,
): { upgradedDesign: Design; type: GolemType; cost: Silver; time: Duration } {
  const { tables, trace } = context
  assertOwnName(context, input.adept?.name)
  assertUpgradable(context, input.rank)
  const upgradedDesign = buildUpgradedDesign(context, input.rank, input.attunements)
  const type = tables.golemTypes[upgradedDesign.type]!
  const cost = createSilver(
    computeMaterialCost(trace.startBreakdown('cost.sp'), type, input.extraMaterialsPercent),
  )
  const time = createDuration(addBaseTime(trace.startBreakdown('time.seconds'), type).total)
  return { upgradedDesign, type, cost, time }
}

function fillUpgrade(input: Partial<Input>, context: GolemContext): JsonObject {
  const crafter = getCrafter(context)
  return omitUndefined({
    ...input,
    rank: resolveMagicRank(crafter, context.design.type, input.rank, '/rank'),
    adept: fillAdept(crafter, input.adept),
  })
}

export const upgradeAction = defineAction({
  type: 'upgrade',
  description:
    'Performs its ritual again, to raise its rank or to revive it once repaired. It does not move the clock.',
  input: Input,
  result: UpgradeResult,
  example: { rank: 12 },
  crafting: {
    input: makeFieldOptional(Input, 'rank'),
    fillInput: fillUpgrade,
    getPrice: (input, context) => ({ silver: prepareUpgrade(input, detachTrace(context)).cost.sp }),
    project: {
      getSeconds: (input, context) => prepareUpgrade(input, detachTrace(context)).time.seconds,
      isSuccess: ({ succeeded }: Cast) => succeeded,
    },
  },
  apply(context, input) {
    const { name, state, tables, trace } = context
    const { upgradedDesign, type, cost, time } = prepareUpgrade(input, context)
    trace.citeRulings('upgrade')

    const cast = rollCast(
      computeShapingChance(type, input.rank, input, context),
      context,
      context.dice,
    )
    const result = { ...cast, cost, time }
    const adept =
      input.adept?.name ??
      (context.sender?.isCreator === false ? undefined : getCreatorDisplayName(context)) ??
      context.actor
    const isDead = state.status === 'dead'
    const goal = isDead
      ? `revive ${name} at rank ${input.rank}`
      : `upgrade ${name} to rank ${input.rank}`
    const summary = `${adept} spent ${cost.text} and ${time.text} to ${goal}: ${formatCast(cast)}`
    if (!cast.succeeded) return { state, summary, result }

    const design = applyDurationMultiplier(upgradedDesign, DURATION_MULTIPLIERS[cast.outcome])
    const sheet = computeSheet(design, createNestedContext(context, 'sheet'))
    const revivedState = isDead ? { ...state, status: 'inactive' as const } : state
    return {
      design,
      sheet,
      state: adaptStateToSheet(revivedState, context.sheet, sheet, tables),
      summary,
      result,
    }
  },
})
