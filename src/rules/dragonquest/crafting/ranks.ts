/** Checks the ranks that a request claims against those of its crafter. */
import { createValidationError, formatParameterName } from '../../../common/domain-error.ts'
import { computeNameKey } from '../../../common/names.ts'
import type { Ranks } from './read-figures.ts'
import type { AdeptCrafter } from './schema.ts'

export function findRank(ranks: Ranks | undefined, name: string): number | undefined {
  const key = computeNameKey(name)
  return Object.entries(ranks ?? {}).find(([candidate]) => computeNameKey(candidate) === key)?.[1]
}

type RankField = 'ranks' | 'skills' | 'languages' | 'abilities'

/** Returns undefined if the crafter has no `field`. Throws if it has one that lacks `name`. */
export function getKnownRank(
  crafter: AdeptCrafter,
  field: RankField,
  name: string,
  pointer: string,
): number | undefined {
  const ranks = crafter.figures[field]
  const rank = findRank(ranks, name)
  if (!ranks || rank !== undefined) return rank
  const detail = `${crafter.name}'s \`${field}\` has no entry for ${name}. It has: ${Object.keys(ranks).join(', ') || 'none'}.`
  throw createValidationError('prerequisite-not-met', pointer, detail)
}

/** Returns `requested`, which defaults to `limit`. `limitName` is such as `Ysolde's rank in wood`. */
export function resolveAtMost(
  requested: number | undefined,
  limit: number | undefined,
  limitName: string,
  pointer: string,
): number | undefined {
  if (requested === undefined || limit === undefined || requested <= limit)
    return requested ?? limit
  const detail = `${formatParameterName(pointer)} (${requested}) must not exceed ${limitName} (${limit}). Omit it to use ${limit}.`
  throw createValidationError('above-maximum', pointer, detail)
}

/** Returns the rank at which the crafter performs the ritual or spell `id`. */
export function resolveMagicRank(
  crafter: AdeptCrafter,
  id: string,
  requested: number | undefined,
  pointer: string,
): number | undefined {
  const rank = getKnownRank(crafter, 'ranks', id, pointer)
  return resolveAtMost(requested, rank, `${crafter.name}'s rank in ${id}`, pointer)
}
