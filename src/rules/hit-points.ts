/** What the systems that count hit points share. */
import { createConflictError, createValidationError } from '../common/domain-error.ts'

export const MAX_HIT_POINTS = 1_000_000

/** For a GM's `set`. */
export function assertAtMostMaximum(hitPoints: number, maximum: number): void {
  if (hitPoints <= maximum) return
  const detail = `\`hitPoints\` (${hitPoints}) must not exceed the sheet's maximum (${maximum}). Lower it, or change the design.`
  throw createValidationError('above-maximum', '/hitPoints', detail)
}

/** Returns how many of the `requested` hit points are missing. Throws a conflict if none is. */
export function countRepairableHitPoints(
  name: string,
  { current, max }: { current: number; max: number },
  requested: number,
): number {
  if (current < max) return Math.min(requested, max - current)
  const detail = `${name} already has its maximum \`hitPoints\` (${max}). Repair it after it takes damage.`
  throw createConflictError('undamaged', detail)
}

/** Example: `Rusty took 5 fire damage: hit points 31 to 26`, where `description` is `fire damage`. */
export function formatHitPointLoss(
  name: string,
  taken: number,
  description: string,
  { before, after }: { before: number; after: number },
): string {
  if (taken === 0) return `${name} took no ${description}`
  const destroyedClause = after === 0 ? ' and was destroyed' : ''
  return `${name} took ${taken} ${description}${destroyedClause}: hit points ${before} to ${after}`
}
