import sql, { type Sql } from 'sql-template-tag'
import type { TokenRole } from '../model/actor.ts'
import type { Token } from '../model/token.ts'
import type { Connection } from './database/connection.ts'
import { formatTimestamp, NOW } from './sql.ts'

/** Selects the unexpired tokens for `hashes`, a text array, as JSON `rows`, with the first `campaignId`. */
export function selectTokens(hashes: Sql): Sql {
  return sql`(
    SELECT json_agg(token) AS rows, min(token."campaignId"::text)::uuid AS "campaignId"
    FROM unnest(${hashes}) requested, LATERAL (
      SELECT id, "campaignId", hash, name, role, "playerId", ${formatTimestamp('expiresAt')} AS "expiresAt" FROM public.tokens
      WHERE hash = requested AND ("expiresAt" IS NULL OR "expiresAt" > ${NOW}) LIMIT 1
    ) token
  )`
}

export class TokenRepository {
  private readonly tokens: Connection['models']['Token']

  constructor(connection: Connection) {
    this.tokens = connection.models.Token
  }

  async list(campaignId: string): Promise<Token[]> {
    const rows = await this.tokens
      .where({ campaignId })
      .orderBy(({ id }) => id.asc())
      .all()
    return rows.map((row) => ({
      ...row,
      role: row.role as TokenRole,
      issuerIds: [...row.issuerIds],
      expiresAt: row.expiresAt?.toISOString() ?? null,
      createdAt: row.createdAt.toISOString(),
    }))
  }

  async insert(token: Token): Promise<void> {
    const { expiresAt, createdAt } = token
    await this.tokens.create({
      ...token,
      expiresAt: expiresAt ? new Date(expiresAt) : null,
      createdAt: new Date(createdAt),
    })
  }

  async delete(id: string): Promise<void> {
    await this.tokens.where({ id }).deleteAndCount()
  }
}
