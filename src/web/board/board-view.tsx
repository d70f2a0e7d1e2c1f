import type { JSX } from 'preact'
import { useLayoutEffect, useMemo } from 'preact/hooks'
import { useQuery } from '../api/use-query.ts'
import { usePermissions } from '../identity/permissions.ts'
import { useCampaignSession } from '../identity/session.ts'
import { loadConstructs } from '../live/campaign-data.ts'
import { useConstructs } from '../live/hooks.ts'
import { buildHref, type Route } from '../route.ts'
import { Alert } from '../ui/alert.tsx'
import { CardList } from './card-list.tsx'
import { Clock, GameTime } from './clock.tsx'
import { PendingHits } from './pending-hits.tsx'

function Party({ route }: { route: Route }): JSX.Element {
  const hasClock = useCampaignSession().role !== 'public'
  const { canManage, canPlay } = usePermissions()
  const constructs = useConstructs()
  return (
    <>
      <div class="board-heading">
        <h1>Party</h1>
        {hasClock && <GameTime />}
        {hasClock && <Clock />}
      </div>
      {canManage && <PendingHits />}
      <CardList route={route} constructs={constructs} />
      {constructs.size === 0 && (
        <div class="empty">
          <img src="icon.svg" alt="" />
          <p>Nothing stirs here yet.</p>
          {canPlay && <a href={buildHref('build')}>Build a construct</a>}
        </div>
      )}
      <div class="buttons">
        <a class="button" href={buildHref('board/archive')}>
          Archived constructs
        </a>
      </div>
    </>
  )
}

function Archive({ route }: { route: Route }): JSX.Element {
  const { api, path } = useCampaignSession()
  // `useQuery` compares its results as JSON, in which every Map is equal.
  const { data, error } = useQuery(async () => [...(await loadConstructs(api, path.id, true))], [])
  const constructs = useMemo(() => data && new Map(data), [data])
  useLayoutEffect(() => scrollTo(0, 0), [])
  return (
    <>
      <div class="heading">
        <h1>Archive</h1>
        <a class="button" href={buildHref('board')}>
          Back to the party
        </a>
      </div>
      <Alert error={error} />
      {constructs && <CardList route={route} constructs={constructs} />}
      {constructs?.size === 0 && <p class="empty">No construct is archived.</p>}
    </>
  )
}

/** `#/board`, or `#/board/archive`. */
export function BoardView({ route }: { route: Route }): JSX.Element {
  return route.segments[0] === 'archive' ? <Archive route={route} /> : <Party route={route} />
}
