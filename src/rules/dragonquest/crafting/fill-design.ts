/** Builds a new Binder golem's `design` from its crafter. */
import { Type } from 'typebox'
import { appendPointer, createValidationError } from '../../../common/domain-error.ts'
import { readName } from '../../../common/names.ts'
import { omitUndefined } from '../../../common/records.ts'
import { BinderDesign } from '../binder-golem/design.ts'
import { DISGUISE_SKILLS, type GolemType } from '../tables/golem-type.ts'
import type { Tables } from '../tables/schema.ts'
import { findRank, getKnownRank, resolveAtMost, resolveMagicRank } from './ranks.ts'
import type { AdeptCrafter } from './schema.ts'
import { makeFieldOptional } from '../../fill-figures.ts'

export type CrafterDesign = Omit<BinderDesign, 'rank'> & { rank?: number }

export const CrafterDesign = Type.With(makeFieldOptional(BinderDesign, 'rank'), {
  title: 'CrafterBinderGolemDesign',
})

export function readGolemType(
  { type }: CrafterDesign,
  tables: Tables,
): { id: string; row: GolemType } {
  return readName(type, tables.golemTypes, 'golem type', '/design/type')
}

function resolveCraftRank(
  crafter: AdeptCrafter,
  { craftRank }: CrafterDesign,
  { beauty: { craft } }: GolemType,
): number | undefined {
  const { skills } = crafter.figures
  const rank = findRank(skills, craft)
  if (craftRank === undefined) return rank
  const limitName = `${crafter.name}'s rank in ${craft}`
  return resolveAtMost(craftRank, skills && (rank ?? 0), limitName, '/design/craftRank')
}

function fillDisguise(
  crafter: AdeptCrafter,
  requested: NonNullable<BinderDesign['disguise']>,
  type: GolemType,
): BinderDesign['disguise'] {
  const disguise = { ...requested }
  for (const skill of DISGUISE_SKILLS) {
    if (type.disguise?.perRank[skill] === undefined) continue
    const pointer = appendPointer('/design/disguise', skill)
    const rank =
      requested[skill] === undefined
        ? findRank(crafter.figures.skills, skill)
        : getKnownRank(crafter, 'skills', skill, pointer)
    const limitName = `${crafter.name}'s rank in ${skill}`
    disguise[skill] = resolveAtMost(requested[skill], rank, limitName, pointer)
  }
  return omitUndefined(disguise)
}

function resolveLanguage(
  crafter: AdeptCrafter,
  { creatorLanguage }: CrafterDesign,
  { adepts: { creatorLanguageRank } }: Tables,
): string | undefined {
  if (creatorLanguage === undefined) {
    // Ties are broken by name, because a stored record does not keep the order of its keys.
    return Object.entries(crafter.figures.languages ?? {})
      .filter(([, rank]) => rank >= creatorLanguageRank)
      .toSorted(([nameA, a], [nameB, b]) => b - a || nameA.localeCompare(nameB, 'en'))[0]?.[0]
  }
  const pointer = '/design/creatorLanguage'
  const rank = getKnownRank(crafter, 'languages', creatorLanguage, pointer)
  if (rank === undefined || rank >= creatorLanguageRank) return creatorLanguage
  const detail = `\`creatorLanguage\` (${creatorLanguage}) requires rank ${creatorLanguageRank}, but ${crafter.name}'s is ${rank}.`
  throw createValidationError('prerequisite-not-met', pointer, detail)
}

export function fillDesign(
  crafter: AdeptCrafter,
  design: CrafterDesign,
  tables: Tables,
): CrafterDesign {
  const { id, row: type } = readGolemType(design, tables)
  return omitUndefined({
    ...design,
    rank: resolveMagicRank(crafter, id, design.rank, '/design/rank'),
    craftRank: resolveCraftRank(crafter, design, type),
    disguise: design.disguise && fillDisguise(crafter, design.disguise, type),
    creatorLanguage: resolveLanguage(crafter, design, tables),
  })
}
