/** The custom forms. A kind's action has only some of a form's fields. */
import type { ComponentType, JSX } from 'preact'
import { buildEnumChoices } from '../forms/choices.ts'
import { DurationField } from '../forms/duration-field.tsx'
import {
  CheckboxField,
  NumberField,
  SelectField,
  TextAreaField,
  TextField,
} from '../forms/fields.tsx'
import { usePermissions } from '../identity/permissions.ts'
import type { JsonObject } from '../json.ts'
import { AttackFields } from './attack-fields.tsx'
import type { FieldSetProps } from './field-set-props.ts'

export interface FieldSet {
  Fields: ComponentType<FieldSetProps>
  /** The fields that `Fields` renders. The others are under "More options". */
  names: string[]
  submitLabel?: string
  /** Whether submitting `value` would roll dice of its own. By default it would not. */
  rollsDice?: (value: JsonObject) => boolean
}

const ELEMENTS = ['fire', 'cold', 'lightning', 'acid', 'sonic', 'water', 'air', 'earth', 'other']
const ELEMENT_CHOICES = buildEnumChoices(ELEMENTS)
const TRACK_CHOICES = [{ value: 'endurance', name: 'Endurance' }]

function DamageFields({ hasField }: FieldSetProps): JSX.Element {
  const hint = 'A number, or dice such as 2d6+3.'
  return (
    <>
      <NumberField pointer="/amount" hint={hint} inputMode="text" isWide autofocus />
      <SelectField pointer="/element" choices={ELEMENT_CHOICES} emptyName="None" />
      {hasField('/track') && (
        <SelectField pointer="/track" label="Hit to" choices={TRACK_CHOICES} emptyName="Fatigue" />
      )}
      {hasField('/magical') && <CheckboxField pointer="/magical" label="Magical damage" />}
      {hasField('/ignoreHardness') && <CheckboxField pointer="/ignoreHardness" />}
    </>
  )
}

function RepairFields({ hasField, choices }: FieldSetProps): JSX.Element {
  const injuries = choices['/injury'] ?? []
  const hint = hasField('/FT') ? 'Leave both empty to restore all.' : 'Leave empty to restore all.'
  return (
    <>
      {hasField('/hitPoints') && (
        <NumberField pointer="/hitPoints" label="Hit points to restore" autofocus />
      )}
      {hasField('/FT') && <NumberField pointer="/FT" label="FT to restore" autofocus />}
      {hasField('/EN') && <NumberField pointer="/EN" label="EN to restore" hint={hint} autofocus />}
      {injuries.length > 0 && (
        <SelectField
          pointer="/injury"
          label="Or mend an injury"
          choices={injuries}
          emptyName="No"
          isWide
        />
      )}
    </>
  )
}

function EffectFields({ action, choices }: FieldSetProps): JSX.Element {
  const { canSendGmFields } = usePermissions()
  const figurePointers = action.fields.filter((pointer) => pointer.startsWith('/changes/'))
  const weapons = choices['/weapon'] ?? []
  return (
    <>
      <TextField pointer="/name" placeholder="Blessing" isWide autofocus />
      <DurationField
        pointer="/duration"
        label="Lasts for"
        hint="Leave empty to last until dispelled."
        defaultUnit="minutes"
      />
      {weapons.length > 0 && (
        <SelectField pointer="/weapon" label="Only on" choices={weapons} emptyName="Everything" />
      )}
      {canSendGmFields && (
        <fieldset class="action-group">
          <legend>Adds to its figures, such as 5 or -2</legend>
          <div class="fields">
            {figurePointers.map((pointer) => (
              <NumberField key={pointer} pointer={pointer} inputMode="text" />
            ))}
          </div>
        </fieldset>
      )}
    </>
  )
}

function DispelFields({ choices }: FieldSetProps): JSX.Element {
  return <SelectField pointer="/name" label="Effect" choices={choices['/name'] ?? []} autofocus />
}

function InstructFields({ members }: FieldSetProps): JSX.Element {
  const orders = new Set(
    members.flatMap(({ state }) => ('instructions' in state && state.instructions) || []),
  )
  const hint = [...orders].map((order) => `“${order}”`).join(', ')
  return (
    <>
      <TextField
        pointer="/instruction"
        label="Order"
        placeholder="Guard the door"
        isWide
        autofocus
      />
      {hint && <CheckboxField pointer="/replace" label="Cancel its earlier orders" hint={hint} />}
    </>
  )
}

function CommandFields({ choices }: FieldSetProps): JSX.Element {
  const suggestions = (choices['/command'] ?? []).map(({ value }) => String(value))
  const hint = `It was made to obey: ${suggestions.join(', ')}.`
  return <TextField pointer="/command" hint={hint} suggestions={suggestions} isWide autofocus />
}

function FuelFields(): JSX.Element {
  return <NumberField pointer="/components" hint="How many to burn." isWide autofocus />
}

function NoteFields(): JSX.Element {
  return <TextAreaField pointer="/text" label="Note" hint="It goes in the history." autofocus />
}

const REPAIR_FIELD_SET = { Fields: RepairFields, names: ['hitPoints', 'FT', 'EN', 'injury'] }

export const FIELD_SETS: Partial<Record<string, FieldSet>> = {
  attack: { Fields: AttackFields, names: ['weapon', 'target', 'situations', 'modifier'] },
  damage: {
    Fields: DamageFields,
    names: ['amount', 'element', 'track', 'magical', 'ignoreHardness'],
    rollsDice: ({ amount }) => typeof amount === 'string',
  },
  repair: REPAIR_FIELD_SET,
  heal: REPAIR_FIELD_SET,
  effect: {
    Fields: EffectFields,
    names: ['name', 'duration', 'weapon', 'changes'],
    submitLabel: 'Add the effect',
  },
  dispel: { Fields: DispelFields, names: ['name'] },
  instruct: { Fields: InstructFields, names: ['instruction', 'replace'] },
  command: { Fields: CommandFields, names: ['command'] },
  fuel: { Fields: FuelFields, names: ['components'] },
  note: { Fields: NoteFields, names: ['text'], submitLabel: 'Add the note' },
}
