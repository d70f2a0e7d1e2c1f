import { createConflictError, createNotFoundError } from '../../common/domain-error.ts'
import type { Campaign } from '../../model/campaign.ts'
import type { Event } from '../../model/event-schemas.ts'
import { serializeEvent } from '../../model/event-visibility.ts'
import type { LoggedEvent } from '../../model/event.ts'
import type { Store } from '../../store/store.ts'
import { assertNoDependents } from '../campaigns/dependents.ts'
import type { Command } from '../command.ts'
import { RuinCheck } from '../constructs/ruin.ts'
import { mergeChildren } from './children.ts'
import { findUndoRestriction } from './restrictions.ts'
import { formatReversalSummary, type Reversal } from './reversal.ts'
import { revertEvent } from './revert-event.ts'
import { getToggledSeq } from './timeline.ts'
import { toggleClockStep } from './toggle-clock-step.ts'

async function getRevertibleEvent(
  store: Store,
  campaign: Campaign,
  seq: number,
): Promise<LoggedEvent> {
  const event = await store.events.findBySeq(campaign.id, seq, 'all')
  if (!event) throw createNotFoundError('event')
  const restriction = findUndoRestriction(event, campaign)
  if (restriction) throw createConflictError('cannot-undo', `Event ${seq} ${restriction}.`)
  return event
}

export const undoEvent: Command<{ seq: number; confirm?: boolean }, { event: Event }> = {
  minimumRole: 'gm',
  async executeExclusively(unit, actor, { seq, confirm }, store) {
    const { campaign } = unit
    const requested = await getRevertibleEvent(store, campaign, seq)
    const originalSeq = getToggledSeq(requested) ?? seq
    // To undo a redo is to undo the original event again.
    const reverted =
      requested.result && 'redone' in requested.result
        ? await getRevertibleEvent(store, campaign, originalSeq)
        : requested
    const isRedo = reverted.seq !== originalSeq
    const parent = isRedo
      ? (await store.events.findBySeq(campaign.id, originalSeq, 'all'))!
      : reverted
    const { changes, seq: lastChildSeq } = await mergeChildren(store, campaign, parent)
    const original = { ...parent, changes }

    const reversal: Reversal = {
      unit,
      store,
      original,
      lastChildSeq,
      isRedo,
      ruinCheck: new RuinCheck(),
    }
    const isClockStep = original.type === 'clock.advanced'
    if (isClockStep && lastChildSeq === originalSeq) await toggleClockStep(reversal)
    else await revertEvent(reversal, isRedo ? reverted.changes : changes)
    const hint = isClockStep ? 'Maintain them first' : 'Undo the later clock steps first'
    if (!confirm) reversal.ruinCheck.assertNoneRuined('The game time that this reapplies', hint)
    if (confirm === false) await assertNoDependents(store, campaign, unit.campaign)

    const event = unit.appendEvent({
      type: 'event.undone',
      summary: formatReversalSummary(reversal, original.summary),
      result: { undone: reverted.seq, ...(isRedo && { redone: originalSeq }) },
      secret: original.secret,
      secretTo: original.secretTo,
    })
    if (seq !== originalSeq)
      unit.writes.push({ type: 'mark-undone', seq, lastSeq: seq, undoneBy: event.seq })
    unit.writes.push({
      type: 'mark-undone',
      seq: originalSeq,
      lastSeq: lastChildSeq,
      undoneBy: isRedo ? null : event.seq,
    })
    // A GM may see every event.
    return { event: serializeEvent(event, actor, unit.campaign.players)! }
  },
}
