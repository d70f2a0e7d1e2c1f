import { Type, type Static } from 'typebox'
import {
  defineEnum,
  defineInteger,
  defineStrictObject,
  defineText,
  describeSchema,
  MAX_LIST_ITEMS,
} from '../../common/schema.ts'
import { pickProperties } from '../../common/records.ts'
import { EmptyPlanReason } from '../plan-list-card.ts'
import { Copper } from '../units/money.ts'
import { Gold } from './crafters.ts'
import { Design, Sheet } from './schemas.ts'
import { MAX_HIT_POINTS } from '../hit-points.ts'

export const DEFAULT_PLAN_LIMIT = 20

/** The fields of a request that every planned design has. */
export const SHARED_DESIGN_FIELDS = ['form', 'abilities', 'naturalArmor', 'fastHealing'] as const

/** The fields of its sheet that a plan has. */
export const PLAN_SHEET_FIELDS = [
  'madeOf',
  'hitPoints',
  'hardness',
  'armorClass',
  'meleeAttack',
  'slam',
  'weightLb',
] as const

function defineNameFilter(description: string): Type.TOptional<Type.TArray<Type.TString>> {
  return Type.Optional(
    Type.Array(defineText(), { minItems: 1, maxItems: MAX_LIST_ITEMS, description }),
  )
}

export const PlanInput = defineStrictObject({
  gold: Type.Optional(describeSchema(Gold, 'The gold pieces to spend; no limit by default.')),
  sizes: defineNameFilter('The sizes to consider; all by default.'),
  materials: defineNameFilter('The materials to consider; all by default.'),
  mixtures: Type.Optional(
    Type.Boolean({ description: 'Also considers each pair of `materials`; false by default.' }),
  ),
  hitDice: Type.Optional(
    Type.With(Design.properties.hitDice, {
      description:
        'If house rules price hit dice, the default is as many as `gold` buys. Otherwise it is 1, or 2 if Large.',
    }),
  ),
  ...pickProperties(Design.properties, SHARED_DESIGN_FIELDS),
  minimum: Type.Optional(
    defineStrictObject(
      {
        hitPoints: Type.Optional(defineInteger(0, MAX_HIT_POINTS)),
        hardness: Type.Optional(defineInteger(0, 1000)),
      },
      'The minimum value of each figure.',
    ),
  ),
  sortBy: Type.Optional(
    defineEnum(
      ['hitPoints', 'hardness'],
      'The figure to sort by, highest first; `hitPoints` by default.',
    ),
  ),
  limit: Type.Optional(
    defineInteger(1, MAX_LIST_ITEMS, `How many plans to list; ${DEFAULT_PLAN_LIMIT} by default.`),
  ),
})
export type PlanInput = Static<typeof PlanInput>

const Plan = defineStrictObject({
  design: Design,
  ...pickProperties(Sheet.properties, PLAN_SHEET_FIELDS),
  cost: describeSchema(Copper, 'What saving `design` costs a crafter.'),
})
export type Plan = Static<typeof Plan>

export const Plans = defineStrictObject({
  items: Type.Array(Plan, { description: 'The plans, in the order of `sortBy`.' }),
  total: Type.Integer({ description: 'How many designs are within the limits, before `limit`.' }),
  reason: EmptyPlanReason,
})
export type Plans = Static<typeof Plans>
