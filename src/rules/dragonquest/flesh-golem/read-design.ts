import {
  createInvalidFieldError,
  createValidationError,
  prefixErrorPointers,
} from '../../../common/domain-error.ts'
import { computeNameKey, findName, normalizePersonName, readName } from '../../../common/names.ts'
import { MAX_LIST_ITEMS } from '../../../common/schema.ts'
import { MAX_DESIGN_KB } from '../../kind.ts'
import type { Tables } from '../tables/schema.ts'
import type { Donor, FleshDesign } from './design.ts'
import { indexDonors, normalizePartText, readParts, type PartRole } from './parts.ts'
import { readNamedValues } from '../../named-values.ts'

function readDonorParts(input: string[]): string[] {
  const parts = new Set<string>()
  for (const text of input) for (const part of readParts(text)) parts.add(part)
  if (parts.size <= MAX_LIST_ITEMS) return [...parts]
  const detail = `\`parts\` names ${parts.size} parts, but the maximum is ${MAX_LIST_ITEMS}. Remove some.`
  throw createInvalidFieldError('/parts', detail)
}

/** Returns a function that maps a name to the first of `names` with its key, normalizing each once. */
function createNameMatcher(names: string[]): (name: string) => string | undefined {
  let namesByKey: Map<string, string> | undefined
  return (name) => {
    if (names.includes(name)) return name
    namesByKey ??= new Map(names.toReversed().map((entry) => [computeNameKey(entry), entry]))
    return namesByKey.get(computeNameKey(name))
  }
}

function readRanks(
  { weaponRanks = {}, naturalWeapons = [] }: Donor,
  tables: Tables,
): Record<string, number> {
  const findNaturalWeapon = createNameMatcher(naturalWeapons.map(({ name }) => name))
  function readId(spelling: string, pointer: string): string {
    if (Object.hasOwn(tables.weapons, spelling)) return spelling
    const naturalName = findNaturalWeapon(spelling)
    if (naturalName === undefined)
      return readName(spelling, tables.weapons, 'weapon, or natural weapon of this donor', pointer)
        .id
    // JSON parsers reject the key `__proto__`.
    const name = naturalName === '__proto__' ? 'proto' : naturalName
    return findName(name, tables.weapons) ?? name
  }
  return readNamedValues(weaponRanks, '/weaponRanks', { readId, duplicateCode: 'repeated-weapon' })
}

function readDonor(input: Donor, tables: Tables): Donor {
  const donor = { ...input }
  donor.parts = readDonorParts(input.parts)
  const findDonorPart = createNameMatcher(donor.parts)
  function readAbilityPart(text: string): string {
    if (donor.parts.includes(text)) return text
    const parts = readParts(text)
    const part = parts.length === 1 ? parts[0]! : normalizePartText(text)
    return findDonorPart(part) ?? part
  }
  for (const key of ['talents', 'naturalWeapons'] as const) {
    if (input[key])
      donor[key] = input[key].map((ability) => ({
        ...ability,
        part: readAbilityPart(ability.part),
      }))
  }
  if (input.weaponRanks) donor.weaponRanks = readRanks(input, tables)
  return donor
}

const DONOR_COUNTS: { role: PartRole; min: number; max: number; expected: string }[] = [
  { role: 'brain', min: 1, max: 1, expected: 'exactly one donor' },
  { role: 'muscles', min: 1, max: Infinity, expected: 'at least one donor' },
  { role: 'lungs', min: 0, max: 1, expected: 'at most one donor' },
]

function assertDonorCounts(donors: Donor[]): void {
  const findDonors = indexDonors(donors)
  for (const { role, min, max, expected } of DONOR_COUNTS) {
    const { length } = findDonors(role)
    if (length >= min && length <= max) continue
    const detail = `"${role}" must be in the \`parts\` of ${expected}, not ${length}. Change the donors' \`parts\`.`
    throw createValidationError('wrong-parts', '/donors', detail)
  }
}

function measureTexts(texts: string[] = []): number {
  return texts.reduce((sum, text) => sum + text.length + '"",'.length, 0)
}

function measureAbilities(abilities: Donor['talents'] = []): number {
  return abilities.reduce(
    (sum, { name, part, description = '' }) =>
      sum + name.length + part.length + description.length + '{"name":"","part":""}'.length,
    0,
  )
}

/** A lower bound of the length of `donor` as JSON, which is faster than serializing it. */
function measureDonor({ name, parts, talents, naturalWeapons, weaponRanks }: Donor): number {
  return (
    name.length +
    measureTexts(parts) +
    measureTexts(weaponRanks && Object.keys(weaponRanks)) +
    measureAbilities(talents) +
    measureAbilities(naturalWeapons)
  )
}

/** The limits of the nested lists multiply, so only their total size bounds the calculation. */
function assertDonorsSize(donors: Donor[]): void {
  if (donors.reduce((sum, donor) => sum + measureDonor(donor), 0) <= MAX_DESIGN_KB * 1024) return
  const detail = `\`donors\` must not exceed ${MAX_DESIGN_KB} KB of JSON. Shorten its texts and lists.`
  throw createInvalidFieldError('/donors', detail)
}

export function readDesign(input: FleshDesign, tables: Tables): FleshDesign {
  assertDonorsSize(input.donors)
  const donors = input.donors.map((donor, index) =>
    prefixErrorPointers(`/donors/${index}`, () => readDonor(donor, tables)),
  )
  // Normalization can lengthen a name.
  assertDonorsSize(donors)
  assertDonorCounts(donors)
  const design = { ...input }
  design.donors = donors
  if (input.weapons) {
    design.weapons = input.weapons.map(({ name }, index) => ({
      name: readName(name, tables.weapons, 'weapon', `/weapons/${index}/name`).id,
    }))
  }
  if (input.creator) design.creator = normalizePersonName(input.creator)
  return design
}
