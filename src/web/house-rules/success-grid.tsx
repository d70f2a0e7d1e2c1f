/** Realm of Strife's success table: the essences for each size, and its chance at each rank. */
import type { JSX } from 'preact'
import { useField } from '../forms/context.ts'
import { DiscardButton } from '../forms/discard-button.tsx'
import { useTypedText } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { parseNumber } from '../forms/parse.ts'
import { usePermissions } from '../identity/permissions.ts'
import { appendPointer, getAtPointer, getObjectAt } from '../json.ts'
import { formatCellValue, formatNodeLabel } from './cell-text.ts'
import { useRuleEdits, type Rulebook } from './rulebook.ts'

interface CellProps {
  pointer: string
  label: string
}

export function isGridPointer(pointer: string): boolean {
  return /^\/sizes\/[^/]+\/(essences|chanceByRank)\b/.test(pointer)
}

function parseCell(text: string): unknown {
  return /^[x×]$/i.test(text.trim()) ? 'X' : parseNumber(text)
}

function getErrorId(pointer: string): string {
  return `grid-error${encodeURIComponent(pointer)}`
}

function CellInput({ pointer, label }: CellProps): JSX.Element {
  const field = useField({ pointer, label })
  return (
    <input
      {...field.attributes}
      {...useTypedText(field, parseCell)}
      aria-label={label}
      aria-describedby={field.errorText && getErrorId(pointer)}
      autocomplete="off"
    />
  )
}

/** A cell is too narrow for its error, which takes the next row. */
function CellError(props: CellProps & { columnCount: number }): JSX.Element | undefined {
  const { errorText } = useField(props)
  if (!errorText) return undefined
  return (
    <tr class="grid-error">
      <td colSpan={props.columnCount}>
        <small id={getErrorId(props.pointer)} class="error" role="alert">
          {errorText}
        </small>
      </td>
    </tr>
  )
}

function Grid({ rulebook, isEditable }: { rulebook: Rulebook; isEditable?: boolean }): JSX.Element {
  const { tables, printed } = rulebook
  const ranks = Object.keys(getObjectAt(printed, '/sizes/medium/chanceByRank'))
  const columns = [
    { name: 'Essences', suffix: '/essences' },
    ...ranks.map((rank) => ({ name: `Rank ${rank}`, suffix: `/chanceByRank/${rank}` })),
  ]

  function renderRows(sizeId: string): JSX.Element {
    const rowPointer = appendPointer('/sizes', sizeId)
    const sizeName = formatNodeLabel(tables, rowPointer)
    const cells = columns.map(({ name, suffix }) => ({
      pointer: rowPointer + suffix,
      label: `${sizeName}, ${name}`,
    }))
    const formatCell = ({ pointer }: CellProps): string =>
      formatCellValue(pointer, getAtPointer(tables, pointer) ?? '—')
    return (
      <tbody key={sizeId}>
        <tr>
          <th scope="row">{sizeName}</th>
          {cells.map((cell) => (
            <td key={cell.pointer}>{isEditable ? <CellInput {...cell} /> : formatCell(cell)}</td>
          ))}
        </tr>
        {isEditable &&
          cells.map((cell) => (
            <CellError key={cell.pointer} {...cell} columnCount={columns.length + 1} />
          ))}
      </tbody>
    )
  }

  return (
    <table class="success-grid">
      <thead>
        <tr>
          <th>Size</th>
          {columns.map(({ name }) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      {Object.keys(getObjectAt(tables, '/sizes')).map(renderRows)}
    </table>
  )
}

export function SuccessGrid({ rulebook }: { rulebook: Rulebook }): JSX.Element {
  const { canManage } = usePermissions()
  const { edits, saveEdits } = useRuleEdits(rulebook, isGridPointer)
  return (
    <section class="panel" aria-label="Success table">
      <h2>Success table</h2>
      <p class="hint">
        The chance in percent, or X where it cannot be done. Where a cell is empty, the roll asks
        for its base chance.
      </p>
      {canManage ? (
        <Form
          draft={edits}
          onSubmit={saveEdits}
          submitLabel="Save the table"
          buttons={<DiscardButton edits={edits} />}
        >
          <Grid rulebook={rulebook} isEditable />
        </Form>
      ) : (
        <Grid rulebook={rulebook} />
      )}
    </section>
  )
}
