/** Selects the control for a value that one field can hold. */
import type { JSX } from 'preact'
import { useContext } from 'preact/hooks'
import { listTypes, type Schema } from '../api/openapi.tsx'
import { parsePointer } from '../json.ts'
import { buildEnumChoices, YES_OR_NO } from './choices.ts'
import { DurationField } from './duration-field.tsx'
import { formatApiText } from './error-text.ts'
import {
  CheckboxField,
  DiceField,
  ListField,
  NumberField,
  SelectField,
  TextAreaField,
  TextField,
} from './fields.tsx'
import { SchemaOptionsContext, type NodeProps } from './schema-context.ts'

const MAX_SINGLE_LINE_LENGTH = 2000
/** The lists that are typed on one line. */
const WORD_LISTS = ['aliases', 'commands', 'missingCommands', 'parts', 'tags']
/** The switches that are false unless sent. Any other may also be omitted, so it is a menu. */
const CHECKBOXES = [
  'builtIn',
  'enchantedMaterial',
  'ignoreHardness',
  'magical',
  'replace',
  'spiritClass',
]

function isDuration({ title }: Schema): boolean {
  return title === 'DurationInput'
}

export function isSingleField({ pointer, schema }: NodeProps): boolean {
  const name = parsePointer(pointer).at(-1)!
  const isOneLine = WORD_LISTS.includes(name) || name === 'rolls' || isDuration(schema)
  return isOneLine || (schema.type !== 'array' && schema.type !== 'object')
}

export function ValueField({ pointer, label, schema, isRequired, isRow }: NodeProps): JSX.Element {
  const name = parsePointer(pointer).at(-1)!
  const options = useContext(SchemaOptionsContext)
  const givenChoices = options.choices?.[pointer.replaceAll(/\/\d+/g, '/*')]
  const enumChoices = schema.enum && buildEnumChoices(schema.enum)
  const choices = givenChoices ?? (schema.type === 'boolean' ? YES_OR_NO : enumChoices)
  // The later sentences of a description are for programs, and a form cannot send a null.
  const description =
    givenChoices || schema.description?.startsWith('Null ')
      ? undefined
      : formatApiText(schema.description?.split(/(?<=\.) (?=The GM decides)/)[0] ?? '')
  const hint = [options.describeField?.(pointer).hint, description].filter(Boolean).join(' ')
  const props = { pointer, label, hint, emptyValue: isRow ? '' : undefined }
  const types = listTypes(schema)

  if (CHECKBOXES.includes(name)) return <CheckboxField {...props} />
  if (choices) return <SelectField {...props} choices={choices} emptyName={isRequired ? '' : '—'} />
  if (name === 'rolls') return <DiceField pointer={pointer} />
  if (isDuration(schema)) return <DurationField pointer={pointer} label={label} />
  if (schema.items) return <ListField pointer={pointer} label={label} />
  if ((schema.maxLength ?? 0) > MAX_SINGLE_LINE_LENGTH) return <TextAreaField {...props} />
  if (!types.includes('number') && !types.includes('integer')) return <TextField {...props} />
  const hasKeypad = !types.includes('string') && (schema.minimum ?? -1) >= 0
  return <NumberField {...props} inputMode={hasKeypad ? 'decimal' : 'text'} />
}
