import type { JSX } from 'preact'
import type { ActionLayout } from '../../client/index.ts'
import type { Construct } from '../api/entities.ts'
import { getSchema, getSchemaById, WithOpenApi, type Schema } from '../api/openapi.tsx'
import { getKind } from '../catalog.ts'
import { useForm } from '../forms/context.ts'
import { formatApiText } from '../forms/error-text.ts'
import { DiceField } from '../forms/fields.tsx'
import { LazySchemaFields, SchemaFields } from '../forms/schema-fields.tsx'
import { usePermissions } from '../identity/permissions.ts'
import { parsePointer } from '../json.ts'
import { Disclosure } from '../ui/disclosure.tsx'
import { useActionChoices } from './action-choices.ts'
import { ActionCrafterField } from './crafter-field.tsx'
import type { FieldSetProps } from './field-set-props.ts'
import { FIELD_SETS, type FieldSet } from './field-sets.tsx'

const MAX_EXPANDED_FIELDS = 5
/** `confirm` is sent by the dialog that asks for it. */
const EXCLUDED_FIELD_NAMES = ['crafter', 'confirm']

function listFieldNames({ fields }: ActionLayout): string[] {
  const names = new Set(fields.map((pointer) => parsePointer(pointer)[0]!))
  return [...names.difference(new Set(EXCLUDED_FIELD_NAMES))]
}

function pickActionSchema({ action, members }: FieldSetProps, names: string[]): Schema {
  const { mapping } = getSchemaById(members[0]!.kind, 'Action').discriminator!
  const schema = getSchema(mapping[action.type]!)
  const entries = Object.entries(schema.properties!).filter(([name]) => names.includes(name))
  return { ...schema, properties: Object.fromEntries(entries) }
}

function GeneratedFields(props: FieldSetProps): JSX.Element {
  const names = listFieldNames(props.action)
  const schema = pickActionSchema(props, names)
  const { primaryActionFields } = getKind(props.members[0]!.kind).layout
  const primaryNames = [...schema.required!, ...primaryActionFields]
  const canCollapse =
    names.length > MAX_EXPANDED_FIELDS && primaryNames.some((name) => names.includes(name))
  return (
    <>
      <p class="hint">{formatApiText(schema.description ?? '')}</p>
      <SchemaFields
        schema={schema}
        choices={props.choices}
        primaryNames={canCollapse ? primaryNames : undefined}
      />
    </>
  )
}

function CustomFields({ fieldSet, ...props }: FieldSetProps & { fieldSet: FieldSet }): JSX.Element {
  const { value } = useForm()
  const hasDice = usePermissions().canSendGmFields && props.hasField('/rolls')
  const names = listFieldNames(props.action).filter(
    (name) => name !== 'rolls' && !fieldSet.names.includes(name),
  )
  const hasCollapsedValue = [...names, 'rolls'].some((name) => name in value)
  return (
    <>
      <fieldSet.Fields {...props} />
      {(hasDice || names.length > 0) && (
        <Disclosure title="More options" isLazy shouldOpen={hasCollapsedValue}>
          <div class="fields">
            {hasDice && <DiceField />}
            {names.length > 0 && (
              <LazySchemaFields
                selectSchema={() => pickActionSchema(props, names)}
                choices={props.choices}
              />
            )}
          </div>
        </Disclosure>
      )}
    </>
  )
}

interface Props {
  action: ActionLayout
  members: Construct[]
}

/** Must be inside a `Form`. */
export function ActionFields({ action, members }: Props): JSX.Element {
  const choices = useActionChoices(action, members)
  const hasField = (pointer: string): boolean => action.fields.includes(pointer)
  const props = { action, members, choices, hasField }
  const fieldSet = FIELD_SETS[action.type]
  return (
    <>
      {fieldSet ? (
        <CustomFields {...props} fieldSet={fieldSet} />
      ) : (
        <WithOpenApi>
          <GeneratedFields {...props} />
        </WithOpenApi>
      )}
      {hasField('/crafter') && <ActionCrafterField systemId={getKind(members[0]!.kind).system} />}
    </>
  )
}
