import { createDuration } from '../rules/units/duration.ts'
import type { SummaryFields } from './construct.ts'
import type { Event, EventConstruct } from './event-schemas.ts'
import { serializeEvent } from './event-visibility.ts'
import type { LoggedEvent } from './event.ts'
import { PUBLIC_FIELDS, redactSummary, VIEWER } from './visibility.ts'

const PUBLIC_CHANGED_FIELDS = new Set([...PUBLIC_FIELDS, 'design', 'sheet', 'state'])

/**
 * Returns what the role `public` gets in place of `events`: one message with each construct that they
 * changed, as it is now. A replay of the log therefore reveals no earlier name or state.
 */
export async function buildPublicUpdates(
  events: LoggedEvent[],
  loadConstructs: (ids: string[]) => Promise<SummaryFields[]>,
): Promise<Event[]> {
  const fieldsById = new Map<string, string[]>()
  let lastEvent: LoggedEvent | undefined
  for (const event of events) {
    for (const { id, changedFields } of serializeEvent(event, VIEWER)?.constructs ?? []) {
      // A creation, a removal or an event from format 1 names no field.
      const fields = [...(changedFields?.length ? changedFields : PUBLIC_CHANGED_FIELDS)].filter(
        (field) => PUBLIC_CHANGED_FIELDS.has(field),
      )
      if (fields.length === 0) continue
      fieldsById.set(id, [...new Set([...(fieldsById.get(id) ?? []), ...fields])])
      lastEvent = event
    }
  }
  if (!lastEvent) return []

  const visible = (await loadConstructs([...fieldsById.keys()])).filter(
    ({ hidden, archived }) => !hidden && !archived,
  )
  const summariesById = new Map(visible.map((summary) => [summary.id, redactSummary(summary)]))
  const constructs = [...fieldsById].map(([id, fields]): EventConstruct => {
    const {
      name = null,
      version = null,
      state = null,
      kind,
      owner,
      tags,
    } = summariesById.get(id) ?? {}
    return { id, name, version, state, changedFields: state ? fields : [], kind, owner, tags }
  })
  const { seq, at, gameTime } = lastEvent
  return [
    {
      seq,
      type: 'construct.updated',
      at,
      gameTime: createDuration(gameTime),
      by: '',
      summary: '',
      dice: [],
      result: null,
      constructs,
      secret: false,
      undoneBy: null,
    },
  ]
}
