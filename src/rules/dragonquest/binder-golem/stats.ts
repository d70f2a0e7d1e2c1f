import { citeCell, type BreakdownBuilder } from '../../calculation-trace.ts'
import type { Characteristic, Physical } from '../characteristics.ts'
import { addMovement } from '../movement.ts'
import type { DragonQuestContext } from '../system.ts'
import { findBand, listBands } from '../tables/bands.ts'
import type { GolemType, HeightRow } from '../tables/golem-type.ts'
import { DEFAULT_EDITION } from '../tables/printed.ts'
import type { Tables } from '../tables/schema.ts'
import type { Design } from './design.ts'
import { findRow } from '../tables/rows.ts'

type Stats = Record<Characteristic, number>

/** A design with the rows of the tables that apply to it. */
export interface ResolvedDesign {
  design: Design
  type: GolemType
  row: HeightRow
}

export function resolveDesign(design: Design, tables: Tables): ResolvedDesign {
  const type = tables.golemTypes[design.type]!
  return { design, type, row: findBand(listBands(type.heights, 'feet'), design.height)!.row }
}

/** A house-ruled 1.15 × 20 is 22.999… in floating point, and must not round down to 22. */
const floorWithTolerance = (value: number): number => Math.floor(value + 1e-9)

export function computeTMR(
  AG: number,
  TMR: BreakdownBuilder,
  { design, row }: ResolvedDesign,
  { tables, trace }: DragonQuestContext,
): number {
  if (AG < 1) return TMR.add('No AG', 0).total
  addMovement(TMR, AG, tables).addIfNonZero('Height', row.TMRModifier, citeCell(row, 'TMRModifier'))
  const fraction = row.TMRFraction
  if (fraction) {
    trace.citeRulings('rag-movement')
    TMR.transformTotal(
      'Short legs',
      (total) => Math.max(1, Math.floor((total * fraction.numerator) / fraction.denominator)),
      citeCell(fraction, 'numerator'),
      citeCell(fraction, 'denominator'),
    )
  }
  return TMR.addIfNonZero('Adjustment', design.adjustments?.TMR).clampToMinimum('Never below 0', 0)
    .total
}

export function computeStats(resolvedDesign: ResolvedDesign, context: DragonQuestContext): Stats {
  const { design, type, row } = resolvedDesign
  const { tables, trace } = context
  const { rank, craftRank = 0, adjustments, edition = DEFAULT_EDITION } = design
  const perRank = findRow(tables.editions[edition]!.perRank, design.type) ?? type.perRank

  const applyAdjustment = (
    key: Characteristic,
    breakdown: BreakdownBuilder,
    minimum = 0,
  ): number => {
    breakdown.addIfNonZero('Adjustment', adjustments?.[key])
    if (breakdown.total < minimum) trace.citeRulings('adjustment-floor')
    return breakdown.clampToMinimum('The least that it can be', minimum).total
  }
  const computePhysicalStat = (key: Physical, path: string, minimum?: number): number => {
    const breakdown = trace
      .startBreakdown(path)
      .add('Type and height', row[key], citeCell(row, key))
      .addIfNonZero('Ritual rank', floorWithTolerance(perRank[key] * rank), citeCell(perRank, key))
    return applyAdjustment(key, breakdown, minimum)
  }
  const computeFixedStat = (key: 'MA' | 'WP' | 'PC' | 'NA', path: string): number =>
    applyAdjustment(key, trace.startBreakdown(path).add('Type', type[key], citeCell(type, key)))

  const { beauty } = type
  const PB = trace
    .startBreakdown('stats.PB')
    .add('Type', beauty.base, citeCell(beauty, 'base'))
    .addIfNonZero(
      'Craft rank',
      beauty.bonus * Math.floor(craftRank / beauty.everyRanks),
      citeCell(beauty, 'bonus'),
      citeCell(beauty, 'everyRanks'),
    )

  if (design.height !== row.feet) trace.citeRulings('height-between-rows')
  if (craftRank > 0 && beauty.everyRanks > 1) trace.citeRulings('craft-beauty')
  if (adjustments?.AG || adjustments?.TMR) trace.citeRulings('adjusted-movement')

  const AG = computePhysicalStat('AG', 'stats.AG', type.AGLostPerDryDay ? 1 : 0)
  return {
    PS: computePhysicalStat('PS', 'stats.PS'),
    MD: computePhysicalStat('MD', 'stats.MD'),
    AG,
    MA: computeFixedStat('MA', 'stats.MA'),
    EN: computePhysicalStat('EN', 'stats.EN', 1),
    FT: computePhysicalStat('FT', 'stats.FT'),
    WP: computeFixedStat('WP', 'stats.WP'),
    PC: computeFixedStat('PC', 'stats.PC'),
    PB: applyAdjustment('PB', PB),
    TMR: computeTMR(AG, trace.startBreakdown('stats.TMR'), resolvedDesign, context),
    NA: computeFixedStat('NA', 'stats.NA'),
  }
}
