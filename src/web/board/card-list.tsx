import type { JSX } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { useActionDialog } from '../actions/action-dialog.tsx'
import { formatCount } from '../format.ts'
import { usePermissions } from '../identity/permissions.ts'
import { useSession } from '../identity/session.ts'
import type { Constructs } from '../live/campaign-data.ts'
import { buildHref, replaceRoute, type Route } from '../route.ts'
import { ConstructCard } from './construct-card.tsx'
import { searchConstructs } from './search.ts'
import { SelectionBar, useSelection } from './selection.tsx'
import { sortByName, sortOwnFirst } from './sort.ts'

const PAGE_SIZE = 24

/** The search and the number of cards shown are in the route, so that Back restores them. */
export function CardList(props: { route: Route; constructs: Constructs }): JSX.Element {
  const { route, constructs } = props
  const routePath = ['board', ...route.segments].join('/')
  const search = route.query.get('search') ?? ''
  const limit = Number(route.query.get('limit')) || PAGE_SIZE
  const { canPlay } = usePermissions()
  const selection = useSelection(`selection:${routePath}`)
  const selectedIds = canPlay ? selection.ids : undefined
  const { dialog, openDialog } = useActionDialog(constructs)
  const { role, name } = useSession()
  const sorted = useMemo(() => {
    const byName = sortByName(constructs.values())
    return role === 'player' ? sortOwnFirst(byName, name) : byName
  }, [constructs, role, name])
  const matches = searchConstructs(sorted, search)

  const board = useRef<HTMLDivElement>(null)
  const [focusIndex, setFocusIndex] = useState<{ index: number }>()
  useLayoutEffect(() => {
    const card = focusIndex && board.current?.children[focusIndex.index]
    card?.querySelector<HTMLElement>('a, input')?.focus()
  }, [focusIndex])

  function showMore(): void {
    replaceRoute(buildHref(routePath, { ...(search && { search }), limit: `${limit + PAGE_SIZE}` }))
    setFocusIndex({ index: limit })
  }

  return (
    <>
      {(constructs.size > 1 || search || selectedIds) && (
        <div class="board-tools">
          <input
            type="search"
            aria-label="Search"
            placeholder="Name, type, tag…"
            value={search}
            onInput={({ currentTarget: { value } }) =>
              replaceRoute(buildHref(routePath, value ? { search: value } : undefined))
            }
          />
          {canPlay && (
            <button onClick={() => selection.setIds(selectedIds ? undefined : [])}>
              {selectedIds ? 'Done' : 'Select'}
            </button>
          )}
        </div>
      )}
      {selectedIds && (
        <SelectionBar
          selection={selection}
          constructs={sorted}
          matches={matches}
          onRequest={openDialog}
        />
      )}
      <p class="hint match-count" aria-live="polite">
        {search && `${matches.length} of ${formatCount(constructs.size, 'construct')}`}
      </p>
      <div class="board" ref={board}>
        {matches.slice(0, limit).map((construct) => (
          <ConstructCard
            key={construct.id}
            construct={construct}
            isSelected={selectedIds?.has(construct.id)}
            onToggle={selection.toggleId}
            onRequest={openDialog}
          />
        ))}
      </div>
      {search && matches.length === 0 && <p class="empty">No construct matches.</p>}
      {matches.length > limit && (
        <div class="buttons">
          <button onClick={showMore}>Show more</button>
          <span class="hint">
            {limit} of {matches.length} shown
          </span>
        </div>
      )}
      {dialog}
    </>
  )
}
