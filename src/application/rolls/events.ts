import type { JsonObject } from '../../common/merge-patch.ts'
import type { Actor } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import type { Dice } from '../../rules/dice.ts'
import type { Roll } from '../../rules/roll.ts'
import type { RuleContext } from '../../rules/system.ts'
import { buildSummaryInput } from '../constructs/people.ts'

export interface RollEvent {
  type: `roll.${string}`
  summary: string
  dice: Dice['rolled']
  result: JsonObject
}

export function buildRollEvent(
  campaign: Campaign,
  worker: Actor,
  roll: Roll,
  input: JsonObject,
  result: object,
  { trace }: RuleContext,
  dice: Dice,
): RollEvent {
  return {
    type: `roll.${roll.id}`,
    summary: roll.formatSummary(
      buildSummaryInput(campaign, worker, input),
      result,
      (worker.crafter ?? worker).name,
    ),
    dice: [...dice.rolled],
    result: { ...result, sheet: undefined, design: input.design, rulings: trace.rulings },
  }
}
