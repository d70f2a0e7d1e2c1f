import { Type, type Static } from 'typebox'
import { v7 as generateId } from 'uuid'
import { createConflictError, DomainError, createCapacityError } from '../../common/domain-error.ts'
import { getOwnProperty } from '../../common/merge-patch.ts'
import { defineEnum, defineStrictObject, setSchemaTitle } from '../../common/schema.ts'
import { validateInput } from '../../common/validation.ts'
import { assertGmFieldsOmitted, type Actor } from '../../model/actor.ts'
import { serializeProject } from '../../model/crafting-visibility.ts'
import {
  isOpen,
  MAX_OPEN_PROJECTS,
  MaxRetries,
  type Project,
  type ProjectView,
} from '../../model/project.ts'
import { getVisibleEntity } from '../../model/visibility.ts'
import { GivenRolls } from '../../rules/dice.ts'
import type { Store } from '../../store/store.ts'
import { listChangedFields } from '../changes.ts'
import type { Command } from '../command.ts'
import { assertCrafterControl } from '../crafters/select.ts'
import type { UnitOfWork } from '../unit-of-work.ts'
import { ActionOrder, readActionOrder, readRollOrder, type Order } from './orders.ts'
import { getVisibleProject, type ProjectTarget } from './queries.ts'
import { loadProjectScheduler } from './scheduler.ts'
import { planAttempt } from './work.ts'

async function readOrder(
  unit: UnitOfWork,
  actor: Actor,
  body: unknown,
  store: Store,
): Promise<Order> {
  if (!['construct', 'action'].some((field) => getOwnProperty(body, field)))
    return readRollOrder(unit, actor, body)
  const { construct: id } = validateInput(ActionOrder, body)
  const construct = await store.constructs.findById(unit.campaign.id, id)
  return readActionOrder(unit, actor, body, getVisibleEntity(construct, actor, 'construct'))
}

export const createProject: Command<unknown, ProjectView> = {
  minimumRole: 'player',
  async executeExclusively(unit, actor, body, store) {
    const { worker, ...order } = await readOrder(unit, actor, body, store)
    const { now, campaign } = unit
    if ((await store.projects.countOpen(campaign.id)) >= MAX_OPEN_PROJECTS) {
      throw createCapacityError(MAX_OPEN_PROJECTS, 'open projects', 'Cancel some first.')
    }
    const { id: crafterId, name: crafterName } = worker.crafter
    const queued: Project = {
      id: generateId(),
      crafterId,
      ...order,
      status: 'queued',
      reason: null,
      outcome: null,
      attempt: null,
      attemptCount: 0,
      secretTo: (order.secret && actor.player?.id) || null,
      version: 1,
      createdAt: now,
      updatedAt: now,
    }
    const scheduler = await loadProjectScheduler(
      unit,
      store,
      crafterId,
      order.constructId ?? undefined,
    )
    const isIdle = scheduler.listInProgress().length === 0 && !scheduler.findNextProject(crafterId)
    try {
      planAttempt(scheduler.getWorkAt(queued, campaign.gameTime, worker), queued.request)
    } catch (error) {
      // An earlier project in the queue may change the state that causes this conflict.
      if (isIdle || !(error instanceof DomainError) || error.reason !== 'conflict') throw error
    }
    const [project, summary] = isIdle
      ? scheduler.startProject(queued, campaign.gameTime)
      : [queued, `${crafterName} queued ${queued.name}`]
    scheduler.recordProject(undefined, project, { type: 'project.created', summary })
    return serializeProject(project, unit.campaign, actor)
  },
}

export const ProjectChanges = setSchemaTitle(
  'ProjectChanges',
  defineStrictObject({
    status: Type.Optional(
      defineEnum(
        ['paused', 'cancelled', 'queued', 'in-progress'],
        'Either of the last two resumes it, as soon as its crafter is free. A cancellation refunds nothing.',
      ),
    ),
    maxRetries: Type.Optional(MaxRetries),
    rolls: GivenRolls,
  }),
)
type ProjectChanges = Static<typeof ProjectChanges>

function applyStatus(
  project: Project,
  status: ProjectChanges['status'],
  gameTime: number,
): Project {
  if (status === 'cancelled') return { ...project, status, reason: null, attempt: null }
  if (status !== 'paused')
    return status && project.status === 'paused' ? { ...project, status: 'queued' } : project
  const { attempt } = project
  const offset = project.status === 'in-progress' ? gameTime : 0
  return {
    ...project,
    status,
    reason: null,
    attempt: attempt && {
      ...attempt,
      stageTime: attempt.stageTime - offset,
      endTime: attempt.endTime - offset,
    },
  }
}

export const updateProject: Command<ProjectTarget & { changes: ProjectChanges }, ProjectView> = {
  minimumRole: 'player',
  async executeExclusively(unit, actor, { changes: { status, ...options }, ...target }, store) {
    const { campaign } = unit
    const project = await getVisibleProject(store, campaign, actor, target)
    if (!isOpen(project))
      throw createConflictError(
        'project-closed',
        `The project is ${project.status}. Order another, or have the GM undo its end.`,
      )
    const crafter = campaign.crafters.get(project.crafterId)!
    assertCrafterControl(actor, crafter)
    assertGmFieldsOmitted(actor, options, ['rolls'])

    const changed = applyStatus({ ...project, ...options }, status, campaign.gameTime)
    if (listChangedFields(project, changed).length > 0) {
      const scheduler = await loadProjectScheduler(unit, store, crafter.id)
      const verb = changed.status === project.status ? 'changed the order for' : changed.status
      const summary = `${crafter.name} ${verb} ${project.name}`
      scheduler.startWork(
        scheduler.recordProject(project, changed, { type: 'project.updated', summary }).seq,
      )
    }
    return serializeProject(unit.findProject(project.id) ?? project, unit.campaign, actor)
  },
}
