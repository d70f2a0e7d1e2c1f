import type { JSX } from 'preact'
import { useId, useState } from 'preact/hooks'
import { findName, type NamedRow } from '../../common/name-matching.ts'
import { formatLabel } from '../format.ts'
import {
  getArrayAt,
  getOwnProperty,
  getStringProperty,
  isObject,
  setProperty,
  type JsonObject,
} from '../json.ts'
import { useDraft } from './draft.ts'

interface Props {
  label: string
  /** Identifies the table, for the draft of the typed name. */
  pointer: string
  rows: JsonObject
  formatRowLabel?: (key: string) => string
  /** `copiedRow` is undefined for a blank row. */
  onAdd: (name: string, copiedRow?: JsonObject) => void
}

/** A row that is being edited may hold any value. */
function readRowNames(row: unknown): NamedRow {
  return { name: getStringProperty(row, 'name'), aliases: getArrayAt(row, '/aliases').map(String) }
}

/** The key of the row that the service would change if it received `name`. */
export function findRowKey(name: string, rows: JsonObject): string | undefined {
  const entries = Object.entries(rows).map(([key, row]) => [key, readRowNames(row)] as const)
  return findName(name, Object.fromEntries(entries))
}

export function formatNameClash(name: string, rowLabel: string): string {
  return `“${name}” is already a name of the row ${rowLabel}. Change that row, or choose another name.`
}

function copyRow(row: unknown, name: string): JsonObject | undefined {
  if (!isObject(row)) return undefined
  return setProperty('name' in row ? { ...row, name } : row, 'aliases', undefined)
}

/** Names a new row of a table. It rejects any spelling of an existing row's name or alias. */
export function NewRowInput(props: Props): JSX.Element {
  const { label, pointer, rows, formatRowLabel = formatLabel, onAdd } = props
  const id = useId()
  const draft = useDraft<{ text: string; sourceKey?: string }>(`new-row:${pointer}`, { text: '' })
  const { text, sourceKey = '' } = draft.value
  const name = text.trim()
  const [rejectedName, setRejectedName] = useState<string>()
  const clashingKey = name === rejectedName ? findRowKey(name, rows) : undefined
  const sourceKeys = Object.keys(rows).filter((key) => isObject(rows[key]))

  function addRow(): void {
    const isTaken = findRowKey(name, rows) !== undefined
    setRejectedName(isTaken ? name : undefined)
    if (!name || isTaken) return
    draft.reset()
    onAdd(name, copyRow(getOwnProperty(rows, sourceKey), name))
  }

  return (
    <>
      {sourceKeys.length > 0 && (
        <div class="field wide">
          <label for={`${id}-source`}>Start a new row from</label>
          <select
            id={`${id}-source`}
            value={sourceKey}
            onChange={(event) => draft.setValue({ text, sourceKey: event.currentTarget.value })}
          >
            <option value="">A blank row</option>
            {sourceKeys.map((key) => (
              <option key={key} value={key}>
                A copy of {formatRowLabel(key)}
              </option>
            ))}
          </select>
        </div>
      )}
      <div key="name" class="field wide">
        <label for={id}>{label}</label>
        <div class="inline">
          <input
            id={id}
            value={text}
            placeholder="Name"
            autocomplete="off"
            aria-invalid={clashingKey !== undefined}
            aria-describedby={`${id}-note`}
            onInput={(event) => draft.setValue({ text: event.currentTarget.value, sourceKey })}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || event.isComposing) return
              event.preventDefault()
              addRow()
            }}
          />
          <button type="button" disabled={!name} onClick={addRow}>
            Add
          </button>
        </div>
        <small id={`${id}-note`} class="error" role="alert">
          {clashingKey !== undefined && formatNameClash(name, formatRowLabel(clashingKey))}
        </small>
      </div>
    </>
  )
}
