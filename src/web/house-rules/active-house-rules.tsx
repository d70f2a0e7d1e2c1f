import type { JSX } from 'preact'
import { usePermissions } from '../identity/permissions.ts'
import { isObject, setAtPointer } from '../json.ts'
import { CommandButton } from '../ui/command-button.tsx'
import { Disclosure } from '../ui/disclosure.tsx'
import { formatCellValue, formatNodePath } from './cell-text.ts'
import { RowSummary } from './row-summary.tsx'
import { listChanges, useRulebookClient, type Change, type Rulebook } from './rulebook.ts'
import { buildRulesHref } from './sections.ts'
import { isGridPointer } from './success-grid.tsx'

const MAX_EXPANDED_GRID_CHANGES = 5

function HouseRule({ rulebook, change }: { rulebook: Rulebook; change: Change }): JSX.Element {
  const { systemId, tables } = rulebook
  const { pointer, value, baseValue } = change
  const { canManage } = usePermissions()
  const { patchRules } = useRulebookClient(systemId)
  const label = formatNodePath(tables, pointer)
  const removeRule = (): Promise<unknown> =>
    patchRules(setAtPointer({}, pointer, null), {
      title: `Take back ${label}?`,
      confirmLabel: 'Take back anyway',
    })

  return (
    <li>
      <div class="rule-text">
        {canManage ? <a href={buildRulesHref(systemId, pointer)}>{label}</a> : label}
        {isObject(value) ? (
          <>
            {' '}
            <small class="rule-badge">New</small>
          </>
        ) : (
          <p>
            <b>{formatCellValue(pointer, value)}</b>{' '}
            <span class="hint">printed: {formatCellValue(pointer, baseValue)}</span>
          </p>
        )}
      </div>
      {canManage && (
        <CommandButton aria-label={`Take back ${label}`} onPress={removeRule}>
          Take back
        </CommandButton>
      )}
      {isObject(value) && <RowSummary tables={tables} pointer={pointer} />}
    </li>
  )
}

export function ActiveHouseRules({ rulebook }: { rulebook: Rulebook }): JSX.Element {
  const changes = listChanges(rulebook.patch, rulebook.printed)
  // The success table already shows these, and a full one has 54.
  const gridChanges = changes.filter(({ pointer }) => isGridPointer(pointer))
  const collapsedChanges = gridChanges.length > MAX_EXPANDED_GRID_CHANGES ? gridChanges : []
  const renderChanges = (listedChanges: Change[]): JSX.Element => (
    <ul class="active-rules">
      {listedChanges.map((change) => (
        <HouseRule key={change.pointer} rulebook={rulebook} change={change} />
      ))}
    </ul>
  )
  return (
    <section class="panel" aria-label="In force">
      <h2>In force</h2>
      {changes.length === 0 && <p class="hint">None. The rules are played as printed.</p>}
      {renderChanges(changes.filter((change) => !collapsedChanges.includes(change)))}
      {collapsedChanges.length > 0 && (
        <Disclosure title={`${collapsedChanges.length} cells of the success table`} isLazy>
          {renderChanges(collapsedChanges)}
        </Disclosure>
      )}
    </section>
  )
}
