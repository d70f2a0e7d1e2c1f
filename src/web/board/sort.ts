import type { VisibleConstruct } from '../api/entities.ts'

const collator = new Intl.Collator(undefined, { numeric: true })

/** Sentry 2 comes before Sentry 10, and equal names are in order of creation. */
export function sortByName(constructs: Iterable<VisibleConstruct>): VisibleConstruct[] {
  return [...constructs].toSorted(
    (left, right) => collator.compare(left.name, right.name) || (left.id < right.id ? -1 : 1),
  )
}

/** Moves the constructs of `playerName` to the front, and otherwise keeps the order. */
export function sortOwnFirst(
  constructs: VisibleConstruct[],
  playerName?: string,
): VisibleConstruct[] {
  return constructs.toSorted(
    (left, right) => Number(right.owner === playerName) - Number(left.owner === playerName),
  )
}
