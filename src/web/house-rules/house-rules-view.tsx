import type { JSX } from 'preact'
import { WithOpenApi } from '../api/openapi.tsx'
import { useQuery } from '../api/use-query.ts'
import { listSystems, type System } from '../catalog.ts'
import { usePermissions } from '../identity/permissions.ts'
import type { Route } from '../route.ts'
import { Alert } from '../ui/alert.tsx'
import { Tabs } from '../ui/tabs.tsx'
import { ActiveHouseRules } from './active-house-rules.tsx'
import { RuleEditor } from './rule-editor.tsx'
import { useRulebookClient } from './rulebook.ts'
import { SectionList } from './section-list.tsx'
import { buildRulesHref } from './sections.ts'
import { SuccessGrid } from './success-grid.tsx'

/** `#/house-rules/{systemId}`. A GM's `?at={pointer}` opens one table or row. */
export function HouseRulesView({ route }: { route: Route }): JSX.Element {
  const systems = listSystems()
  const system = systems.find(({ id }) => id === route.segments[0]) ?? systems[0]!
  const pointer = usePermissions().canManage ? route.query.get('at') : null
  return (
    <div class="narrow stack house-rules">
      <div class="heading">
        <h1>House rules</h1>
        {!pointer && (
          <Tabs
            label="Systems"
            variant="pills"
            tabs={systems.map(({ id, name }) => ({ name, href: buildRulesHref(id) }))}
            currentHref={buildRulesHref(system.id)}
          />
        )}
      </div>
      <SystemRules key={system.id} system={system} pointer={pointer} />
    </div>
  )
}

function SystemRules({ system, pointer }: { system: System; pointer: string | null }): JSX.Element {
  const { canManage } = usePermissions()
  const { data: rulebook, error } = useQuery(useRulebookClient(system.id).loadRulebook, [])
  if (!rulebook) return <Alert error={error} />
  if (pointer) {
    return (
      <WithOpenApi>
        <RuleEditor systemName={system.name} rulebook={rulebook} pointer={pointer} />
      </WithOpenApi>
    )
  }
  return (
    <>
      <Alert error={error} />
      {system.id === 'realm-of-strife' && <SuccessGrid rulebook={rulebook} />}
      <ActiveHouseRules rulebook={rulebook} />
      {canManage && (
        <WithOpenApi>
          <SectionList rulebook={rulebook} />
        </WithOpenApi>
      )}
    </>
  )
}
