import { randomUUID } from 'node:crypto'
import { createInvalidFieldError } from '../../common/domain-error.ts'
import { joinText } from '../../common/format.ts'
import type { JsonObject } from '../../common/merge-patch.ts'
import { validateInput } from '../../common/validation.ts'
import type { Actor } from '../../model/actor.ts'
import type { Construct, ConstructView } from '../../model/construct.ts'
import { getRulebook } from '../../model/rulebooks.ts'
import { serializeConstruct } from '../../model/visibility.ts'
import type { Breakdown } from '../../rules/calculation-trace.ts'
import { getKind } from '../../rules/catalog.ts'
import { createSeededDie, Dice, SEED_PREFIX, GivenRolls, type Die } from '../../rules/dice.ts'
import type { AnySheet } from '../../rules/kind.ts'
import type { Roll } from '../../rules/roll.ts'
import type { RuleContext } from '../../rules/system.ts'
import { readActionRequest } from '../actions/action-requests.ts'
import { assertNotArchived, buildActionContext, runAction } from '../actions/perform-action.ts'
import type { Command } from '../command.ts'
import { addConstruct, describeCreation } from '../constructs/create.ts'
import { assertCapacity } from '../constructs/limits.ts'
import { assertOwnRollName, getDefaultPersonName } from '../constructs/people.ts'
import { assertControl, getTargetConstruct, listTargetKeys } from '../constructs/target.ts'
import { assertAffordable, chargeCrafter } from '../crafters/payments.ts'
import { buildRuleContext, completeInput, selectWorker } from '../crafters/select.ts'
import { createSecureDice } from '../secure-dice.ts'
import type { UnitOfWork } from '../unit-of-work.ts'
import { claimDailyAttempt } from './daily-attempts.ts'
import { buildRollEvent } from './events.ts'
import { readRollOptions, type RollOptions } from './options.ts'

/** The fields that every roll accepts in addition to its own input. */
export interface RollRequest extends RollOptions, JsonObject {
  rolls?: GivenRolls
  seed?: string
  crafter?: string
  construct?: string
}

/** The fields that every roll returns in addition to its own result. */
export interface RollResult {
  dice: Die[]
  rulings: string[]
  unusedRolls?: number[]
  sheet?: AnySheet | null
  breakdown?: Breakdown
  seed?: string
  seq?: number
  summary?: string
  construct?: ConstructView
}

interface RollInput {
  request: RollRequest
  explain?: boolean
}

export function getOwnInput(request: RollRequest): JsonObject {
  const {
    rolls: _rolls,
    seed: _seed,
    secret: _secret,
    saveAs: _saveAs,
    crafter: _crafter,
    construct: _construct,
    ...input
  } = request
  return input
}

function buildRollResult(result: object, { trace }: RuleContext, dice: Dice): RollResult {
  return {
    ...result,
    dice: dice.rolled,
    unusedRolls: dice.unused,
    rulings: trace.rulings,
    breakdown: trace.breakdown,
  }
}

export function assertNoCampaignFields(request: JsonObject): void {
  const field = ['secret', 'saveAs', 'crafter', 'construct'].find((name) => request[name])
  if (field)
    throw createInvalidFieldError(
      `/${field}`,
      `\`${field}\` requires a campaign. Send its token, or omit \`${field}\`.`,
    )
}

export function rollWithoutCampaign(roll: Roll, { request, explain }: RollInput): RollResult {
  assertNoCampaignFields(request)
  const seed = request.seed ?? joinText(SEED_PREFIX, randomUUID())
  const dice = new Dice(createSeededDie(seed), request.rolls)
  const context = getRulebook(roll.system, undefined).createContext(explain)
  const input = completeInput(roll.schemas.input, roll.crafting, getOwnInput(request), context)
  const result = buildRollResult(roll.performRoll(input, context, dice), context, dice)
  result.seed = seed
  return result
}

function getRollTarget(
  { target }: Roll,
  unit: UnitOfWork,
  worker: Actor,
  constructId: string,
): Construct {
  const construct = getTargetConstruct(unit, worker, { constructId })
  assertControl(worker, construct, true)
  assertNotArchived(construct)
  if (construct.kind === target!.kind.id) return construct
  throw createInvalidFieldError(
    '/construct',
    `\`construct\` (${construct.name}) must be a ${target!.kind.id}.`,
  )
}

/** The roll has been paid for, so its action is not. */
function applyToTarget(
  unit: UnitOfWork,
  worker: Actor,
  target: Construct,
  request: object | undefined,
  dice: Dice,
): Construct {
  if (!request) {
    unit.mentionConstruct(target, {})
    return target
  }
  const { action, input } = readActionRequest(getKind(target), worker, request)
  const { fields, summary, dice: rolled } = runAction(unit, worker, target, action, input, dice)
  return unit.updateConstruct(target, fields, { summary, dice: rolled })
}

/** Every check precedes the dice, so that a rejection never discards a roll. */
function rollInCampaign(
  roll: Roll,
  unit: UnitOfWork,
  worker: Actor,
  { request, explain }: RollInput,
  dailyKey: string | null = null,
): RollResult {
  if (request.seed !== undefined) {
    throw createInvalidFieldError(
      '/seed',
      '`seed` is not accepted in a campaign, whose dice cannot be replayed. Omit it.',
    )
  }
  assertOwnRollName(unit.campaign, worker, roll, request)
  const { crafting, schemas } = roll
  const schema = { properties: { ...schemas.input.properties, rolls: GivenRolls } }
  const dice = createSecureDice(unit.campaign, worker, schema, request)
  const { labels, isDesignSecret, isSecret } = readRollOptions(unit, worker, request)
  if (labels) assertCapacity(unit.campaign, 1)

  const context = buildRuleContext(unit.campaign, worker, roll.system, explain)
  let input = completeInput(schemas.input, crafting, getOwnInput(request), context)
  const target = request.construct
    ? getRollTarget(roll, unit, worker, request.construct)
    : undefined
  if (target)
    input = validateInput(
      schemas.input,
      roll.target!.fillInput(input, buildActionContext(unit.campaign, worker, target)),
    )
  const { crafter } = worker
  const price =
    crafter && crafting?.getPrice?.(input, buildRuleContext(unit.campaign, worker, roll.system))
  if (price) assertAffordable(crafter, price)

  const result = roll.performRoll(input, context, dice)
  const event = buildRollEvent(unit.campaign, worker, roll, input, result, context, dice)
  if (crafter) {
    chargeCrafter(unit, crafter.id, price)
    chargeCrafter(unit, crafter.id, crafting?.getLoss?.(input, result, context))
  }
  const data =
    labels &&
    roll.creates?.buildConstruct(
      input,
      result,
      context.tables,
      getDefaultPersonName(unit.campaign, worker, labels),
    )
  const construct = target
    ? applyToTarget(unit, worker, target, roll.target!.buildAction(input, result), dice)
    : labels && data && addConstruct(unit, worker, labels, data, describeCreation(labels))
  // Anyone may read an open roll that saves nothing, so it omits a design that was to be hidden.
  if (isDesignSecret && !isSecret && !construct) event.result.design = undefined
  const { seq } = unit.appendEvent({ ...event, secret: isSecret, dailyKey })
  return {
    ...buildRollResult(result, context, dice),
    seq,
    summary: event.summary,
    construct: construct && serializeConstruct(construct, worker, unit.campaign.players),
  }
}

export function createRollCommand(roll: Roll): Command<RollInput, RollResult> {
  const getWorker = ({ campaign }: UnitOfWork, actor: Actor, { request }: RollInput): Actor =>
    selectWorker(campaign, actor, roll, request.crafter)
  if (!roll.oncePerDay) {
    return {
      minimumRole: 'player',
      listKeys: ({ request }) =>
        request.construct ? listTargetKeys({ constructId: request.construct }) : [],
      execute: (unit, actor, input) =>
        rollInCampaign(roll, unit, getWorker(unit, actor, input), input),
    }
  }
  return {
    minimumRole: 'player',
    async executeExclusively(unit, actor, input, store) {
      const worker = getWorker(unit, actor, input)
      const dailyKey = await claimDailyAttempt(roll, unit.campaign, worker, input.request, store)
      return rollInCampaign(roll, unit, worker, input, dailyKey)
    },
  }
}
