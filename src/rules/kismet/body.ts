import { Fraction } from 'fraction.js'
import { formatLabel } from '../card.ts'
import { createCopper, type Copper } from '../units/money.ts'
import { citeCell, type CalculationTrace } from '../calculation-trace.ts'
import type { Sheet } from './schemas.ts'
import { readCellOrDefault, type Ruling } from './system.ts'
import type { Material, Size } from './tables-schema.ts'

/** One material, or two in equal proportions. */
export type MaterialMix = { id: string; row: Material }[]

type Body = Pick<
  Sheet,
  'weightModifier' | 'weightLb' | 'weightRangeLb' | 'bodyCost' | 'bodyCostRange'
>

/**
 * Converts via the decimal string, because a value such as 0.7 has no exact binary representation.
 */
function toFraction(value: number): Fraction {
  return new Fraction(Number.isInteger(value) ? BigInt(value) : String(value))
}

function getMaterialName({ id, row }: MaterialMix[number]): string {
  return row.name ?? formatLabel(id)
}

export function formatMaterials(mix: MaterialMix): string {
  const names = mix.map((material) => getMaterialName(material).toLowerCase())
  return names.length === 1 ? names[0]! : names.map((name) => `half ${name}`).join(', ')
}

export function computeHardness(mix: MaterialMix, trace: CalculationTrace<Ruling>): number {
  const builder = trace.startBreakdown('hardness')
  for (const material of mix) {
    const hardness = readCellOrDefault(material.row.hardness, 0, trace)
    builder.add(getMaterialName(material), hardness, citeCell(material.row, 'hardness'))
  }
  return builder.transformTotal('Averaged, rounded down', (sum) => Math.floor(sum / mix.length))
    .total
}

function computeWeightModifier(mix: MaterialMix, trace: CalculationTrace<Ruling>): Fraction {
  const [first, second] = mix.map(({ row }) =>
    toFraction(readCellOrDefault(row.weightModifier, 1, trace)),
  ) as [Fraction, Fraction?]
  if (!second) return first
  const average = first.add(second).div(2n)
  if (first.gte(1n) || second.gte(1n)) return average.ceil()
  trace.citeRulings('light-mixtures')
  return average
}

export function computeWeightRange(
  size: Size,
  mix: MaterialMix,
  trace: CalculationTrace<Ruling>,
): Record<'modifier' | 'min' | 'max', Fraction> {
  const modifier = computeWeightModifier(mix, trace)
  return {
    modifier,
    min: toFraction(size.weightLb.min).mul(modifier),
    max: toFraction(size.weightLb.max).mul(modifier),
  }
}

function computePrice(
  path: string,
  pounds: Fraction,
  mix: MaterialMix,
  trace: CalculationTrace<Ruling>,
): Copper {
  const builder = trace.startBreakdown(path)
  const share = mix.length === 1 ? pounds : pounds.div(2n)
  const shareLb = share.valueOf()
  let cpPerShare = 0n
  for (const material of mix) {
    const { cpPerLb } = material.row
    if (material.id === 'crystal') trace.citeRulings('crystal-price')
    cpPerShare += BigInt(cpPerLb)
    const label = `${getMaterialName(material)}: ${shareLb} lb at ${cpPerLb} cp`
    builder.add(label, shareLb * cpPerLb, citeCell(material.row, 'cpPerLb'))
  }
  const cost = share.mul(cpPerShare)
  if (cost.d !== 1n) trace.citeRulings('whole-coppers')
  return createCopper(
    builder.transformTotal('To a whole copper', () => cost.ceil().valueOf()).total,
  )
}

export function computeMinimumBodyCost(
  size: Size,
  mix: MaterialMix,
  trace: CalculationTrace<Ruling>,
): Copper {
  return computePrice('bodyCost.cp', computeWeightRange(size, mix, trace).min, mix, trace)
}

/** The body's weight and cost at `builtLb`, and at the minimum and maximum weight. */
export function computeBody(
  size: Size,
  mix: MaterialMix,
  builtLb: number | undefined,
  trace: CalculationTrace<Ruling>,
): Body {
  const range = computeWeightRange(size, mix, trace)
  const modifier = range.modifier.valueOf()
  const modifierCells = mix.map(({ row }) => citeCell(row, 'weightModifier'))
  const computeWeight = (path: string, bound: 'min' | 'max'): number =>
    trace
      .startBreakdown(path)
      .add('Weight for its size', size.weightLb[bound], citeCell(size.weightLb, bound))
      .transformTotal(`Material ×${modifier}`, () => range[bound].valueOf(), ...modifierCells).total

  return {
    weightModifier: trace
      .startBreakdown('weightModifier')
      .add('Material', modifier, ...modifierCells).total,
    weightLb: builtLb
      ? trace.startBreakdown('weightLb').add('As built', builtLb).total
      : computeWeight('weightLb', 'min'),
    weightRangeLb: {
      min: computeWeight('weightRangeLb.min', 'min'),
      max: computeWeight('weightRangeLb.max', 'max'),
    },
    bodyCost: computePrice('bodyCost.cp', builtLb ? toFraction(builtLb) : range.min, mix, trace),
    bodyCostRange: {
      min: computePrice('bodyCostRange.min.cp', range.min, mix, trace),
      max: computePrice('bodyCostRange.max.cp', range.max, mix, trace),
    },
  }
}
