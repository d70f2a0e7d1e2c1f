import sql, { join, type Sql } from 'sql-template-tag'
import { OPEN_STATUSES, type Project, type ProjectStatus } from '../model/project.ts'
import type { Commit } from '../model/snapshot.ts'
import type { Connection } from './database/connection.ts'
import { iterateAtSeq } from './entities-at-seq.ts'
import { buildConflictUpdate, buildDelete, buildInsert, selectValues } from './sql.ts'

const UPDATE_ALL = buildConflictUpdate<'Project'>(['campaignId', 'id'], ['status', 'document'])

export interface ProjectFilter {
  ids?: string[]
  crafterId?: string
  statuses?: readonly ProjectStatus[]
  afterId?: string
  order?: 'asc' | 'desc'
  limit?: number
}

export function buildProjectUpsert(rows: [campaignId: string, Project][], condition?: Sql): Sql {
  const values = rows.map(([campaignId, document]) => {
    const { id, crafterId, status } = document
    return { campaignId, id, crafterId, status, document }
  })
  return sql`${buildInsert('projects', values, condition)} ${UPDATE_ALL}`
}

export function buildProjectWrites(commits: Commit[], condition: Sql): Sql[] {
  const saved: [string, Project][] = []
  const deleted: { campaignId: string; id: string }[] = []
  for (const { campaign, writes } of commits) {
    const latestWrites = new Map(
      writes
        .filter((write) => write.type === 'save-project')
        .map(({ id, project }) => [id, project]),
    )
    for (const [id, project] of latestWrites) {
      if (project) saved.push([campaign.id, project])
      else deleted.push({ campaignId: campaign.id, id })
    }
  }
  return [
    saved.length > 0 && buildProjectUpsert(saved, condition),
    deleted.length > 0 && buildDelete('projects', deleted, condition),
  ].flatMap((statement) => statement || [])
}

export class ProjectRepository {
  private readonly connection: Connection

  constructor(connection: Connection) {
    this.connection = connection
  }

  /** Oldest first, unless `order` is `desc`. */
  list(
    campaignId: string,
    { ids, crafterId, statuses, afterId, order, limit }: ProjectFilter,
  ): Promise<Project[]> {
    const [comparison, direction] = order === 'desc' ? [sql`<`, sql`DESC`] : [sql`>`, sql`ASC`]
    const conditions = [
      sql`"campaignId" = ${campaignId}::uuid`,
      ids && sql`id = ANY (ARRAY${selectValues(ids, 'uuid')})`,
      crafterId && sql`"crafterId" = ${crafterId}::uuid`,
      statuses && sql`status = ANY (ARRAY${selectValues(statuses, 'text')})`,
      afterId && sql`id ${comparison} ${afterId}::uuid`,
    ].flatMap((condition) => condition || [])
    return this.connection.queryJson(sql`
      SELECT document::text AS json FROM public.projects WHERE ${join(conditions, ' AND ')}
      ORDER BY id ${direction} LIMIT ${limit ?? null}::int`)
  }

  listOpen(campaignId: string, crafterId?: string): Promise<Project[]> {
    return this.list(campaignId, { crafterId, statuses: OPEN_STATUSES })
  }

  async countOpen(campaignId: string): Promise<number> {
    const [count] = await this.connection.queryJson<number>(sql`
      SELECT count(*)::text AS json FROM public.projects
      WHERE "campaignId" = ${campaignId}::uuid AND status = ANY (ARRAY${selectValues(OPEN_STATUSES, 'text')})`)
    return count!
  }

  iterateAtSeq(campaignId: string, seq: number): AsyncGenerator<Project[]> {
    return iterateAtSeq(this.connection, campaignId, seq, 'project', sql`document::text`)
  }
}
