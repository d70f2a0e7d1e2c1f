import { readName } from '../../common/names.ts'
import { createValidationError } from '../../common/domain-error.ts'
import { formatNumber, prependArticle } from '../../common/format.ts'
import { CalculationTrace } from '../calculation-trace.ts'
import { readLength } from '../units/length.ts'
import { readWeight } from '../units/weight.ts'
import { formatMaterials, computeWeightRange, type MaterialMix } from './body.ts'
import { readHitDice } from './hit-dice.ts'
import type { Design } from './schemas.ts'
import type { Size, Tables } from './tables-schema.ts'
import { readWeapons } from './weapon-input.ts'

const MAX_SPEED_FT = 1000

export function readMaterialMix(
  { material, secondMaterial }: Design,
  { materials }: Tables,
): MaterialMix {
  const first = readName(material, materials, 'material', '/material')
  if (secondMaterial === undefined) return [first]
  return [first, readName(secondMaterial, materials, 'material', '/secondMaterial')]
}

function assertWeightInRange(weightLb: number, sizeId: string, size: Size, mix: MaterialMix): void {
  const range = computeWeightRange(size, mix, new CalculationTrace())
  const [min, max] = [range.min.valueOf(), range.max.valueOf()]
  if (weightLb >= min && weightLb <= max) return
  throw createValidationError(
    'weight-out-of-range',
    '/weightLb',
    `\`weightLb\` (${formatNumber(weightLb)}) must be from ${formatNumber(min)} to ${formatNumber(max)} lb ` +
      `for ${prependArticle(sizeId)} construct of ${formatMaterials(mix)}. Omit it to use the minimum.`,
  )
}

function readSpeed(input: number | string): number {
  const speedFt = readLength(input, '/speed')
  if (speedFt <= MAX_SPEED_FT) return speedFt
  const detail = `\`speed\` (${input}) must not exceed ${formatNumber(MAX_SPEED_FT)} ft.`
  throw createValidationError('above-maximum', '/speed', detail)
}

export function assertValidFastHealing(
  { fastHealing = 0 }: Pick<Design, 'fastHealing'>,
  tables: Tables,
): void {
  const { maxFastHealing } = tables.construct
  if (fastHealing <= maxFastHealing) return
  const detail = `\`fastHealing\` (${fastHealing}) must not exceed ${maxFastHealing}. Lower it, or raise the limit with a house rule (\`construct.maxFastHealing\`).`
  throw createValidationError('fast-healing-too-high', '/fastHealing', detail)
}

export function readDesign(input: Design, tables: Tables): Design {
  const size = readName(input.size, tables.sizes, 'size', '/size')
  const mix = readMaterialMix(input, tables)
  const design = { ...input, size: size.id, material: mix[0]!.id }
  if (mix[1]) design.secondMaterial = mix[1].id
  if (input.hitDice !== undefined) design.hitDice = readHitDice(input.hitDice, size.id, size.row)
  if (input.weightLb !== undefined) {
    design.weightLb = readWeight(input.weightLb, '/weightLb')
    assertWeightInRange(design.weightLb, size.id, size.row, mix)
  }
  if (input.speed !== undefined) design.speed = readSpeed(input.speed)
  if (input.attacks) design.attacks = readWeapons(input.attacks, '/attacks')
  if (input.immunities) design.immunities = [...new Set(input.immunities)]
  if (input.weaknesses) design.weaknesses = [...new Set(input.weaknesses)]
  assertValidFastHealing(input, tables)
  return design
}
