import { v7 as generateId } from 'uuid'
import { formatDifferences, listDifferences } from '../../common/differences.ts'
import { createConflictError, createNotFoundError } from '../../common/domain-error.ts'
import type { JsonObject } from '../../common/merge-patch.ts'
import type { Actor } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import { formatVersionTag } from '../../model/construct.ts'
import type { Crafter, CrafterView } from '../../model/crafter.ts'
import { serializeCrafter } from '../../model/crafting-visibility.ts'
import { listChangedFields } from '../changes.ts'
import type { Command } from '../command.ts'
import { isIntervalCounter } from '../constructs/summaries.ts'
import { loadProjectScheduler } from '../projects/scheduler.ts'
import type { UnitOfWork } from '../unit-of-work.ts'
import { applyCrafterChanges } from './edits.ts'
import { findCrafter } from './select.ts'

export interface CrafterTarget {
  crafterId: string
}

export function getVisibleCrafter(
  campaign: Campaign,
  actor: Actor,
  { crafterId }: CrafterTarget,
): Crafter {
  const crafter = findCrafter(campaign, actor, crafterId)
  if (!crafter) throw createNotFoundError('crafter')
  return crafter
}

export const createCrafter: Command<JsonObject & Pick<Crafter, 'system' | 'name'>, CrafterView> = {
  minimumRole: 'gm',
  execute(
    unit,
    actor,
    { system, id: _id, version: _version, createdAt: _createdAt, updatedAt: _updatedAt, ...body },
  ) {
    const { now } = unit
    const defaults = {
      id: generateId(),
      system,
      name: body.name,
      playerId: null,
      hidden: false,
      notes: null,
      figures: {},
      state: {},
      version: 1,
      createdAt: now,
      updatedAt: now,
    }
    const [crafter] = applyCrafterChanges(unit, actor, defaults, body)
    const summary = `The crafter ${crafter.name} joined the campaign`
    const saved = unit.saveCrafter(crafter.id, crafter, {
      summary,
      operation: { set: crafter.state },
    })
    unit.appendEvent({ type: 'crafter.created' })
    return serializeCrafter(saved, unit.campaign)
  },
}

const TARGETS_ONE_CRAFTER = {
  minimumRole: 'gm',
  getVersion: ({ campaign }: UnitOfWork, actor: Actor, target: CrafterTarget): string =>
    formatVersionTag(getVisibleCrafter(campaign, actor, target)),
} as const

function formatEditSummary(
  campaign: Campaign,
  previous: Crafter,
  changed: Crafter,
  reason: unknown,
): string {
  const [before, after] = [previous, changed].map((crafter) => {
    const { notes: _notes, state, ...view } = serializeCrafter(crafter, campaign)
    return {
      ...view,
      state: Object.fromEntries(
        Object.entries(state).filter(([field]) => !isIntervalCounter(field)),
      ),
    }
  })
  const summary = formatDifferences(
    `The crafter ${previous.name} was edited`,
    listDifferences(before, after),
  )
  return typeof reason === 'string' ? `${summary} (${reason})` : summary
}

export const updateCrafter: Command<CrafterTarget & { changes: JsonObject }, CrafterView> = {
  ...TARGETS_ONE_CRAFTER,
  async executeExclusively(unit, actor, input, store) {
    const crafter = getVisibleCrafter(unit.campaign, actor, input)
    const [changed, operation] = applyCrafterChanges(unit, actor, crafter, input.changes)
    if (listChangedFields(crafter, changed).length > 0) {
      const summary = formatEditSummary(unit.campaign, crafter, changed, input.changes.reason)
      unit.saveCrafter(crafter.id, changed, { summary, operation })
      const { seq } = unit.appendEvent({ type: 'crafter.updated' })
      const scheduler = await loadProjectScheduler(unit, store, crafter.id)
      scheduler.startWork(seq)
    }
    return serializeCrafter(unit.campaign.crafters.get(crafter.id)!, unit.campaign)
  },
}

export const deleteCrafter: Command<CrafterTarget> = {
  ...TARGETS_ONE_CRAFTER,
  async executeExclusively(unit, actor, target, store) {
    const { id, name } = getVisibleCrafter(unit.campaign, actor, target)
    const [project] = await store.projects.listOpen(unit.campaign.id, id)
    if (project)
      throw createConflictError(
        'crafter-busy',
        `${name} has an open project: ${project.name}. Cancel it first.`,
      )
    unit.deleteCrafter(id, { summary: `The crafter ${name} was removed` })
    unit.appendEvent({ type: 'crafter.deleted' })
    return {}
  },
}
