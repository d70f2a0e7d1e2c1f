/**
 * The GM's confirmation of a new sheet that would change the status, heal damage or shorten the
 * running time.
 */
import { Type } from 'typebox'
import { createConflictError } from '../common/domain-error.ts'
import type { ConstructData, Kind } from './kind.ts'
import { createDuration, HOUR } from './units/duration.ts'

export const Confirm = Type.Optional(
  Type.Boolean({
    description:
      'GM only. Accepts a new sheet that changes the status, heals damage or cuts running time.',
  }),
)

const formatRunningTime = (seconds: number): string => createDuration(seconds, HOUR).text

function listSideEffects(kind: Kind, before: ConstructData, after: ConstructData): string[] {
  const {
    damage = {},
    flaws = [],
    runningSeconds = 0,
  } = kind.getCondition(before.sheet, before.state)
  const next = kind.getCondition(after.sheet, after.state)
  const nextSeconds = next.runningSeconds ?? 0
  const effects = [
    before.state.status !== after.state.status &&
      `change its status from ${before.state.status} to ${after.state.status}`,
    ...Object.entries(damage).map(([figure, points]) => {
      const healedPoints = points - (next.damage?.[figure] ?? 0)
      return healedPoints > 0 && `heal ${healedPoints} of the ${points} ${figure} that it has lost`
    }),
    ...flaws.map((flaw) => !next.flaws?.includes(flaw) && `erase ${flaw}`),
    nextSeconds < runningSeconds &&
      `cut its running time from ${formatRunningTime(runningSeconds)} to ${formatRunningTime(nextSeconds)}`,
  ]
  return effects.filter((effect) => effect !== false)
}

/** Throws a `confirmation-required` conflict that lists the side effects, if there are any. */
export function assertNoSideEffects(
  kind: Kind,
  before: ConstructData & { name: string },
  after: ConstructData,
): void {
  const effects = listSideEffects(kind, before, after)
  if (effects.length === 0) return
  throw createConflictError(
    'confirmation-required',
    `The new sheet of ${before.name} would ${effects.join(', and ')}. To accept that, send \`confirm: true\`.`,
  )
}
