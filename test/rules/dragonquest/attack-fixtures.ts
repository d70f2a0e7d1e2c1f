import assert from 'node:assert'
import { validateInput } from '../../../src/common/validation.ts'
import { binderGolem } from '../../../src/rules/dragonquest/binder-golem/kind.ts'
import { fleshGolem } from '../../../src/rules/dragonquest/flesh-golem/kind.ts'
import {
  createFixedDice,
  createRuleContext,
  createTestConstruct,
  getSchemaError,
} from '../../support/rules.ts'
import { CLAY, createAttunements, IRON } from './fixtures.ts'

export const MACE_GOLEM = {
  ...IRON,
  attunements: createAttunements('weapon', 'mace'),
  weapons: [{ name: 'mace', builtIn: true }],
}
export const CLAY_TARGET = { ...CLAY, rank: 5 }

export const createGolem = (design, houseRules?) => {
  const kind = design.donors ? fleshGolem : binderGolem
  return { ...createTestConstruct(kind, design, houseRules), kind, houseRules }
}

export function createActiveGolem(design, houseRules?) {
  const golem = createGolem(design, houseRules)
  if (golem.state.status === 'inactive') golem.applyAction({ type: 'activate' })
  return golem
}

export const createArmedGolem = (...names) =>
  createActiveGolem({ ...IRON, weapons: names.map((name) => ({ name })) })

export const getAttackAction = ({ kind }) => kind.actions.find(({ type }) => type === 'attack')

/** `fields.target` is figures, or a golem that stands for a saved target. */
export function buildAttackRequest(attacker, { target = { defence: 16 }, ...fields }) {
  const isSaved = 'sheet' in target
  const context = {
    ...attacker,
    ...createRuleContext(attacker.kind.system, attacker.houseRules),
    name: 'Rusty',
    actor: 'GM',
    target: isSaved ? { ...target, name: 'Muddy' } : undefined,
  }
  return { context, input: { ...fields, target: isSaved ? { construct: 'id' } : target } }
}

/** Requires that the attack uses exactly `rolls`, and applies its hit to a saved target. */
export function performAttack(attacker, { rolls = [], ...fields }) {
  const action = getAttackAction(attacker)
  const { context, input } = buildAttackRequest(attacker, fields)
  const dice = createFixedDice(...rolls)
  const outcome = action.apply({ ...context, dice }, input)
  assert.ifError(dice.unused)
  assert.ifError(getSchemaError(action.result, outcome.result))
  if (outcome.hit) {
    const damageAction = fields.target.kind.actions.find(({ type }) => type === 'damage')
    fields.target.applyAction({ type: 'damage', ...validateInput(damageAction.input, outcome.hit) })
  }
  return { ...outcome, rulings: context.trace.rulings }
}

export function computeAttackOdds(attacker, fields) {
  const { odds } = getAttackAction(attacker)
  const { context, input } = buildAttackRequest(attacker, fields)
  const result = odds.compute(context, input)
  assert.ifError(getSchemaError(odds.schema, result))
  return result
}

export const computeChance = (attacker, fields) => computeAttackOdds(attacker, fields).chance

export const listModifiers = (attacker, fields) =>
  computeAttackOdds(attacker, fields).modifiers.map(({ label, value }) => [label, value])
