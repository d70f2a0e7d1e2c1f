/** Generates fields from a schema, for forms too rare or too large for custom fields. */
import type { JSX } from 'preact'
import { resolveSchema, WithOpenApi, type Schema } from '../api/openapi.tsx'
import { usePermissions } from '../identity/permissions.ts'
import { appendPointer, getAtPointer, isEqual, isWithinPointer } from '../json.ts'
import { Disclosure } from '../ui/disclosure.tsx'
import { useForm } from './context.ts'
import { formatApiText } from './error-text.ts'
import { ArrayItems, TableRows } from './schema-collections.tsx'
import {
  SchemaOptionsContext,
  useLabelFormatter,
  type NodeProps,
  type SchemaOptions,
} from './schema-context.ts'
import { isSingleField, ValueField } from './schema-value-field.tsx'

interface SchemaFieldsProps extends SchemaOptions {
  schema: Schema
  /** Where the schema's object is in the form's value. */
  pointer?: string
  /** The properties to show first. The others are under "More options". */
  primaryNames?: readonly string[]
}

/** Must be inside a `Form` and a `WithOpenApi`. */
export function SchemaFields(props: SchemaFieldsProps): JSX.Element {
  const { choices, fixedRows, describeField } = props
  return (
    <SchemaOptionsContext.Provider value={{ choices, fixedRows, describeField }}>
      <Properties {...props} />
    </SchemaOptionsContext.Provider>
  )
}

function Properties({ schema, pointer = '', primaryNames }: SchemaFieldsProps): JSX.Element {
  const { value } = useForm()
  const formatChildLabel = useLabelFormatter(pointer)
  const { canSendGmFields } = usePermissions()
  const { properties = {}, required = [] } = schema
  // A linked design may have a GM's field, which is shown so that a player can clear it.
  const isOffered = (name: string): boolean =>
    properties[name]!.type !== 'null' &&
    (canSendGmFields ||
      !properties[name]!['x-gm-decides'] ||
      getAtPointer(value, appendPointer(pointer, name)) !== undefined)
  const names = Object.keys(properties).filter(isOffered)
  const firstNames = [...new Set(primaryNames ?? names)].filter((name) => names.includes(name))
  const otherNames = names.filter((name) => !firstNames.includes(name))

  const renderProperty = (name: string): JSX.Element => (
    <SchemaNode
      key={name}
      pointer={appendPointer(pointer, name)}
      label={formatChildLabel(name)}
      schema={properties[name]!}
      isRequired={required.includes(name)}
    />
  )

  return (
    <>
      {firstNames.map(renderProperty)}
      {otherNames.length > 0 && (
        <Disclosure title="More options">
          <div class="fields">{otherNames.map(renderProperty)}</div>
        </Disclosure>
      )}
    </>
  )
}

function SchemaNode(props: NodeProps): JSX.Element {
  const node = { ...props, schema: resolveSchema(props.schema) }
  return isSingleField(node) ? <ValueField {...node} /> : <Group {...node} />
}

function Group(props: NodeProps): JSX.Element {
  const { pointer, label, schema, isRequired } = props
  const form = useForm()
  const hasError = form.errors.some((error) => isWithinPointer(error.pointer, pointer))
  const isTopLevel = pointer.lastIndexOf('/') === 0
  const isAwaitingInput =
    isRequired && (isTopLevel || isEqual(getAtPointer(form.value, pointer), {}))
  const Contents = schema.items ? ArrayItems : schema.properties ? Properties : TableRows
  return (
    <Disclosure title={label} isLazy shouldOpen={hasError || isAwaitingInput}>
      {schema.description && <p class="hint">{formatApiText(schema.description)}</p>}
      <div class="fields">
        <Contents {...props} Entry={SchemaNode} />
      </div>
    </Disclosure>
  )
}

interface LazyProps extends Omit<SchemaFieldsProps, 'schema'> {
  /** Called once the OpenAPI document has loaded. */
  selectSchema: () => Schema
}

function LoadedFields({ selectSchema, ...props }: LazyProps): JSX.Element {
  return <SchemaFields {...props} schema={selectSchema()} />
}

/** As `SchemaFields`, but loads the OpenAPI document itself. */
export function LazySchemaFields(props: LazyProps): JSX.Element {
  return (
    <WithOpenApi>
      <LoadedFields {...props} />
    </WithOpenApi>
  )
}
