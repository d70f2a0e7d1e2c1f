/** What the clock will do if no one acts. */
import { Type, type Static } from 'typebox'
import { Id } from '../common/scalars.ts'
import {
  defineEnum,
  defineNullable,
  defineStrictObject,
  describeSchema,
  setSchemaTitle,
} from '../common/schema.ts'
import type { Campaign } from '../model/campaign.ts'
import type { Project } from '../model/project.ts'
import { isMaskedFor, isVisible, type Reader } from '../model/visibility.ts'
import { getKind } from '../rules/catalog.ts'
import { UPCOMING_TYPES } from '../rules/kind.ts'
import { createDuration, Duration } from '../rules/units/duration.ts'
import type { Store } from '../store/store.ts'
import { filterVisibleProjects } from './projects/queries.ts'

export const ScheduleItem = setSchemaTitle(
  'ScheduleItem',
  defineStrictObject({
    type: defineEnum(['project', ...UPCOMING_TYPES]),
    summary: Type.String(),
    dueGameTime: Duration,
    remaining: describeSchema(Duration, 'From now.'),
    constructId: defineNullable(Id),
    projectId: defineNullable(Id),
  }),
)
export type ScheduleItem = Static<typeof ScheduleItem>

export type DueItem = Omit<ScheduleItem, 'dueGameTime' | 'remaining'> & { seconds: number }

/** Soonest first. `projects` are those in progress. */
export async function listDueItems(
  store: Store,
  campaign: Campaign,
  reader: Reader,
  projects: Project[],
): Promise<DueItem[]> {
  const visibleProjects = await filterVisibleProjects(store, campaign, reader, projects)
  const items = visibleProjects.flatMap(
    ({ id: projectId, name, crafterId, constructId, attempt }): DueItem[] => {
      const { stageTime, endTime } = attempt!
      const buildItem = (phrase: string, time: number): DueItem => {
        const summary = `${campaign.crafters.get(crafterId)?.name} ${phrase} ${name}`
        return {
          type: 'project',
          summary,
          seconds: time - campaign.gameTime,
          constructId,
          projectId,
        }
      }
      return [
        ...(stageTime < endTime ? [buildItem('rolls the next stage of', stageTime)] : []),
        buildItem('finishes', endTime),
      ]
    },
  )
  for await (const constructs of store.constructs.iterate(campaign.id, { isTimeDependent: true })) {
    for (const construct of constructs) {
      if (!isVisible(construct, reader) || isMaskedFor(construct, reader)) continue
      for (const { type, seconds, phrase } of getKind(construct).listUpcoming?.(
        construct.sheet,
        construct.state,
      ) ?? [])
        items.push({
          type,
          summary: `${construct.name} ${phrase}`,
          seconds,
          constructId: construct.id,
          projectId: null,
        })
    }
  }
  return items.toSorted((a, b) => a.seconds - b.seconds)
}

export async function readSchedule(
  store: Store,
  campaign: Campaign,
  reader: Reader,
  limit: number,
): Promise<{ gameTime: Duration; items: ScheduleItem[]; total: number }> {
  const projects = await store.projects.list(campaign.id, { statuses: ['in-progress'] })
  const dueItems = await listDueItems(store, campaign, reader, projects)
  const items = dueItems.slice(0, limit).map(({ seconds, ...item }) => {
    return {
      ...item,
      dueGameTime: createDuration(campaign.gameTime + seconds),
      remaining: createDuration(seconds),
    }
  })
  return { gameTime: createDuration(campaign.gameTime), items, total: dueItems.length }
}
