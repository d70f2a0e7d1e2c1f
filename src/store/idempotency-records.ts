import sql, { type Sql } from 'sql-template-tag'
import type { Commit, IdempotencyRecord } from '../model/snapshot.ts'
import type { Connection } from './database/connection.ts'
import { buildConflictUpdate, buildInsert, deleteInBatches, NOW, type Row } from './sql.ts'

const RETENTION_MS = 24 * 60 * 60 * 1000

const REPLACE_EXPIRED = buildConflictUpdate<'IdempotencyRecord'>(
  ['key'],
  ['fingerprint', 'result', 'entityIds', 'expiresAt'],
)

/** Aggregates the unexpired records for `keys`, a text array, as JSON. Null if there are none. */
export function selectIdempotencyRecords(keys: Sql): Sql {
  return sql`(SELECT json_agg(record) FROM unnest(${keys}) requested, LATERAL (
    SELECT key, fingerprint, result, "entityIds", EXISTS (
      SELECT FROM unnest("entityIds") id WHERE (
        SELECT "isConcealed" FROM public.changes
        WHERE "entityId" = id AND "campaignId" = records."campaignId" AND NOT hidden ORDER BY type LIMIT 1
      )
    ) AS "isConcealed"
    FROM public.idempotency_records records WHERE key = requested AND "expiresAt" > ${NOW} LIMIT 1
  ) record)`
}

export async function findIdempotencyRecord(
  connection: Connection,
  key: string,
): Promise<IdempotencyRecord | undefined> {
  const [records] = await connection.queryJson<IdempotencyRecord[]>(
    sql`SELECT coalesce(${selectIdempotencyRecords(sql`ARRAY[${key}::text]`)}::text, '[]') AS json`,
  )
  return records?.[0]
}

function buildRow(
  campaignId: string,
  { key, fingerprint, result, entityIds }: IdempotencyRecord,
): Row<'IdempotencyRecord'> {
  const expiresAt = new Date(Date.now() + RETENTION_MS).toISOString()
  return { key, campaignId, fingerprint, result, entityIds, expiresAt }
}

/** For a write that no campaign's revision serializes. Throws if the key has an unexpired record. */
export async function insertIdempotencyRecord(
  connection: Connection,
  campaignId: string,
  record: IdempotencyRecord,
): Promise<void> {
  await connection.execute(
    sql`DELETE FROM public.idempotency_records WHERE key = ${record.key}::text AND "expiresAt" <= ${NOW}`,
  )
  await connection.execute(buildInsert('idempotency_records', [buildRow(campaignId, record)]))
}

export function buildIdempotencyWrites(commits: Commit[], condition: Sql): Sql[] {
  const rows = commits.flatMap(({ campaign, writes }) =>
    writes
      .filter((write) => write.type === 'save-idempotency-record')
      .map(({ record }) => buildRow(campaign.id, record)),
  )
  return rows.length > 0
    ? [sql`${buildInsert('idempotency_records', rows, condition)} ${REPLACE_EXPIRED}`]
    : []
}

export function deleteExpiredIdempotencyRecords(connection: Connection): Promise<void> {
  return deleteInBatches(connection, 'idempotency_records', sql`"expiresAt" < ${NOW}`)
}
