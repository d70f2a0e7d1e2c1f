import type { Actor } from '../../model/actor.ts'
import type { Construct, ConstructView } from '../../model/construct.ts'
import { serializeEvent } from '../../model/event-visibility.ts'
import { computeDailyKey, type Event, type LoggedEvent } from '../../model/event.ts'
import { serializeConstruct } from '../../model/visibility.ts'
import { isAttack } from '../../rules/attack.ts'
import { getKind } from '../../rules/catalog.ts'
import type { Command } from '../command.ts'
import {
  assertControl,
  getTargetConstruct,
  listTargetKeys,
  TARGETS_ONE_CONSTRUCT,
  type ConstructTarget,
} from '../constructs/target.ts'
import { createSecureDice } from '../secure-dice.ts'
import type { UnitOfWork } from '../unit-of-work.ts'
import { readActionRequest } from './action-requests.ts'
import { assertOpponents, readTargetId, SavedTarget } from './attack-target.ts'
import { performAction } from './perform-action.ts'

export interface ActionResult {
  construct: ConstructView
  event: Event
  unusedRolls?: number[]
}

export function serializeActionResult(
  { campaign: { players } }: UnitOfWork,
  actor: Actor,
  construct: Construct,
  event: LoggedEvent,
): ActionResult {
  return {
    construct: serializeConstruct(construct, actor, players),
    // An actor who may act on a construct may see its events.
    event: serializeEvent(event, actor, players)!,
  }
}

export const applyAction: Command<ConstructTarget & { request: unknown }, ActionResult> = {
  ...TARGETS_ONE_CONSTRUCT,
  listKeys: ({ constructId, request }) =>
    [constructId, readTargetId(request) ?? []]
      .flat()
      .flatMap((id) => listTargetKeys({ constructId: id })),
  execute(unit, actor, { constructId, request: body }) {
    const construct = getTargetConstruct(unit, actor, { constructId })
    const request = readActionRequest(getKind(construct), actor, body)
    const { action, input } = request
    assertControl(actor, construct, action.isOpenToMaster)
    const dice = createSecureDice(unit.campaign, actor, action.input, input)
    const targetId = readTargetId(input)
    const target = targetId ? new SavedTarget(unit, actor, unit.findConstruct(targetId)) : undefined
    if (target) assertOpponents(construct, target.current)
    target?.configureDice(dice)

    const performed = performAction(unit, actor, construct, request, dice, target?.current)
    const { fields, summary, result, hit } = performed
    const updated = unit.updateConstruct(construct, fields, { summary, dice: performed.dice })
    if (isAttack(action))
      Object.assign(
        result,
        { attacker: construct.id, target: targetId },
        target?.receiveHit(hit, dice),
      )
    target?.recordChange(false)
    const { gameTime } = unit.campaign
    const event = unit.appendEvent({
      type: `action.${action.type}`,
      result,
      dailyKey: action.isLimitedPerDay
        ? computeDailyKey(action.type, gameTime, construct.id)
        : null,
    })
    return { ...serializeActionResult(unit, actor, updated, event), unusedRolls: dice.unused }
  },
}
