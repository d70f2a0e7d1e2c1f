import { Type, type Static } from 'typebox'
import {
  defineEnum,
  defineStrictObject,
  defineNumber,
  MAX_LIST_ITEMS,
  defineInteger,
} from '../../../common/schema.ts'
import { EmptyPlanReason } from '../../plan-list-card.ts'
import { Duration } from '../../units/duration.ts'
import { Silver } from '../../units/money.ts'
import { AdeptSkills } from '../casting/adept.ts'
import {
  defineOptionalCharacteristics,
  CHARACTERISTICS,
  defineMagicRank,
  MAX_SCORE,
  defineRankMap,
} from '../characteristics.ts'
import { BinderDesign, CraftRank, Edition } from './design.ts'
import { BinderStats } from './sheet-schema.ts'

export const PlanInput = defineStrictObject({
  ranks: Type.With(
    defineRankMap(
      defineMagicRank(),
      "The adept's rank in each shaping ritual that they know, by golem type.",
    ),
    { minProperties: 1 },
  ),
  silver: Type.Optional(
    defineInteger(0, 1_000_000_000, 'The silver pennies to spend; no limit by default.'),
  ),
  days: Type.Optional(defineNumber(0, 36_500, 'The days to spend; no limit by default.')),
  minimum: Type.Optional(
    defineStrictObject(
      defineOptionalCharacteristics(0, MAX_SCORE),
      'The minimum value of each characteristic.',
    ),
  ),
  sortBy: Type.Optional(
    defineEnum(CHARACTERISTICS, 'The figure to sort by, highest first; `PS` by default.'),
  ),
  adept: Type.Optional(AdeptSkills),
  craftRank: Type.Optional(CraftRank),
  edition: Type.Optional(Edition),
  limit: Type.Optional(defineInteger(1, MAX_LIST_ITEMS, 'How many golems to list; 50 by default.')),
})
export type PlanInput = Static<typeof PlanInput>

const Plan = defineStrictObject({
  design: BinderDesign,
  stats: BinderStats,
  activeDuration: Duration,
  extraMaterialsPercent: Type.Integer({
    description:
      'The `extraMaterialsPercent` with the lowest expected cost that is within the limits.',
  }),
  chance: Type.Integer(),
  successProbability: defineNumber(0, 1, 'The probability that one attempt succeeds.'),
  cost: Silver,
  time: Duration,
  expected: defineStrictObject(
    { attempts: Type.Number(), cost: Silver, time: Duration },
    'The expected totals up to the first success, including failed attempts.',
  ),
  probabilityWithinBudget: defineNumber(
    0,
    1,
    'The probability of a success before `silver` or `days` is exhausted.',
  ),
})
export type Plan = Static<typeof Plan>

export const Plans = defineStrictObject({
  items: Type.Array(Plan, {
    description: 'The plans, sorted by `sortBy`, then by expected cost, then by expected time.',
  }),
  total: Type.Integer({ description: 'How many golems are within the limits, before `limit`.' }),
  reason: EmptyPlanReason,
})
export type Plans = Static<typeof Plans>
