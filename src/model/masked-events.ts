/** Removes from an event whatever gives a figure of a masked construct, or of a hidden party to an attack. */
import { getOwnProperty } from '../common/merge-patch.ts'
import { OPEN_ATTACK_FIELDS, formatAttackOutcome } from '../rules/attack.ts'
import { isAppearance, type Change, type LoggedEvent } from './event.ts'

const OPEN_FIELDS = new Set<string>([...OPEN_ATTACK_FIELDS, 'applied'])

export function isMaskedChange({ masked, isMaskedNow }: Change): boolean {
  return masked || isMaskedNow === true
}

/** Returns the result of the attack that the construct of `change` made, alone or in a group. */
function findAttackResult(change: Change, { type, result }: LoggedEvent): object | null {
  if (change.entityId === getOwnProperty(result, 'attacker')) return result
  const isGroupAttack = type === 'action.group' && getOwnProperty(result, 'action') === 'attack'
  return isGroupAttack && change.entityId !== getOwnProperty(result, 'target')
    ? change.result
    : null
}

function maskChange(change: Change, event: LoggedEvent): Change {
  const attackResult = findAttackResult(change, event)
  const { entityId, name, state, summary } = change
  const phrases = [
    !state && 'was removed',
    attackResult && `attacked: ${formatAttackOutcome(attackResult)}`,
    entityId === getOwnProperty(event.result, 'target') && 'was the target',
    isAppearance(change) && 'appeared',
  ]
  return {
    ...change,
    state: state && { status: state.status },
    summary: summary && `${name} ${phrases.find(Boolean) || 'changed'}`,
    dice: [],
    result: attackResult && change.result && redactAttackResult(change.result),
  }
}

function redactAttackResult(result: object): object {
  const entries = Object.entries(result).filter(([field]) => OPEN_FIELDS.has(field))
  return { rulings: [], ...Object.fromEntries(entries) }
}

/** `event.changes` has only the changes of visible entities, and not yet masked. */
function redactAttack(event: LoggedEvent, result: object): LoggedEvent {
  const roles = ['attacker', 'target'].filter((role) => getOwnProperty(result, role))
  const parties = roles.map((role) =>
    event.changes.find(({ entityId }) => entityId === getOwnProperty(result, role)),
  )
  if (parties.every((change) => change && !isMaskedChange(change))) return event

  const ids = Object.fromEntries(roles.map((role, index) => [role, parties[index]?.entityId]))
  if (event.type === 'action.attack')
    return { ...event, result: { ...redactAttackResult(result), ...ids } }
  const changes = event.changes.map((change) => ({
    ...change,
    result: change.result && redactAttackResult(change.result),
  }))
  return { ...event, result: { ...result, ...ids }, changes }
}

/** `logged.changes` must have only the changes that the reader may see. */
export function maskEvent(logged: LoggedEvent): LoggedEvent {
  const { type, result, gameTimeBefore } = logged
  const hasParties = type === 'action.attack' || type === 'action.group'
  const event = hasParties && result ? redactAttack(logged, result) : logged
  if (!event.changes.some(isMaskedChange)) return event

  const changes = event.changes.map((change) =>
    isMaskedChange(change) ? maskChange(change, logged) : change,
  )
  if (type.startsWith('roll.')) {
    const subject = event.changes.find(isMaskedChange)!
    const isCreation = isAppearance(subject)
    return {
      ...event,
      type: isCreation ? 'construct.created' : 'construct.updated',
      summary: `${subject.name} ${isCreation ? 'appeared' : 'changed'}`,
      dice: [],
      result: null,
      changes: changes.map((change) =>
        isMaskedChange(change) ? { ...change, summary: '' } : change,
      ),
    }
  }
  if (type.startsWith('action.') && !hasParties)
    return { ...event, type: 'construct.updated', result: null, changes }
  // The undo of a roll repeats its summary.
  const isRepetition = type === 'event.undone' && gameTimeBefore === null
  return { ...event, summary: isRepetition ? '' : event.summary, changes }
}
