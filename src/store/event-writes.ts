/** The writes of the log: the tables `events` and `changes`. */
import sql, { raw, type Sql } from 'sql-template-tag'
import { isDeletion, isIndivisible, type LoggedEvent } from '../model/event.ts'
import { FORMAT_VERSION } from '../model/upgrades.ts'
import { serializeEvent } from '../model/event-visibility.ts'
import { VIEWER } from '../model/visibility.ts'
import type { Connection } from './database/connection.ts'
import { buildInsert, selectValues, type Row } from './sql.ts'

export interface LogRows {
  events: Row<'Event'>[]
  changes: Row<'Change'>[]
}

/** The JSON length of the fields that every event and every change has. */
const BASE_SIZE = 200

function measureSize(...values: unknown[]): number {
  return BASE_SIZE + JSON.stringify(values).length
}

/** The viewers' index columns come from `serializeEvent`, so that no SQL decides who may see what. */
function appendRows(rows: LogRows, campaignId: string, event: LoggedEvent): void {
  const { seq, type } = event
  const publicEvent = serializeEvent(event, VIEWER)
  const publicType = publicEvent?.type ?? null
  const publicIds = new Set(
    [...(publicEvent?.constructs ?? []), ...(publicEvent?.crafters ?? [])].map(({ id }) => id),
  )
  const isPublicWithoutEntities =
    publicEvent &&
    (publicIds.size === 0 || event.changes.some(({ entityType }) => entityType === 'campaign'))

  const ownSize = measureSize(event.summary, event.dice, event.result)
  let size = ownSize
  for (const [partIndex, change] of event.changes.entries()) {
    // An export reads the `before` of a deletion.
    const content = isDeletion(change) ? change.before : change.state
    const changeSize = measureSize(
      change.name,
      content,
      change.labels,
      change.summary,
      change.dice,
      change.result,
    )
    size += changeSize
    rows.changes.push({
      campaignId,
      seq,
      entityId: change.entityId,
      partIndex,
      entityType: change.entityType,
      name: change.name,
      version: change.version,
      state: change.state,
      labels: change.labels,
      transition: change.transition ?? null,
      hidden: change.hidden,
      wasHidden: change.wasHidden,
      masked: change.masked,
      isMaskedNow: false,
      before: change.before,
      changedFields: change.changedFields,
      summary: change.summary,
      dice: change.dice,
      result: change.result,
      type,
      publicType: publicIds.has(change.entityId) ? publicType : null,
      isConcealed: false,
      size: ownSize + changeSize,
    })
  }
  rows.events.push({
    campaignId,
    seq,
    format: FORMAT_VERSION,
    type,
    at: event.at,
    gameTime: event.gameTime,
    gameTimeBefore: event.gameTimeBefore,
    by: event.by,
    actorKey: event.actorKey,
    tokenId: event.tokenId,
    summary: event.summary,
    dice: event.dice,
    result: event.result,
    secret: event.secret,
    secretTo: event.secretTo,
    dailyKey: event.dailyKey,
    undoneBy: event.undoneBy,
    parentSeq: event.parentSeq ?? null,
    isIndivisible: isIndivisible(event),
    publicType,
    publicPartCount: publicIds.size + (isPublicWithoutEntities ? 1 : 0),
    size,
  })
}

export function buildLogRows(logs: { campaignId: string; events: LoggedEvent[] }[]): LogRows {
  const rows: LogRows = { events: [], changes: [] }
  for (const { campaignId, events } of logs) {
    for (const event of events) appendRows(rows, campaignId, event)
  }
  return rows
}

export function buildLogInserts({ events, changes }: LogRows, condition?: Sql): Sql[] {
  return [buildInsert('events', events, condition), buildInsert('changes', changes, condition)]
}

/**
 * `OFFSET 0` forces one index lookup for each entity. After a large commit, stale statistics would
 * select the primary key, which compares every change of the campaign with every id.
 */
function matchChanges(campaignId: string, entityIds: Sql): Sql {
  return sql`ctid = ANY (ARRAY(
    SELECT address FROM ${entityIds} entities (id), LATERAL (
      SELECT ctid AS address, "campaignId" FROM public.changes WHERE "entityId" = entities.id OFFSET 0
    ) matches WHERE "campaignId" = ${campaignId}::uuid
  ))`
}

/**
 * Removes the past changes of entities from the viewers' indexes, or restores them. That makes
 * hiding linear in an entity's history, so that no read has to skip hidden events.
 */
async function updateConcealment(
  connection: Connection,
  campaignId: string,
  entityIds: Sql,
  hidden: boolean,
): Promise<void> {
  await connection.execute(sql`
    WITH toggled AS (
      UPDATE public.changes SET "isConcealed" = ${hidden}::bool
      WHERE ${matchChanges(campaignId, entityIds)} AND NOT hidden AND "isConcealed" <> ${hidden}::bool
      RETURNING seq, "publicType"
    )
    UPDATE public.events SET "publicPartCount" = "publicPartCount" + ${hidden ? -1 : 1}::int * parts.count
    FROM (SELECT seq, count("publicType") FROM toggled GROUP BY seq) parts, LATERAL (
      SELECT ctid AS address FROM public.events WHERE "campaignId" = ${campaignId}::uuid AND seq = parts.seq OFFSET 0
    ) event
    WHERE events.ctid = event.address`)
}

export function setHistoryHidden(
  connection: Connection,
  campaignId: string,
  entityIds: string[],
  hidden: boolean,
): Promise<void> {
  return updateConcealment(connection, campaignId, selectValues(entityIds, 'uuid'), hidden)
}

async function updateMasking(
  connection: Connection,
  campaignId: string,
  entityIds: Sql,
  masked: boolean,
): Promise<void> {
  await connection.execute(sql`
    UPDATE public.changes SET "isMaskedNow" = ${masked}::bool
    WHERE ${matchChanges(campaignId, entityIds)} AND NOT masked AND "isMaskedNow" <> ${masked}::bool`)
}

export function setHistoryMasked(
  connection: Connection,
  campaignId: string,
  entityIds: string[],
  masked: boolean,
): Promise<void> {
  return updateMasking(connection, campaignId, selectValues(entityIds, 'uuid'), masked)
}

/** A deleted construct stays as hidden or masked as it last was. */
function selectFlaggedIds(campaignId: string, flag: 'hidden' | 'masked'): Sql {
  const column = raw(flag)
  return sql`(
    SELECT id FROM (
      SELECT DISTINCT ON (id) id, ${column} FROM (
        SELECT id, ${column}, null::int AS seq FROM public.constructs WHERE "campaignId" = ${campaignId}::uuid
        UNION ALL
        SELECT "entityId", ${column}, seq FROM public.changes WHERE "campaignId" = ${campaignId}::uuid
      ) versions ORDER BY id, seq DESC NULLS FIRST
    ) latest WHERE ${column}
  )`
}

/** For a log that was loaded in bulk. */
export async function concealHiddenEntities(
  connection: Connection,
  campaignId: string,
): Promise<void> {
  await updateConcealment(connection, campaignId, selectFlaggedIds(campaignId, 'hidden'), true)
  await updateMasking(connection, campaignId, selectFlaggedIds(campaignId, 'masked'), true)
}
