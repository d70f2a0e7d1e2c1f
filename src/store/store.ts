import sql from 'sql-template-tag'
import type { Campaign } from '../model/campaign.ts'
import type { Construct } from '../model/construct.ts'
import type { LoggedEvent } from '../model/event.ts'
import type { Project } from '../model/project.ts'
import type { Commit, IdempotencyRecord, Snapshot, SnapshotRequest } from '../model/snapshot.ts'
import type { Token } from '../model/token.ts'
import type { BackupReader } from './backup/reader.ts'
import { createBatcher } from './batch.ts'
import { CampaignRepository } from './campaigns.ts'
import { commitInOneStatement, commitInTransaction, needsTransaction } from './commits.ts'
import { buildConstructUpsert } from './construct-writes.ts'
import { ConstructRepository } from './constructs.ts'
import { buildCrafterUpsert, CrafterRepository } from './crafters.ts'
import type { Connection, Database } from './database/connection.ts'
import { DeletedCampaignRepository } from './deleted-campaigns.ts'
import { buildLogInserts, buildLogRows, concealHiddenEntities } from './event-writes.ts'
import { EventRepository } from './events.ts'
import { linkFormat1Creators } from './format-1-players.ts'
import { upgradeCampaigns } from './format-upgrade.ts'
import { isLargeCommit } from './large-commits.ts'
import {
  deleteExpiredIdempotencyRecords,
  findIdempotencyRecord,
  insertIdempotencyRecord,
} from './idempotency-records.ts'
import { Lease } from './leases.ts'
import { PlayerCache, savePlayers } from './players.ts'
import { buildProjectUpsert, ProjectRepository } from './projects.ts'
import { loadSnapshots } from './snapshots.ts'
import { LONG_TRANSACTION } from './sql.ts'
import { TokenRepository } from './tokens.ts'
import { WebhookQueue } from './webhook-queue.ts'
import { WebhookRepository } from './webhooks.ts'

/** An import of this many rows can invalidate the planner's statistics. */
const MIN_ROWS_TO_ANALYZE = 1000

async function indexImportedRows(transaction: Connection, campaign: Campaign): Promise<void> {
  if (campaign.constructCount + campaign.lastSeq >= MIN_ROWS_TO_ANALYZE) {
    await transaction.execute(
      sql`ANALYZE (SKIP_LOCKED) public.constructs, public.events, public.changes`,
    )
  }
  await concealHiddenEntities(transaction, campaign.id)
}

/** The application's only access to the database. Only `commitBatch` may change a readable campaign. */
export class Store {
  readonly backupReader: BackupReader
  readonly campaigns: Pick<CampaignRepository, 'list' | 'purge'>
  readonly deletedCampaigns: Omit<DeletedCampaignRepository, 'markDeleted'>
  readonly constructs: ConstructRepository
  readonly players: PlayerCache
  readonly crafters: CrafterRepository
  readonly projects: ProjectRepository
  readonly events: EventRepository
  readonly tokens: Pick<TokenRepository, 'list'>
  readonly webhooks: Pick<WebhookRepository, 'list'>
  readonly webhookQueue: WebhookQueue
  readonly discordLease: Lease
  readonly loadSnapshot: (request: SnapshotRequest) => Promise<Snapshot>
  /** Batched, so that a flood of unauthenticated probes cannot exhaust the pool. */
  readonly checkConnection: (input: void) => Promise<unknown>
  private readonly database: Database
  private readonly commitWithOthers: (commit: Commit) => Promise<boolean>

  constructor(database: Database) {
    this.database = database
    this.backupReader = database.backupReader
    this.deletedCampaigns = new DeletedCampaignRepository(database)
    this.campaigns = new CampaignRepository(database)
    this.players = new PlayerCache(database)
    this.crafters = new CrafterRepository(database)
    this.projects = new ProjectRepository(database)
    this.constructs = new ConstructRepository(database)
    this.events = new EventRepository(database)
    this.tokens = new TokenRepository(database)
    this.webhooks = new WebhookRepository(database)
    this.webhookQueue = new WebhookQueue(database)
    this.discordLease = new Lease(database, 'discord-bot')
    this.loadSnapshot = createBatcher((requests) => loadSnapshots(database, this, requests), 2)
    this.commitWithOthers = createBatcher((commits) => commitInOneStatement(database, commits), 2)
    this.checkConnection = createBatcher(() => database.queryText(sql`SELECT '' AS json`), 1)
  }

  /** Stores all of `commit`, or stores nothing and returns false if the campaign's revision has changed. */
  commitBatch(commit: Commit): Promise<boolean> {
    return commit.writes.some(needsTransaction) || isLargeCommit(commit)
      ? commitInTransaction(this.database, commit)
      : this.commitWithOthers(commit)
  }

  /** Inserts an absent campaign to import into. `publishCampaign` makes it readable. */
  startImport(campaign: Campaign): Promise<void> {
    return new CampaignRepository(this.database).save(campaign, new Date())
  }

  async importRows(
    campaignId: string,
    constructs: Construct[],
    projects: Project[],
    events: LoggedEvent[],
  ): Promise<void> {
    if (projects.length > 0)
      await this.database.execute(
        buildProjectUpsert(projects.map((project) => [campaignId, project])),
      )
    if (constructs.length > 0)
      await this.database.execute(buildConstructUpsert(campaignId, constructs))
    if (events.length === 0) return
    for (const insert of buildLogInserts(buildLogRows([{ campaignId, events }])))
      await this.database.execute(insert)
  }

  /** Makes a new or imported campaign readable, with its first token. `format` is that of the import. */
  publishCampaign(
    campaign: Campaign,
    token: Token,
    { format = campaign.format, record }: { format?: number; record?: IdempotencyRecord } = {},
  ): Promise<void> {
    const hasImportedRows = campaign.constructCount + campaign.lastSeq > 0
    return this.database.runTransaction(
      async (transaction) => {
        await new CampaignRepository(transaction).save(campaign)
        await new TokenRepository(transaction).insert(token)
        if (record) await insertIdempotencyRecord(transaction, campaign.id, record)
        const players = campaign.players.listRecords()
        if (players.length > 0) await savePlayers(transaction, campaign.id, players)
        const crafters = [...campaign.crafters.values()]
        if (crafters.length > 0)
          await transaction.execute(
            buildCrafterUpsert(crafters.map((crafter) => [campaign.id, crafter])),
          )
        if (format === 1) await linkFormat1Creators(transaction, campaign.id)
        if (hasImportedRows) await indexImportedRows(transaction, campaign)
      },
      hasImportedRows ? LONG_TRANSACTION : undefined,
    )
  }

  findIdempotencyRecord(key: string): Promise<IdempotencyRecord | undefined> {
    return findIdempotencyRecord(this.database, key)
  }

  async deleteExpiredRows(): Promise<void> {
    await deleteExpiredIdempotencyRecords(this.database)
    await new CampaignRepository(this.database).purgeAbandoned()
    await this.deletedCampaigns.purgeExpired()
  }
}

/** Upgrades the campaigns that are stored in an older format. `database` stays its caller's to close. */
export async function openStore(database: Database): Promise<Store> {
  await upgradeCampaigns(database)
  return new Store(database)
}
