import type { Campaign } from '../../model/campaign.ts'
import { isDeletion, type LoggedEvent } from '../../model/event.ts'

/** Returns why `event` cannot be undone, whatever later events did, as the end of a sentence. */
export function findUndoRestriction(event: LoggedEvent, campaign: Campaign): string | undefined {
  const { seq, type, undoneBy, changes, dailyKey } = event
  if (undoneBy !== null) return `was already undone, by event ${undoneBy}`
  if (event.parentSeq) return `is part of event ${event.parentSeq}. Undo that one`
  if (seq <= campaign.importedSeq) {
    const isRestorable =
      changes.length > 0 && changes.every((each) => isDeletion(each) && each.before)
    return isRestorable
      ? undefined
      : 'was imported, and an export keeps only what is needed to undo a deletion'
  }
  if (changes.length > 0 || dailyKey !== null || type === 'event.undone') return undefined
  return type.startsWith('roll.')
    ? 'changed nothing, and dice always stay in the log'
    : 'is from version 0.1, which did not record the previous values'
}
