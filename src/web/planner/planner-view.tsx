import type { JSX } from 'preact'
import { getKind } from '../catalog.ts'
import { buildHref, type Route } from '../route.ts'
import { Tabs } from '../ui/tabs.tsx'
import { BinderGolemPlanner } from './binder-golem-planner.tsx'
import { CustomConstructPlanner } from './custom-construct-planner.tsx'

const PLANNERS = [
  { kindId: 'binder-golem', Planner: BinderGolemPlanner },
  { kindId: 'custom-construct', Planner: CustomConstructPlanner },
]

export function PlannerView({ route }: { route: Route }): JSX.Element {
  const { kindId, Planner } =
    PLANNERS.find((planner) => planner.kindId === route.segments[0]) ?? PLANNERS[0]!
  const tabs = PLANNERS.map((planner) => ({
    name: getKind(planner.kindId).name,
    href: buildHref(`plan/${planner.kindId}`),
  }))
  return (
    <div class="planner">
      <div class="heading">
        <h1>Planner</h1>
        <Tabs label="Kinds" variant="pills" tabs={tabs} currentHref={buildHref(`plan/${kindId}`)} />
      </div>
      <Planner kind={getKind(kindId)} />
    </div>
  )
}
