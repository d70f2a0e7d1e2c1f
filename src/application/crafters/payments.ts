import { createConflictError } from '../../common/domain-error.ts'
import { getCrafterSystem, type Crafter } from '../../model/crafter.ts'
import {
  addAmounts,
  formatAmount,
  getAmount,
  listShortfalls,
  roundAmount,
} from '../../model/resources.ts'
import type { Cost } from '../../rules/crafter.ts'
import type { UnitOfWork } from '../unit-of-work.ts'

export function assertAffordable({ name, state }: Crafter, cost: Cost): void {
  const shortfalls = listShortfalls(state, cost)
  if (shortfalls.length > 0)
    throw createConflictError('cannot-pay', `${name} ${shortfalls.join(', and ')}.`)
}

/**
 * Takes at most what is left, from a crafter that still exists. A negative amount is a refund.
 * Even an empty `cost` puts the next event in the crafter's history.
 */
export function chargeCrafter(unit: UnitOfWork, crafterId: string, cost: Cost = {}): void {
  const crafter = unit.campaign.crafters.get(crafterId)
  if (!crafter) return
  const added = { ...unit.findPendingOperation(crafterId)?.added }
  const amounts: Cost = {}
  for (const [path, amount] of Object.entries(cost)) {
    const available = getAmount(crafter.state, path)
    const paid = available === undefined ? 0 : Math.min(amount, available)
    if (paid === 0) continue
    amounts[path] = -paid
    added[path] = roundAmount((added[path] ?? 0) - paid)
  }
  const state = getCrafterSystem(crafter).crafters.normalizeState(
    crafter.figures,
    addAmounts(crafter.state, amounts),
  )
  const balances = Object.keys(added).map((path) => formatAmount(path, getAmount(state, path)!))
  const summary = balances.length > 0 ? `${crafter.name} has ${balances.join(' and ')} left` : ''
  unit.saveCrafter(crafterId, { state }, { summary, operation: summary ? { added } : {} })
}

/** Returns to the crafter whatever part of `paid` exceeds `price`. */
export function refundCrafter(
  unit: UnitOfWork,
  crafterId: string,
  paid: Cost,
  price: Cost = {},
): void {
  const refunds = Object.entries(paid).map(([path, amount]) => [
    path,
    Math.min(0, (price[path] ?? 0) - amount),
  ])
  chargeCrafter(unit, crafterId, Object.fromEntries(refunds))
}
