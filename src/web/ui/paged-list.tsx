import type { ComponentChildren, JSX } from 'preact'
import { useState } from 'preact/hooks'
import { formatAmount } from '../format.ts'

const PAGE_SIZE = 50

interface Props<Item> {
  label: string
  items: Item[]
  /** Returns an `li` with a `key`. */
  renderItem: (item: Item, index: number) => ComponentChildren
}

/** Renders a page of `items` at a time, so that thousands of them do not block a phone. */
export function PagedList<Item>({ label, items, renderItem }: Props<Item>): JSX.Element {
  const [shownCount, setShownCount] = useState(PAGE_SIZE)
  const remainingCount = items.length - shownCount
  return (
    <div>
      <ul class="list records" aria-label={label}>
        {items.slice(0, shownCount).map(renderItem)}
      </ul>
      {remainingCount > 0 && (
        <button type="button" onClick={() => setShownCount(shownCount * 2)}>
          Show more ({formatAmount(remainingCount)} left)
        </button>
      )}
    </div>
  )
}
