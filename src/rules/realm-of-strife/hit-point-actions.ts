import { Type } from 'typebox'
import { defineDamageElement } from '../elements.ts'
import { createConflictError } from '../../common/domain-error.ts'
import { defineErrorCode } from '../../common/error-codes.ts'
import { defineInteger, defineStrictObject } from '../../common/schema.ts'
import { defineDiceAmount, parseDice, rollDice } from '../dice-notation.ts'
import { GivenRolls } from '../dice.ts'
import { createActionDefiner } from '../define-action.ts'
import type { ActionContext } from '../action-types.ts'
import type { AnimatedObject } from './schemas.ts'
import { MAX_HIT_POINTS, countRepairableHitPoints, formatHitPointLoss } from '../hit-points.ts'
import { assertNotDestroyed, destroyObject } from './state.ts'

const defineAction = createActionDefiner<AnimatedObject>()

const NO_HIT_POINTS = defineErrorCode('conflict', 'no-hit-points')

function readHitPoints(context: ActionContext<AnimatedObject>): { current: number; max: number } {
  assertNotDestroyed(context)
  const { name, sheet, state, trace } = context
  if (sheet.hitPoints === undefined) {
    throw createConflictError(
      NO_HIT_POINTS,
      `${name} has no \`hitPoints\`, because the Animation rules give none. The GM can add \`design.hitPoints\` by editing its design.`,
    )
  }
  trace.citeRulings('hit-points')
  return { current: state.hitPoints ?? sheet.hitPoints, max: sheet.hitPoints }
}

export const damageAction = defineAction({
  type: 'damage',
  description: 'One hit, if its design has `hitPoints`. At 0 hit points it is destroyed.',
  input: defineStrictObject({
    amount: defineDiceAmount(MAX_HIT_POINTS, 'The damage, after any armour or resistance.'),
    element: Type.Optional(
      defineDamageElement(
        'lightning',
        'The element of the damage. It has no effect on an animated object.',
      ),
    ),
    rolls: GivenRolls,
  }),
  result: defineStrictObject({
    taken: Type.Integer({ description: 'The damage of the hit.' }),
    absorbed: Type.Integer({
      description: 'Always 0, because the rules give an object no armour.',
    }),
  }),
  example: { amount: 5 },
  apply(context, { amount }) {
    const { name, state, dice } = context
    const { current } = readHitPoints(context)
    const taken = rollDice(parseDice(amount, '/amount', MAX_HIT_POINTS), dice, 'Damage')
    const hitPoints = Math.max(0, current - taken)
    return {
      state: hitPoints === 0 ? destroyObject(state) : { ...state, hitPoints },
      summary: formatHitPointLoss(name, taken, 'damage', { before: current, after: hitPoints }),
      result: { taken, absorbed: 0 },
    }
  },
})

export const repairAction = defineAction({
  type: 'repair',
  description: 'Restores hit points, if its design has `hitPoints`. The GM sets any cost.',
  input: defineStrictObject({
    hitPoints: defineInteger(1, MAX_HIT_POINTS, 'The hit points to restore, up to its maximum.'),
  }),
  result: defineStrictObject({
    repaired: Type.Integer({ description: 'The hit points restored.' }),
  }),
  example: { hitPoints: 5 },
  apply(context, input) {
    const { name, state } = context
    const { current, max } = readHitPoints(context)
    const repaired = countRepairableHitPoints(name, { current, max }, input.hitPoints)
    const hitPoints = current + repaired
    return {
      state: { ...state, hitPoints },
      summary: `${name} was repaired: hit points ${current} to ${hitPoints}`,
      result: { repaired },
    }
  },
})
