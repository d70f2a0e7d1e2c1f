/** The reads of the log: the tables `events` and `changes`. */
import sql, { empty, join, raw, type Sql } from 'sql-template-tag'
import type { Campaign } from '../model/campaign.ts'
import { RULE_FIELDS } from '../model/construct.ts'
import { EVENT_TYPES, type EventType } from '../model/event-types.ts'
import type { EventHeader, LoggedEvent } from '../model/event.ts'
import { upgradeEvent, type EventDocument } from '../model/upgrades.ts'
import { canReadSecrets, type Reader } from '../model/visibility.ts'
import type { AnyState } from '../rules/kind.ts'
import type { Connection } from './database/connection.ts'
import { formatTimestamp, selectValues } from './sql.ts'

export const MAX_EVENTS_PER_READ = 500

/** A read ends after the event that takes its JSON length past this. */
const MAX_SIZE_PER_READ = 1024 * 1024

export interface EventRange {
  campaignId: string
  /** Exclusive. */
  afterSeq: number
  /** Inclusive. */
  lastSeq: number
  limit: number
  isNewestFirst?: boolean
  /** Skips the events that this reader cannot see. The rest still need `serializeEvent`. */
  reader?: Reader
  /** The types as `reader` sees them. */
  types?: readonly EventType[]
  /** Keeps only the events that changed this entity, with only the changes that their visibility depends on. */
  entityId?: string
  /** Keeps only the events whose `actorKey` is one of these. */
  actorKeys?: string[]
  /** Skips other tokens' events, unless another filter selects an index. No index covers it. */
  tokenId?: string
  /** The changes that are read with their `before`. */
  before?: 'all' | 'deletions'
}

/** A construct's state after the event `seq`. */
export interface Checkpoint {
  seq: number
  state: AnyState
}

/** Format 1 may store a JSON null. */
const IS_DELETION = sql`"entityType" = 'construct' AND coalesce(state::text, 'null') = 'null'`

/** What a reader may see of an attack depends on both of its parties. */
const ATTACK_PARTIES = sql`CASE WHEN events.type IN ('action.attack', 'action.group')
  THEN ARRAY[events.result->>'attacker', events.result->>'target']::uuid[] END`

const BEFORE_COLUMNS = {
  all: sql`, before`,
  deletions: sql`, CASE WHEN ${IS_DELETION} THEN before END AS before`,
}

/** Selects `seq` and `size` for the first events of `range`, without reading any that do not match. */
function selectCandidates(range: EventRange, direction: Sql): Sql {
  const { campaignId, entityId, reader, types, actorKeys } = range
  const inRange = sql`"campaignId" = ${campaignId}::uuid AND seq > ${range.afterSeq}::int AND seq <= ${range.lastSeq}::int`
  const limit = sql`LIMIT ${range.limit}::int`
  const isRestricted = reader !== undefined && !canReadSecrets(reader)
  if (!entityId && !types && !isRestricted && !actorKeys) {
    const matchesToken = range.tokenId ? sql`AND "tokenId"::text = ${range.tokenId}::text` : empty
    return sql`SELECT seq, size FROM public.events WHERE ${inRange} ${matchesToken} ORDER BY seq ${direction} ${limit}`
  }

  // The other filters are left to the caller, so this read is linear in the actor's events at worst.
  if (actorKeys && !entityId) {
    return sql`SELECT seq, size FROM ${selectValues(actorKeys, 'text')} actors, LATERAL (
      SELECT seq, size FROM public.events
      WHERE "actorKey" = ANY (ARRAY[actors.value]) AND ${inRange} AND ${types ? sql`ARRAY[type, "publicType"] && ARRAY${selectValues(types, 'text')}` : sql`true`}
        AND ${isRestricted ? sql`("publicPartCount" > 0 OR "secretTo" IS NOT NULL)` : sql`true`}
      ORDER BY "actorKey" ${direction}, seq ${direction} ${limit}
    ) matches ORDER BY seq ${direction} ${limit}`
  }

  // Scans one index once for each type. With `= ANY` and the ORDER BY on its first column, the
  // planner cannot substitute a filtered scan of the primary key.
  function scanIndex(table: string, firstColumn: string, value: Sql, condition = sql`true`): Sql {
    const column = raw(`"${firstColumn}"`)
    return sql`SELECT seq, size FROM ${selectValues(types ?? EVENT_TYPES, 'text')} types, LATERAL (
      SELECT seq, size FROM public.${raw(table)} scanned
      WHERE ${column} = ANY (ARRAY[${value}]) AND ${condition} AND ${inRange}
      ORDER BY ${column} ${direction}, seq ${direction} ${limit}
    ) matches`
  }

  const type = sql`types.value`
  const entity = entityId && sql`${entityId}::uuid`
  const scans: Sql[] = []
  if (isRestricted) {
    scans.push(
      entity
        ? scanIndex(
            'changes',
            'entityId',
            entity,
            sql`"publicType" = ${type} AND NOT "isConcealed"`,
          )
        : scanIndex('events', 'publicType', type, sql`"publicPartCount" > 0`),
    )
  } else {
    scans.push(
      entity
        ? scanIndex('changes', 'entityId', entity, sql`type = ${type}`)
        : scanIndex('events', 'type', type),
    )
  }
  for (const recipient of reader?.playerIds ?? []) {
    const changesEntity = entity
      ? sql`AND EXISTS (
          SELECT FROM public.changes
          WHERE "campaignId" = scanned."campaignId" AND seq = scanned.seq AND "entityId" = ${entity}
            AND NOT hidden AND NOT "isConcealed" OFFSET 0
        )`
      : empty
    const condition = sql`"secretTo" IS NOT NULL AND type = ${type} ${changesEntity}`
    scans.push(scanIndex('events', 'secretTo', sql`${recipient}::text`, condition))
  }
  return sql`SELECT seq, min(size) AS size FROM (${join(scans, ' UNION ALL ')}) scans
    GROUP BY seq ORDER BY seq ${direction} ${limit}`
}

function selectEvents(range: EventRange): Sql {
  const { campaignId, entityId } = range
  const direction = raw(range.isNewestFirst ? 'DESC' : 'ASC')
  const allChanges = sql`SELECT * FROM public.changes WHERE "campaignId" = ${campaignId}::uuid AND seq = events.seq`
  const changes = entityId
    ? sql`${allChanges} AND events."isIndivisible" UNION ALL
        ${allChanges} AND NOT events."isIndivisible" AND "entityId" = ANY (${entityId}::uuid || ${ATTACK_PARTIES})`
    : allChanges
  return sql`
    SELECT (
      SELECT row_to_json(event)::text FROM (
        SELECT format, seq, type, ${formatTimestamp('at')} AS at, "gameTime", "gameTimeBefore", by, "actorKey", "tokenId", summary,
          dice, result, secret, "secretTo", "dailyKey", "undoneBy", "parentSeq", ARRAY(
            SELECT row_to_json(change) FROM (
              SELECT "entityType", "entityId", name, version, state, labels, transition, hidden, "wasHidden", "changedFields",
                summary, dice, result, "isConcealed", masked, "isMaskedNow" ${range.before ? BEFORE_COLUMNS[range.before] : empty}
              FROM (${changes}) changes ORDER BY "partIndex", "entityId"
            ) change
          ) AS changes
        FROM public.events WHERE "campaignId" = ${campaignId}::uuid AND seq = candidates.seq
      ) event
    ) AS json
    FROM (
      SELECT seq, sum(size) OVER (ORDER BY seq ${direction}) - size AS "precedingSize"
      FROM (${selectCandidates(range, direction)}) candidates
    ) candidates
    WHERE "precedingSize" < ${MAX_SIZE_PER_READ}::int
    ORDER BY seq ${direction}`
}

export class EventRepository {
  private readonly connection: Connection

  constructor(connection: Connection) {
    this.connection = connection
  }

  /** Returns the first `limit` events of `range`, or fewer if they are large. None means its end. */
  async read(range: EventRange): Promise<LoggedEvent[]> {
    const rows = await this.connection.queryJson<EventDocument & { format: number }>(
      selectEvents(range),
    )
    return rows.map(({ format, ...event }) => upgradeEvent(event, format) as unknown as LoggedEvent)
  }

  async findBySeq(
    campaignId: string,
    seq: number,
    before?: EventRange['before'],
  ): Promise<LoggedEvent | undefined> {
    const [event] = await this.read({
      campaignId,
      afterSeq: seq - 1,
      lastSeq: seq,
      limit: 1,
      before,
    })
    return event
  }

  async *iterate(range: EventRange): AsyncGenerator<LoggedEvent[]> {
    const remaining = { ...range }
    while (remaining.afterSeq < remaining.lastSeq) {
      const events = await this.read(remaining)
      const lastEvent = events.at(-1)
      if (!lastEvent) return
      yield events
      if (remaining.isNewestFirst) remaining.lastSeq = lastEvent.seq - 1
      else remaining.afterSeq = lastEvent.seq
    }
  }

  /** Ignores an event that was undone, or that `reader` must not learn of. */
  async hasDailyKey(campaignId: string, dailyKeys: string[], reader: Reader): Promise<boolean> {
    const isKnown = canReadSecrets(reader)
      ? sql`true`
      : sql`(NOT secret OR "secretTo" = ANY (ARRAY${selectValues(reader.playerIds ?? [], 'text')}))`
    const rows = await this.connection.queryText(sql`
      SELECT '' AS json FROM public.events
      WHERE "dailyKey" = ANY (ARRAY${selectValues(dailyKeys, 'text')}) AND "campaignId" = ${campaignId}::uuid
        AND "undoneBy" IS NULL AND ${isKnown}`)
    return rows.length > 0
  }

  /** Returns every event of `types` after `afterSeq`, oldest first. */
  listHeaders(
    campaignId: string,
    afterSeq: number,
    types: readonly EventType[],
  ): Promise<EventHeader[]> {
    return this.connection.queryJson<EventHeader>(sql`
      SELECT row_to_json(header)::text AS json FROM (
        SELECT seq, type, "gameTime", "gameTimeBefore", result, "undoneBy" FROM public.events
        WHERE type = ANY (ARRAY${selectValues(types, 'text')}) AND "campaignId" = ${campaignId}::uuid
          AND seq > ${afterSeq}::int
      ) header ORDER BY seq`)
  }

  /**
   * Returns for each construct its last state before `beforeSeq` that no undo has made obsolete: the
   * result of an event in effect, other than a clock step or an undo. Any imported state qualifies.
   */
  async findCheckpoints(
    { id: campaignId, importedSeq }: Campaign,
    beforeSeq: number,
    constructIds: string[],
  ): Promise<Map<string, Checkpoint>> {
    const setsState = sql`version = 1 OR "changedFields" && ARRAY${selectValues(RULE_FIELDS, 'text')}
      OR ("changedFields" IS NULL AND before->'state' IS NOT NULL)`
    const rows = await this.connection.queryJson<[string, Checkpoint]>(sql`
      SELECT DISTINCT ON ("entityId") json_build_array("entityId", json_build_object('seq', seq, 'state', state))::text AS json
      FROM public.changes
      WHERE "entityId" = ANY (ARRAY${selectValues(constructIds, 'uuid')}) AND "campaignId" = ${campaignId}::uuid
        AND seq < ${beforeSeq}::int AND NOT (${IS_DELETION}) AND (seq <= ${importedSeq}::int OR (
          type NOT IN ('clock.advanced', 'event.undone') AND (${setsState})
          AND (SELECT "undoneBy" FROM public.events WHERE "campaignId" = changes."campaignId" AND seq = changes.seq) IS NULL
        ))
      ORDER BY "entityId", seq DESC`)
    return new Map(rows)
  }
}
