import sql, { type Sql } from 'sql-template-tag'
import type { Crafter, CrafterDirectory, CrafterOperation } from '../model/crafter.ts'
import type { Commit } from '../model/snapshot.ts'
import type { Connection } from './database/connection.ts'
import { RevisionCache } from './revision-cache.ts'
import { buildConflictUpdate, buildDelete, buildInsert, selectValues } from './sql.ts'

const UPDATE_DOCUMENT = buildConflictUpdate<'Crafter'>(['campaignId', 'id'], ['document'])

export interface LoggedOperation {
  crafterId: string
  seq: number
  isUndone: boolean
  operation: CrafterOperation
}

export function buildCrafterUpsert(rows: [campaignId: string, Crafter][], condition?: Sql): Sql {
  const values = rows.map(([campaignId, document]) => ({ campaignId, id: document.id, document }))
  return sql`${buildInsert('crafters', values, condition)} ${UPDATE_DOCUMENT}`
}

/** Returns the statements for the crafter writes of `commits`, which also set each `craftersRevision`. */
export function buildCrafterWrites(commits: Commit[], condition: Sql): Sql[] {
  const saved: [string, Crafter][] = []
  const deleted: { campaignId: string; id: string }[] = []
  for (const { campaign, writes } of commits) {
    for (const id of new Set(
      writes.flatMap((write) => (write.type === 'save-crafter' ? write.id : [])),
    )) {
      const crafter = campaign.crafters.get(id)
      if (crafter) saved.push([campaign.id, crafter])
      else deleted.push({ campaignId: campaign.id, id })
    }
  }
  return [
    saved.length > 0 && buildCrafterUpsert(saved, condition),
    deleted.length > 0 && buildDelete('crafters', deleted, condition),
  ].flatMap((statement) => statement || [])
}

export class CrafterRepository extends RevisionCache<CrafterDirectory> {
  private readonly connection: Connection

  constructor(connection: Connection) {
    super(
      new Map(),
      async (campaignId) => {
        const [row] = await connection.queryJson<[string | null, Crafter[]]>(sql`
          SELECT json_build_array("craftersRevision", ARRAY(
            SELECT document FROM public.crafters WHERE "campaignId" = campaigns.id ORDER BY id
          ))::text AS json FROM public.campaigns WHERE id = ${campaignId}::uuid`)
        return [row?.[0] ?? null, new Map(row?.[1].map((crafter) => [crafter.id, crafter]))]
      },
      (crafters) => Math.ceil(JSON.stringify([...crafters.values()]).length / 100),
    )
    this.connection = connection
  }

  /** Returns the changes to `crafterIds`, oldest first, except those of the clock and of undos. */
  listOperations(campaignId: string, crafterIds: string[]): Promise<LoggedOperation[]> {
    return this.connection.queryJson(sql`
      SELECT json_build_object('crafterId', "entityId", 'seq', seq, 'operation', result, 'isUndone', (
        SELECT "undoneBy" IS NOT NULL FROM public.events WHERE "campaignId" = changes."campaignId" AND seq = changes.seq
      ))::text AS json FROM public.changes
      WHERE "entityId" = ANY (ARRAY${selectValues(crafterIds, 'uuid')}) AND "campaignId" = ${campaignId}::uuid
        AND type NOT IN ('clock.advanced', 'event.undone')
      ORDER BY seq`)
  }
}
