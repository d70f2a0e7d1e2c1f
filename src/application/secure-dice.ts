import { randomInt } from 'node:crypto'
import type { TSchema } from 'typebox'
import type { Actor } from '../model/actor.ts'
import type { Campaign } from '../model/campaign.ts'
import { assertGmFieldsAllowed } from '../model/gm-fields.ts'
import { Dice, type GivenRolls } from '../rules/dice.ts'

/** After `rolls`, it uses the system's secure generator. */
export function createGivenDice(rolls?: GivenRolls, maxCount?: number): Dice {
  return new Dice((sides) => randomInt(sides) + 1, rolls, maxCount)
}

/** Checks `input` first, so that no die precedes a 403. */
export function createSecureDice(
  campaign: Campaign,
  actor: Actor,
  schema: TSchema,
  input: { rolls?: GivenRolls },
  maxCount?: number,
): Dice {
  assertGmFieldsAllowed(campaign, actor, schema, input)
  return createGivenDice(input.rolls, maxCount)
}
