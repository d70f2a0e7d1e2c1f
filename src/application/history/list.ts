import { validate as isUuid } from 'uuid'
import { computeIndexKey } from '../../common/normalize.ts'
import { DEFAULT_PAGE_SIZE, serializePage } from '../../common/paging.ts'
import { isId } from '../../common/scalars.ts'
import { EVENT_TYPES, matchesType } from '../../model/event-types.ts'
import type { Event } from '../../model/event-schemas.ts'
import { serializeEvent } from '../../model/event-visibility.ts'
import { getNameScope } from '../../model/player.ts'
import type { EventRange } from '../../store/events.ts'
import type { Store } from '../../store/store.ts'
import type { CampaignContext } from '../authenticator.ts'
import { getNamedCrafter } from '../crafters/select.ts'
import { findUndoRestriction } from '../undo/restrictions.ts'

/** A page ends after the event that takes its JSON length past this. */
const MAX_PAGE_LENGTH = 1024 * 1024

export interface EventQuery {
  after?: number
  order?: 'asc' | 'desc'
  construct?: string
  crafter?: string
  type?: string[]
  by?: string
  limit?: number
  cursor?: string
}

/** A UUID is never read as a name, so that a player cannot match another's id by taking it as their name. */
function buildActorFilter(
  { campaign: { players }, actor }: CampaignContext,
  by: string,
): Pick<EventRange, 'actorKeys' | 'tokenId'> {
  const id = isUuid(by) ? by.toLowerCase() : undefined
  const player = id ? players.findById(id) : players.findByName(by, getNameScope(actor.role), '/by')
  // Only a GM may learn which token sent an event.
  if (id && !players.findRecord(id) && actor.role === 'gm') return { tokenId: id }
  const aliases = player ? players.listAliases(player) : []
  return { actorKeys: [...new Set([computeIndexKey(by), ...aliases.map((alias) => alias.id)])] }
}

function buildRange(context: CampaignContext, query: EventQuery, limit: number): EventRange {
  const { campaign, actor } = context
  const { after = 0, type: filters, cursor } = query
  const isNewestFirst = query.order === 'desc'
  return {
    campaignId: campaign.id,
    afterSeq: cursor && !isNewestFirst ? Math.max(after, Number(cursor)) : after,
    lastSeq:
      cursor && isNewestFirst ? Math.min(campaign.lastSeq, Number(cursor) - 1) : campaign.lastSeq,
    limit,
    isNewestFirst,
    reader: actor,
    types: filters && EVENT_TYPES.filter((type) => matchesType(type, filters)),
    entityId: query.construct ?? query.crafter,
    ...(query.by !== undefined && buildActorFilter(context, query.by)),
  }
}

function includesId(entities: { id: string }[], entityId?: string): boolean {
  return !entityId || entities.some(({ id }) => id === entityId)
}

function matchesQuery({ type, constructs, crafters = [] }: Event, query: EventQuery): boolean {
  return (
    (!query.type || matchesType(type, query.type)) &&
    includesId(constructs, query.construct) &&
    includesId(crafters, query.crafter)
  )
}

/** Returns the page as JSON. Its length and cursor depend only on what the reader may see. */
export async function listEvents(
  store: Store,
  context: CampaignContext,
  { crafter, ...filters }: EventQuery,
): Promise<Buffer> {
  // A deleted crafter has only its id.
  const isName = crafter !== undefined && !isId(crafter)
  const query = {
    ...filters,
    crafter: isName ? getNamedCrafter(context.campaign, context.actor, crafter).id : crafter,
  }
  const { limit = DEFAULT_PAGE_SIZE } = query
  const items: string[] = []
  const undoableSeqs: number[] | undefined = context.actor.role === 'gm' ? [] : undefined
  let pageLength = 0
  let cursor = ''
  const range = buildRange(context, query, limit + 1)
  for await (const loggedEvents of store.events.iterate(range)) {
    for (const loggedEvent of loggedEvents) {
      if (range.actorKeys?.includes(loggedEvent.actorKey) === false) continue
      if (range.tokenId && range.tokenId !== loggedEvent.tokenId) continue
      const event = serializeEvent(loggedEvent, context.actor, context.campaign.players)
      if (!event || !matchesQuery(event, query)) continue
      if (items.length === limit || pageLength >= MAX_PAGE_LENGTH)
        return serializePage(items, { nextCursor: cursor, undoableSeqs })
      const json = JSON.stringify(event)
      items.push(json)
      if (!findUndoRestriction(loggedEvent, context.campaign)) undoableSeqs?.push(event.seq)
      pageLength += json.length
      cursor = String(event.seq)
    }
  }
  return serializePage(items, { nextCursor: null, undoableSeqs })
}
