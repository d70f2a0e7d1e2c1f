/** The labels that a crafter's card and form share. */
import { formatLabel } from '../format.ts'

const LABELS = new Map(
  Object.entries({
    hasWorkshop: 'Has a workshop',
    'instant-golem': 'Instant Golem',
    'possess-golem': 'Possess Golem',
    rank: 'Animator rank',
    ranks: 'Rituals and spells',
    workshopSize: 'Largest size that fits',
  }),
)

export function formatCrafterLabel(key: string): string {
  return LABELS.get(key) ?? formatLabel(key)
}
