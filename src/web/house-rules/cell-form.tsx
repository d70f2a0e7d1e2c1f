import type { JSX } from 'preact'
import type { Schema } from '../api/openapi.tsx'
import { DiscardButton } from '../forms/discard-button.tsx'
import { Form } from '../forms/form.tsx'
import { SchemaFields } from '../forms/schema-fields.tsx'
import { getAtPointer, isEqual } from '../json.ts'
import { pushRoute } from '../route.ts'
import { formatCellValue, formatFieldLabel } from './cell-text.ts'
import { useRuleEdits, type Rulebook } from './rulebook.ts'
import { buildRulesHref } from './sections.ts'

interface Props {
  rulebook: Rulebook
  pointer: string
  schema: Schema
  isInScope: (editPointer: string) => boolean
}

/** The cells of one row or group. */
export function CellForm({ rulebook, pointer, schema, isInScope }: Props): JSX.Element {
  const { systemId, printed, tables } = rulebook
  const { edits, saveEdits } = useRuleEdits(rulebook, isInScope)
  const isNewRow = getAtPointer(tables, pointer) === undefined

  function describeField(cellPointer: string): { label: string; hint?: string } {
    const printedValue = getAtPointer(printed, cellPointer)
    const isChanged =
      printedValue !== undefined && !isEqual(printedValue, getAtPointer(edits.value, cellPointer))
    return {
      label: formatFieldLabel(edits.value, cellPointer),
      hint: isChanged ? `Printed: ${formatCellValue(cellPointer, printedValue)}.` : undefined,
    }
  }

  const closeForm = (): void => pushRoute(buildRulesHref(systemId))

  return (
    <Form
      draft={edits}
      onSubmit={saveEdits}
      submitLabel={isNewRow ? 'Add the row' : 'Save the changes'}
      buttons={<DiscardButton edits={edits} onDiscard={isNewRow ? closeForm : undefined} />}
    >
      {isNewRow && <p class="notice">This row is not in force until you add it.</p>}
      <SchemaFields
        schema={schema}
        pointer={pointer}
        fixedRows={printed}
        describeField={describeField}
      />
    </Form>
  )
}
