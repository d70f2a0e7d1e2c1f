import sql from 'sql-template-tag'
import { NIL } from 'uuid'
import { createConflictError } from '../common/domain-error.ts'
import type { Campaign, CampaignRecord } from '../model/campaign.ts'
import type { Connection } from './database/connection.ts'
import { isUniqueViolation } from './database/errors.ts'
import { deleteInBatches, formatTimestamp } from './sql.ts'

/** Longer than any import takes. */
const ABANDONMENT_TIMEOUT_MS = 6 * 60 * 60 * 1000

/** The fields of a `CampaignRecord`. */
export const CAMPAIGN_COLUMNS = sql`id, name, "externalId", "externalGmRole", "playersGiveDice", archived, "houseRules"::text, "gameTime",
  format, revision, "lastSeq", "importedSeq", "constructCount", "playersRevision", "craftersRevision", epoch, ${formatTimestamp('createdAt')} AS "createdAt"`

/** The campaign is not deleted, nor being imported or purged. */
export const IS_READABLE = sql`"absentSince" IS NULL AND "deletedAt" IS NULL`

export function rethrowExternalIdConflict(error: unknown): never {
  if (!isUniqueViolation(error)) throw error
  throw createConflictError(
    'external-id-taken',
    'Another campaign has this `externalId`. Choose another.',
    '/externalId',
  )
}

export class CampaignRepository {
  private readonly connection: Connection
  private readonly campaigns: Connection['models']['Campaign']

  constructor(connection: Connection) {
    this.connection = connection
    this.campaigns = connection.models.Campaign
  }

  list({
    externalId,
    afterId = NIL,
    limit,
  }: {
    externalId?: string
    afterId?: string
    limit: number
  }): Promise<CampaignRecord[]> {
    const matchesExternalId =
      externalId === undefined ? sql`true` : sql`"externalId" = ${externalId}::text`
    return this.connection.queryJson(sql`SELECT row_to_json(campaign)::text AS json FROM (
      SELECT ${CAMPAIGN_COLUMNS} FROM public.campaigns
      WHERE ${IS_READABLE} AND id > ${afterId}::uuid AND ${matchesExternalId}
      ORDER BY id LIMIT ${limit}::int
    ) campaign`)
  }

  /** Inserts or replaces `campaign`. With `absentSince`, no request can read it. */
  async save(
    { players: _players, crafters: _crafters, ...campaign }: Campaign,
    absentSince: Date | null = null,
  ): Promise<void> {
    const houseRules = JSON.parse(campaign.houseRules)
    const row = { ...campaign, houseRules, absentSince, createdAt: new Date(campaign.createdAt) }
    await this.campaigns
      .select('id')
      .upsert({ create: row, update: row })
      .catch(rethrowExternalIdConflict)
  }

  async saveSettings({
    id,
    name,
    externalId,
    externalGmRole,
    playersGiveDice,
    archived,
    houseRules,
  }: Campaign): Promise<void> {
    await this.campaigns
      .where({ id })
      .updateAndCount({
        name,
        externalId,
        externalGmRole,
        playersGiveDice,
        archived,
        houseRules: JSON.parse(houseRules),
      })
      .catch(rethrowExternalIdConflict)
  }

  /** Deletes the rows of a campaign, provided that it is absent. */
  async purge(id: string): Promise<void> {
    const absentCampaign = this.campaigns
      .where({ id })
      .where(({ absentSince }) => absentSince.isNotNull())
    // An import whose final commit timed out may have succeeded.
    if (!(await absentCampaign.select('id').first())) return
    for (const table of ['changes', 'events', 'constructs', 'idempotency_records'] as const) {
      await deleteInBatches(this.connection, table, sql`"campaignId" = ${id}::uuid`)
    }
    await absentCampaign.deleteAndCount()
  }

  /** Purges the imports and purges that a crash interrupted. */
  async purgeAbandoned(): Promise<void> {
    const cutoff = new Date(Date.now() - ABANDONMENT_TIMEOUT_MS)
    const rows = await this.campaigns
      .where(({ absentSince }) => absentSince.lt(cutoff))
      .select('id')
      .all()
    for (const { id } of rows) await this.purge(id)
  }
}
