import type { Static } from 'typebox'
import { defineInteger, defineStrictObject, defineText } from '../../../common/schema.ts'
import { rowNameFields } from './rows.ts'

export const Shield = defineStrictObject({
  ...rowNameFields,
  weapon: defineText('The id of the weapon whose rank and attack it uses.'),
  defencePerRank: defineInteger(0, 100, 'Rank 0 counts as one rank.'),
  MDLost: defineInteger(0, 100),
})
export type Shield = Static<typeof Shield>

function createShield(size: string, defencePerRank: number, MDLost: number): Shield {
  return { name: `${size} shield`, weapon: 'shield', defencePerRank, MDLost }
}

export const shields: Record<string, Shield> = {
  buckler: { name: 'Buckler', weapon: 'shield', defencePerRank: 2, MDLost: 0 },
  'small-round': createShield('Small round', 3, 2),
  'large-round': createShield('Large round', 4, 3),
  kite: createShield('Kite', 5, 4),
  tower: createShield('Tower', 6, 6),
  'main-gauche': { name: 'Main gauche', weapon: 'main-gauche', defencePerRank: 2, MDLost: 0 },
}
