import { createInvalidFieldError } from '../../common/domain-error.ts'
import { formatNumber } from '../../common/format.ts'
import { readName, type NamedRow } from '../../common/names.ts'
import { pickProperties } from '../../common/records.ts'
import { fillFigures } from '../fill-figures.ts'
import type { Calculation } from '../roll.ts'
import { detachTrace } from '../system.ts'
import { createCopper } from '../units/money.ts'
import { computeHardness, computeMinimumBodyCost, type MaterialMix } from './body.ts'
import { computeHitPoints } from './combat.ts'
import { getGold, readGold } from './crafters.ts'
import { assertValidFastHealing } from './design.ts'
import { getDefaultHitDice, listHitDice, parseHitDice } from './hit-dice.ts'
import { buildPlanCard } from './plan-card.ts'
import {
  DEFAULT_PLAN_LIMIT,
  PLAN_SHEET_FIELDS,
  PlanInput,
  Plans,
  SHARED_DESIGN_FIELDS,
  type Plan,
} from './plan-schema.ts'
import { computePrices, getTotalCost } from './prices.ts'
import type { Design } from './schemas.ts'
import { computeAbilities, computeSheet } from './sheet.ts'
import { system, type Ruling, type KismetContext } from './system.ts'
import type { Size, Tables } from './tables-schema.ts'

/** Bounds the CPU time of a request. The printed tables have 1,890 bodies, with mixtures. */
const MAX_BODY_COUNT = 10_000

interface HitDiceOption {
  hitDice: number
  hitPoints: number
  /** The price of everything but the body. */
  featureCp: number
}

interface Candidate extends HitDiceOption {
  size: string
  mix: MaterialMix
  hardness: number
  cp: number
  /** The price with the fewest hit dice that meet the minimum. */
  lowestCp: number
}

/** Returns the rows that `names` match, each once, or every row if `names` is undefined. */
function selectRows<Row extends NamedRow>(
  names: string[] | undefined,
  rows: Record<string, Row>,
  entityName: string,
): { id: string; row: Row }[] {
  const ids = names?.map(
    (name, index) => readName(name, rows, entityName, `/${entityName}s/${index}`).id,
  )
  return Object.entries(rows)
    .filter(([id]) => ids?.includes(id) ?? true)
    .map(([id, row]) => ({ id, row }))
}

function listMixes({ materials: names, mixtures }: PlanInput, tables: Tables): MaterialMix[] {
  const materials = selectRows(names, tables.materials, 'material')
  const pairs = mixtures
    ? materials.flatMap((first, index) => materials.slice(index + 1).map((other) => [first, other]))
    : []
  return [...materials.map((material) => [material]), ...pairs]
}

/** In ascending order of hit dice. Empty if `size` does not allow `input.hitDice`. */
function listHitDiceOptions(size: Size, input: PlanInput, context: KismetContext): HitDiceOption[] {
  const { naturalArmor = 0, fastHealing = 0 } = input
  const abilities = computeAbilities(input, size, context.trace)
  const isPriced = typeof context.tables.prices.cpPerHitDie === 'number'
  const defaultHitDice = isPriced ? undefined : getDefaultHitDice(size)
  const fixedHitDice = input.hitDice === undefined ? defaultHitDice : parseHitDice(input.hitDice)
  return listHitDice(size)
    .filter((hitDice) => fixedHitDice === undefined || hitDice === fixedHitDice)
    .map((hitDice) => {
      const inputs = { size, hitDice, abilities, naturalArmor, fastHealing }
      return {
        hitDice,
        hitPoints: computeHitPoints(inputs, undefined, context),
        featureCp: computePrices(inputs, createCopper(0), context).totalCost?.cp ?? 0,
      }
    })
}

function* generateCandidates(input: PlanInput, context: KismetContext): Generator<Candidate> {
  const { tables, trace } = context
  const { gold, minimum: { hitPoints = 0, hardness: minHardness = 0 } = {} } = input
  const budgetCp = gold === undefined ? Infinity : readGold(gold).cp
  const sizes = selectRows(input.sizes, tables.sizes, 'size')
  const mixes = listMixes(input, tables)
  if (sizes.length * mixes.length > MAX_BODY_COUNT) {
    const detail = `\`mixtures\` gives ${formatNumber(sizes.length * mixes.length)} bodies, above the maximum of ${formatNumber(MAX_BODY_COUNT)}. List fewer \`sizes\` or \`materials\`.`
    throw createInvalidFieldError('/mixtures', detail)
  }
  for (const size of sizes) {
    const options = listHitDiceOptions(size.row, input, context)
    for (const mix of mixes) {
      const hardness = computeHardness(mix, trace)
      if (hardness < minHardness) continue
      const bodyCp = computeMinimumBodyCost(size.row, mix, trace).cp
      const option = options.findLast(({ featureCp }) => bodyCp + featureCp <= budgetCp)
      if (!option || option.hitPoints < hitPoints) continue
      const lowestCp = bodyCp + options.find((each) => each.hitPoints >= hitPoints)!.featureCp
      yield { ...option, size: size.id, mix, hardness, cp: bodyCp + option.featureCp, lowestCp }
    }
  }
}

/** Removes the limits of `input` one at a time, and names the one that excludes every design. */
function explainEmptyPlan({ gold: _gold, ...input }: PlanInput, context: KismetContext): string {
  const prices = Array.from(generateCandidates(input, context), ({ lowestCp }) => lowestCp)
  if (prices.length > 0)
    return `There is too little gold. The cheapest construct within the other limits costs ${createCopper(Math.min(...prices)).text}.`
  const allCandidates = [...generateCandidates({ ...input, minimum: {} }, context)]
  if (allCandidates.length === 0) return 'None of these sizes allows that many hit dice.'
  const findHighest = (key: 'hitPoints' | 'hardness'): number =>
    Math.max(...allCandidates.map((candidate) => candidate[key]))
  return `No construct meets the minimums. The most hit points are ${findHighest('hitPoints')}, and the highest hardness is ${findHighest('hardness')}.`
}

function buildPlan(
  { size, mix, hitDice }: Candidate,
  index: number,
  input: PlanInput,
  { tables, trace }: KismetContext,
): Plan {
  const design: Design = {
    size,
    material: mix[0]!.id,
    ...(mix[1] && { secondMaterial: mix[1].id }),
    hitDice,
    ...pickProperties(input, SHARED_DESIGN_FIELDS),
  }
  const sheetTrace = trace.createDetachedTrace()
  const sheet = computeSheet(design, { tables, trace: sheetTrace })
  trace.citeRulings(...sheetTrace.rulings)
  const cost = getTotalCost(sheet)
  trace
    .startBreakdown(`items.${index}.cost.cp`)
    .add('Body', sheet.bodyCost.cp)
    .addIfNonZero('Priced by house rules', cost.cp - sheet.bodyCost.cp)
  return { design, ...pickProperties(sheet, PLAN_SHEET_FIELDS), cost }
}

export const planner: Calculation<Tables, Ruling, PlanInput, Plans> = {
  path: 'plans/custom-construct',
  id: 'custom-construct-plan',
  name: 'Planning a custom construct',
  description: 'Lists the constructs that a sum of gold buys, each at its least weight.',
  system,
  schemas: { input: PlanInput, result: Plans },
  example: { gold: 500, minimum: { hardness: 8 } },
  buildCard: buildPlanCard,
  crafting: {
    fillInput: (input, { crafter }) =>
      fillFigures(input, { gold: getGold(crafter!) }, crafter!.name, ''),
  },

  calculate(input, context) {
    const { sortBy = 'hitPoints', limit = DEFAULT_PLAN_LIMIT } = input
    assertValidFastHealing(input, context.tables)
    const detachedContext = detachTrace(context)
    const candidates = [...generateCandidates(input, detachedContext)].toSorted(
      (a, b) =>
        b[sortBy] - a[sortBy] ||
        b.hitPoints - a.hitPoints ||
        b.hardness - a.hardness ||
        a.cp - b.cp,
    )
    if (candidates.length === 0)
      return { items: [], total: 0, reason: explainEmptyPlan(input, detachedContext) }
    const items = candidates
      .slice(0, limit)
      .map((candidate, index) => buildPlan(candidate, index, input, context))
    return { items, total: candidates.length }
  },
}
