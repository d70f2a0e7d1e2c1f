/** A player's hit on a construct that is not theirs is logged, and waits for the GM to apply it. */
import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { isActionAvailable } from '../../client/index.ts'
import { findAction } from '../actions/offered-actions.ts'
import { readBody, type Schemas } from '../api/client.ts'
import { useQuery } from '../api/use-query.ts'
import { useCampaignSession } from '../identity/session.ts'
import { useConstructs } from '../live/hooks.ts'
import { readStoredValue, writeStoredValue } from '../storage.ts'
import { CommandButton } from '../ui/command-button.tsx'

const MAX_AGE_MS = 6 * 3_600_000
const MAX_IGNORED_KEYS = 1000

type PendingHit = Schemas['PendingHit']

/** Includes the time, because an `id` may be reused after a restore of a backup. */
function buildHitKey({ id, at }: PendingHit): string {
  return `${id}-${Date.parse(at)}`
}

export function PendingHits(): JSX.Element | undefined {
  const { api, path } = useCampaignSession()
  const constructs = useConstructs()
  const storageName = `ignored-hits:${path.id}`
  const readIgnoredKeys = (): string[] => readStoredValue(localStorage, storageName) ?? []
  const [, setLastIgnoredKey] = useState('')
  const { data } = useQuery(
    () => readBody(api.GET('/v1/campaigns/{id}/pending-hits', { params: { path } })),
    [],
  )

  function ignoreHit(hit: PendingHit): void {
    const key = buildHitKey(hit)
    writeStoredValue(
      localStorage,
      storageName,
      [...readIgnoredKeys(), key].slice(-MAX_IGNORED_KEYS),
    )
    setLastIgnoredKey(key)
  }

  function applyHit({ id: hitId }: PendingHit): Promise<unknown> {
    const params = { path: { ...path, hitId } }
    return readBody(api.POST('/v1/campaigns/{id}/pending-hits/{hitId}/apply', { params }))
  }

  const ignoredKeys = new Set(readIgnoredKeys())
  const hits = (data?.items ?? []).filter((hit) => {
    if (ignoredKeys.has(buildHitKey(hit)) || Date.now() - Date.parse(hit.at) > MAX_AGE_MS)
      return false
    const target = constructs.get(hit.target.id)
    return target && isActionAvailable(findAction(target, 'damage')!, target)
  })
  if (hits.length === 0) return undefined
  return (
    <section class="panel pending-hits" aria-label="Hits to apply">
      <h2>Hits to apply</h2>
      <ul class="list">
        {hits.map((hit) => (
          <li key={hit.id}>
            <p>{hit.summary}</p>
            <CommandButton onPress={() => applyHit(hit)}>Apply</CommandButton>
            <button onClick={() => ignoreHit(hit)}>Ignore</button>
          </li>
        ))}
      </ul>
    </section>
  )
}
