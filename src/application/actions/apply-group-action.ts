import { Type } from 'typebox'
import { createNotFoundError, DomainError, prefixErrorPointers } from '../../common/domain-error.ts'
import type { ErrorCode } from '../../common/error-codes.ts'
import { formatCount } from '../../common/format.ts'
import { getOwnProperty } from '../../common/merge-patch.ts'
import { findName } from '../../common/names.ts'
import { isId } from '../../common/scalars.ts'
import { defineStrictObject, MAX_NAME_LENGTH } from '../../common/schema.ts'
import { validateInput } from '../../common/validation.ts'
import type { Actor } from '../../model/actor.ts'
import type { Construct } from '../../model/construct.ts'
import type { Event } from '../../model/event-schemas.ts'
import { serializeEvent } from '../../model/event-visibility.ts'
import { computeDailyKey } from '../../model/event.ts'
import { getKind } from '../../rules/catalog.ts'
import type { Dice } from '../../rules/dice.ts'
import type { Kind } from '../../rules/kind.ts'
import { unarchiveAction } from '../../rules/record-actions.ts'
import type { Command } from '../command.ts'
import { assertControl } from '../constructs/target.ts'
import { createSecureDice } from '../secure-dice.ts'
import type { UnitOfWork } from '../unit-of-work.ts'
import { readActionRequest, type ActionRequest } from './action-requests.ts'
import { assertOpponents, readTargetId, SavedTarget } from './attack-target.ts'
import { GroupSelector, loadGroupMembers } from './group-members.ts'
import { performAction } from './perform-action.ts'

const MAX_GROUP_DICE = 10_000

/** These concern the request, whichever member meets them first. */
const REQUEST_ERROR_CODES: ErrorCode[] = ['impossible-roll', 'too-many-dice']

/** The schema of `action` depends on each member's kind. */
export const GroupEnvelope = defineStrictObject({
  targets: GroupSelector,
  action: Type.Unknown(),
  continueOnError: Type.Optional(
    Type.Boolean({ description: 'The other members act, and `rejected` lists those that cannot.' }),
  ),
})

export interface Rejection {
  id: string
  name: string | null
  hidden: boolean
  masked: boolean
  code: ErrorCode
  detail: string
}

export interface GroupActionResult {
  event: Event
  rejected: Rejection[]
  unusedRolls?: number[]
}

interface Failure extends Pick<Rejection, 'id' | 'name' | 'hidden' | 'masked'> {
  error: DomainError
}

/** Applies one action to each member in turn, with one sequence of dice. */
class GroupAction {
  /** The request as the last member read it. */
  request?: ActionRequest
  dice?: Dice
  private readonly requestsByKind = new Map<Kind, ActionRequest>()
  private readonly unit: UnitOfWork
  private readonly actor: Actor
  private readonly body: unknown
  private readonly target?: SavedTarget

  constructor(unit: UnitOfWork, actor: Actor, body: unknown, target?: SavedTarget) {
    this.unit = unit
    this.actor = actor
    this.body = body
    this.target = target
  }

  applyToMember(member: Construct): void {
    const { unit, actor, target } = this
    const request = this.requestsByKind.getOrInsertComputed(getKind(member), (kind) =>
      this.readRequest(kind),
    )
    assertControl(actor, member, request.action.isOpenToMaster)
    if (target) assertOpponents(member, target.current)
    const { fields, hit, ...description } = performAction(
      unit,
      actor,
      member,
      request,
      this.dice!,
      target?.current,
    )
    Object.assign(description.result, target?.receiveHit(hit, this.dice!))
    unit.updateConstruct(member, fields, description)
    this.request = request
  }

  private readRequest(kind: Kind): ActionRequest {
    const request = readActionRequest(kind, this.actor, this.body)
    const { action, input } = request
    const dice = createSecureDice(
      this.unit.campaign,
      this.actor,
      action.input,
      input,
      MAX_GROUP_DICE,
    )
    this.target?.configureDice(dice)
    this.dice ??= dice
    return request
  }
}

/** `request` need not be valid. */
function isUnarchiveRequest(request: unknown): boolean {
  const type = getOwnProperty(request, 'type')
  return (
    typeof type === 'string' &&
    type.length <= MAX_NAME_LENGTH &&
    findName(type, [unarchiveAction.type]) !== undefined
  )
}

function createGroupError(failures: Failure[], memberCount: number): DomainError {
  const { error: firstError } = failures[0]!
  const hasOneCode = failures.every(({ error }) => error.code === firstError.code)
  const names = failures.map(({ id, name }) => name ?? id).join(', ')
  return new DomainError(
    hasOneCode ? firstError.code : 'group-rejected',
    `${failures.length} of ${formatCount(memberCount, 'construct')} rejected the action, so nothing changed: ${names}. ` +
      `The first reason: ${firstError.message}`,
    failures.map(({ id, error }) => ({
      pointer: error.errors?.[0]?.pointer ?? '/targets',
      detail: error.message,
      construct: id,
    })),
  )
}

export const applyGroupAction: Command<unknown, GroupActionResult> = {
  minimumRole: 'player',
  async executeExclusively(unit, actor, request, store) {
    const { targets, action: body, continueOnError } = validateInput(GroupEnvelope, request)
    const { campaign } = unit
    const members = await loadGroupMembers(
      store,
      campaign,
      actor,
      targets,
      isUnarchiveRequest(body),
    )
    const targetId = readTargetId(body)
    let target: SavedTarget | undefined
    if (targetId && isId(targetId)) {
      const construct = await store.constructs.findById(campaign.id, targetId)
      target = new SavedTarget(unit, actor, construct)
    }

    const group = new GroupAction(unit, actor, body, target)
    const failures: Failure[] = []
    for (const [id, member] of members) {
      try {
        if (!member) throw createNotFoundError('construct')
        prefixErrorPointers('/action', () => group.applyToMember(member))
      } catch (error) {
        if (!(error instanceof DomainError) || REQUEST_ERROR_CODES.includes(error.code)) throw error
        const { name = null, hidden = false, masked = false } = member ?? {}
        failures.push({ id, name, hidden, masked, error })
      }
    }
    if (!group.request || (failures.length > 0 && !continueOnError))
      throw createGroupError(failures, members.size)

    target?.recordChange(true)
    const { type, isLimitedPerDay } = group.request.action
    const event = unit.appendEvent({
      type: 'action.group',
      result: { action: type, target: targetId },
      dailyKey: isLimitedPerDay ? computeDailyKey(type, campaign.gameTime, '') : null,
    })
    return {
      event: serializeEvent(event, actor, unit.campaign.players)!,
      rejected: failures.map(({ error, ...member }) => ({
        ...member,
        code: error.code,
        detail: error.message,
      })),
      unusedRolls: group.dice?.unused,
    }
  },
}
