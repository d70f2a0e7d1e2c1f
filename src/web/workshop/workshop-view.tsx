import type { JSX } from 'preact'
import type { Crafter } from '../api/entities.ts'
import { useCrafters } from '../api/queries.ts'
import { usePermissions } from '../identity/permissions.ts'
import { buildHref, type Route } from '../route.ts'
import { Alert } from '../ui/alert.tsx'
import { Tabs } from '../ui/tabs.tsx'
import { CrafterEditor } from './crafter-editor.tsx'
import { CrafterList } from './crafter-list.tsx'
import { buildCraftersHref } from './crafters-href.ts'
import { FinishedProjects, OpenProjects } from './project-lists.tsx'
import { Schedule } from './schedule.tsx'

const PROJECTS_HREF = buildHref('workshop')
const TABS = [
  { name: 'Projects', href: PROJECTS_HREF },
  { name: 'Crafters', href: buildCraftersHref() },
]

/** `#/workshop`, `#/workshop/crafters`, and a GM's `#/workshop/crafters/{crafterId or new}`. */
export function WorkshopView({ route }: { route: Route }): JSX.Element {
  const { canManage } = usePermissions()
  const { data: crafters, error } = useCrafters()
  const [tab, crafterId] = route.segments
  const isCraftersTab = tab === 'crafters'

  function renderTab(loadedCrafters: Crafter[]): JSX.Element {
    if (isCraftersTab && crafterId && canManage)
      return <CrafterEditor key={crafterId} crafterId={crafterId} crafters={loadedCrafters} />
    if (isCraftersTab) return <CrafterList crafters={loadedCrafters} />
    return (
      <div class="split">
        <Schedule />
        <div class="stack">
          <OpenProjects crafters={loadedCrafters} />
          <FinishedProjects />
        </div>
      </div>
    )
  }

  return (
    <div class="workshop">
      <h1>Workshop</h1>
      <Tabs
        label="Workshop"
        tabs={TABS}
        currentHref={isCraftersTab ? buildCraftersHref() : PROJECTS_HREF}
      />
      <Alert error={error} />
      {crafters && renderTab(crafters)}
    </div>
  )
}
