import { useEffect } from 'preact/hooks'
import { invalidateQueries } from '../api/use-query.ts'

const RELOAD_INTERVAL_MS = 4000

/** For a view of what changes without an event: tokens, deliveries and the list of campaigns. */
export function usePeriodicReload(): void {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || invalidateQueries(), RELOAD_INTERVAL_MS)
    return () => clearInterval(timer)
  }, [])
}
