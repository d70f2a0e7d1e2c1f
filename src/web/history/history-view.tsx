import type { JSX } from 'preact'
import { useLayoutEffect } from 'preact/hooks'
import type { Schemas } from '../api/client.ts'
import { useQuery } from '../api/use-query.ts'
import { formatDateTime, formatShortDuration } from '../format.ts'
import { useCampaignSession } from '../identity/session.ts'
import { loadEvents } from '../live/campaign-data.ts'
import { useConstructs } from '../live/hooks.ts'
import { buildHref, type Route } from '../route.ts'
import { Alert } from '../ui/alert.tsx'
import { EventSummary } from './event-summary.tsx'
import { UndoButton } from './undo-button.tsx'

function formatEventContext({ by, at, gameTime, undoneBy }: Schemas['Event']): string {
  const parts = [by, formatDateTime(at), `game time ${formatShortDuration(gameTime)}`]
  return [...parts, ...(undoneBy ? [`undone by ${undoneBy}`] : [])].join(' · ')
}

/** `#/history`, or `#/history/{constructId}`. Each page of events is a route, newest first. */
export function HistoryView({ route }: { route: Route }): JSX.Element {
  const { api, path } = useCampaignSession()
  const [construct] = route.segments
  const constructName = useConstructs().get(construct ?? '')?.name ?? 'one construct'
  const routePath = construct ? `history/${construct}` : 'history'
  const cursor = route.query.get('cursor') ?? undefined
  const page = useQuery(
    () => loadEvents(api, path.id, { order: 'desc', construct, cursor }),
    [construct, cursor],
  )
  const olderCursor = page.data?.nextCursor

  useLayoutEffect(() => scrollTo(0, 0), [cursor])

  return (
    <div class="narrow">
      <div class="heading">
        <h1>History</h1>
        {construct && (
          <p>
            Of {constructName} · <a href={buildHref('history')}>Show all</a>
          </p>
        )}
      </div>
      <Alert error={page.error} />
      {page.data?.events.length === 0 && <p class="empty">Nothing has happened yet.</p>}
      <ol class="events" aria-busy={page.isStale}>
        {page.data?.events.map((event) => (
          <li key={event.seq}>
            <span class="seq">{event.seq}</span>
            <EventSummary event={event} />
            <UndoButton event={event} />
            <small class="hint">{formatEventContext(event)}</small>
          </li>
        ))}
      </ol>
      <div class="buttons" key={cursor}>
        {cursor && <a href={buildHref(routePath)}>Newest</a>}
        {olderCursor && !page.isStale && (
          <a class="button" href={buildHref(routePath, { cursor: olderCursor })}>
            Older
          </a>
        )}
      </div>
    </div>
  )
}
