import type { JSX } from 'preact'
import { NewRowInput } from '../forms/new-row-input.tsx'
import {
  appendPointer,
  getAtPointer,
  getObjectAt,
  isWithinPointer,
  setAtPointer,
  type JsonObject,
} from '../json.ts'
import { pushRoute } from '../route.ts'
import { Disclosure } from '../ui/disclosure.tsx'
import { formatNodeLabel } from './cell-text.ts'
import { LinkList } from './link-list.tsx'
import { useRuleEdits, type Rulebook } from './rulebook.ts'
import { buildRulesHref, type Section } from './sections.ts'

/** The key of a row in a table of rolls says little about it. */
function formatRowDescription({ from, text }: JsonObject): string {
  const parts = [typeof from === 'number' && `From ${from}`, typeof text === 'string' && text]
  return parts.filter(Boolean).join(': ')
}

export function RowList(props: { rulebook: Rulebook; section: Section }): JSX.Element {
  const { rulebook, section } = props
  const { edits } = useRuleEdits(rulebook)
  const rows = getObjectAt(edits.value, section.pointer)
  const getRowPointer = (key: string): string => appendPointer(section.pointer, key)
  const formatRowLabel = (key: string): string => formatNodeLabel(edits.value, getRowPointer(key))

  function getBadge(pointer: string): string | undefined {
    if (edits.editedPointers.some((edited) => isWithinPointer(edited, pointer))) return 'Not saved'
    if (!getAtPointer(rulebook.printed, pointer)) return 'New'
    return getAtPointer(rulebook.patch, pointer) ? 'Changed' : undefined
  }

  function addRow(name: string, copiedRow?: JsonObject): void {
    const row = { ...copiedRow, ...(section.schema.properties?.name && { name }) }
    edits.setValue(setAtPointer(edits.value, getRowPointer(name), row))
    pushRoute(buildRulesHref(rulebook.systemId, getRowPointer(name)))
  }

  const links = Object.keys(rows).map((key) => {
    const pointer = getRowPointer(key)
    const description = formatRowDescription(getObjectAt(edits.value, pointer))
    return { pointer, label: formatRowLabel(key), description, badge: getBadge(pointer) }
  })

  return (
    <>
      <Disclosure title="Add a row">
        <div class="fields">
          <NewRowInput
            label="New row’s name"
            pointer={`/${rulebook.systemId}${section.pointer}`}
            rows={rows}
            formatRowLabel={formatRowLabel}
            onAdd={addRow}
          />
        </div>
      </Disclosure>
      <LinkList rulebook={rulebook} links={links} />
    </>
  )
}
