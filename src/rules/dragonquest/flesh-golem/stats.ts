import { citeCell, type BreakdownBuilder } from '../../calculation-trace.ts'
import type { Characteristic } from '../characteristics.ts'
import { addMovement } from '../movement.ts'
import type { DragonQuestContext } from '../system.ts'
import type { Donor, FleshDesign } from './design.ts'
import type { PartRole } from './parts.ts'

export type FleshStats = Record<Characteristic, number | null>

/** Undefined if no donor has the characteristic. A donor listed twice has double weight. */
function computeAverage(
  key: Characteristic,
  donors: Donor[],
  isExplained: boolean,
): { value: number; label: string } | undefined {
  const scores: number[] = []
  for (const { stats } of donors) if (stats[key] !== undefined) scores.push(stats[key])
  if (scores.length === 0) return undefined
  const value = Math.floor(scores.reduce((sum, score) => sum + score) / scores.length)
  if (scores.length === 1) return { value, label: "The donor's" }
  return { value, label: isExplained ? `Average of ${scores.join(', ')}` : 'Average' }
}

export function computeStats(
  design: FleshDesign,
  findDonors: (...roles: PartRole[]) => Donor[],
  { tables, trace }: DragonQuestContext,
): FleshStats {
  const { donors, rank, adjustments } = design
  const fleshRules = tables.fleshGolems
  const startBreakdown = (key: Characteristic): BreakdownBuilder =>
    trace.startBreakdown(`stats.${key}`)

  const inheritStat = (
    key: Characteristic,
    sourceDonors: Donor[],
  ): BreakdownBuilder | undefined => {
    const average = computeAverage(key, sourceDonors, trace.breakdown !== undefined)
    return (
      average &&
      startBreakdown(key).add(
        average.label,
        average.value,
        ...(key === 'FT' ? [citeCell(fleshRules, 'lungsWeight')] : []),
      )
    )
  }
  const getGMOverride = (
    key: 'PC' | 'PB' | 'TMR',
    ruling: 'flesh-senses' | 'flesh-movement',
  ): BreakdownBuilder | undefined => {
    trace.citeRulings(ruling)
    return design[key] === undefined
      ? undefined
      : startBreakdown(key).add("The GM's figure", design[key])
  }

  const applyAdjustment = (
    key: Characteristic,
    breakdown: BreakdownBuilder | undefined,
  ): BreakdownBuilder | undefined => {
    if (!adjustments?.[key]) return breakdown
    trace.citeRulings('flesh-adjustments')
    return breakdown
      ?.add('Adjustment', adjustments[key])
      .clampToMinimum('The least that it can be', key === 'EN' ? 1 : 0)
  }
  const computeTotal = (
    key: Characteristic,
    breakdown: BreakdownBuilder | undefined,
  ): number | null => applyAdjustment(key, breakdown)?.total ?? null

  trace.citeRulings('donor-averages', 'flesh-parts', 'lungs')
  const motorDonors = findDonors('muscles', 'brain')
  const vitalsDonors = findDonors('muscles', 'organs', 'lungs')
  const [lungDonor] = findDonors('lungs')
  const repeatedLungDonors = lungDonor
    ? Array<Donor>(fleshRules.lungsWeight - 1).fill(lungDonor)
    : []
  const skinDonors = findDonors('skin')

  const AG = computeTotal('AG', inheritStat('AG', motorDonors))
  const WP = applyAdjustment(
    'WP',
    inheritStat('WP', findDonors('brain'))?.add(
      'Flesh golem',
      fleshRules.WPBonus,
      citeCell(fleshRules, 'WPBonus'),
    ),
  )?.clampToMaximum('The most for a flesh golem', fleshRules.maxWP, citeCell(fleshRules, 'maxWP'))
  const PC = applyAdjustment(
    'PC',
    getGMOverride('PC', 'flesh-senses') ?? inheritStat('PC', findDonors('brain', 'eyes', 'ears')),
  )?.clampToMaximum(
    'The most at this rank',
    fleshRules.maxPC + Math.ceil(rank / fleshRules.ranksPerMaxPC),
    citeCell(fleshRules, 'maxPC'),
    citeCell(fleshRules, 'ranksPerMaxPC'),
  )
  const PB = applyAdjustment(
    'PB',
    getGMOverride('PB', 'flesh-senses') ?? inheritStat('PB', donors),
  )?.clampToMaximum(
    'The most at this rank',
    fleshRules.maxPB + fleshRules.maxPBPerRank * rank,
    citeCell(fleshRules, 'maxPB'),
    citeCell(fleshRules, 'maxPBPerRank'),
  )
  const TMR =
    getGMOverride('TMR', 'flesh-movement') ??
    (AG === null ? undefined : addMovement(startBreakdown('TMR'), AG, tables))

  return {
    PS: computeTotal('PS', inheritStat('PS', findDonors('muscles'))),
    MD: computeTotal('MD', inheritStat('MD', motorDonors)),
    AG,
    MA: computeTotal(
      'MA',
      startBreakdown('MA').add('Flesh golem', fleshRules.MA, citeCell(fleshRules, 'MA')),
    ),
    EN: computeTotal('EN', inheritStat('EN', vitalsDonors)),
    FT: computeTotal('FT', inheritStat('FT', [...vitalsDonors, ...repeatedLungDonors])),
    WP: WP?.total ?? null,
    PC: PC?.total ?? null,
    PB: PB?.total ?? null,
    TMR: computeTotal('TMR', TMR),
    NA: computeTotal(
      'NA',
      inheritStat('NA', skinDonors) ?? startBreakdown('NA').add('No armoured skin', 0),
    ),
  }
}
