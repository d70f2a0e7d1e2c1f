/** The controls of a form. Each finds its value and its error by its `pointer`. */
import type { ComponentChildren, InputHTMLAttributes, JSX } from 'preact'
import { useState } from 'preact/hooks'
import { formatValue } from '../format.ts'
import { isEqual } from '../json.ts'
import type { Choice } from './choices.ts'
import { useField, type Field, type FieldProps } from './context.ts'
import { parseDice, parseList, parseNumber, parseText } from './parse.ts'

interface FrameProps extends Pick<FieldProps, 'hint' | 'isWide'> {
  field: Field
  variant?: string
  children: ComponentChildren
}

/** A control's label, and its error or hint. */
export function FieldFrame({ field, hint, isWide, variant, children }: FrameProps): JSX.Element {
  const { label, errorText, isAwaitingInput, attributes } = field
  const noteId = attributes['aria-describedby']
  return (
    <div class={`field ${variant ?? ''} ${isWide || errorText ? 'wide' : ''}`}>
      <label for={attributes.id}>{label}</label>
      {children}
      {errorText ? (
        <small key="error" id={noteId} class="error" role="alert">
          {errorText}
        </small>
      ) : (
        <small id={noteId} class="hint">
          {isAwaitingInput && <b>Needed. </b>}
          {hint}
        </small>
      )}
    </div>
  )
}

function formatText(value: unknown): string {
  return (value ?? '') === '' || isEqual(value, []) ? '' : formatValue(value)
}

/** Keeps the typed text for as long as it parses to `value`, so `1.0` and `a, ` survive a render. */
export function useTypedText(
  { value, setValue }: Pick<Field, 'value' | 'setValue'>,
  parse: (text: string) => unknown,
): { value: string; onInput: (event: { currentTarget: { value: string } }) => void } {
  const [typedText, setTypedText] = useState<string>()
  const isCurrent = typedText !== undefined && formatText(parse(typedText)) === formatText(value)
  return {
    value: isCurrent ? typedText : formatText(value),
    onInput: ({ currentTarget }) => {
      setTypedText(currentTarget.value)
      setValue(parse(currentTarget.value))
    },
  }
}

export interface TextFieldProps extends FieldProps {
  type?: 'text' | 'password' | 'url' | 'date'
  inputMode?: InputHTMLAttributes['inputMode']
  placeholder?: string
  /** Offered while typing. Any other text is accepted too. */
  suggestions?: string[]
  parse?: (text: string) => unknown
}

export function TextField(props: TextFieldProps): JSX.Element {
  const { type = 'text', inputMode, placeholder, suggestions, parse = parseText } = props
  const field = useField(props)
  const listId = suggestions && `${field.attributes.id}-list`
  const attributes = { inputMode, placeholder, list: listId, ...useTypedText(field, parse) }
  return (
    <FieldFrame {...props} field={field}>
      {/* Preact's types have an overload for each `type`, and accept no union of them. */}
      {/* oxlint-disable-next-line typescript/no-unnecessary-type-assertion */}
      <input {...field.attributes} {...attributes} type={type as 'text'} autocomplete="off" />
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </FieldFrame>
  )
}

/** A phone's numeric keypad has no minus sign, so pass `inputMode="text"` for a signed number. */
export function NumberField(props: TextFieldProps): JSX.Element {
  return <TextField inputMode="decimal" parse={parseNumber} {...props} />
}

export function ListField(props: TextFieldProps): JSX.Element {
  return <TextField hint="Separate with commas." isWide parse={parseList} {...props} />
}

export function DiceField(props: Partial<TextFieldProps>): JSX.Element {
  const hint = 'What your dice show, in order, such as 90 3. The service rolls any others.'
  return <TextField pointer="/rolls" hint={hint} isWide parse={parseDice} {...props} />
}

export function TextAreaField(props: FieldProps): JSX.Element {
  const field = useField(props)
  const attributes = useTypedText(field, parseText)
  return (
    <FieldFrame {...props} isWide field={field}>
      <textarea rows={3} {...field.attributes} {...attributes} />
    </FieldFrame>
  )
}

interface SelectProps extends FieldProps {
  choices: Choice[]
  /** Adds a first choice with this name, which leaves the field out of the request. */
  emptyName?: string
}

export function SelectField({ choices, emptyName, ...props }: SelectProps): JSX.Element {
  const field = useField(props)
  const text = formatText(field.value)
  const options = emptyName ? [{ value: undefined, name: emptyName }, ...choices] : [...choices]
  if (!options.some(({ value }) => formatText(value) === text))
    options.unshift({ value: field.value, name: text || 'Choose…' })
  return (
    <FieldFrame {...props} field={field}>
      <select
        {...field.attributes}
        value={text}
        onChange={(event) => field.setValue(options[event.currentTarget.selectedIndex]!.value)}
      >
        {options.map(({ value, name }) => (
          <option key={formatText(value)} value={formatText(value)}>
            {name}
          </option>
        ))}
      </select>
    </FieldFrame>
  )
}

/** Only for a switch whose default is false. Any other needs a `SelectField`. */
export function CheckboxField(props: FieldProps): JSX.Element {
  const field = useField(props)
  return (
    <FieldFrame {...props} field={field} variant="checkbox">
      <input
        {...field.attributes}
        type="checkbox"
        checked={field.value === true}
        onChange={(event) => field.setValue(event.currentTarget.checked)}
      />
    </FieldFrame>
  )
}
