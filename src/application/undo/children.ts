/** An event and its children, such as the projects that a clock step completed, are undone as one. */
import type { Campaign } from '../../model/campaign.ts'
import type { Change, LoggedEvent } from '../../model/event.ts'
import { MAX_EVENTS_PER_READ } from '../../store/events.ts'
import type { Store } from '../../store/store.ts'

function mergeChanges(first: Change, last: Change): Change {
  return {
    ...last,
    wasHidden: first.wasHidden,
    summary: first.summary,
    before: first.before && { ...last.before, ...first.before },
    changedFields: [...new Set([...first.changedFields!, ...last.changedFields!])],
  }
}

/** Returns `parent` with its children's changes, and with the `seq` of the last child. They directly follow it. */
export async function mergeChildren(
  store: Store,
  { id: campaignId, lastSeq }: Campaign,
  parent: LoggedEvent,
): Promise<LoggedEvent> {
  const changes = new Map(parent.changes.map((change) => [change.entityId, change]))
  let { seq } = parent
  for (let limit = 1; ; limit = MAX_EVENTS_PER_READ) {
    const events = await store.events.read({
      campaignId,
      afterSeq: seq,
      lastSeq,
      limit,
      before: 'all',
    })
    const children = events.filter(({ parentSeq }) => parentSeq === parent.seq)
    for (const child of children) {
      seq = child.seq
      // A child may be secret, so the undo does not repeat its summaries.
      for (const change of child.changes) {
        const first = changes.get(change.entityId)
        changes.set(
          change.entityId,
          first ? mergeChanges(first, change) : { ...change, summary: '' },
        )
      }
    }
    if (children.length === 0 || children.length < events.length)
      return { ...parent, seq, changes: [...changes.values()] }
  }
}
