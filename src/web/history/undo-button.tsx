import type { JSX } from 'preact'
import { readBody, type Golemworks } from '../api/client.ts'
import { sendWithConfirmation } from '../api/confirmed-write.ts'
import { formatCount } from '../format.ts'
import { usePermissions } from '../identity/permissions.ts'
import { useCampaignSession } from '../identity/session.ts'
import { loadEvents, type LoggedEvent } from '../live/campaign-data.ts'
import { CommandButton } from '../ui/command-button.tsx'
import { requireConfirmation } from '../ui/confirmation.ts'

const MAX_NAMED_CONSTRUCTS = 5
const MAX_CHILD_EVENTS = 200

/** In one construct's history, an event lists only that construct, so the whole event is loaded. */
async function confirmBulkUndo(
  api: Golemworks,
  campaignId: string,
  { seq, type }: LoggedEvent,
): Promise<void> {
  const query = { after: seq - 1, limit: type === 'clock.advanced' ? MAX_CHILD_EVENTS : 1 }
  const { events } = await loadEvents(api, campaignId, query)
  const parts = events.filter((event) => event.seq === seq || event.parentSeq === seq)
  const constructs = parts.flatMap((event) => event.constructs)
  const created = constructs.filter(({ changedFields, state }) => state && !changedFields?.length)
  const affected = created.length > 1 ? created : constructs
  if (affected.length <= 1 || (type === 'clock.advanced' && created.length <= 1)) return
  const countText = formatCount(affected.length, 'construct')
  const names = affected.slice(0, MAX_NAMED_CONSTRUCTS).map(({ name }) => name)
  await requireConfirmation({
    title: affected === created ? `Delete ${countText}?` : `Undo this for ${countText}?`,
    message: `This affects ${names.join(', ')}${affected.length > names.length ? ' and others' : ''}.`,
    confirmLabel: `Undo for all ${affected.length}`,
  })
}

export function UndoButton({ event }: { event: LoggedEvent }): JSX.Element | undefined {
  const { api, path } = useCampaignSession()
  if (!usePermissions().canManage || !event.isUndoable) return undefined
  const params = { path: { ...path, seq: event.seq } }
  const label = event.type === 'event.undone' && !event.result.redone ? 'Redo' : 'Undo'

  async function undoEvent(): Promise<void> {
    await confirmBulkUndo(api, path.id, event)
    await sendWithConfirmation(
      ['undo', params],
      (confirm) =>
        readBody(
          api.POST('/v1/campaigns/{id}/events/{seq}/undo', {
            params,
            body: { confirm: confirm ?? false },
          }),
        ),
      { title: 'Undo this?', confirmLabel: 'Undo anyway' },
    )
  }

  return (
    <CommandButton aria-label={`${label}: ${event.summary}`} onPress={undoEvent}>
      {label}
    </CommandButton>
  )
}
