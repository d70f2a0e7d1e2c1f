/** What each role may see of crafters and projects. */
import { pickProperties } from '../common/records.ts'
import { createDuration } from '../rules/units/duration.ts'
import type { Campaign } from './campaign.ts'
import type { Crafter, CrafterView } from './crafter.ts'
import type { Project, ProjectView } from './project.ts'
import { canReadSecrets, getOwnerName, isVisible, type Reader } from './visibility.ts'

export function serializeCrafter(
  { figures, playerId, ...fields }: Crafter,
  { players }: Campaign,
): CrafterView {
  return { ...fields, player: getOwnerName(players, playerId), ...figures }
}

/** `construct` is the one that `project.constructId` names, if it exists. */
export function isProjectVisible(
  project: Project,
  construct: { hidden: boolean; masked: boolean } | undefined,
  { crafters }: Campaign,
  reader: Reader,
): boolean {
  if (canReadSecrets(reader)) return true
  const crafter = crafters.get(project.crafterId)
  const isRecipient =
    project.secretTo !== null && reader.playerIds?.includes(project.secretTo) === true
  const isConstructVisible =
    project.constructId === null ||
    (construct !== undefined && !construct.hidden && !construct.masked)
  return (
    crafter !== undefined &&
    isVisible(crafter, reader) &&
    (!project.secret || isRecipient) &&
    isConstructVisible
  )
}

export function serializeProject(
  project: Project,
  { crafters, gameTime }: Campaign,
  reader: Reader,
): ProjectView {
  const { attempt, status } = project
  const isInProgress = attempt !== null && status === 'in-progress'
  return {
    ...pickProperties(project, [
      'id',
      'crafterId',
      'name',
      'kind',
      'request',
      'constructId',
      'status',
      'reason',
      'outcome',
      'attemptCount',
      'maxRetries',
      'secret',
      'version',
      'createdAt',
      'updatedAt',
    ]),
    crafter: crafters.get(project.crafterId)?.name ?? null,
    dueGameTime: isInProgress ? createDuration(attempt.endTime) : null,
    duration: attempt && createDuration(attempt.totalSeconds),
    remaining: attempt && createDuration(attempt.endTime - (isInProgress ? gameTime : 0)),
    rolls: canReadSecrets(reader) ? project.rolls : undefined,
  }
}
