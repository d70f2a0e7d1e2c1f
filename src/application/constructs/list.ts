/** Lists the constructs that a query matches and its reader may see. */
import { findName, type NamedRow, createUnknownNameError } from '../../common/names.ts'
import { DEFAULT_PAGE_SIZE, serializePage, slicePage } from '../../common/paging.ts'
import type { Actor } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import {
  decodeCursor,
  DEFAULT_SORT,
  encodeCursor,
  getPosition,
  type Sort,
} from '../../model/construct-order.ts'
import type { ConstructView, MaskedConstructView } from '../../model/construct.ts'
import { getNameScope } from '../../model/player.ts'
import { getRulebook } from '../../model/rulebooks.ts'
import {
  assertQueryAllowed,
  canReadSecrets,
  serializeStoredConstruct,
  isPublic,
} from '../../model/visibility.ts'
import { KINDS } from '../../rules/catalog.ts'
import type { ConstructFilter } from '../../store/construct-filters.ts'
import type { Store } from '../../store/store.ts'
import type { CampaignContext } from '../authenticator.ts'

const CONSTRUCTS_PER_BATCH = 200

type FilterName =
  'kind' | 'status' | 'owner' | 'tag' | 'type' | 'material' | 'externalId' | 'location'

export interface ConstructQuery extends Partial<Record<FilterName, string | string[]>> {
  q?: string
  archived?: boolean
  sort?: Sort
  view?: 'full' | 'summary'
  includeTotal?: boolean
  limit?: number
  cursor?: string
}

interface ConstructPage {
  /** The parts of each construct's JSON text. */
  items: string[][]
  nextCursor: string | null
  lastSeq: number
  total?: number
}

/** Returns the ids of the players called `names`, and of those merged into them. `pointer` locates the names. */
export function listOwnerIds(
  { players }: Campaign,
  { role }: Actor,
  names: string[],
  pointer: string,
): string[] {
  return names.flatMap((name) => {
    const player = players.findByName(name, getNameScope(role), pointer)
    return player ? players.listAliases(player).map(({ id }) => id) : []
  })
}

function findCompositionIds(campaign: Campaign, name: string): string[] {
  return KINDS.flatMap((kind) => {
    const rows = kind.getCompositionRows?.(getRulebook(kind.system, campaign).tables)
    return (rows && findName(name, rows)) ?? []
  })
}

/** A comma separates two types or materials, unless the whole text names one, such as `Bone, animal`. */
function splitCompositionFilter(campaign: Campaign, text: string): string[] {
  return findCompositionIds(campaign, text).length > 0 ? [text] : text.split(',')
}

/** `text` itself is listed, because a Binder golem's material is free text that may have a comma. */
function listCompositionNames(campaign: Campaign, text: string): string[] {
  const names = new Set([text, ...splitCompositionFilter(campaign, text)])
  return [...names].flatMap((name) => [name, ...findCompositionIds(campaign, name)])
}

function buildFilter({ campaign, actor }: CampaignContext, query: ConstructQuery): ConstructFilter {
  const listValues = (name: FilterName): string[] | undefined =>
    query[name] === undefined ? undefined : [query[name]].flat()
  const listNames = (name: FilterName): string[] | undefined =>
    listValues(name)?.flatMap((text) => listCompositionNames(campaign, text))
  const owners = listValues('owner')
  return {
    kinds: listValues('kind'),
    statuses: listValues('status'),
    ownerIds: owners && listOwnerIds(campaign, actor, owners, '/owner'),
    tags: listValues('tag'),
    types: listNames('type'),
    materials: listNames('material'),
    externalIds: listValues('externalId')?.map((externalId) => externalId.trim()),
    locations: listValues('location'),
    search: query.q,
    isArchived: query.archived ?? false,
    includesSecrets: canReadSecrets(actor),
  }
}

/** A saved construct keeps its type after the house rule that defined it is removed, so that is known too. */
async function assertKnownTypes(
  store: Store,
  { campaign, actor }: CampaignContext,
  { type, archived = false }: ConstructQuery,
): Promise<void> {
  if (type === undefined) return
  // The error lists the types, and the role public may not read the house rules.
  const rulesCampaign = isPublic(actor) ? undefined : campaign
  const rows: Record<string, NamedRow> = Object.assign(
    {},
    ...KINDS.map((kind) => kind.getTypeRows?.(getRulebook(kind.system, rulesCampaign).tables)),
  )
  const range = { isArchived: archived, includesSecrets: canReadSecrets(actor), limit: 1 }
  const names = [type].flat().flatMap((text) => splitCompositionFilter(campaign, text))
  for (const name of names.filter((each) => !findName(each, rows))) {
    const types = [name, ...findCompositionIds(campaign, name)]
    const matches = await store.constructs.findMatches(campaign.id, { ...range, types })
    if (matches.length === 0) throw createUnknownNameError(name, rows, 'type of golem', '/type')
  }
}

async function readPage(
  store: Store,
  context: CampaignContext,
  query: ConstructQuery,
): Promise<ConstructPage> {
  const { campaign, actor } = context
  assertQueryAllowed(query, actor)
  await assertKnownTypes(store, context, query)
  const { sort = DEFAULT_SORT, cursor, limit = DEFAULT_PAGE_SIZE } = query
  const fullView = canReadSecrets(actor) ? 'whole' : 'full'
  const page = await store.constructs.list(campaign.id, {
    ...buildFilter(context, query),
    sort,
    after: cursor === undefined ? undefined : decodeCursor(sort, cursor),
    limit: limit + 1,
    view: query.view === 'summary' ? 'summary' : fullView,
    includesTotal: query.includeTotal,
  })
  const { lastSeq, playersRevision } = page.campaign ?? campaign
  const players = await store.players.load(campaign.id, playersRevision)
  const { items, nextCursor } = slicePage(page.constructs, limit, ({ json }) =>
    encodeCursor(sort, getPosition(sort, JSON.parse(json))),
  )
  return {
    items: items.map((item) => serializeStoredConstruct(item, actor, players)),
    nextCursor,
    lastSeq,
    total: page.campaign?.total,
  }
}

/** Returns the page as JSON. */
export async function listConstructs(
  store: Store,
  context: CampaignContext,
  query: ConstructQuery,
): Promise<Buffer> {
  const { items, ...fields } = await readPage(store, context, query)
  return serializePage(items, fields)
}

/**
 * Yields every match of `query` in its order, as its reader may see it, whatever its `limit` and `view`.
 * Each batch is one read, and the first may be empty.
 */
export async function* iterateMatches(
  store: Store,
  context: CampaignContext,
  query: ConstructQuery,
): AsyncGenerator<(ConstructView | MaskedConstructView)[]> {
  const batchQuery: ConstructQuery = {
    ...query,
    view: 'full',
    includeTotal: false,
    limit: CONSTRUCTS_PER_BATCH,
  }
  do {
    const { items, nextCursor } = await readPage(store, context, batchQuery)
    yield items.map((parts) => JSON.parse(parts.join('')))
    batchQuery.cursor = nextCursor ?? undefined
  } while (batchQuery.cursor)
}
