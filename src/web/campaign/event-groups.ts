import type { Schemas } from '../api/client.ts'
import { formatLabel } from '../format.ts'

type EventTypes = Schemas['Webhook']['types']

/** The choices of events for a webhook. */
export const EVENT_GROUPS: { name: string; types: EventTypes }[] = [
  { name: 'Rolls', types: ['roll.*'] },
  { name: 'Actions', types: ['action.*'] },
  { name: 'Constructs', types: ['construct.*'] },
  { name: 'Clock', types: ['clock.advanced'] },
  { name: 'Workshop', types: ['crafter.*', 'project.*'] },
  { name: 'Players', types: ['player.*'] },
  { name: 'Settings', types: ['campaign.updated', 'house-rules.updated'] },
  { name: 'Undo', types: ['event.undone'] },
]

/** A webhook that was added through the API may have any type, not only a group's. */
export function listEventNames(types: EventTypes): string[] {
  const groups = EVENT_GROUPS.filter((group) => group.types.every((type) => types.includes(type)))
  const otherTypes = types.filter((type) => !groups.some((group) => group.types.includes(type)))
  return [
    ...groups.map(({ name }) => name),
    ...otherTypes.map((type) => formatLabel(type.replace('.*', '').replace('.', ' '))),
  ]
}
