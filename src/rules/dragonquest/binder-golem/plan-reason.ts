import { formatNumber } from '../../../common/format.ts'
import { createDuration } from '../../units/duration.ts'
import { createSilver } from '../../units/money.ts'
import { CHARACTERISTICS } from '../characteristics.ts'
import type { Plan, PlanInput } from './plan-schema.ts'

interface CandidateLimits {
  stats: Plan['stats']
  costOption: { expectedCost: number }
  /** The expected time with the most extra materials that the silver allows. */
  shortestSeconds: number
}

function formatUnmetMinimum({ minimum = {} }: PlanInput, candidates: CandidateLimits[]): string {
  for (const key of CHARACTERISTICS) {
    const highest = Math.max(...candidates.map(({ stats }) => stats[key]))
    if (highest < (minimum[key] ?? 0))
      return `No golem reaches ${key} ${minimum[key]} at these ranks. The highest is ${highest}.`
  }
  return 'No golem meets all the minimums at once at these ranks.'
}

/** Removes the limits of `input` one at a time, and names the one that excludes every golem. */
export function explainEmptyPlan(
  input: PlanInput,
  listCandidates: (input: PlanInput) => CandidateLimits[],
): string {
  const { days: _days, ...withoutDays } = input
  const { silver = 0, ...withoutBudget } = withoutDays
  const qualifier = Object.keys(input.minimum ?? {}).length > 0 ? ' that meets the minimums' : ''

  const affordableCandidates = listCandidates(withoutDays)
  if (affordableCandidates.length > 0) {
    const time = createDuration(
      Math.min(...affordableCandidates.map((candidate) => candidate.shortestSeconds)),
    )
    return `There are too few days. The quickest affordable golem${qualifier} takes ${time.text} on average, failed rituals included.`
  }
  const qualifyingCandidates = listCandidates(withoutBudget)
  if (qualifyingCandidates.length > 0) {
    const cost = createSilver(
      Math.min(...qualifyingCandidates.map((candidate) => candidate.costOption.expectedCost)),
    )
    return `${formatNumber(silver)} sp is too little. The cheapest golem${qualifier} costs ${cost.text} on average, failed rituals included.`
  }
  const allCandidates = listCandidates({ ...withoutBudget, minimum: {} })
  return allCandidates.length > 0
    ? formatUnmetMinimum(input, allCandidates)
    : 'No ritual can succeed at these ranks.'
}
