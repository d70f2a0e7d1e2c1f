import { readName } from '../../../common/names.ts'
import { CalculationTrace } from '../../calculation-trace.ts'
import { computeExpectedTotal, type Chances } from '../../odds.ts'
import type { Calculation } from '../../roll.ts'
import { DAY, createDuration } from '../../units/duration.ts'
import { createSilver } from '../../units/money.ts'
import { computeCastOdds } from '../casting/cast-check.ts'
import { CHARACTERISTICS } from '../characteristics.ts'
import { fillPlan } from '../crafting/fill-rolls.ts'
import { findRank } from '../crafting/ranks.ts'
import { getCrafter } from '../crafting/schema.ts'
import type { Ruling } from '../rulings.ts'
import { system, type DragonQuestContext } from '../system.ts'
import type { GolemType } from '../tables/golem-type.ts'
import type { Tables } from '../tables/schema.ts'
import type { Design } from './design.ts'
import { buildPlanCard } from './plan-card.ts'
import { explainEmptyPlan } from './plan-reason.ts'
import { PlanInput, Plans, type Plan } from './plan-schema.ts'
import { readEdition } from './read-design.ts'
import {
  computeConstructionSeconds,
  computeMaterialCost,
  MAX_EXTRA_MATERIALS_PERCENT,
  computeShapingChance,
} from './shaping.ts'
import { computeActiveDuration } from './sheet.ts'
import { resolveDesign, computeStats } from './stats.ts'
import { makeFieldOptional } from '../../fill-figures.ts'
import { readNamedValues } from '../../named-values.ts'

const DEFAULT_LIMIT = 50

/** The odds and expected cost of a ritual at one `extraMaterialsPercent`. */
interface CostOption {
  extraMaterialsPercent: number
  chances: Chances
  expectedCost: number
}

function readRanks(ranks: PlanInput['ranks'], { golemTypes }: Tables): PlanInput['ranks'] {
  return readNamedValues(ranks, '/ranks', {
    readId: (name, pointer) => readName(name, golemTypes, 'golem type', pointer).id,
    duplicateCode: 'repeated-type',
  })
}

/** The options within `silver`, cheapest first. Costlier ones may reduce the expected time. */
function listCostOptions(
  type: GolemType,
  rank: number,
  { adept, silver: silverBudget = Infinity }: PlanInput,
  context: DragonQuestContext,
  chancesCache: Map<number, Chances>,
): CostOption[] {
  const step = context.tables.castCheck.extraMaterialsPercentPerPoint
  const baseCheck = computeShapingChance(type, rank, { adept }, context)
  const costOptions: CostOption[] = []
  for (let extraPercent = 0; extraPercent <= MAX_EXTRA_MATERIALS_PERCENT; extraPercent += step) {
    const cost = computeMaterialCost(context.trace.startBreakdown('cost.sp'), type, extraPercent)
    if (cost > silverBudget) break
    const check = { chance: baseCheck.chance + extraPercent / step, modifiers: [] }
    const chances = chancesCache.getOrInsertComputed(
      check.chance,
      () => computeCastOdds(check, context.tables).chances,
    )
    if (chances.successes === 0) continue
    const expectedCost = computeExpectedTotal(cost, chances)
    if (expectedCost <= silverBudget)
      costOptions.push({ extraMaterialsPercent: extraPercent, chances, expectedCost })
    // A roll of 100 always fails, so a higher `extraPercent` cannot improve the odds.
    if (chances.successes === chances.cases - 1) break
  }
  return costOptions.toSorted((a, b) => a.expectedCost - b.expectedCost)
}

function countAttemptsWithin(budget: number, costPerAttempt: number): number {
  return costPerAttempt === 0 ? Infinity : Math.floor(budget / costPerAttempt)
}

function buildPlan(
  design: Design,
  costOption: CostOption,
  input: PlanInput,
  context: DragonQuestContext,
): Plan {
  const { extraMaterialsPercent, chances } = costOption
  const { adept, silver: silverBudget = Infinity, days = Infinity } = input
  const resolvedDesign = resolveDesign(design, context.tables)
  const cost = computeMaterialCost(
    context.trace.startBreakdown('cost.sp'),
    resolvedDesign.type,
    extraMaterialsPercent,
  )
  const seconds = computeConstructionSeconds(
    'time.seconds',
    resolvedDesign.type,
    design.height,
    context,
  )
  const successProbability = chances.successes / chances.cases
  const attempts = Math.min(
    countAttemptsWithin(silverBudget, cost),
    countAttemptsWithin(days * DAY, seconds),
  )
  return {
    design,
    stats: computeStats(resolvedDesign, context),
    activeDuration: computeActiveDuration(resolvedDesign, context),
    extraMaterialsPercent,
    chance: computeShapingChance(
      resolvedDesign.type,
      design.rank,
      { adept, extraMaterialsPercent },
      context,
    ).chance,
    successProbability,
    cost: createSilver(cost),
    time: createDuration(seconds),
    expected: {
      attempts: chances.cases / chances.successes,
      cost: createSilver(costOption.expectedCost),
      time: createDuration(computeExpectedTotal(seconds, chances)),
    },
    probabilityWithinBudget: 1 - (1 - successProbability) ** attempts,
  }
}

/**
 * The fields by which plans are sorted. House rules allow 10,000 candidates, so only those returned
 * are built in full.
 */
interface Candidate {
  design: Design
  costOption: CostOption
  stats: Plan['stats']
  expectedSeconds: number
  shortestSeconds: number
}

function* generateCandidates(input: PlanInput, context: DragonQuestContext): Generator<Candidate> {
  const { days = Infinity, minimum = {} } = input
  const edition = readEdition(input.edition, context.tables)
  const skills = context.crafter && getCrafter(context).figures.skills
  const chancesCache = new Map<number, Chances>()
  for (const [id, rank] of Object.entries(readRanks(input.ranks, context.tables))) {
    const type = context.tables.golemTypes[id]!
    const craftRank = input.craftRank ?? findRank(skills, type.beauty.craft)
    const costOptions = listCostOptions(type, rank, input, context, chancesCache)
    const [mostProbableOption] = costOptions.toSorted(
      (a, b) => b.chances.successes - a.chances.successes,
    )
    for (const row of Object.values(type.heights)) {
      const height = row.feet
      const seconds = computeConstructionSeconds('time.seconds', type, height, context)
      const costOption = costOptions.find(
        ({ chances }) => computeExpectedTotal(seconds, chances) <= days * DAY,
      )
      if (!costOption) continue
      const design = { type: id, height, rank, craftRank, edition }
      const stats = computeStats({ design, type, row }, context)
      const expectedSeconds = computeExpectedTotal(seconds, costOption.chances)
      const shortestSeconds = computeExpectedTotal(seconds, mostProbableOption!.chances)
      if (CHARACTERISTICS.every((key) => stats[key] >= (minimum[key] ?? 0)))
        yield { design, costOption, stats, expectedSeconds, shortestSeconds }
    }
  }
}

export const planner: Calculation<Tables, Ruling, PlanInput, Plans> = {
  path: 'plans/binder-golem',
  id: 'binder-golem-plan',
  name: 'Planning a Binder golem',
  description:
    'Lists the golems that an adept can expect to finish with their silver and days, including the cost of failed rituals.',
  system,
  schemas: { input: PlanInput, result: Plans },
  example: { ranks: { wood: 8, stone: 5 }, silver: 2000, days: 30 },
  buildCard: buildPlanCard,
  crafting: {
    input: makeFieldOptional(PlanInput, 'ranks'),
    fillInput: fillPlan,
  },

  calculate(input, { tables, trace, crafter }) {
    const { sortBy = 'PS', limit = DEFAULT_LIMIT } = input
    const listCandidates = (limits: PlanInput): Candidate[] => [
      ...generateCandidates(limits, { tables, crafter, trace: new CalculationTrace() }),
    ]
    const candidates = listCandidates(input).toSorted(
      (a, b) =>
        b.stats[sortBy] - a.stats[sortBy] ||
        a.costOption.expectedCost - b.costOption.expectedCost ||
        a.expectedSeconds - b.expectedSeconds,
    )
    if (candidates.length === 0)
      return { items: [], total: 0, reason: explainEmptyPlan(input, listCandidates) }
    // Breakdown paths contain the list index, so the returned plans are built after sorting.
    const items = candidates.slice(0, limit).map(({ design, costOption }, index) => {
      const itemTrace = trace.createNestedTrace(`items.${index}`)
      const plan = buildPlan(design, costOption, input, { tables, trace: itemTrace })
      trace.citeRulings(...itemTrace.rulings)
      return plan
    })
    return { items, total: candidates.length }
  },
}
