/** Which of a possessing adept's abilities a golem lets them use. */
import { Type, type Static } from 'typebox'
import { computeNameKey, findName } from '../../../common/names.ts'
import { defineStrictObject } from '../../../common/schema.ts'
import { formatLabel } from '../../card.ts'
import { Adept, MAGIC_KINDS } from '../casting/adept.ts'
import { defineMagicRank, defineRankMap } from '../characteristics.ts'
import type { Tables } from '../tables/schema.ts'
import { Attunement } from './design.ts'

export const possessingAdeptFields = {
  ...Adept.properties,
  abilities: Type.Optional(
    defineRankMap(
      defineMagicRank(),
      "The adept's rank in each skill, language, weapon or magic, by name.",
    ),
  ),
}

export const RankedAbility = defineStrictObject({
  ...Attunement.properties,
  rank: defineMagicRank(),
})
export type RankedAbility = Static<typeof RankedAbility>

export const Abilities = defineStrictObject({
  usable: Type.Array(RankedAbility, {
    description: "The adept's abilities to which the golem is attuned.",
  }),
  unusable: Type.Array(Type.String(), {
    description:
      'The abilities to which the golem is not attuned, and all magic if its type prevents casting.',
  }),
})
export type Abilities = Static<typeof Abilities>

export function isUsableKind(kind: Attunement['kind'], canCast: boolean): boolean {
  return canCast || !MAGIC_KINDS.includes(kind)
}

export function partitionAbilities(
  ranks: Record<string, number>,
  attunements: Attunement[],
  canCast: boolean,
  tables: Tables,
): Abilities {
  const candidates = attunements
    .filter(({ kind }) => isUsableKind(kind, canCast))
    .map((attunement) => ({ attunement, key: computeNameKey(attunement.name) }))
  const abilities: Abilities = { usable: [], unusable: [] }
  for (const [name, rank] of Object.entries(ranks)) {
    const weaponId = findName(name, tables.weapons)
    const nameKey = computeNameKey(name)
    const match = candidates.find(({ attunement, key }) =>
      attunement.kind === 'weapon' ? attunement.name === weaponId : key === nameKey,
    )
    if (match) abilities.usable.push({ ...match.attunement, rank })
    else abilities.unusable.push(name)
  }
  return abilities
}

/** Example: `Mace: rank 4`. */
export function formatRankedAbility({ name, kind, rank }: RankedAbility): string {
  return `${kind === 'weapon' ? formatLabel(name) : name}: rank ${rank}`
}
