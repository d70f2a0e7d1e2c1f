import assert from 'node:assert'
import { system } from '../../../src/rules/dragonquest/system.ts'
import { createFixedDice, createRuleContext, getSchemaError } from '../../support/rules.ts'

export const YSOLDE = { ranks: { wood: 6, 'instant-golem': 4 }, MA: 18, WP: 16, PC: 14, FT: 20 }

export function createCrafter(input: object = YSOLDE, state: object = {}, houseRules?) {
  assert.ifError(getSchemaError(system.crafters.figures, input))
  const figures = system.crafters.readFigures(input, createRuleContext(system, houseRules).tables)
  return {
    id: 'crafter-1',
    name: 'Ysolde',
    figures,
    state: system.crafters.normalizeState(figures, state),
    isPlayerRequest: true,
  }
}

/** Follows the application's order: validate, fill, validate strictly, price. */
function prepareRequest(crafting, schema, request, context) {
  assert.ifError(getSchemaError(crafting.input ?? schema, request))
  const input = crafting.fillInput(request, context)
  assert.ifError(getSchemaError(schema, input))
  return {
    input,
    context,
    price: crafting.getPrice?.(input, context),
    seconds: crafting.project?.getSeconds(input, context),
  }
}

export function prepareRoll(roll, crafter, request, houseRules?) {
  const context = { ...createRuleContext(system, houseRules), crafter }
  return prepareRequest(roll.crafting, roll.schemas.input, request, context)
}

export function rollAsCrafter(roll, crafter, request, faces) {
  const prepared = prepareRoll(roll, crafter, request)
  const { input, context } = prepared
  const result = roll.performRoll(input, context, createFixedDice(...faces))
  assert.ifError(getSchemaError(roll.schemas.result, result))
  return { ...prepared, result, loss: roll.crafting.getLoss?.(input, result, context) }
}

export function actAsCrafter(kind, golem, crafter, { type, ...request }, houseRules?) {
  const action = kind.actions.find((candidate) => candidate.type === type)
  const context = {
    ...createRuleContext(system, houseRules),
    name: 'Ash',
    actor: 'GM',
    design: golem.design,
    sheet: golem.sheet,
    state: golem.state,
    crafter,
  }
  const prepared = prepareRequest(action.crafting, action.input, request, context)
  const dice = createFixedDice(...(request.rolls ?? []))
  const outcome = action.apply({ ...context, dice }, prepared.input)
  assert.ifError(getSchemaError(kind.schemas.state, outcome.state))
  golem.design = outcome.design ?? golem.design
  golem.sheet = outcome.sheet ?? golem.sheet
  golem.state = outcome.state
  return { ...prepared, ...outcome }
}
