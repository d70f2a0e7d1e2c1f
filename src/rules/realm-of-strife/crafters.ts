import { Type, type Static } from 'typebox'
import { createValidationError } from '../../common/domain-error.ts'
import { formatNumber, formatSigned } from '../../common/format.ts'
import { readName } from '../../common/names.ts'
import { buildRecord } from '../../common/records.ts'
import { defineInteger, defineStrictObject, defineTable, defineText } from '../../common/schema.ts'
import {
  buildField,
  formatLabel,
  type CardField,
  type CardSection,
  buildDefinedFields,
} from '../card.ts'
import type { CrafterData, CrafterRules } from '../crafter.ts'
import type { RuleContext } from '../system.ts'
import { animatorFigures } from './chance.ts'
import { readComponentId } from './components.ts'
import { ESSENCES } from './schemas.ts'
import { MAX_RANK, type Tables } from './tables.ts'
import { readNamedValues } from '../named-values.ts'

const MAX_STOCK = 1_000_000_000
const ESSENCE_ROWS = buildRecord(ESSENCES, () => ({}))

const Figures = defineStrictObject({
  rank: Type.Optional(defineInteger(1, MAX_RANK, 'Their rank in the Animator skill.')),
  ...animatorFigures,
  workshopSize: Type.Optional(defineText('The largest size that their workshop holds.')),
})
type Figures = Static<typeof Figures>

const Quantity = defineInteger(0, MAX_STOCK)

const State = defineStrictObject({
  essences: Type.Optional(defineTable(Quantity, 'By type: `arcane`, `elemental` or `natural`.')),
  fuel: Type.Optional(defineTable(Quantity, 'Enchanting components by name, such as `aether`.')),
})
type State = Static<typeof State>
type Stock = Record<string, number>

/** For `crafting`, where `context.crafter` is always set and is of this system. */
export function getAnimator({
  crafter,
}: Pick<RuleContext, 'crafter'>): CrafterData<Figures, State> {
  return crafter!
}

export function assertFitsWorkshop(size: string, context: RuleContext<Tables>): void {
  const {
    name,
    figures: { workshopSize },
  } = getAnimator(context)
  if (workshopSize === undefined) return
  context.trace.citeRulings('workshop-size')
  const sizeIds = Object.keys(context.tables.sizes)
  if (sizeIds.indexOf(size) <= sizeIds.indexOf(workshopSize)) return
  const detail = `The design's size (${size}) exceeds the \`workshopSize\` of ${name} (${workshopSize}).`
  throw createValidationError('prerequisite-not-met', '/design/size', detail)
}

function readEssenceId(name: string, pointer: string): string {
  return readName(name, ESSENCE_ROWS, 'essence', pointer).id
}

function buildFigureFields(figures: Figures): CardField[] {
  const { rank, intellect, level, spiritClass, castModifier, hasWorkshop, workshopSize } = figures
  return buildDefinedFields({
    Rank: rank,
    Intellect: intellect,
    Level: level,
    'Spirit class': spiritClass,
    'Cast modifier': castModifier === undefined ? undefined : formatSigned(castModifier),
    Workshop: hasWorkshop,
    'Workshop size': workshopSize && formatLabel(workshopSize),
  })
}

function buildStockSections(title: string, stock: Stock | undefined): CardSection[] {
  if (!stock) return []
  const fields = Object.entries(stock).map(([id, quantity]) =>
    buildField(formatLabel(id), formatNumber(quantity)),
  )
  return [fields.length > 0 ? { title, fields } : { title, lines: ['None'] }]
}

export const crafters: CrafterRules<Tables, Figures, State> = {
  figures: Figures,
  state: State,
  stocks: ['essences', 'fuel'],
  example: {
    rank: 3,
    intellect: 17,
    level: 6,
    spiritClass: true,
    castModifier: 5,
    hasWorkshop: true,
    essences: { arcane: 45 },
    fuel: { aether: 48 },
  },
  readFigures(figures, { sizes }) {
    if (figures.workshopSize === undefined) return figures
    const { id } = readName(figures.workshopSize, sizes, 'size', '/workshopSize')
    return { ...figures, workshopSize: id }
  },
  readState: ({ essences, fuel }) => ({
    ...(essences && {
      essences: readNamedValues(essences, '/essences', { readId: readEssenceId }),
    }),
    ...(fuel && { fuel: readNamedValues(fuel, '/fuel', { readId: readComponentId }) }),
  }),
  normalizeState(_figures, state) {
    const { essences } = state
    return essences
      ? { ...state, essences: buildRecord(ESSENCES, (id) => essences[id] ?? 0) }
      : state
  },
  buildCard: ({ figures, state }) => ({
    fields: buildFigureFields(figures),
    sections: [
      ...buildStockSections('Essences', state.essences),
      ...buildStockSections('Fuel', state.fuel),
    ],
  }),
}
