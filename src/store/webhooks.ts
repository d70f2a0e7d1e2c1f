import sql from 'sql-template-tag'
import type { Delivery, DeliveryRecord, Webhook } from '../model/webhook.ts'
import type { Connection } from './database/connection.ts'
import { NOW } from './sql.ts'

export class WebhookRepository {
  private readonly connection: Connection

  constructor(connection: Connection) {
    this.connection = connection
  }

  async list(campaignId: string): Promise<Webhook[]> {
    const rows = await this.connection.models.Webhook.where({ campaignId })
      .orderBy(({ id }) => id.asc())
      .all()
    return rows.map((row) => ({
      ...row,
      format: row.format as Webhook['format'],
      types: [...row.types],
      lastDelivery: row.lastDelivery as Delivery | null,
      deliveries: row.deliveries as DeliveryRecord[],
      createdAt: row.createdAt.toISOString(),
    }))
  }

  async insert(webhook: Webhook): Promise<void> {
    await this.connection.models.Webhook.create({
      ...webhook,
      dueAt: new Date(0),
      delayMs: 0,
      createdAt: new Date(webhook.createdAt),
    })
  }

  async delete(id: string): Promise<void> {
    await this.connection.models.Webhook.where({ id }).deleteAndCount()
  }

  /** Enables the webhook and ends its back-off. A lease stays, so that two requests never overlap. */
  async resume(id: string, cursor?: number): Promise<void> {
    await this.connection.execute(sql`
      UPDATE public.webhooks SET disabled = false, cursor = coalesce(${cursor}::int, cursor),
        failures = 0, "failureStreak" = 0, "failingSince" = NULL,
        "dueAt" = CASE WHEN "leaseId" IS NULL THEN ${NOW} ELSE "dueAt" END,
        "delayMs" = CASE WHEN "leaseId" IS NULL THEN 0 ELSE "delayMs" END
      WHERE id = ${id}::uuid`)
  }
}
