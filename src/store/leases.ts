import { randomUUID } from 'node:crypto'
import sql from 'sql-template-tag'
import type { Connection } from './database/connection.ts'
import { NOW } from './sql.ts'

/** A right that one instance holds at a time. An advisory lock would not survive a pooler. */
export class Lease {
  private readonly holderId = randomUUID()
  private readonly connection: Connection
  private readonly name: string

  constructor(connection: Connection, name: string) {
    this.connection = connection
    this.name = name
  }

  /** Also renews the lease. Returns false if another instance holds it. */
  async acquire(durationMs: number): Promise<boolean> {
    const rows = await this.connection.queryJson(sql`
      INSERT INTO public.leases (name, "holderId", "expiresAt")
      VALUES (${this.name}::text, ${this.holderId}::uuid, ${NOW} + ${durationMs}::int * interval '1 ms')
      ON CONFLICT (name) DO UPDATE SET "holderId" = excluded."holderId", "expiresAt" = excluded."expiresAt"
      WHERE leases."holderId" = excluded."holderId" OR leases."expiresAt" < ${NOW}
      RETURNING 'true' AS json`)
    return rows.length > 0
  }

  async release(): Promise<void> {
    await this.connection.execute(sql`
      DELETE FROM public.leases WHERE name = ${this.name}::text AND "holderId" = ${this.holderId}::uuid`)
  }
}
