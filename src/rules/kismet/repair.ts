import { createConflictError } from '../../common/domain-error.ts'
import { formatCount } from '../../common/format.ts'
import { defineInteger, defineStrictObject } from '../../common/schema.ts'
import { createActionDefiner } from '../define-action.ts'
import type { OddsContext } from '../action-types.ts'
import { computeGameDay, DAY } from '../units/duration.ts'
import { createCopper, type Copper } from '../units/money.ts'
import { RepairResult } from './action-results.ts'
import { createGoldCost } from './crafters.ts'
import type { CustomConstruct } from './schemas.ts'
import { MAX_HIT_POINTS, countRepairableHitPoints } from '../hit-points.ts'
import { assertNotDestroyed, setHitPoints } from './state.ts'

type Context = OddsContext<CustomConstruct>

const defineAction = createActionDefiner<CustomConstruct>()

function limitToMissingHitPoints(context: Context, hitPoints: number): number {
  assertNotDestroyed(context)
  const { name, sheet, state } = context
  return countRepairableHitPoints(
    name,
    { current: state.hitPoints, max: sheet.hitPoints },
    hitPoints,
  )
}

function computeCost({ sheet }: Context, repaired: number): Copper {
  return createCopper(repaired * sheet.repair.costPerHitPoint.cp)
}

function formatLimitClause({ sheet }: Context, hitPoints: number): string {
  return `\`hitPoints\` (${hitPoints}) exceeds the repair limit of ${formatCount(sheet.repair.hitPointsPerDay, 'hit point')} per day`
}

export const repairAction = defineAction({
  type: 'repair',
  description: 'Restores hit points at a price for each, up to a limit in each game day.',
  input: defineStrictObject({
    hitPoints: defineInteger(
      1,
      MAX_HIT_POINTS,
      'The hit points to restore. Only missing hit points are charged.',
    ),
  }),
  result: RepairResult,
  example: { hitPoints: 5 },
  isLimitedPerDay: true,
  crafting: {
    // A project pays when it starts, so damage taken later must not enlarge the repair.
    fillInput: (input, context) => ({
      ...input,
      hitPoints: limitToMissingHitPoints(context, Number(input.hitPoints)),
    }),
    // Ignores `repairedThatDay`, because a project counts against the next day. `apply` checks it.
    getPrice({ hitPoints }, context) {
      const repaired = limitToMissingHitPoints(context, hitPoints)
      if (repaired <= context.sheet.repair.hitPointsPerDay) {
        return createGoldCost(computeCost(context, repaired))
      }
      const detail = `${formatLimitClause(context, hitPoints)}. Split it into one repair for each day.`
      throw createConflictError('repair-limit', detail)
    },
    project: { getSeconds: () => DAY, isSuccess: () => true },
  },
  apply(context, { hitPoints }) {
    const { name, sheet, state: before } = context
    const repaired = limitToMissingHitPoints(context, hitPoints)
    const repairDay = computeGameDay(context.gameTime)
    const repairedToday = before.repairDay === repairDay ? before.repairedThatDay : 0
    const remainingAllowance = Math.max(0, sheet.repair.hitPointsPerDay - repairedToday)
    if (repaired > remainingAllowance) {
      throw createConflictError(
        'repair-limit',
        `${formatLimitClause(context, hitPoints)}: ${name} has regained ` +
          `${repairedToday} today. ${remainingAllowance > 0 ? `Repair up to ${remainingAllowance} now, or advance` : 'Advance'} the clock to the next day.`,
      )
    }

    context.trace.citeRulings('repair-day')
    const stateWithRepair = { ...before, repairDay, repairedThatDay: repairedToday + repaired }
    const state = setHitPoints(sheet, stateWithRepair, before.hitPoints + repaired)
    const cost = computeCost(context, repaired)
    return {
      state,
      summary: `${name} was repaired for ${cost.text}: hit points ${before.hitPoints} to ${state.hitPoints}`,
      result: { repaired, cost, leftToday: remainingAllowance - repaired },
    }
  },
})
