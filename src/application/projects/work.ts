/** Connects a project to the roll or action that it stands for. */
import type { TObject } from 'typebox'
import { createInvalidFieldError, createNotFoundError } from '../../common/domain-error.ts'
import type { JsonObject } from '../../common/merge-patch.ts'
import type { Actor } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import type { Construct } from '../../model/construct.ts'
import type { Project } from '../../model/project.ts'
import { getKind, ROLLS } from '../../rules/catalog.ts'
import type { Cost, Crafting } from '../../rules/crafter.ts'
import type { Action } from '../../rules/action-types.ts'
import type { Kind } from '../../rules/kind.ts'
import type { Roll } from '../../rules/roll.ts'
import type { RuleContext } from '../../rules/system.ts'
import { assertNotArchived, buildActionContext } from '../actions/perform-action.ts'
import { buildRuleContext, completeInput } from '../crafters/select.ts'

export const PROJECT_ROLLS = new Map(
  ROLLS.flatMap((roll) =>
    roll.creates && roll.crafting?.project ? [[roll.creates.kind, roll] as const] : [],
  ),
)

export function listProjectActions({ actions }: Kind): Action[] {
  return actions.filter(({ crafting }) => crafting?.project)
}

type TimedCrafting = Crafting<RuleContext> & Required<Pick<Crafting<RuleContext>, 'project'>>

export type Work = { schema: TObject; crafting: TimedCrafting; context: RuleContext } & (
  { roll: Roll } | { action: Action; construct: Construct }
)

/** `worker` has the project's crafter, and `construct` is as of `campaign.gameTime`. */
export function getWork(
  campaign: Campaign,
  worker: Actor,
  project: Project,
  construct: Construct | undefined,
): Work {
  const kind = getKind(project)
  if (project.labels) {
    const roll = PROJECT_ROLLS.get(kind)!
    const context = buildRuleContext(campaign, worker, kind.system)
    return { roll, schema: roll.schemas.input, crafting: roll.crafting as TimedCrafting, context }
  }
  if (!construct) throw createNotFoundError('construct')
  assertNotArchived(construct)
  const actions = listProjectActions(kind)
  const action = actions.find(({ type }) => type === project.request.type)
  if (!action) {
    const types = actions.map(({ type }) => type).join(', ') || 'none'
    throw createInvalidFieldError(
      '/action/type',
      `\`action\` must take game time. For the kind ${kind.id}, those are: ${types}.`,
    )
  }
  const context = buildActionContext(campaign, worker, construct)
  return {
    action,
    construct,
    schema: action.input,
    crafting: action.crafting as TimedCrafting,
    context,
  }
}

/** Returns the input, price and time of an attempt that starts now. It changes nothing. */
export function planAttempt(
  { schema, crafting, context }: Work,
  { type: _type, ...typed }: JsonObject,
): { input: JsonObject; price: Cost; stageSeconds: number; totalSeconds: number } {
  const input = completeInput(schema, crafting, typed, context)
  const price = crafting.getPrice?.(input, context) ?? {}
  const stageSeconds = Math.max(1, crafting.project.getSeconds(input, context))
  const totalSeconds =
    crafting.project.getRemainingSeconds?.(input, undefined, context) ?? stageSeconds
  return { input, price, stageSeconds, totalSeconds }
}
