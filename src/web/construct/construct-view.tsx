import type { JSX } from 'preact'
import { isUnmasked, type VisibleConstruct } from '../api/entities.ts'
import { useQuery } from '../api/use-query.ts'
import { StatusBadge } from '../board/construct-summary.tsx'
import { usePermissions } from '../identity/permissions.ts'
import { useConstructs } from '../live/hooks.ts'
import { buildHref, replaceRoute, type Route } from '../route.ts'
import { Alert } from '../ui/alert.tsx'
import { Tabs } from '../ui/tabs.tsx'
import { useConstructResource } from './construct-resource.ts'
import { EditForm } from './edit-form.tsx'
import { Overview } from './overview.tsx'
import { RedesignForm } from './redesign-form.tsx'

function ConstructPage(props: { construct: VisibleConstruct; tabId?: string }): JSX.Element {
  const { construct, tabId } = props
  const { canManage, canChange } = usePermissions()
  const sheetHref = buildHref(`construct/${construct.id}`)
  const editable = isUnmasked(construct) && canChange(construct) ? construct : undefined
  const formTabs = [
    { id: 'edit', name: 'Edit', Component: EditForm, isOffered: !!editable },
    { id: 'redesign', name: 'Redesign', Component: RedesignForm, isOffered: canManage },
  ]
    .filter(({ isOffered }) => isOffered)
    .map((tab) => ({ ...tab, href: `${sheetHref}/${tab.id}` }))
  const formTab = formTabs.find(({ id }) => id === tabId)
  return (
    <div class="construct-page">
      <div class="heading">
        <h1>{construct.name}</h1>
        <StatusBadge construct={construct} />
      </div>
      {construct.archived && <p class="notice">It is archived, so the clock does not affect it.</p>}
      {formTabs.length > 0 && (
        <Tabs
          label="Construct"
          tabs={[{ name: 'Sheet', href: sheetHref }, ...formTabs]}
          currentHref={formTab?.href ?? sheetHref}
        />
      )}
      {formTab && editable ? (
        <div class="panel">
          <formTab.Component construct={editable} onSaved={() => replaceRoute(sheetHref)} />
        </div>
      ) : (
        <Overview construct={construct} />
      )}
    </div>
  )
}

function ConstructLoader({ id, tabId }: { id: string; tabId?: string }): JSX.Element {
  const liveConstruct = useConstructs().get(id)
  const { read } = useConstructResource(id)
  // The live constructs exclude the archived ones.
  const { data, error } = useQuery(async () => (await read()).body, [])
  const isMissing = error?.problem.status === 404
  const construct = liveConstruct ?? (isMissing ? undefined : data)
  if (construct) return <ConstructPage construct={construct} tabId={tabId} />
  if (!isMissing) return <Alert error={error} />
  return (
    <div class="empty">
      <h1>No such construct</h1>
      <p>It may have been deleted.</p>
      <a href={buildHref('board')}>Back to the party</a>
    </div>
  )
}

/** `#/construct/{id}`, with an optional `/edit` or `/redesign`. */
export function ConstructView({ route }: { route: Route }): JSX.Element {
  const [id, tabId] = route.segments
  return <ConstructLoader key={id} id={id || 'none'} tabId={tabId} />
}
