import { useState } from 'preact/hooks'
import { readBody } from '../api/client.ts'
import type { Project } from '../api/entities.ts'
import { useQuery, type Query } from '../api/use-query.ts'
import { useCampaignSession } from '../identity/session.ts'

export const OPEN_STATUSES: Project['status'][] = ['queued', 'in-progress', 'paused', 'blocked']

interface ProjectFilter {
  status: Project['status'][]
  crafter?: string
  order?: 'desc'
  /** The size of each page. */
  limit: number
}

/** `showMore` is undefined once every page has loaded. */
export function useProjects(filter: ProjectFilter): Query<Project[]> & { showMore?: () => void } {
  const { api, path } = useCampaignSession()
  const [pageCount, setPageCount] = useState(1)

  async function loadPages(): Promise<{ projects: Project[]; hasMore: boolean }> {
    const projects: Project[] = []
    let cursor: string | undefined
    for (let index = 0; index < pageCount && (index === 0 || cursor); index += 1) {
      const params = { path, query: { ...filter, cursor } }
      const page = await readBody(api.GET('/v1/campaigns/{id}/projects', { params }))
      projects.push(...page.items)
      cursor = page.nextCursor ?? undefined
    }
    return { projects, hasMore: cursor !== undefined }
  }

  const { data, ...query } = useQuery(loadPages, [filter, pageCount])
  const showMore = data?.hasMore ? () => setPageCount(pageCount + 1) : undefined
  return { ...query, data: data?.projects, showMore }
}
