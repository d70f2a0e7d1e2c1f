/** The live campaign. */
import type { Schemas } from '../api/client.ts'
import { useSession } from '../identity/session.ts'
import { useSelector } from '../observable.ts'
import type { Constructs } from './campaign-data.ts'

/** For views that only a campaign's members reach. Renders the component again after every event. */
export function useCampaign(): Schemas['Campaign'] {
  return useSelector(useSession().store.state, ({ campaign }) => campaign!)
}

/** Excludes archived constructs. An unchanged construct keeps its identity. */
export function useConstructs(): Constructs {
  return useSelector(useSession().store.state, ({ constructs }) => constructs)
}
