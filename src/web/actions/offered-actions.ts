import { isActionAvailable, type ActionLayout } from '../../client/index.ts'
import { normalizeName } from '../../common/normalize.ts'
import { isUnmasked, type Construct, type VisibleConstruct } from '../api/entities.ts'
import { getKind } from '../catalog.ts'
import { usePermissions } from '../identity/permissions.ts'
import { useSession } from '../identity/session.ts'

/** One action, on one construct or on a group. */
export interface ActionRequest {
  /** Undefined while the user is choosing from the menu. */
  type?: string
  constructIds: string[]
}

export function findAction(construct: VisibleConstruct, type: string): ActionLayout | undefined {
  return getKind(construct.kind).layout.actions.find((action) => action.type === type)
}

/** Returns a function that lists what this session may do to a construct now. */
export function useActionLister(): (construct: VisibleConstruct) => ActionLayout[] {
  const { name = '' } = useSession()
  const { canManage, canPlay, canChange } = usePermissions()

  function isMaster({ state }: Construct): boolean {
    return 'master' in state && normalizeName(state.master ?? '') === normalizeName(name)
  }

  function isPermitted(action: ActionLayout, construct: Construct): boolean {
    if (action.isGmOnly) return canManage
    return canChange(construct) || (canPlay && action.isOpenToMaster && isMaster(construct))
  }

  return (construct) =>
    isUnmasked(construct)
      ? getKind(construct.kind).layout.actions.filter(
          (action) => isPermitted(action, construct) && isActionAvailable(action, construct),
        )
      : []
}
