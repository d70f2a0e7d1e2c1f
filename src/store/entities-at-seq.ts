import sql, { raw, type Sql } from 'sql-template-tag'
import { MAX, NIL } from 'uuid'
import type { Connection } from './database/connection.ts'
import { PAGE_SIZE, queryPage } from './sql.ts'

/**
 * Yields a campaign's entities in order of id, each as it was at event `seq`. No transaction may wait
 * for the consumer, so each page is read with the changes made since, and those are reverted in memory.
 */
export async function* iterateAtSeq<Entity extends { id: string }>(
  connection: Connection,
  campaignId: string,
  seq: number,
  entityType: 'construct' | 'project',
  json: Sql,
): AsyncGenerator<Entity[]> {
  for (let afterId: string = NIL; afterId !== MAX;) {
    const remainingRows = sql`public.${raw(`${entityType}s`)}
      WHERE "campaignId" = ${campaignId}::uuid AND id > ${afterId}::uuid ORDER BY id`
    const lastId = sql`coalesce((SELECT id FROM ${remainingRows} OFFSET ${raw(String(PAGE_SIZE - 1))} LIMIT 1), ${MAX}::uuid)`
    const [laterChanges, rows] = await queryPage<[id: string, before: object | null][]>(
      connection,
      sql`ARRAY(
        SELECT json_build_array("entityId", before) FROM public.changes
        WHERE "campaignId" = ${campaignId}::uuid AND seq > ${seq}::int AND "entityType" = ${entityType}::text
          AND "entityId" > ${afterId}::uuid AND "entityId" <= ${lastId}
        ORDER BY seq DESC
      )`,
      sql`SELECT ${json} AS json FROM ${remainingRows} LIMIT ${PAGE_SIZE}::int`,
    )
    const page = rows.map((text): Entity => JSON.parse(text))
    const entitiesById = new Map(page.map((entity) => [entity.id, entity]))
    for (const [id, before] of laterChanges) {
      // The `before` of a deletion is the whole entity.
      if (before) entitiesById.set(id, { ...entitiesById.get(id)!, ...before })
      else entitiesById.delete(id)
    }
    yield [...entitiesById.values()].toSorted((a, b) => (a.id < b.id ? -1 : 1))
    afterId = page[PAGE_SIZE - 1]?.id ?? MAX
  }
}
