/** Brings the stored documents to the current format at start-up, after the schema migration. */
import sql from 'sql-template-tag'
import type { JsonObject } from '../common/merge-patch.ts'
import type { Construct } from '../model/construct.ts'
import { FORMAT_VERSION, upgradeConstruct, upgradeResult } from '../model/upgrades.ts'
import { StartupError } from '../package.ts'
import { buildConstructUpsert } from './construct-writes.ts'
import { ConstructRepository } from './constructs.ts'
import type { Connection, Database } from './database/connection.ts'
import { buildLogRows, concealHiddenEntities } from './event-writes.ts'
import { EventRepository, MAX_EVENTS_PER_READ } from './events.ts'
import { createFormat1Players, linkFormat1Creators } from './format-1-players.ts'
import { buildConflictUpdate, buildInsert, selectValues } from './sql.ts'

const UPGRADE_TRANSACTION = { timeoutMs: 24 * 60 * 60 * 1000 }
const IDEMPOTENCY_RECORDS_PER_READ = 100

const UPDATE_EVENT_INDEX = buildConflictUpdate<'Event'>(
  ['campaignId', 'seq'],
  ['actorKey', 'publicType', 'publicPartCount', 'size'],
)
const UPDATE_CHANGE_INDEX = buildConflictUpdate<'Change'>(
  ['campaignId', 'seq', 'entityId'],
  ['type', 'publicType', 'size'],
)

/** Format 1 stored no `size`, without which one read of large events could exhaust memory. */
async function estimateLargeEventSizes(transaction: Connection, campaignId: string): Promise<void> {
  const size = sql`octet_length(dice::text) + coalesce(octet_length(result::text), 0) + coalesce((
    SELECT sum(octet_length(coalesce(nullif(state::text, 'null'), before::text))) FROM public.changes
    WHERE "campaignId" = events."campaignId" AND seq = events.seq
  ), 0)`
  await transaction.execute(
    sql`UPDATE public.events SET size = ${size} WHERE "campaignId" = ${campaignId}::uuid AND ${size} > 4096`,
  )
}

/** Fills the index columns that format 1 lacks. The events keep their format and contents. */
async function indexFormat1Log(
  transaction: Connection,
  campaignId: string,
  lastSeq: number,
): Promise<void> {
  await estimateLargeEventSizes(transaction, campaignId)
  const range = { campaignId, afterSeq: 0, lastSeq, limit: MAX_EVENTS_PER_READ }
  for await (const events of new EventRepository(transaction).iterate({
    ...range,
    before: 'deletions',
  })) {
    const rows = buildLogRows([{ campaignId, events }])
    const storedChanges = rows.changes.filter(({ entityType }) => entityType === 'construct')
    await transaction.execute(sql`${buildInsert('events', rows.events)} ${UPDATE_EVENT_INDEX}`)
    await transaction.execute(sql`${buildInsert('changes', storedChanges)} ${UPDATE_CHANGE_INDEX}`)
  }
  await concealHiddenEntities(transaction, campaignId)
}

async function upgradeIdempotencyRecords(
  transaction: Connection,
  campaignId: string,
  format: number,
): Promise<void> {
  const keys = await transaction.queryText(
    sql`SELECT key AS json FROM public.idempotency_records WHERE "campaignId" = ${campaignId}::uuid`,
  )
  while (keys.length > 0) {
    const batchKeys = selectValues(keys.splice(-IDEMPOTENCY_RECORDS_PER_READ), 'text')
    const records = await transaction.queryJson<{ key: string; result: JsonObject }>(sql`
      SELECT json_build_object('key', key, 'result', result)::text AS json
      FROM public.idempotency_records WHERE key = ANY (ARRAY${batchKeys})`)
    const upgraded = records.map(({ key, result }) => ({
      key,
      result: upgradeResult(result, format),
    }))
    await transaction.execute(sql`
      UPDATE public.idempotency_records records SET result = upgraded.result
      FROM json_to_recordset(${JSON.stringify(upgraded)}::json) upgraded (key text, result json)
      WHERE records.key = upgraded.key AND records.key = ANY (ARRAY${batchKeys})`)
  }
}

async function upgradeCampaign(transaction: Connection, id: string): Promise<void> {
  // An instance that starts at the same time waits for this lock, and then finds no work.
  const [campaign] = await transaction.queryJson<{ format: number; lastSeq: number }>(sql`
    SELECT json_build_object('format', format, 'lastSeq', "lastSeq")::text AS json FROM public.campaigns
    WHERE id = ${id}::uuid AND format < ${FORMAT_VERSION}::int FOR NO KEY UPDATE`)
  if (!campaign) return
  if (campaign.format === 1) await createFormat1Players(transaction, id)
  for await (const constructs of new ConstructRepository(transaction).iterate(id)) {
    const upgraded = constructs.map((construct) =>
      upgradeConstruct({ ...construct }, campaign.format),
    )
    await transaction.execute(buildConstructUpsert(id, upgraded as unknown as Construct[]))
  }
  await upgradeIdempotencyRecords(transaction, id, campaign.format)
  if (campaign.format === 1) {
    await linkFormat1Creators(transaction, id)
    await indexFormat1Log(transaction, id, campaign.lastSeq)
  }
  await transaction.models.Campaign.where({ id }).updateAndCount({ format: FORMAT_VERSION })
}

/** Each campaign is upgraded in one transaction, so an interrupted upgrade resumes at the next start. */
export async function upgradeCampaigns(database: Database): Promise<void> {
  const campaigns = await database.models.Campaign.where(({ format }) => format.neq(FORMAT_VERSION))
    .where(({ absentSince }) => absentSince.isNull())
    .select('id', 'format')
    .all()
  const unsupported = campaigns.find(({ format }) => format < 1 || format > FORMAT_VERSION)
  if (unsupported) {
    throw new StartupError(
      `The database in DATABASE_URL or DATA_DIR has campaign ${unsupported.id} in format ${unsupported.format}, ` +
        `and this release reads formats 1 to ${FORMAT_VERSION}. Upgrade Golemworks.`,
    )
  }
  for (const { id } of campaigns) {
    await database.runTransaction(
      (transaction) => upgradeCampaign(transaction, id),
      UPGRADE_TRANSACTION,
    )
  }
}
