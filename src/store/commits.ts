import sql, { join, raw } from 'sql-template-tag'
import { type Commit, type Write, listAppendedEvents } from '../model/snapshot.ts'
import { CampaignRepository } from './campaigns.ts'
import { buildConstructWrites } from './construct-writes.ts'
import { buildCrafterWrites } from './crafters.ts'
import type { Connection, Database } from './database/connection.ts'
import { DeletedCampaignRepository } from './deleted-campaigns.ts'
import {
  buildLogInserts,
  buildLogRows,
  setHistoryHidden,
  setHistoryMasked,
} from './event-writes.ts'
import { buildIdempotencyWrites } from './idempotency-records.ts'
import { isLargeCommit, omitPagedWrites, storePagedWrites } from './large-commits.ts'
import { buildPlayerWrites } from './players.ts'
import { buildProjectWrites } from './projects.ts'
import { LONG_TRANSACTION, type Row } from './sql.ts'
import { TokenRepository } from './tokens.ts'
import { WebhookRepository } from './webhooks.ts'

/** The frequent writes, which `commitInOneStatement` stores. */
const SINGLE_STATEMENT_WRITES = [
  'append-event',
  'save-construct',
  'save-construct-state',
  'delete-construct',
  'save-player',
  'save-crafter',
  'save-project',
  'save-idempotency-record',
] as const
type TransactionWrite = Exclude<Write, { type: (typeof SINGLE_STATEMENT_WRITES)[number] }>

type HistoryWrite = Extract<Write, { type: `set-history-${string}` }>

function isHistoryWrite(write: Write): write is HistoryWrite {
  return write.type.startsWith('set-history-')
}

export function needsTransaction(write: Write): write is TransactionWrite {
  return !SINGLE_STATEMENT_WRITES.some((type) => type === write.type)
}

type CampaignCounters = Pick<
  Row<'Campaign'>,
  | 'id'
  | 'revision'
  | 'lastSeq'
  | 'gameTime'
  | 'constructCount'
  | 'playersRevision'
  | 'craftersRevision'
>

function getCounters({ campaign }: Commit): CampaignCounters {
  const { id, revision, lastSeq, gameTime, constructCount, playersRevision, craftersRevision } =
    campaign
  return { id, revision, lastSeq, gameTime, constructCount, playersRevision, craftersRevision }
}

const IS_COMMITTED = sql`"campaignId" = ANY (ARRAY(SELECT id FROM committed))`

/**
 * Stores commits to different campaigns in one statement, and returns whether each was stored.
 * A campaign that another instance has locked is skipped: its revision is about to change, and two
 * statements that waited for each other's locks would deadlock.
 */
export async function commitInOneStatement(
  connection: Connection,
  commits: Commit[],
): Promise<boolean[]> {
  const logRows = buildLogRows(
    commits.map(({ campaign, writes }) => ({
      campaignId: campaign.id,
      events: listAppendedEvents(writes),
    })),
  )
  const writes = [
    ...buildLogInserts(logRows, IS_COMMITTED),
    ...buildConstructWrites(commits, IS_COMMITTED),
    ...buildPlayerWrites(commits, IS_COMMITTED),
    ...buildCrafterWrites(commits, IS_COMMITTED),
    ...buildProjectWrites(commits, IS_COMMITTED),
    ...buildIdempotencyWrites(commits, IS_COMMITTED),
  ]
  const [committedIds] = await connection.queryJson<string[]>(sql`
    WITH locked AS MATERIALIZED (
      SELECT next.* FROM json_to_recordset(${JSON.stringify(commits.map(getCounters))}::json)
        AS next(id uuid, revision int, "lastSeq" int, "gameTime" bigint, "constructCount" int, "playersRevision" uuid, "craftersRevision" uuid),
      LATERAL (
        SELECT FROM public.campaigns WHERE id = next.id AND revision = next.revision
        FOR NO KEY UPDATE SKIP LOCKED
      ) campaign
    ), committed AS (
      UPDATE public.campaigns SET revision = locked.revision + 1, "lastSeq" = locked."lastSeq",
        "gameTime" = locked."gameTime", "constructCount" = locked."constructCount", "playersRevision" = locked."playersRevision",
        "craftersRevision" = locked."craftersRevision"
      FROM locked WHERE campaigns.id = locked.id AND campaigns.id = ANY (ARRAY(SELECT id FROM locked))
      RETURNING campaigns.id
    ), ${join(writes.map((write, index) => sql`${raw(`write_${index}`)} AS (${write})`))}
    SELECT to_json(ARRAY(SELECT id FROM committed))::text AS json`)
  return commits.map(({ campaign }) => committedIds!.includes(campaign.id))
}

function applyWrite(
  transaction: Connection,
  { campaign }: Commit,
  write: Exclude<TransactionWrite, HistoryWrite>,
): Promise<unknown> {
  switch (write.type) {
    case 'mark-undone':
      return transaction.execute(sql`
        UPDATE public.events SET "undoneBy" = ${write.undoneBy}::int
        WHERE "campaignId" = ${campaign.id}::uuid AND seq BETWEEN ${write.seq}::int AND ${write.lastSeq}::int`)
    case 'save-campaign-settings':
      return new CampaignRepository(transaction).saveSettings(campaign)
    case 'delete-campaign':
      return new DeletedCampaignRepository(transaction).markDeleted(campaign.id)
    case 'save-token':
      return new TokenRepository(transaction).insert(write.token)
    case 'delete-token':
      return new TokenRepository(transaction).delete(write.id)
    case 'save-webhook':
      return new WebhookRepository(transaction).insert(write.webhook)
    case 'resume-webhook':
      return new WebhookRepository(transaction).resume(write.id, write.cursor)
    case 'delete-webhook':
      return new WebhookRepository(transaction).delete(write.id)
    default:
      throw new TypeError('Unknown write type', { cause: write satisfies never })
  }
}

/** One statement covers many entities, because each would otherwise rewrite the row of their shared event. */
async function applyHistoryWrites(
  transaction: Connection,
  { campaign, writes }: Commit,
): Promise<void> {
  const hidden = new Map<string, boolean>()
  const masked = new Map<string, boolean>()
  for (const write of writes) {
    if (write.type === 'set-history-hidden') hidden.set(write.entityId, write.hidden)
    if (write.type === 'set-history-masked') masked.set(write.entityId, write.masked)
  }
  for (const [value, ids] of Map.groupBy(hidden.keys(), (id) => hidden.get(id)!))
    await setHistoryHidden(transaction, campaign.id, ids, value)
  for (const [value, ids] of Map.groupBy(masked.keys(), (id) => masked.get(id)!))
    await setHistoryMasked(transaction, campaign.id, ids, value)
}

export function commitInTransaction(database: Database, commit: Commit): Promise<boolean> {
  const writes = commit.writes.filter(needsTransaction)
  const isLarge = isLargeCommit(commit)
  const isLong = isLarge || writes.some(isHistoryWrite)
  return database.runTransaction(
    async (transaction) => {
      const firstPart = isLarge ? omitPagedWrites(commit) : commit
      const [isCommitted] = await commitInOneStatement(transaction, [firstPart])
      if (!isCommitted) return false
      if (isLarge) await storePagedWrites(transaction, commit)
      await applyHistoryWrites(transaction, commit)
      for (const write of writes)
        if (!isHistoryWrite(write)) await applyWrite(transaction, commit, write)
      return true
    },
    isLong ? LONG_TRANSACTION : undefined,
  )
}
