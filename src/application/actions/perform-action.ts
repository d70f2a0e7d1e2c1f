/** Runs one action on one construct, for a single request or for a member of a group. */
import { createConflictError } from '../../common/domain-error.ts'
import type { JsonObject } from '../../common/merge-patch.ts'
import type { Actor } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import type { Construct } from '../../model/construct.ts'
import { getKind } from '../../rules/catalog.ts'
import type { Dice, Die } from '../../rules/dice.ts'
import type { Action, OddsContext } from '../../rules/action-types.ts'
import { assertSizeLimits } from '../constructs/limits.ts'
import {
  createPersonResolver,
  describeSender,
  getDefaultPersonName,
  linkChangedConstruct,
} from '../constructs/people.ts'
import { assertAffordable, chargeCrafter } from '../crafters/payments.ts'
import { buildRuleContext, completeInput, selectWorker } from '../crafters/select.ts'
import type { UnitOfWork } from '../unit-of-work.ts'
import type { ActionRequest } from './action-requests.ts'

/** What an action did. The caller records it in the unit of work. */
export interface PerformedAction {
  fields: Partial<Construct>
  summary: string
  dice: Die[]
  result: object
  /** If an attack struck its saved target, the input of that construct's `damage` action. */
  hit?: object
}

export function assertNotArchived({ name, archived }: Construct): void {
  if (!archived) return
  throw createConflictError('archived', `${name} is archived. A GM can send it \`unarchive\`.`)
}

export function buildActionContext(
  campaign: Campaign,
  actor: Actor,
  construct: Construct,
  target?: Construct,
): OddsContext {
  const { name, design, sheet, state, archived } = construct
  return {
    name,
    design,
    sheet,
    state,
    archived,
    ...buildRuleContext(campaign, actor, getKind(construct).system),
    gameTime: campaign.gameTime,
    actor: getDefaultPersonName(campaign, actor, construct),
    sender: describeSender(campaign, actor, construct),
    people: createPersonResolver(campaign, actor, construct),
    target: target && { ...target, kind: getKind(target) },
  }
}

/** Takes no price. `worker` has the crafter who acts, if any, and `input` is complete. */
export function runAction(
  unit: UnitOfWork,
  worker: Actor,
  construct: Construct,
  action: Action,
  input: JsonObject,
  dice: Dice,
  { target, gameTime }: { target?: Construct; gameTime?: number } = {},
): PerformedAction {
  const context = Object.assign(buildActionContext(unit.campaign, worker, construct, target), {
    dice,
  })
  context.gameTime = gameTime ?? context.gameTime
  const earlierDieCount = dice.rolled.length
  const { summary, result, hasNewMaster, hit, loss, ...data } = action.apply(context, input)
  const changed = { ...construct, ...data }
  assertSizeLimits(changed, construct)
  if (loss) chargeCrafter(unit, loss.crafterId, loss.cost)
  return {
    fields: { ...data, ...linkChangedConstruct(unit, worker, construct, changed, hasNewMaster) },
    summary,
    dice: dice.rolled.slice(earlierDieCount),
    result: { rulings: context.trace.rulings, ...result },
    hit,
  }
}

export function performAction(
  unit: UnitOfWork,
  actor: Actor,
  construct: Construct,
  { action, input: typed, crafter: reference }: ActionRequest,
  dice: Dice,
  target?: Construct,
): PerformedAction {
  if (!action.isOpenWhenArchived) assertNotArchived(construct)
  const { crafting } = action
  const worker = selectWorker(
    unit.campaign,
    actor,
    { system: getKind(construct).system, crafting },
    reference,
  )
  const { crafter } = worker
  if (!crafter && !crafting?.input)
    return runAction(unit, worker, construct, action, typed, dice, { target })

  const context = buildActionContext(unit.campaign, worker, construct, target)
  const input = completeInput(action.input, crafting, typed, context)
  const price = crafter && crafting?.getPrice?.(input, context)
  if (price) assertAffordable(crafter, price)
  const performed = runAction(unit, worker, construct, action, input, dice, { target })
  if (crafter) {
    chargeCrafter(unit, crafter.id, price)
    chargeCrafter(unit, crafter.id, crafting?.getLoss?.(input, performed.result, context))
  }
  return performed
}
