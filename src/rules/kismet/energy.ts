import { Type, type Static } from 'typebox'
import { buildElectricityAliases } from '../elements.ts'
import { buildRecord } from '../../common/records.ts'
import {
  defineEnum,
  defineInteger,
  defineList,
  defineStrictObject,
  defineGmField,
} from '../../common/schema.ts'
import { defineDiceAmount } from '../dice-notation.ts'

export const ELEMENTS = ['acid', 'cold', 'electricity', 'fire', 'sonic'] as const
const aliases = buildElectricityAliases('electricity')
export const Element = defineEnum(ELEMENTS, 'A type of energy.', aliases)
export type Element = Static<typeof Element>

export const MAX_WEAPON_DAMAGE = 10_000

/** With `MAX_MULTIPLIER`, it keeps one critical hit within the dice limit of a request. */
const MAX_EXTRA_DAMAGE_ITEMS = 4

export const ExtraDamage = Type.Array(
  defineStrictObject({
    amount: defineDiceAmount(MAX_WEAPON_DAMAGE, 'The energy damage.'),
    element: Element,
  }),
  { maxItems: MAX_EXTRA_DAMAGE_ITEMS, description: 'Energy damage that is part of the same hit.' },
)
export type ExtraDamage = Static<typeof ExtraDamage>

export interface DamagePart {
  amount: number
  element?: Element
}

/** Omits the parts that are not energy. */
export function sumByElement(parts: DamagePart[]): Partial<Record<Element, number>> {
  const totals: Partial<Record<Element, number>> = {}
  for (const { amount, element } of parts) {
    if (element) totals[element] = (totals[element] ?? 0) + amount
  }
  return totals
}

const Resistances = defineStrictObject(
  buildRecord(ELEMENTS, () => Type.Optional(defineInteger(0, 1000))),
  'The points of each type of energy that it ignores in one hit.',
  { aliases },
)
const Immunities = defineList(Element, 'The types of energy that deal it no damage.')
const Weaknesses = defineList(Element, 'The types of energy that deal it 50% more damage.')

export const energyDesignFields = {
  resistances: defineGmField(Resistances),
  immunities: defineGmField(Immunities),
  weaknesses: defineGmField(Weaknesses),
}

export const energySheetFields = {
  resistances: Type.Optional(Resistances),
  immunities: Type.Optional(Immunities),
  weaknesses: Type.Optional(Weaknesses),
}
