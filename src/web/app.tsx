import type { JSX } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { RequestError } from './api/request-error.ts'
import { loadCatalog } from './catalog.ts'
import { openSession, SessionContext, type Session } from './identity/session.ts'
import { tabIdentity } from './identity/tab-identity.ts'
import { useSelector } from './observable.ts'
import { Shell } from './shell/shell.tsx'
import { Alert } from './ui/alert.tsx'

const RETRY_DELAY_MS = 2000

/** A change of identity or campaign unmounts everything that the previous one rendered. */
export function App(): JSX.Element {
  const sessionKey = useSelector(tabIdentity, ({ token, operatorCampaignId }) =>
    [token, operatorCampaignId].join(),
  )
  return <SessionLoader key={sessionKey} />
}

function SessionLoader(): JSX.Element {
  const [session, setSession] = useState<Session>()
  const [error, setError] = useState<RequestError>()

  useEffect(() => {
    const timer = setTimeout(
      () =>
        Promise.all([openSession(tabIdentity.value), loadCatalog()]).then(
          ([opened]) => setSession(opened),
          (cause) => setError(RequestError.from(cause)),
        ),
      error ? RETRY_DELAY_MS : 0,
    )
    return () => clearTimeout(timer)
  }, [error])

  if (!session) {
    return (
      <main class="narrow">
        <Alert error={error} />
      </main>
    )
  }
  return <SessionProvider session={session} />
}

/** A construct's `owner` is a name, so a renamed player needs the new name to act on it. */
function SessionProvider({ session }: { session: Session }): JSX.Element {
  const name = useSelector(session.store.state, ({ playerName }) => playerName ?? session.name)
  const currentSession = useMemo(() => ({ ...session, name }), [session, name])
  return (
    <SessionContext.Provider value={currentSession}>
      <Shell />
    </SessionContext.Provider>
  )
}
