import type { Construct, Crafter } from '../api/entities.ts'
import { useSelector } from '../observable.ts'
import { useSession } from './session.ts'

/** Selects the controls to render. Only the service enforces permissions. */
export interface Permissions {
  /** A GM, in a campaign that is not archived. */
  canManage: boolean
  /** A GM or a player, in a campaign that is not archived. */
  canPlay: boolean
  /** Whether to offer the fields that the schemas mark `x-gm-decides`. */
  canSendGmFields: boolean
  canChange: (construct: Construct) => boolean
  /** Whether the user may act as `crafter`, and create and change its projects. */
  canControl: (crafter: Crafter) => boolean
}

export function usePermissions(): Permissions {
  const { role, name, store, campaignId } = useSession()
  const isArchived = useSelector(store.state, ({ campaign }) => !!campaign?.archived)
  const playersGiveDice = useSelector(store.state, ({ campaign }) => !!campaign?.playersGiveDice)
  const canManage = role === 'gm' && !isArchived
  const canPlay = canManage || (role === 'player' && !isArchived)
  return {
    canManage,
    canPlay,
    canSendGmFields: !campaignId || role === 'gm' || playersGiveDice,
    canChange: ({ owner, masked }) => canManage || (canPlay && owner === name && !masked),
    canControl: ({ player }) => canManage || (canPlay && player === name),
  }
}
