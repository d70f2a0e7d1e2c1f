/** What the commands that change one construct share. */
import { createForbiddenError } from '../../common/domain-error.ts'
import type { Actor } from '../../model/actor.ts'
import { formatVersionTag, type Construct } from '../../model/construct.ts'
import type { EntityKey } from '../../model/snapshot.ts'
import { getVisibleEntity } from '../../model/visibility.ts'
import type { UnitOfWork } from '../unit-of-work.ts'

export interface ConstructTarget {
  constructId: string
}

export function listTargetKeys({ constructId }: ConstructTarget): EntityKey[] {
  return [{ entityType: 'construct', id: constructId }]
}

export function getTargetConstruct(
  unit: UnitOfWork,
  actor: Actor,
  { constructId }: ConstructTarget,
): Construct {
  const construct = unit.findConstruct(constructId)
  return getVisibleEntity(construct, actor, 'construct')
}

/** A player controls what they own, and if `isOpenToMaster` what they command, unless it is masked. */
export function hasControl(actor: Actor, construct: Construct, isOpenToMaster = false): boolean {
  const { ownerId, masterId, masked } = construct
  if (actor.role === 'gm') return true
  return (
    !masked &&
    (actor.playerIds ?? []).some((id) => id === ownerId || (isOpenToMaster && id === masterId))
  )
}

export function assertControl(actor: Actor, construct: Construct, isOpenToMaster = false): void {
  if (hasControl(actor, construct, isOpenToMaster)) return
  const { name, masked } = construct
  throw createForbiddenError(
    masked
      ? `${name} is masked, so only a GM may change it.`
      : `Only the \`owner\` of ${name}${isOpenToMaster ? ', its master' : ''}, or a GM, may change it.`,
  )
}

export function getEditableConstruct(
  unit: UnitOfWork,
  actor: Actor,
  target: ConstructTarget,
): Construct {
  const construct = getTargetConstruct(unit, actor, target)
  assertControl(actor, construct)
  return construct
}

export const TARGETS_ONE_CONSTRUCT = {
  minimumRole: 'player',
  listKeys: listTargetKeys,
  getVersion: (unit: UnitOfWork, actor: Actor, target: ConstructTarget): string =>
    formatVersionTag(getTargetConstruct(unit, actor, target)),
} as const
