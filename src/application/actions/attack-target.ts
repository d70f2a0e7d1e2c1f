/** The saved construct that an attack is aimed at. */
import { createInvalidFieldError } from '../../common/domain-error.ts'
import { getOwnProperty } from '../../common/merge-patch.ts'
import type { Actor } from '../../model/actor.ts'
import type { Construct } from '../../model/construct.ts'
import { isMaskedFor, getVisibleEntity } from '../../model/visibility.ts'
import { getKind } from '../../rules/catalog.ts'
import type { Dice } from '../../rules/dice.ts'
import { hasControl } from '../constructs/target.ts'
import type { UnitOfWork } from '../unit-of-work.ts'
import { readActionRequest } from './action-requests.ts'
import { assertNotArchived, performAction, type PerformedAction } from './perform-action.ts'

const TARGET_POINTER = '/target/construct'

/** `request` need not be valid. */
export function readTargetId(request: unknown): string | undefined {
  const id = getOwnProperty(getOwnProperty(request, 'target'), 'construct')
  return typeof id === 'string' ? id.toLowerCase() : undefined
}

export function getVisibleTarget(actor: Actor, construct: Construct | undefined): Construct {
  const target = getVisibleEntity(construct, actor, 'target construct')
  assertNotArchived(target)
  return target
}

export function assertOpponents(attacker: Construct, target: Construct): void {
  if (attacker.id === target.id)
    throw createInvalidFieldError(TARGET_POINTER, `${attacker.name} cannot attack itself.`)
  const [system, targetSystem] = [getKind(attacker).system, getKind(target).system]
  if (system === targetSystem) return
  throw createInvalidFieldError(
    TARGET_POINTER,
    `${target.name} belongs to ${targetSystem.name}, and ${attacker.name} to ${system.name}. Give \`target\` as figures instead.`,
  )
}

/** Collects the attacks of one event on one construct, which has one change in it. */
export class SavedTarget {
  /** The construct after the hits so far. */
  current: Construct
  private readonly original: Construct
  private readonly unit: UnitOfWork
  private readonly actor: Actor
  private readonly damages: PerformedAction[] = []
  private hasPendingHit = false

  constructor(unit: UnitOfWork, actor: Actor, construct: Construct | undefined) {
    this.current = this.original = getVisibleTarget(actor, construct)
    this.unit = unit
    this.actor = actor
  }

  /**
   * The outcome decides which dice follow the first. An error for one of them would therefore reveal
   * the outcome against a masked target, and log nothing.
   */
  configureDice(dice: Dice): void {
    if (isMaskedFor(this.original, this.actor)) dice.limitErrorsToFirstDie()
  }

  /** Applies `hit` if the actor controls the target. Returns the fields that this adds to the attack's result. */
  receiveHit(hit: object | undefined, dice: Dice): { hit?: object; applied?: boolean } {
    if (!hit) return {}
    const { unit, actor, current } = this
    const request = { type: 'damage', ...hit }
    const applied = hasControl(actor, current)
    if (applied) {
      const damageRequest = readActionRequest(getKind(current), actor, request)
      const damage = performAction(unit, actor, current, damageRequest, dice)
      this.damages.push(damage)
      this.current = { ...current, ...damage.fields }
    }
    this.hasPendingHit ||= !applied
    return { hit: request, applied }
  }

  /** The change of a group's target must not count the hits, because a member may be hidden. */
  recordChange(isGroup: boolean): void {
    const { unit, original, current, damages } = this
    const [damage] = damages
    const subject = `${original.name} was the target`
    if (!damage) {
      const summary = this.hasPendingHit ? `${subject}, and the GM applies the damage` : subject
      unit.mentionConstruct(original, { summary })
      return
    }
    const { summary, result } = isGroup ? this.combineDamages() : damage
    const dice = damages.flatMap((each) => each.dice)
    unit.updateConstruct(original, { state: current.state }, { summary, result, dice })
  }

  private combineDamages(): Pick<PerformedAction, 'summary' | 'result'> {
    const { original, current, damages } = this
    const action = getKind(current).actions.find(({ type }) => type === 'damage')!
    const results = damages.map(({ result }) => result)
    const transition = { name: current.name, before: original.state, after: current.state }
    const { summary, result } = action.combineResults!(transition, results)
    const rulings = new Set(results.flatMap((each) => getOwnProperty(each, 'rulings')))
    return { summary, result: { rulings: [...rulings], ...result } }
  }
}
