/** Evaluates a kind's `layout.actions`. The API owns the rules that they describe. */
import type { Schemas } from './api-types.ts'
import { getValueAtPath } from './layout-path.ts'

type Condition = Schemas['ActionCondition']
export type ActionLayout = Schemas['ActionLayout']

function testValue(construct: object, { path, oneOf, lessThan }: Condition): boolean {
  const value = getValueAtPath(construct, path)
  if (oneOf) return oneOf.some((text) => [value].flat().includes(text))
  if (lessThan) return Number(value) < Number(getValueAtPath(construct, lessThan))
  if (typeof value === 'number') return value > 0
  return typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : Boolean(value)
}

/**
 * Whether the state of `construct` allows `action`, whatever the caller's permissions. Only the status
 * of a masked construct is known, so its other conditions are assumed to hold.
 */
export function isActionAvailable(action: ActionLayout, construct: { archived: boolean }): boolean {
  if (construct.archived && !action.isOpenWhenArchived) return false
  const isKnown = ({ path }: Condition): boolean => 'sheet' in construct || path === 'state.status'
  return action.availableIf.some((conditions) =>
    conditions
      .filter(isKnown)
      .every((condition) => testValue(construct, condition) !== Boolean(condition.isNegated)),
  )
}
