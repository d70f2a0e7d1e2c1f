import { createActionDefiner } from '../../../define-action.ts'
import type { ActionContext, OddsContext, Sender } from '../../../action-types.ts'
import { normalizePersonName } from '../../../../common/names.ts'
import { createConflictError } from '../../../../common/domain-error.ts'
import type { BinderGolem } from '../types.ts'
import { isTerminalStatus } from '../state.ts'
import { isSamePerson, assertOwnName } from '../../people.ts'

export const defineAction = createActionDefiner<BinderGolem>()
export type GolemActionContext = ActionContext<BinderGolem>
export type GolemContext = OddsContext<BinderGolem>

export function assertHasBody({ name, state: { status } }: GolemContext): void {
  if (status === 'stored') {
    const detail = `${name} has not formed (\`status\` is "stored"). Trigger it first.`
    throw createConflictError(status, detail)
  }
  if (!isTerminalStatus(status)) return
  const statusLabel = status === 'collapsed' ? 'collapsed' : 'dried out'
  throw createConflictError(
    status,
    `${name} has ${statusLabel} permanently. Only the GM can restore it, by setting \`status\` or undoing the event.`,
  )
}

export function assertAlive(context: GolemContext): void {
  assertHasBody(context)
  if (context.state.status !== 'dead') return
  throw createConflictError(
    'dead',
    `${context.name} is dead. Repair it, then revive it with an upgrade.`,
  )
}

export function assertActive(context: GolemContext): void {
  assertAlive(context)
  if (context.state.status === 'active') return
  throw createConflictError(
    'not-active',
    `${context.name} is not active (\`status\` is "${context.state.status}"). Activate it first.`,
  )
}

/** Returns the player who sent the action, or else the listed player whom a GM names as `adept`. */
export function findActingPlayer(
  { sender, people }: GolemContext,
  adept?: string,
): Sender | undefined {
  return sender ?? (adept === undefined ? undefined : people?.findPlayer(adept, '/adept/name'))
}

export function getCreatorDisplayName({ design, people }: GolemContext): string | undefined {
  return people?.getCreatorName() ?? design.creator
}

/** Returns the master's name. For a GM, an undefined `adept` defaults to the master. */
export function assertMaster(context: GolemContext, adept?: string): string {
  const {
    name,
    state: { master },
    people,
    actor,
  } = context
  assertOwnName(context, adept)
  if (master === null) return normalizePersonName(adept ?? actor)
  const player = findActingPlayer(context, adept)
  const masterName = people?.getMasterName() ?? master
  if (player ? player.isMaster : adept === undefined || isSamePerson(adept, master))
    return masterName
  const speaker = adept ?? actor
  const detail = `${speaker} is not ${name}'s master (${masterName}), and must reactivate it to become its master.`
  throw createConflictError('not-master', detail)
}
