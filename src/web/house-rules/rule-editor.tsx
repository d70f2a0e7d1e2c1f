import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { focusContainer } from '../ui/focus-recovery.ts'
import { CellForm } from './cell-form.tsx'
import { formatNodeLabel, formatNodePath } from './cell-text.ts'
import { RowList } from './row-list.tsx'
import { useRuleEdits, type Rulebook } from './rulebook.ts'
import { buildRulesHref, findSection, getFormPointer, listSections } from './sections.ts'

/** One table's rows, or the form of one row or group of cells. */
export function RuleEditor(props: {
  rulebook: Rulebook
  pointer: string
  systemName: string
}): JSX.Element {
  const { rulebook } = props
  const tables = useRuleEdits(rulebook).edits.value
  const sections = listSections(rulebook.systemId)
  const section = findSection(sections, props.pointer)
  const pointer = getFormPointer(sections, props.pointer)
  const isRow = section !== undefined && pointer !== section.pointer
  const panel = useRef<HTMLElement>(null)

  useLayoutEffect(() => {
    scrollTo(0, 0)
    focusContainer(panel.current!)
  }, [pointer])

  const title = isRow ? formatNodeLabel(tables, pointer) : formatNodePath(tables, pointer)
  return (
    <section ref={panel} key={pointer} class="panel" aria-label={title}>
      <nav class="breadcrumbs" aria-label="Breadcrumbs">
        <a href={buildRulesHref(rulebook.systemId)}>{props.systemName}</a>
        {isRow && (
          <a href={buildRulesHref(rulebook.systemId, section.pointer)}>
            {formatNodePath(tables, section.pointer)}
          </a>
        )}
      </nav>
      <h2>{section ? title : 'This system has no such table'}</h2>
      {section?.isTable && !isRow && <RowList rulebook={rulebook} section={section} />}
      {section && (isRow || !section.isTable) && (
        <CellForm
          rulebook={rulebook}
          pointer={pointer}
          schema={section.schema}
          isInScope={(editPointer) => getFormPointer(sections, editPointer) === pointer}
        />
      )}
    </section>
  )
}
