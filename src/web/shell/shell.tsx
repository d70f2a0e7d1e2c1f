import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { TOKEN_ROLES } from '../campaign/token-roles.ts'
import { Toasts } from '../history/toasts.tsx'
import { useSession, type Role } from '../identity/session.ts'
import { signOut, tabIdentity } from '../identity/tab-identity.ts'
import { useObservable, useSelector } from '../observable.ts'
import { buildHref, currentRoute } from '../route.ts'
import { ConfirmationDialog } from '../ui/confirmation-dialog.tsx'
import { focusContainer } from '../ui/focus-recovery.ts'
import { ConnectionStatus } from './connection-status.tsx'
import { Navigation } from './navigation.tsx'
import { selectView } from './views.ts'

function getRoleName(role: Role): string {
  return role === 'guest' || role === 'operator' ? '' : TOKEN_ROLES[role].name
}

export function Shell(): JSX.Element {
  const session = useSession()
  const { name, role, isOperator, store, campaignId } = session
  const campaignName = useSelector(store.state, ({ campaign }) => campaign?.name)
  const isArchived = useSelector(store.state, ({ campaign }) => campaign?.archived)
  const isLocked = useSelector(tabIdentity, ({ lockReason }) => !!lockReason)
  const route = useObservable(currentRoute)
  const view = selectView(session, route, isLocked)
  const main = useRef<HTMLElement>(null)
  const identityLabel = isOperator
    ? 'Operator'
    : [...new Set([name, getRoleName(role)])].join(' · ')

  useLayoutEffect(() => {
    document.title = [view.name, campaignName, 'Golemworks'].filter(Boolean).join(' · ')
  }, [view, campaignName])

  // The browser restores the scroll position of an entry that has been visited.
  useLayoutEffect(() => {
    if (history.state?.isVisited) return
    scrollTo(0, 0)
    focusContainer(main.current!)
  }, [view])
  useLayoutEffect(() => history.replaceState({ ...history.state, isVisited: true }, ''), [route])

  return (
    <>
      <header class="app-header">
        <a class="brand" href={buildHref('')}>
          <img src="icon.svg" alt="" />
          <span>
            <b>{campaignName ?? 'Golemworks'}</b> {name && <small>{identityLabel}</small>}
          </span>
        </a>
        <Navigation currentView={view} />
        {name && <button onClick={signOut}>Sign out</button>}
      </header>
      {campaignId && <ConnectionStatus />}
      <Toasts />
      <main ref={main}>
        {isArchived && <p class="notice">This campaign is archived, so it is read-only.</p>}
        <view.Component route={route} />
      </main>
      <ConfirmationDialog />
      <footer>
        <a href="docs">API reference</a>
      </footer>
    </>
  )
}
