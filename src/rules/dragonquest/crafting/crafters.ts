import {
  buildLinesSections,
  formatLabel,
  type Card,
  type CardSection,
  buildDefinedFields,
} from '../../card.ts'
import type { CrafterData, CrafterRules } from '../../crafter.ts'
import { createSilver } from '../../units/money.ts'
import type { Tables } from '../tables/schema.ts'
import { advanceState, normalizeState } from './fatigue.ts'
import { readFigures, type Ranks } from './read-figures.ts'
import { AdeptFigures, AdeptState } from './schema.ts'

function buildRankSections(title: string, ranks: Ranks = {}): CardSection[] {
  const lines = Object.entries(ranks).map(([id, rank]) => `${formatLabel(id)}: rank ${rank}`)
  return buildLinesSections(title, lines)
}

function buildCard({
  figures,
  state,
}: CrafterData<AdeptFigures, AdeptState>): Pick<Card, 'fields' | 'sections'> {
  const { MA, WP, PC, EN, magicResistance } = figures
  const values = {
    FT: state.FT === undefined ? undefined : `${state.FT} of ${figures.FT}`,
    Silver: state.silver === undefined ? undefined : createSilver(state.silver).text,
    MA,
    WP,
    PC,
    EN,
    'Magic resistance': magicResistance,
  }
  return {
    fields: buildDefinedFields(values),
    sections: [
      ...buildRankSections('Rituals and spells', figures.ranks),
      ...buildRankSections('Skills', figures.skills),
      ...buildRankSections('Languages', figures.languages),
      ...buildRankSections('Abilities', figures.abilities),
    ],
  }
}

export const crafters: CrafterRules<Tables, AdeptFigures, AdeptState> = {
  figures: AdeptFigures,
  state: AdeptState,
  stocks: ['silver'],
  example: { ranks: { wood: 6, 'instant-golem': 4 }, MA: 18, WP: 16, PC: 14, FT: 20, silver: 2500 },
  readFigures,
  readState: (state) => state,
  normalizeState,
  advanceState,
  buildCard,
}
