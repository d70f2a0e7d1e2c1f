/** The input of a `damage` action, whose `amount` may be dice. */
import { Type, type Static } from 'typebox'
import { defineEnum, defineStrictObject } from '../../common/schema.ts'
import { defineDiceAmount, formatDice, parseDice, rollDice } from '../dice-notation.ts'
import type { Dice } from '../dice.ts'
import { defineDamageElement } from '../elements.ts'

const MAX_HIT_AMOUNT = 100_000

export const HitInput = defineStrictObject({
  amount: defineDiceAmount(MAX_HIT_AMOUNT, 'The damage, before armour and any doubling.'),
  track: Type.Optional(
    defineEnum(
      ['fatigue', 'endurance'],
      'An ordinary hit is `fatigue`, the default. An `endurance` hit ignores NA.',
    ),
  ),
  element: Type.Optional(
    defineDamageElement('lightning', 'Some golems take double damage from fire or water.'),
  ),
  magical: Type.Optional(Type.Boolean({ description: 'Magical damage ignores NA.' })),
})

export type Hit = Omit<Static<typeof HitInput>, 'amount'> & { amount: number }

export const RolledAmount = Type.Optional(
  Type.Integer({ description: 'The total rolled, if the `amount` of the request was dice.' }),
)

/** §6.11: a damage roll does at least 1. */
export const MIN_ROLLED_DAMAGE = 1

interface RolledHit {
  hit: Hit
  /** Example: `11 fire damage (2d6+3)`. */
  text: string
  resultFields: { amount?: number }
}

/** Example: `12 fire damage`. */
function formatHit({ amount, magical, element, track }: Hit): string {
  const qualifiers = [
    magical && 'magical',
    element !== 'other' && element,
    track === 'endurance' && track,
  ]
  return [amount, ...qualifiers.filter(Boolean), 'damage'].join(' ')
}

export function rollHit(input: Static<typeof HitInput>, dice: Dice): RolledHit {
  const expression = parseDice(input.amount, '/amount', MAX_HIT_AMOUNT)
  const hasDice = expression.terms.length > 0
  const amount = rollDice(expression, dice, 'damage', hasDice ? MIN_ROLLED_DAMAGE : 0)
  const hit = { ...input, amount }
  if (!hasDice) return { hit, text: formatHit(hit), resultFields: {} }
  return { hit, text: `${formatHit(hit)} (${formatDice(expression)})`, resultFields: { amount } }
}
