import type { JSX } from 'preact'
import type { Schemas } from '../api/client.ts'
import type { ProblemItem } from '../api/entities.ts'
import { getKind } from '../catalog.ts'
import { formatAmount, formatLabel } from '../format.ts'
import { Disclosure } from '../ui/disclosure.tsx'
import { PagedList } from '../ui/paged-list.tsx'
import { CellErrorList, formatImportText } from './cell-errors.tsx'

type Column = Schemas['ImportedColumn']

function formatColumnUse({ use, field }: Column): string {
  const keys = field.split('.').slice(use === 'record' ? 0 : use === 'computed' ? -1 : 1)
  const label = `“${keys.map(formatLabel).join(' › ')}”`
  return {
    record: `Saved as ${label}.`,
    design: `Saved as the design’s ${label}.`,
    state: `Saved as the current ${label}.`,
    computed: `Compared with the computed ${label}, and not saved.`,
    metadata: 'Kept as extra text.',
    ignored: 'Ignored.',
  }[use]
}

/** A column that maps to different fields for different kinds has an entry for each mapping. */
function formatColumn(column: Column, columns: Column[]): string {
  const hasOtherMapping = columns.some(
    (other) => other !== column && other.letter === column.letter,
  )
  const kindNames = column.kinds.map((id) => getKind(id).name).join(', ')
  const note = column.note ? ` ${formatImportText(column.note)}` : ''
  return `${hasOtherMapping ? `${kindNames}: ` : ''}${formatColumnUse(column)}${note}`
}

interface SectionProps<Item> {
  title: string
  items: Item[]
  /** The report lists only the first items of a large file. */
  totalCount?: number
  isOpen?: boolean
  formatItem: (item: Item) => [heading: string, detail: string]
}

function ReportSection<Item>(props: SectionProps<Item>): JSX.Element | undefined {
  const { title, items, totalCount = items.length, isOpen, formatItem } = props
  if (totalCount === 0) return undefined

  function renderItem(item: Item, index: number): JSX.Element {
    const [heading, detail] = formatItem(item)
    return (
      <li key={index}>
        <div>
          <b>{heading}</b> <small>{detail}</small>
        </div>
      </li>
    )
  }

  return (
    <Disclosure title={`${title} (${formatAmount(totalCount)})`} shouldOpen={isOpen}>
      {totalCount > items.length && <p class="hint">These are the first {items.length}.</p>}
      <PagedList label={title} items={items} renderItem={renderItem} />
    </Disclosure>
  )
}

function formatRow({ row, name, kind, summary }: Schemas['ImportedRow']): [string, string] {
  return [`Row ${row}, ${name}`, summary ?? getKind(kind).name]
}

interface Props {
  report: Schemas['ImportReport']
  sideEffects: ProblemItem[]
}

export function ImportReport({ report, sideEffects }: Props): JSX.Element {
  const { counts, columns } = report
  const [created, updated, unchanged] = [counts.created, counts.updated, counts.unchanged].map(
    formatAmount,
  )
  return (
    <>
      <p role="status">
        {counts.created + counts.updated > 0
          ? `Importing will create ${created}, change ${updated} and leave ${unchanged} unchanged. You can undo it.`
          : 'There is nothing to import, because no row is new or changed.'}
      </p>
      {sideEffects.length > 0 && (
        <>
          <p class="notice">Importing also accepts these effects of a new design.</p>
          <CellErrorList label="Effects" errors={sideEffects} />
        </>
      )}
      <ReportSection
        title="How the columns are read"
        items={columns}
        totalCount={new Set(columns.map(({ letter }) => letter)).size}
        formatItem={(column) => [
          `${column.letter}, ${column.header}`,
          formatColumn(column, columns),
        ]}
      />
      <ReportSection
        title="New"
        items={report.created}
        totalCount={counts.created}
        formatItem={formatRow}
      />
      <ReportSection
        title="Changed"
        items={report.updated}
        totalCount={counts.updated}
        isOpen
        formatItem={formatRow}
      />
      <ReportSection
        title="Unchanged"
        items={report.unchanged}
        totalCount={counts.unchanged}
        formatItem={formatRow}
      />
      <ReportSection
        title="Figures that differ"
        items={report.differences}
        totalCount={counts.differences}
        isOpen
        formatItem={({ row, name, column, given, computed }) => [
          `Row ${row}, ${name}`,
          `${column} is ${given} in the file. The rules give ${computed}, which will be used.`,
        ]}
      />
    </>
  )
}
