import { formatCopper } from '../../common/format-units.ts'
import { formatNumber } from '../../common/format.ts'
import type { Crafter } from '../api/entities.ts'
import { formatLabel } from '../format.ts'
import { appendPointer } from '../json.ts'

/** Something that a crafter spends. */
export interface Stock {
  /** Within the crafter's `state`. */
  pointer: string
  label: string
  /** What is left, in its unit. */
  text: string
}

const CP_PER_GP = 100

function listQuantities(field: string, noun: string, quantities: object = {}): Stock[] {
  return Object.entries(quantities).map(([key, quantity]) => ({
    pointer: appendPointer(`/${field}`, key),
    label: `${formatLabel(key)} ${noun}`,
    text: formatNumber(quantity),
  }))
}

/** Lists only the stocks that the crafter tracks. */
export function listStocks(crafter: Crafter): Stock[] {
  if (crafter.system === 'realm-of-strife') {
    const { essences, fuel } = crafter.state
    return [
      ...listQuantities('essences', 'essences', essences),
      ...listQuantities('fuel', 'fuel', fuel),
    ]
  }
  if (crafter.system === 'kismet') {
    const { gold } = crafter.state
    if (gold === undefined) return []
    return [{ pointer: '/gold', label: 'Gold', text: formatCopper(Math.round(gold * CP_PER_GP)) }]
  }
  const { silver, FT } = crafter.state
  return [
    ...(silver === undefined
      ? []
      : [{ pointer: '/silver', label: 'Silver', text: `${formatNumber(silver)} sp` }]),
    ...(FT === undefined ? [] : [{ pointer: '/FT', label: 'FT', text: `${FT} of ${crafter.FT}` }]),
  ]
}
