import { citeCell } from '../calculation-trace.ts'
import { createCopper, type Copper } from '../units/money.ts'
import type { CombatInputs } from './combat.ts'
import type { Sheet } from './schemas.ts'
import type { KismetContext } from './system.ts'

export const FEATURES = [
  { id: 'hitDice', label: 'Hit dice', cell: 'cpPerHitDie' },
  { id: 'abilities', label: 'Ability scores', cell: 'cpPerAbilityPoint' },
  { id: 'naturalArmor', label: 'Natural armour', cell: 'cpPerNaturalArmor' },
  { id: 'fastHealing', label: 'Fast healing', cell: 'cpPerFastHealing' },
] as const

const PRICED_ABILITIES = ['str', 'dex', 'int', 'wis', 'cha'] as const

function countAbilityPoints({ size, abilities }: CombatInputs): number {
  return PRICED_ABILITIES.reduce(
    (sum, ability) => sum + Math.max(0, (abilities[ability] ?? 0) - (size.abilities[ability] ?? 0)),
    0,
  )
}

/** Returns neither field unless a house rule sets a cell of `tables.prices`. */
export function computePrices(
  inputs: CombatInputs & { fastHealing: number },
  bodyCost: Copper,
  { tables: { prices }, trace }: KismetContext,
): Pick<Sheet, 'featureCosts' | 'totalCost'> {
  if (FEATURES.every(({ cell }) => typeof prices[cell] !== 'number')) return {}
  trace.citeRulings('feature-prices')
  const unitCounts = { ...inputs, abilities: countAbilityPoints(inputs) }
  const featureCosts: Sheet['featureCosts'] = {}
  const totalBuilder = trace.startBreakdown('totalCost.cp').add('Body', bodyCost.cp)
  for (const { id, label, cell } of FEATURES) {
    const cpPerUnit = prices[cell]
    if (typeof cpPerUnit !== 'number') continue
    const stepLabel = `${label}: ${unitCounts[id]} at ${cpPerUnit} cp`
    const cp = Math.ceil(unitCounts[id] * cpPerUnit)
    trace.startBreakdown(`featureCosts.${id}.cp`).add(stepLabel, cp, citeCell(prices, cell))
    totalBuilder.add(stepLabel, cp, citeCell(prices, cell))
    featureCosts[id] = createCopper(cp)
  }
  return { featureCosts, totalCost: createCopper(totalBuilder.total) }
}

export function getTotalCost({ totalCost, bodyCost }: Sheet): Copper {
  return totalCost ?? bodyCost
}
