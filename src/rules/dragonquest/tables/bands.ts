/** A row of a range table. It covers `from` (inclusive) to the next row's `from` (exclusive). */
interface Band<Row> {
  id: string
  row: Row
  from: number
}

const bandCache = new WeakMap<object, Band<unknown>[]>()

/** Sorted ascending. Cached by `rows` alone, so each table must always use the same `key`. */
export function listBands<Key extends string, Row extends Record<Key, number>>(
  rows: Record<string, Row>,
  key: Key,
): Band<Row>[] {
  return bandCache.getOrInsertComputed(rows, () =>
    Object.entries(rows)
      .map(([id, row]) => ({ id, row, from: row[key] }))
      .toSorted((a, b) => a.from - b.from),
  ) as Band<Row>[]
}

/** Undefined if `value` is below the first band's `from`. */
export function findBand<Row>(bands: Band<Row>[], value: number): Band<Row> | undefined {
  // A binary search, because house rules allow 100 bands and the planner 10,000 lookups.
  let [low, high] = [0, bands.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (bands[middle]!.from <= value) low = middle + 1
    else high = middle
  }
  return bands[low - 1]
}
