import { computeNameKey, normalizePersonName, readName } from '../../../common/names.ts'
import { createValidationError } from '../../../common/domain-error.ts'
import { formatLength, readLength } from '../../units/length.ts'
import { listBands } from '../tables/bands.ts'
import { DISGUISE_SKILLS, type GolemType } from '../tables/golem-type.ts'
import type { Tables } from '../tables/schema.ts'
import type { Attunement, BinderDesign, Design } from './design.ts'

function readHeight(input: BinderDesign['height'], type: GolemType): number {
  const height = readLength(input, '/height')
  const rows = listBands(type.heights, 'feet')
  const [minHeight, maxHeight] = [rows[0]!.from, rows.at(-1)!.from]
  if (height >= minHeight && height <= maxHeight) return height
  const detail = `\`height\` (${formatLength(height)}) must be from ${formatLength(minHeight)} to ${formatLength(maxHeight)} for ${type.name} golems.`
  throw createValidationError('height-out-of-range', '/height', detail)
}

export function readEdition(
  edition: string | number | undefined,
  tables: Tables,
): string | undefined {
  if (edition === undefined) return undefined
  return readName(String(edition), tables.editions, 'edition', '/edition').id
}

export function readAttunement(
  { name, kind }: Attunement,
  index: number,
  tables: Tables,
): Attunement {
  if (kind !== 'weapon') return { name: normalizePersonName(name), kind }
  return { name: readName(name, tables.weapons, 'weapon', `/attunements/${index}/name`).id, kind }
}

export function computeAttunementKey({ name, kind }: Attunement): string {
  return `${kind} ${computeNameKey(name)}`
}

function readAttunements(input: Attunement[], rank: number, tables: Tables): Attunement[] {
  const slotCount = tables.binderGolems.attunements + tables.binderGolems.attunementsPerRank * rank
  if (input.length > slotCount) {
    const detail = `\`attunements\` has ${input.length} items, but the maximum at rank ${rank} is ${slotCount}. Remove some, or raise \`rank\`.`
    throw createValidationError('too-many-attunements', '/attunements', detail)
  }
  const attunements = input.map((attunement, index) => readAttunement(attunement, index, tables))
  const keys = attunements.map(computeAttunementKey)
  const duplicateIndex = keys.findIndex((key, index) => keys.indexOf(key) < index)
  if (duplicateIndex < 0) return attunements
  const detail = `\`attunements\` contains "${input[duplicateIndex]!.name}" twice. List each ability once.`
  throw createValidationError('repeated-attunement', `/attunements/${duplicateIndex}`, detail)
}

function assertValidDisguise(
  ranks: NonNullable<BinderDesign['disguise']>,
  craftRank: number | undefined,
  { name, disguise, beauty }: GolemType,
): void {
  if (!disguise) {
    throw createValidationError(
      'no-such-disguise',
      '/disguise',
      `\`disguise\` is not supported for ${name} golems. Omit it.`,
    )
  }
  const unsupportedSkill = DISGUISE_SKILLS.find(
    (skill) => ranks[skill] !== undefined && disguise.perRank[skill] === undefined,
  )
  if (unsupportedSkill) {
    const detail = `\`disguise.${unsupportedSkill}\` is not supported for ${name} golems. Use one of: ${Object.keys(disguise.perRank).join(', ')}.`
    throw createValidationError('no-such-disguise', `/disguise/${unsupportedSkill}`, detail)
  }
  // A spy improves a disguise, but cannot shape one.
  const shapingSkills = DISGUISE_SKILLS.filter(
    (skill) => skill !== 'spy' && disguise.perRank[skill] !== undefined,
  )
  const hasSkill = shapingSkills.some(
    (skill) => ranks[skill] !== undefined || (skill === beauty.craft && craftRank !== undefined),
  )
  const [requiredSkill] = shapingSkills
  if (hasSkill || !requiredSkill) return
  const detail = `\`disguise\` requires the ${requiredSkill} skill for ${name} golems. Set \`disguise.${requiredSkill}\` to the rank of the adept or an assistant, or omit \`disguise\`.`
  throw createValidationError('prerequisite-not-met', `/disguise/${requiredSkill}`, detail)
}

export function assertInstantRank(rank: number, tables: Tables): void {
  const { minRitualRank } = tables.spells.instantGolem
  if (rank >= minRitualRank) return
  const detail = `\`rank\` (${rank}), the rank in this golem type's ritual, must be at least ${minRitualRank} for Instant Golem.`
  throw createValidationError('prerequisite-not-met', '/rank', detail)
}

export function assertValidInstinct(
  { instinct, storage }: { instinct?: string; storage?: string },
  pointer: string,
): void {
  if (instinct === undefined || storage === 'warded') return
  const detail = `\`instinct\` requires \`storage\` to be "warded", not "${storage ?? 'cast'}". Change \`storage\`, or omit \`instinct\`.`
  throw createValidationError('instinct-needs-ward', pointer, detail)
}

export function readDesign(input: BinderDesign, tables: Tables): Design {
  const { id, row: type } = readName(input.type, tables.golemTypes, 'golem type', '/type')
  const { attunements, weapons, creator, instant } = input
  const design = { ...input, type: id, height: readHeight(input.height, type) } as Design
  if (input.edition !== undefined) design.edition = readEdition(input.edition, tables)
  if (attunements) design.attunements = readAttunements(attunements, input.rank, tables)
  if (weapons) {
    design.weapons = weapons.map((weapon, index) => ({
      ...weapon,
      name: readName(weapon.name, tables.weapons, 'weapon', `/weapons/${index}/name`).id,
    }))
  }
  if (creator) design.creator = normalizePersonName(creator)
  if (input.material) design.material = input.material.trim()
  if (input.disguise) assertValidDisguise(input.disguise, input.craftRank, type)
  if (instant) {
    assertInstantRank(input.rank, tables)
    assertValidInstinct(instant, '/instant/instinct')
    if (instant.master) design.instant = { ...instant, master: normalizePersonName(instant.master) }
  }
  return design
}
