import type { ComponentType } from 'preact'
import { BoardView } from '../board/board-view.tsx'
import { BuilderView } from '../builder/builder-view.tsx'
import { CampaignView } from '../campaign/campaign-view.tsx'
import { ConstructView } from '../construct/construct-view.tsx'
import { HistoryView } from '../history/history-view.tsx'
import { HouseRulesView } from '../house-rules/house-rules-view.tsx'
import type { Role, Session } from '../identity/session.ts'
import { SignInView } from '../identity/sign-in-view.tsx'
import { CampaignsView } from '../operator/campaigns-view.tsx'
import { PlannerView } from '../planner/planner-view.tsx'
import type { Route } from '../route.ts'
import { WorkshopView } from '../workshop/workshop-view.tsx'

export interface View {
  /** The route's first segment. */
  id: string
  name: string
  Component: ComponentType<{ route: Route }>
  roles: Role[]
  /** For a view that has no link of its own, the view whose link is marked as current. */
  parentId?: string
}

const MEMBER_ROLES: Role[] = ['gm', 'player', 'viewer']
const READER_ROLES: Role[] = [...MEMBER_ROLES, 'public']
const CALCULATOR_ROLES: Role[] = [...MEMBER_ROLES, 'operator', 'guest']

const VIEWS: View[] = [
  { id: 'board', name: 'Party', Component: BoardView, roles: READER_ROLES },
  {
    id: 'construct',
    name: 'Construct',
    Component: ConstructView,
    roles: READER_ROLES,
    parentId: 'board',
  },
  { id: 'build', name: 'Builder', Component: BuilderView, roles: CALCULATOR_ROLES },
  { id: 'workshop', name: 'Workshop', Component: WorkshopView, roles: MEMBER_ROLES },
  { id: 'history', name: 'History', Component: HistoryView, roles: MEMBER_ROLES },
  { id: 'plan', name: 'Planner', Component: PlannerView, roles: CALCULATOR_ROLES },
  { id: 'house-rules', name: 'House rules', Component: HouseRulesView, roles: MEMBER_ROLES },
  { id: 'campaign', name: 'Campaign', Component: CampaignView, roles: ['gm'] },
  { id: 'campaigns', name: 'Campaigns', Component: CampaignsView, roles: ['operator'] },
  { id: 'sign-in', name: 'Sign in', Component: SignInView, roles: ['guest'] },
]

export function listViews({ role, isOperator }: Session): View[] {
  return VIEWS.filter(
    ({ roles }) => roles.includes(role) || (isOperator && roles.includes('operator')),
  )
}

/** A route that the session may not see, or an empty one, selects the session's home view. */
export function selectView(session: Session, route: Route, isLocked: boolean): View {
  const views = listViews(session)
  const findView = (id: string): View | undefined => views.find((view) => view.id === id)
  const homeId = session.role === 'operator' ? 'campaigns' : isLocked ? 'sign-in' : ''
  const needsSignIn = VIEWS.some(({ id }) => id === route.view)
  return (
    findView(route.view) ??
    (needsSignIn ? findView('sign-in') : undefined) ??
    findView(homeId) ??
    views[0]!
  )
}
