import { prependArticle } from '../../common/format.ts'
import { readName } from '../../common/names.ts'
import { createValidationError } from '../../common/domain-error.ts'
import { readCommands } from './commands.ts'
import { readComponentId } from './components.ts'
import type { Design } from './schemas.ts'
import type { Size, Tables } from './tables.ts'

/** Resolves the creature size from exactly one of `size` and `itemSize`. */
export function readSize(
  { size, itemSize }: Pick<Design, 'size' | 'itemSize'>,
  { sizes, itemSizes }: Tables,
): { id: string; row: Size; itemSize?: string } {
  if (itemSize === undefined) {
    if (size !== undefined) return readName(size, sizes, 'size', '/size')
    const detail = 'Either `size` (such as "large") or `itemSize` (S, M, L or XL) is required.'
    throw createValidationError('size-missing', '/size', detail)
  }
  if (size !== undefined) {
    throw createValidationError(
      'size-given-twice',
      '/itemSize',
      `\`size\` ("${size}") and \`itemSize\` ("${itemSize}") are mutually exclusive. Omit one of them.`,
    )
  }
  const item = readName(itemSize, itemSizes, 'item size', '/itemSize')
  return { ...readName(item.row.size, sizes, 'size', '/itemSize'), itemSize: item.id }
}

function assertValidMovement({ movement, rank, landSpeed }: Design, tables: Tables): void {
  if (movement === 'carried' && landSpeed) {
    const detail = `\`landSpeed\` (${landSpeed}) must be 0 or omitted when \`movement\` is "carried". Omit it, or change \`movement\`.`
    throw createValidationError('carried-with-speed', '/landSpeed', detail)
  }
  if (movement !== 'hover' && movement !== 'fly') return
  const { leastRank } = tables.movement[movement]
  if (rank < leastRank) {
    const detail = `\`movement\` "${movement}" requires rank ${leastRank}, but \`rank\` is ${rank}. Raise \`rank\`, or change \`movement\`.`
    throw createValidationError('rank-too-low', '/movement', detail)
  }
}

export function assertCreatable(design: Design, tables: Tables): void {
  const { id, row } = readSize(design, tables)
  if (row.chanceByRank?.[design.rank] !== 'X') return
  const detail = `\`rank\` (${design.rank}) cannot animate ${prependArticle(id)} object under this campaign's house rules. Use a higher \`rank\` or a smaller \`size\`.`
  throw createValidationError('rank-cannot-animate', '/rank', detail)
}

export function readDesign(input: Design, tables: Tables): Design {
  const size = readSize(input, tables)
  assertValidMovement(input, tables)
  const minEssences = size.row.essences ?? 0
  if (input.essences !== undefined && input.essences < minEssences) {
    const detail = `\`essences\` (${input.essences}) must be at least ${minEssences} for ${prependArticle(size.id)} animation. Raise it, or omit it.`
    throw createValidationError('too-few-essences', '/essences', detail)
  }
  const design = { ...input }
  if (size.itemSize) design.itemSize = size.itemSize
  else design.size = size.id
  if (input.commands) design.commands = readCommands(input.commands)
  if (input.fuelComponent)
    design.fuelComponent = readComponentId(input.fuelComponent, '/fuelComponent')
  return design
}
