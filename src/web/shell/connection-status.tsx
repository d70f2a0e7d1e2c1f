import type { JSX } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { useCampaignSession } from '../identity/session.ts'
import { watchCampaign } from '../live/watch-campaign.ts'
import { Observable, useObservable, useSelector } from '../observable.ts'

/** Keeps the campaign up to date for as long as it is rendered, and shows a banner when it cannot. */
export function ConnectionStatus(): JSX.Element {
  const { api, path, store, role } = useCampaignSession()
  const [isStreamStalled] = useState(() => new Observable(false))
  useEffect(() => {
    const canStream = role !== 'public'
    return watchCampaign({ api, campaignId: path.id, store, canStream, isStreamStalled })
  }, [])
  const isUnreachable = useSelector(store.state, (state) => state.isUnreachable)
  const isStalled = useObservable(isStreamStalled)
  const consequence = isUnreachable ? 'This may be out of date.' : 'Updates may be a moment late.'
  return (
    <div role="alert">
      {(isUnreachable || isStalled) && <p class="connection">Reconnecting. {consequence}</p>}
    </div>
  )
}
