/** The delivery state of webhooks, which any number of instances share through leases. */
import sql, { type Sql } from 'sql-template-tag'
import {
  MAX_DELIVERY_RECORDS,
  type DeliveryRecord,
  type FailureState,
  type Webhook,
} from '../model/webhook.ts'
import type { Connection } from './database/connection.ts'
import { formatTimestamp, NOW, selectValues } from './sql.ts'

/** The right of one instance to deliver a webhook's events, until the lease expires. */
export interface WebhookLease
  extends Omit<Webhook, 'lastDelivery' | 'deliveries' | 'createdAt'>, FailureState {
  leaseId: string
  /** The campaign's. */
  lastSeq: number
}

export interface DeliveryProgress extends FailureState {
  cursor: number
  record?: DeliveryRecord
}

/** The numbers of leases that one instance may hold. */
export interface ConcurrencyLimits {
  /** Below this many, any campaign may take another. */
  shared: number
  /** A campaign may take this many even if the shared ones are in use. */
  reservedPerCampaign: number
  total: number
}

function addToNow(ms: Sql): Sql {
  return sql`(${NOW} + ${ms} * interval '1 millisecond')`
}

function assignDelay(delayMs: number): Sql {
  const ms = sql`${Math.ceil(delayMs)}::int`
  return sql`"delayMs" = ${ms}, "dueAt" = ${addToNow(ms)}`
}

function assignRecord(record: DeliveryRecord | undefined): Sql {
  return sql`disabled = disabled OR ${record?.outcome === 'disabled'}::bool,
    deliveries = jsonb_path_query_array(
      ${JSON.stringify(record ? [record] : [])}::jsonb || deliveries::jsonb,
      ${`$[0 to ${MAX_DELIVERY_RECORDS - 1}]`}::jsonpath
    )::json`
}

/** If a replay has moved the cursor from that of `lease`, the replay's cursor stays. */
function assignProgress(lease: WebhookLease, progress: DeliveryProgress): Sql {
  const { cursor, failures, failureStreak, failingSince, record } = progress
  const lastDelivery = record && JSON.stringify({ ...record, outcome: undefined })
  return sql`cursor = CASE WHEN cursor = ${lease.cursor}::int THEN ${cursor}::int ELSE cursor END,
    failures = ${failures}::int, "failureStreak" = ${failureStreak}::int,
    "failingSince" = ${failingSince}::timestamp,
    "lastDelivery" = coalesce(${lastDelivery}::json, "lastDelivery"), ${assignRecord(record)}`
}

function matchLease({ id, leaseId }: WebhookLease): Sql {
  return sql`id = ${id}::uuid AND "leaseId" = ${leaseId}::uuid`
}

const WITH_PENDING_EVENTS = sql`public.webhooks JOIN public.campaigns ON campaigns.id = "campaignId"
  WHERE NOT disabled AND cursor < "lastSeq" AND "deletedAt" IS NULL`

/** `dueAt` exceeds this only after the clock was set back. */
const MAX_DUE_AT = addToNow(sql`"delayMs"`)

export class WebhookQueue {
  private readonly connection: Connection

  constructor(connection: Connection) {
    this.connection = connection
  }

  /**
   * Returns the time until a webhook with pending events is due, or undefined if none has any. It
   * restarts each delay that has grown because the clock was set back.
   */
  async getNextDelayMs(): Promise<number | undefined> {
    const [delayMs] = await this.connection.queryJson<number>(sql`
      WITH restarted AS (
        UPDATE public.webhooks SET "dueAt" = ${MAX_DUE_AT} WHERE id IN (
          SELECT id FROM public.webhooks WHERE "dueAt" > ${MAX_DUE_AT} FOR UPDATE SKIP LOCKED
        )
      ), next AS (
        SELECT least("dueAt", ${MAX_DUE_AT}) AS "dueAt" FROM ${WITH_PENDING_EVENTS} ORDER BY 1 LIMIT 1
      )
      SELECT greatest(0, extract(epoch FROM "dueAt" - ${NOW}) * 1000)::text AS json FROM next`)
    return delayMs
  }

  /**
   * Leases the due webhooks that have pending events, first for the campaigns with the fewest leases.
   * `busyCampaignIds` has one item for each lease that the caller already holds.
   */
  acquireLeases(
    busyCampaignIds: string[],
    limits: ConcurrencyLimits,
    durationMs: number,
  ): Promise<WebhookLease[]> {
    return this.connection.queryJson(sql`
      WITH due AS (
        SELECT webhooks.id, "dueAt", "lastSeq",
          row_number() OVER (PARTITION BY "campaignId" ORDER BY "dueAt") + (
            SELECT count(*) FROM ${selectValues(busyCampaignIds, 'uuid')} busy WHERE value = "campaignId"
          ) AS "campaignLeaseCount"
        FROM ${WITH_PENDING_EVENTS} AND "dueAt" <= ${NOW}
      ), ranked AS (
        SELECT id, "lastSeq", "campaignLeaseCount",
          row_number() OVER (ORDER BY "campaignLeaseCount", "dueAt") + ${busyCampaignIds.length}::int AS "leaseCount"
        FROM due
      ), locked AS (
        SELECT id, "lastSeq" FROM public.webhooks JOIN ranked USING (id)
        WHERE NOT disabled AND "dueAt" <= ${NOW} AND "leaseCount" <= CASE
          WHEN "campaignLeaseCount" <= ${limits.reservedPerCampaign}::int THEN ${limits.total}::int
          ELSE ${limits.shared}::int
        END
        FOR UPDATE OF webhooks SKIP LOCKED
      ), leased AS (
        UPDATE public.webhooks SET "leaseId" = gen_random_uuid(), ${assignDelay(durationMs)}
        FROM locked WHERE webhooks.id = locked.id
        RETURNING webhooks.id, "campaignId", url, format, secret, types, cursor, disabled, "leaseId", "lastSeq",
          failures, "failureStreak", ${formatTimestamp('failingSince')} AS "failingSince"
      )
      SELECT row_to_json(leased)::text AS json FROM leased`)
  }

  /** Saves `progress`. Returns undefined if the webhook was deleted, or another instance has its lease. */
  async renewLease(
    lease: WebhookLease,
    progress: DeliveryProgress,
    durationMs: number,
  ): Promise<WebhookLease | undefined> {
    const [saved] = await this.connection.queryJson<Pick<Webhook, 'cursor' | 'disabled'>>(sql`
      UPDATE public.webhooks SET ${assignProgress(lease, progress)}, ${assignDelay(durationMs)}
      WHERE ${matchLease(lease)}
      RETURNING json_build_object('cursor', cursor, 'disabled', disabled)::text AS json`)
    const { failures, failureStreak, failingSince } = progress
    return saved && { ...lease, failures, failureStreak, failingSince, ...saved }
  }

  /** Saves `progress`. No instance can lease the webhook for `delayMs`. */
  async releaseLease(
    lease: WebhookLease,
    progress: DeliveryProgress,
    delayMs: number,
  ): Promise<void> {
    await this.connection.execute(sql`
      UPDATE public.webhooks SET ${assignProgress(lease, progress)}, ${assignDelay(delayMs)}, "leaseId" = NULL
      WHERE ${matchLease(lease)}`)
  }

  async recordTest(id: string, record: DeliveryRecord): Promise<void> {
    await this.connection.execute(
      sql`UPDATE public.webhooks SET ${assignRecord(record)} WHERE id = ${id}::uuid`,
    )
  }
}
