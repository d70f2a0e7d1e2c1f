/** Loads a campaign and its constructs, and updates them from its events. */
import type { operations } from '../../client/index.ts'
import { readAllItems, readBody, type Golemworks, type Schemas } from '../api/client.ts'
import type { VisibleConstruct } from '../api/entities.ts'
import { hasStatus } from '../api/request-error.ts'

export type Constructs = ReadonlyMap<string, VisibleConstruct>

export type LoggedEvent = Schemas['Event'] & { isUndoable: boolean }

const MAX_SINGLE_FETCHES = 10

export async function loadEvents(
  api: Golemworks,
  id: string,
  query: operations['listEvents']['parameters']['query'],
): Promise<{ events: LoggedEvent[]; nextCursor: string | null }> {
  const params = { path: { id }, query }
  const page = await readBody(api.GET('/v1/campaigns/{id}/events', { params }))
  const undoableSeqs = new Set(page.undoableSeqs)
  const events = page.items.map((event) => ({ ...event, isUndoable: undoableSeqs.has(event.seq) }))
  return { events, nextCursor: page.nextCursor }
}

export async function loadConstructs(
  api: Golemworks,
  id: string,
  archived = false,
): Promise<Constructs> {
  const params = { path: { id }, query: { limit: 200, archived } }
  const items = await readAllItems(api.paginate('/v1/campaigns/{id}/constructs', { params }))
  // The list's type includes the summaries of `view=summary`.
  return new Map(items.map((item) => [item.id, item as VisibleConstruct]))
}

async function findConstruct(
  api: Golemworks,
  path: { id: string; constructId: string },
): Promise<VisibleConstruct | undefined> {
  try {
    return await readBody(
      api.GET('/v1/campaigns/{id}/constructs/{constructId}', { params: { path } }),
    )
  } catch (error) {
    if (hasStatus(error, 404)) return undefined
    throw error
  }
}

/** A change to a player, or its undo, changes `owner` in constructs that the event does not list. */
export function mayChangePlayers({ type, constructs }: Schemas['Event']): boolean {
  return type.startsWith('player.') || (type === 'event.undone' && constructs.length === 0)
}

/** An unchanged construct keeps its identity, so that its card is not rendered again. */
export async function applyEvents(
  api: Golemworks,
  id: string,
  previous: Constructs,
  events: Schemas['Event'][],
): Promise<Constructs> {
  const changes = events.flatMap((event) => event.constructs)
  const constructs = new Map(previous)
  const staleIds = new Set<string>()
  for (const { id: constructId, version, state, changedFields } of changes) {
    const known = constructs.get(constructId)
    // An event carries no field but `state`. A null `changedFields` means that they are unknown.
    const isStateOnlyChange = changedFields?.every((field) => field === 'state')
    if (state === null) constructs.delete(constructId)
    else if (!known || !isStateOnlyChange) staleIds.add(constructId)
    else if (version! > known.version)
      constructs.set(constructId, { ...known, version, state } as VisibleConstruct)
  }
  if (events.some(mayChangePlayers) || staleIds.size > MAX_SINGLE_FETCHES)
    return loadConstructs(api, id)

  for (const constructId of staleIds) {
    const construct = await findConstruct(api, { id, constructId })
    if (construct && !construct.archived) constructs.set(constructId, construct)
    else constructs.delete(constructId)
  }
  return changes.length > 0 ? constructs : previous
}
