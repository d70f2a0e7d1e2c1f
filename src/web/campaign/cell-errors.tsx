import type { JSX } from 'preact'
import type { ProblemItem } from '../api/entities.ts'
import { formatLabel } from '../format.ts'
import { formatApiText, removeConfirmHint } from '../forms/error-text.ts'
import { PagedList } from '../ui/paged-list.tsx'

/** A path such as `state.EN` after the start of `text` is a header to type, so it stays literal. */
export function formatImportText(text: string): string {
  return formatApiText(text.replaceAll(/(?<!^)`(\w+\.[\w.]+)`/g, '“$1”'))
}

/** Replaces the query parameters in `detail` by the controls that set them. */
function formatCellError({ detail, column }: ProblemItem): string {
  const text = removeConfirmHint(detail)
    .replace(/send `decimal=point`.*/, 'choose a decimal mark above.')
    .replace(/^[\w.]+(?= (must|is|has) )/, (path) => column ?? formatLabel(path.split('.').at(-1)!))
  return formatImportText(text)
}

function renderError(error: ProblemItem, index: number): JSX.Element {
  return (
    <li key={index}>
      <div>
        <b>
          Row {error.row}
          {error.column && `, ${error.column}`}
        </b>
        {error.cell && <span class="hint"> (cell {error.cell})</span>}
        <small>{formatCellError(error)}</small>
      </div>
    </li>
  )
}

export function CellErrorList(props: { label: string; errors: ProblemItem[] }): JSX.Element {
  return <PagedList label={props.label} items={props.errors} renderItem={renderError} />
}
