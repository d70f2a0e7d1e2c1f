import type { Event } from '../../model/event-schemas.ts'
import { serializeEvent } from '../../model/event-visibility.ts'
import type { Change } from '../../model/event.ts'
import { maskEvent } from '../../model/masked-events.ts'
import { VIEWER } from '../../model/visibility.ts'
import type { Store } from '../../store/store.ts'

export interface ViewerEvent {
  /** Undefined if a viewer may not see the event. */
  event: Event | undefined
  /** The changes to the constructs in `event`. */
  changes: Change[]
}

/** Reads the log, so that the replay of a command also omits a construct that has been hidden since. */
export async function readViewerEvent(
  store: Store,
  campaignId: string,
  seq: number,
): Promise<ViewerEvent> {
  const logged = await store.events.findBySeq(campaignId, seq)
  const event = logged && serializeEvent(logged, VIEWER)
  const visibleIds = new Set(event?.constructs.map(({ id }) => id))
  const changes = logged?.changes.filter(({ entityId }) => visibleIds.has(entityId)) ?? []
  return { event, changes: logged ? maskEvent({ ...logged, changes }).changes : [] }
}

const MAX_LISTED_SUMMARIES = 20

/** Returns the summaries of the last events after `afterSeq` that a viewer may see, oldest first. */
export async function listViewerSummaries(
  store: Store,
  campaignId: string,
  afterSeq: number,
  lastSeq = afterSeq,
): Promise<string[]> {
  if (lastSeq === afterSeq) return []
  const range = { campaignId, afterSeq, lastSeq, limit: MAX_LISTED_SUMMARIES }
  const events = await store.events.read({ ...range, isNewestFirst: true, reader: VIEWER })
  return events.toReversed().flatMap((event) => serializeEvent(event, VIEWER)?.summary ?? [])
}
