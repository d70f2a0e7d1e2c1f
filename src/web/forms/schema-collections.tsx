/** The collections whose entries the user adds and removes. */
import type { ComponentType, JSX } from 'preact'
import { useContext } from 'preact/hooks'
import { resolveSchema, type Schema } from '../api/openapi.tsx'
import {
  appendPointer,
  getArrayAt,
  getAtPointer,
  getObjectAt,
  getOwnProperty,
  getStringProperty,
  isObject,
} from '../json.ts'
import { CloseButton } from '../ui/close-button.tsx'
import { useForm } from './context.ts'
import { NewRowInput } from './new-row-input.tsx'
import { SchemaOptionsContext, useLabelFormatter, type NodeProps } from './schema-context.ts'

interface CollectionProps extends NodeProps {
  /** Renders one entry, which may itself be a collection. */
  Entry: ComponentType<NodeProps>
}

function createBlankValue(schema: Schema): unknown {
  return resolveSchema(schema).type === 'object' ? {} : ''
}

function RemovableEntry({
  Entry,
  onRemove,
  ...node
}: CollectionProps & { onRemove?: () => void }): JSX.Element {
  return (
    <div class="removable">
      <Entry {...node} />
      {onRemove && <CloseButton label={`Remove ${node.label}`} onClick={onRemove} />}
    </div>
  )
}

export function ArrayItems({
  pointer,
  label,
  schema,
  isRequired,
  Entry,
}: CollectionProps): JSX.Element {
  const form = useForm()
  const items = getArrayAt(form.value, pointer)
  const setItems = (newItems: unknown[]): void =>
    form.setFieldValue(pointer, isRequired || newItems.length > 0 ? newItems : undefined)
  const formatItemLabel = (item: unknown, index: number): string => {
    const name = getStringProperty(item, 'name')
    return name ? `${index + 1}. ${name}` : `${label} ${index + 1}`
  }
  return (
    <>
      {items.map((item, index) => (
        <RemovableEntry
          Entry={Entry}
          pointer={appendPointer(pointer, index)}
          label={formatItemLabel(item, index)}
          schema={schema.items!}
          isRequired
          onRemove={() => setItems(items.toSpliced(index, 1))}
        />
      ))}
      <button type="button" onClick={() => setItems([...items, createBlankValue(schema.items!)])}>
        Add to {label.toLowerCase()}
      </button>
    </>
  )
}

export function TableRows({ pointer, label, schema, Entry }: CollectionProps): JSX.Element {
  const form = useForm()
  const fixedRows = getAtPointer(useContext(SchemaOptionsContext).fixedRows, pointer)
  const rows = getObjectAt(form.value, pointer)
  const formatRowLabel = useLabelFormatter(pointer)
  const rowSchema = isObject(schema.additionalProperties) ? schema.additionalProperties : {}
  const setRow = (key: string, row: unknown): void =>
    form.setFieldValue(appendPointer(pointer, key), row)
  return (
    <>
      {Object.keys(rows).map((key) => (
        <RemovableEntry
          Entry={Entry}
          key={key}
          pointer={appendPointer(pointer, key)}
          label={formatRowLabel(key)}
          schema={rowSchema}
          isRow
          isRequired
          onRemove={getOwnProperty(fixedRows, key) ? undefined : () => setRow(key, undefined)}
        />
      ))}
      <NewRowInput
        label={`New in ${label.toLowerCase()}`}
        pointer={pointer}
        rows={rows}
        formatRowLabel={formatRowLabel}
        onAdd={(key, copiedRow) => setRow(key, copiedRow ?? createBlankValue(rowSchema))}
      />
    </>
  )
}
