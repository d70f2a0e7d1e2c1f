import { Type, type Static } from 'typebox'
import { createInvalidFieldError } from '../../common/domain-error.ts'
import { defineNumber, defineStrictObject } from '../../common/schema.ts'
import { buildField } from '../card.ts'
import type { Cost, CrafterRules } from '../crafter.ts'
import { createCopper, type Copper } from '../units/money.ts'
import type { Tables } from './tables-schema.ts'

const CP_PER_GP = 100
const MAX_GOLD = 1_000_000_000

export const Gold = defineNumber(0, MAX_GOLD, 'Gold pieces, with up to two decimals.')

const State = defineStrictObject({ gold: Type.Optional(Gold) })
type State = Static<typeof State>

function convertToCopper(gold: number): Copper {
  return createCopper(Math.round(gold * CP_PER_GP))
}

/** Throws if `gold` is not a whole number of copper pieces. */
export function readGold(gold: number): Copper {
  const copper = convertToCopper(gold)
  // The tolerance accepts the floating-point error of a client's sum, such as 0.1 + 0.2.
  if (Math.abs(copper.cp - gold * CP_PER_GP) < 0.001) return copper
  const detail = `\`gold\` (${gold}) must have at most two decimals, because 0.01 gp is 1 cp.`
  throw createInvalidFieldError('/gold', detail)
}

export function getGold({ state }: { state: State }): number | undefined {
  return state.gold
}

export function createGoldCost({ cp }: Copper): Cost {
  return { gold: cp / CP_PER_GP }
}

export const crafters: CrafterRules<Tables, Record<string, never>, State> = {
  figures: defineStrictObject({}),
  state: State,
  stocks: ['gold'],
  example: { gold: 500 },
  readFigures: (figures) => figures,
  readState: ({ gold }) => (gold === undefined ? {} : createGoldCost(readGold(gold))),
  // Removes the floating-point error that a payment leaves.
  normalizeState: (_figures, { gold }) =>
    gold === undefined ? {} : createGoldCost(convertToCopper(gold)),
  buildCard: ({ state: { gold } }) => ({
    fields: gold === undefined ? [] : [buildField('Gold', convertToCopper(gold).text)],
    sections: [],
  }),
}
