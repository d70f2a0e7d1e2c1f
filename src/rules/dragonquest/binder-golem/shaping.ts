import { Type, type Static } from 'typebox'
import { joinText } from '../../../common/format.ts'
import { defineStrictObject, defineInteger } from '../../../common/schema.ts'
import { HOUR } from '../../units/duration.ts'
import { citeCell, type BreakdownBuilder } from '../../calculation-trace.ts'
import { Adept } from '../casting/adept.ts'
import { computeCastChance, GMModifier, type CastChance } from '../casting/cast-check.ts'
import type { DragonQuestContext } from '../system.ts'
import type { GolemType } from '../tables/golem-type.ts'
import type { Design } from './design.ts'

export const MAX_EXTRA_MATERIALS_PERCENT = 1000

/** The input fields shared by the ritual for a new golem and the `upgrade` action. */
export const Shaping = defineStrictObject({
  adept: Type.Optional(Adept),
  extraMaterialsPercent: Type.Optional(
    defineInteger(
      0,
      MAX_EXTRA_MATERIALS_PERCENT,
      'Spent above the material cost. Each full 10% adds 1 to the chance.',
    ),
  ),
  modifier: GMModifier,
})
export type Shaping = Static<typeof Shaping>

export function addBaseChance(
  chance: BreakdownBuilder,
  { ritual }: GolemType,
  rank: number,
): BreakdownBuilder {
  const value = ritual.baseChance + ritual.chancePerRank * rank
  return chance.add(
    joinText('Base chance at rank ', rank),
    value,
    citeCell(ritual, 'baseChance'),
    citeCell(ritual, 'chancePerRank'),
  )
}

export function computeShapingChance(
  type: GolemType,
  rank: number,
  shaping: Shaping,
  context: DragonQuestContext,
): CastChance {
  const { castCheck } = context.tables
  const points = Math.floor(
    (shaping.extraMaterialsPercent ?? 0) / castCheck.extraMaterialsPercentPerPoint,
  )
  context.trace.citeRulings('ritual-aptitude')
  return computeCastChance(shaping, context, (chance) => {
    addBaseChance(chance, type, rank).addIfNonZero(
      'Extra materials',
      points,
      citeCell(castCheck, 'extraMaterialsPercentPerPoint'),
    )
    if (shaping.adept?.MA !== undefined) chance.add('Magical Aptitude, not counted in a ritual', 0)
  })
}

/** In silver pennies. `extraPercent` does not apply to `bodyCost`. */
export function computeMaterialCost(
  cost: BreakdownBuilder,
  { ritual }: GolemType,
  extraPercent = 0,
  bodyCost = 0,
): number {
  return cost
    .add('Magical materials', ritual.materialCost, citeCell(ritual, 'materialCost'))
    .addIfNonZero('Extra materials', Math.ceil((ritual.materialCost * extraPercent) / 100))
    .addIfNonZero('Body', bodyCost).total
}

export function addBaseTime(seconds: BreakdownBuilder, { ritual }: GolemType): BreakdownBuilder {
  return seconds.add('Base time', ritual.baseHours * HOUR, citeCell(ritual, 'baseHours'))
}

export function computeConstructionSeconds(
  path: string,
  type: GolemType,
  height: number,
  { trace }: DragonQuestContext,
): number {
  if (!Number.isInteger(height)) trace.citeRulings('construction-time')
  return addBaseTime(trace.startBreakdown(path), type).transformTotal(
    'For each foot of height',
    (base) => base * Math.ceil(height),
  ).total
}

/** Ruling `upgrade`: the higher of `multiplier` and `design.durationMultiplier` is kept. */
export function applyDurationMultiplier(design: Design, multiplier: number): Design {
  return multiplier > (design.durationMultiplier ?? 1)
    ? { ...design, durationMultiplier: multiplier }
    : design
}
