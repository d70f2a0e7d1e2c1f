/** The arithmetic of a crafter's resources, which a `Cost` names by path. */
import { formatNumber } from '../common/format.ts'
import {
  applyMergePatch,
  getOwnProperty,
  isObject,
  type JsonObject,
} from '../common/merge-patch.ts'
import type { Cost } from '../rules/crafter.ts'

function splitPath(path: string): [field: string, key?: string] {
  const index = path.indexOf('/')
  return index < 0 ? [path] : [path.slice(0, index), path.slice(index + 1)]
}

/** Undefined if the resource is not tracked. A tracked record has 0 of any entry that it lacks. */
export function getAmount(state: JsonObject, path: string): number | undefined {
  const [field, key] = splitPath(path)
  const value = getOwnProperty(state, field)
  if (value === undefined) return undefined
  return Number(key === undefined ? value : (getOwnProperty(value, key) ?? 0))
}

/** Gold has two decimals, which a binary fraction cannot hold exactly. */
export function roundAmount(amount: number): number {
  return Math.round(amount * 100) / 100
}

/** Ignores the resources that `state` does not track. */
export function addAmounts(state: JsonObject, amounts: Cost): JsonObject {
  let result: unknown = state
  for (const [path, amount] of Object.entries(amounts)) {
    const current = getAmount(state, path)
    if (current === undefined) continue
    const [field, key] = splitPath(path)
    const total = roundAmount(current + amount)
    result = applyMergePatch(result, { [field]: key === undefined ? total : { [key]: total } })
  }
  return result as JsonObject
}

export function flattenAmounts(state: JsonObject): Cost {
  return Object.fromEntries(
    Object.entries(state).flatMap(([field, value]) =>
      isObject(value)
        ? Object.entries(value).map(([key, amount]) => [`${field}/${key}`, Number(amount)])
        : [[field, Number(value)]],
    ),
  )
}

/** Returns `100 silver` or `2 lesser essences`. */
export function formatAmount(path: string, amount: number): string {
  return `${formatNumber(amount)} ${splitPath(path).toReversed().join(' ')}`
}

/** Describes each resource of which `state` has less than `cost`. */
export function listShortfalls(state: JsonObject, cost: Cost): string[] {
  return Object.entries(cost).flatMap(([path, amount]) => {
    const available = getAmount(state, path) ?? Infinity
    if (amount <= available) return []
    return `needs ${formatAmount(path, amount)} and has ${formatNumber(available)}, which is ${formatNumber(roundAmount(amount - available))} too little`
  })
}
