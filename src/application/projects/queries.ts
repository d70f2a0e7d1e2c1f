import { createNotFoundError } from '../../common/domain-error.ts'
import { DEFAULT_PAGE_SIZE, slicePage } from '../../common/paging.ts'
import { isId } from '../../common/scalars.ts'
import type { Campaign } from '../../model/campaign.ts'
import { isProjectVisible, serializeProject } from '../../model/crafting-visibility.ts'
import type { Project, ProjectStatus, ProjectView } from '../../model/project.ts'
import { canReadSecrets, type Reader } from '../../model/visibility.ts'
import type { Store } from '../../store/store.ts'
import type { CampaignContext } from '../authenticator.ts'
import { getNamedCrafter } from '../crafters/select.ts'

const PROJECTS_PER_READ = 200

export interface ProjectTarget {
  projectId: string
}

export async function filterVisibleProjects(
  store: Store,
  campaign: Campaign,
  reader: Reader,
  projects: Project[],
): Promise<Project[]> {
  if (canReadSecrets(reader)) return projects
  const constructIds = projects.flatMap(({ constructId }) => constructId ?? [])
  const constructs = await store.constructs.findSummariesByIds(campaign.id, constructIds)
  const constructsById = new Map(constructs.map((construct) => [construct.id, construct]))
  return projects.filter((project) =>
    isProjectVisible(project, constructsById.get(project.constructId ?? ''), campaign, reader),
  )
}

export async function getVisibleProject(
  store: Store,
  campaign: Campaign,
  reader: Reader,
  { projectId }: ProjectTarget,
): Promise<Project> {
  const id = projectId.toLowerCase()
  const projects = isId(id) ? await store.projects.list(campaign.id, { ids: [id] }) : []
  const [project] = await filterVisibleProjects(store, campaign, reader, projects)
  if (!project) throw createNotFoundError('project')
  return project
}

export async function listProjects(
  store: Store,
  { campaign, actor }: CampaignContext,
  query: {
    crafter?: string
    status?: ProjectStatus[]
    order?: 'asc' | 'desc'
    limit?: number
    cursor?: string
  },
): Promise<{ items: ProjectView[]; nextCursor: string | null }> {
  const { crafter, status: statuses, order, limit = DEFAULT_PAGE_SIZE } = query
  const crafterId = crafter === undefined ? undefined : getNamedCrafter(campaign, actor, crafter).id
  const visible: Project[] = []
  for (let afterId = query.cursor; visible.length <= limit;) {
    const projects = await store.projects.list(campaign.id, {
      crafterId,
      statuses,
      afterId,
      order,
      limit: PROJECTS_PER_READ,
    })
    visible.push(...(await filterVisibleProjects(store, campaign, actor, projects)))
    if (projects.length < PROJECTS_PER_READ) break
    afterId = projects.at(-1)!.id
  }
  return slicePage(
    visible.map((project) => serializeProject(project, campaign, actor)),
    limit,
    ({ id }) => id,
  )
}
