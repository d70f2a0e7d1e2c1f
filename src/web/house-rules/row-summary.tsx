import type { JSX } from 'preact'
import { appendPointer, getObjectAt, isEqual, isObject } from '../json.ts'
import { Disclosure } from '../ui/disclosure.tsx'
import { formatCellValue, formatNodeLabel } from './cell-text.ts'

interface Props {
  tables: object
  pointer: string
}

function Cells({ tables, pointer }: Props): JSX.Element {
  const cells = Object.entries(getObjectAt(tables, pointer))
    .filter(([key, value]) => key !== 'name' && !isObject(value) && !isEqual(value, []))
    .map(([key, value]) => ({ cellPointer: appendPointer(pointer, key), value }))
  return (
    <ul class="chips">
      {cells.map(({ cellPointer, value }) => (
        <li key={cellPointer}>
          {formatNodeLabel(tables, cellPointer)} <b>{formatCellValue(cellPointer, value)}</b>
        </li>
      ))}
    </ul>
  )
}

function listGroupPointers({ tables, pointer }: Props): string[] {
  return Object.entries(getObjectAt(tables, pointer)).flatMap(([key, value]) =>
    isObject(value) ? appendPointer(pointer, key) : [],
  )
}

function Groups({ tables, pointer }: Props): JSX.Element {
  return (
    <ul class="cell-groups">
      {listGroupPointers({ tables, pointer }).map((groupPointer) => (
        <li key={groupPointer}>
          <b>{formatNodeLabel(tables, groupPointer)}</b>
          <Cells tables={tables} pointer={groupPointer} />
          <Groups tables={tables} pointer={groupPointer} />
        </li>
      ))}
    </ul>
  )
}

/** Every cell of a row, with its label and unit. */
export function RowSummary(props: Props): JSX.Element {
  return (
    <div class="row-summary">
      <Cells {...props} />
      {listGroupPointers(props).length > 0 && (
        <Disclosure title="All its figures" isLazy>
          <Groups {...props} />
        </Disclosure>
      )}
    </div>
  )
}
