import sql, { type Sql } from 'sql-template-tag'
import { NIL } from 'uuid'
import { DELETION_RETENTION_DAYS, type DeletedCampaign } from '../model/campaign.ts'
import { CampaignRepository, rethrowExternalIdConflict } from './campaigns.ts'
import type { Connection } from './database/connection.ts'
import { formatTimestamp, NOW } from './sql.ts'

const PURGE_AT = sql`"deletedAt" + make_interval(days => ${DELETION_RETENTION_DAYS}::int)`

/** A campaign whose purge has begun may have lost rows. */
const IS_RESTORABLE = sql`"deletedAt" IS NOT NULL AND "absentSince" IS NULL`

/** A deleted campaign keeps its rows, and snapshots and webhook deliveries skip it. */
export class DeletedCampaignRepository {
  private readonly connection: Connection

  constructor(connection: Connection) {
    this.connection = connection
  }

  async markDeleted(id: string): Promise<void> {
    await this.connection.execute(sql`
      UPDATE public.campaigns SET "deletedAt" = ${NOW}, "formerExternalId" = "externalId", "externalId" = NULL
      WHERE id = ${id}::uuid`)
    // A dispatcher that loses its lease sends nothing after its request in flight.
    await this.connection.models.Webhook.where({ campaignId: id }).updateAndCount({ leaseId: null })
  }

  list(limit: number, afterId: string = NIL): Promise<DeletedCampaign[]> {
    return this.connection.queryJson(sql`SELECT row_to_json(campaign)::text AS json FROM (
      SELECT id, name, "formerExternalId" AS "externalId", "constructCount",
        ${formatTimestamp('createdAt')} AS "createdAt", ${formatTimestamp('deletedAt')} AS "deletedAt",
        ${formatTimestamp('purgeAt')} AS "purgeAt"
      FROM public.campaigns, LATERAL (SELECT ${PURGE_AT} AS "purgeAt") retention
      WHERE ${IS_RESTORABLE} AND id > ${afterId}::uuid ORDER BY id LIMIT ${limit}::int
    ) campaign`)
  }

  /** Returns false if `id` is not a deleted campaign. `externalId` defaults to its former one, and '' means none. */
  async restore(id: string, externalId?: string): Promise<boolean> {
    const value =
      externalId === undefined ? sql`"formerExternalId"` : sql`nullif(${externalId}::text, '')`
    const rowCount = await this.connection
      .execute(
        sql`UPDATE public.campaigns SET "deletedAt" = NULL, "formerExternalId" = NULL, "externalId" = ${value}
          WHERE id = ${id}::uuid AND ${IS_RESTORABLE}`,
      )
      .catch(rethrowExternalIdConflict)
    return rowCount > 0
  }

  /** Returns false if `id` is not a deleted campaign. */
  async purge(id: string): Promise<boolean> {
    return (await this.purgeMatching(sql`id = ${id}::uuid`)) > 0
  }

  async purgeExpired(): Promise<void> {
    await this.purgeMatching(sql`${PURGE_AT} <= ${NOW}`)
  }

  /** A repeated call completes a purge that was interrupted. Returns the number of campaigns. */
  private async purgeMatching(condition: Sql): Promise<number> {
    const ids = await this.connection.queryText(sql`
      UPDATE public.campaigns SET "absentSince" = ${NOW} WHERE "deletedAt" IS NOT NULL AND ${condition}
      RETURNING id::text AS json`)
    for (const id of ids) await new CampaignRepository(this.connection).purge(id)
    return ids.length
  }
}
