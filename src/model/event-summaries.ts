/** Joins the summaries of an event's changes. */
import { formatRemainder } from '../common/format.ts'
import { KINDS } from '../rules/catalog.ts'
import type { Change, LoggedEvent } from './event.ts'

const MAX_JOINED_SUMMARIES = 5
const RUINED_STATUSES = new Set(KINDS.flatMap(({ ruinedStatus }) => ruinedStatus ?? []))

function computePriority({ transition, state }: Change): number {
  if (transition !== 'status') return 0
  return state && RUINED_STATUSES.has(state.status) ? 2 : 1
}

/** Puts the constructs that were ruined first, and then the others with a new status. */
export function sortByPriority(changes: Change[]): Change[] {
  const groups = Map.groupBy(changes, computePriority)
  return [2, 1, 0].flatMap((priority) => groups.get(priority) ?? [])
}

/** The text counts the omitted `changes`, so pass only those that its reader may see. */
export function joinSummaries(
  event: Pick<LoggedEvent, 'summary' | 'gameTimeBefore'>,
  changes: Change[],
): string {
  const described = changes.filter(({ summary }) => summary)
  // The changes of a clock step are simultaneous. Those of an action are in order of cause.
  const summarized = event.gameTimeBefore === null ? described : sortByPriority(described)
  const omittedCount = summarized.length - MAX_JOINED_SUMMARIES
  return [event, ...summarized.slice(0, MAX_JOINED_SUMMARIES)]
    .flatMap(({ summary }) => summary || [])
    .concat(formatRemainder(omittedCount, 'more construct'))
    .join('. ')
}
