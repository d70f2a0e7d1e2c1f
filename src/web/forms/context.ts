import { createContext } from 'preact'
import { useContext, useId, useLayoutEffect } from 'preact/hooks'
import type { FieldError } from '../../common/domain-error.ts'
import { formatLabel } from '../format.ts'
import { getAtPointer, isWithinPointer, parsePointer } from '../json.ts'
import { formatFieldError } from './error-text.ts'

export interface FormState {
  value: object
  setFieldValue: (pointer: string, value: unknown) => void
  errors: FieldError[]
  /** The errors come from a preview rather than a submission, so an empty field is not yet one. */
  isPreview: boolean
  /** The pointers of the rendered fields. The form itself shows the errors that have no field. */
  renderedPointers: Set<string>
}

export const FormContext = createContext<FormState>(undefined!)

export function useForm(): FormState {
  return useContext(FormContext)
}

export interface FieldProps {
  /** A JSON Pointer into the form's value, such as `/amount`. */
  pointer: string
  /** The default is the pointer's last key, formatted as a label. */
  label?: string
  hint?: string
  /** Takes a whole row. */
  isWide?: boolean
  autofocus?: boolean
  /** The value of a cleared field. By default the field's key is removed. */
  emptyValue?: unknown
}

export interface Field {
  label: string
  value: unknown
  setValue: (value: unknown) => void
  errorText?: string
  /** The service needs a value here, and the user has not given one yet. */
  isAwaitingInput: boolean
  /** The attributes of the control. */
  attributes: {
    id: string
    autofocus?: boolean
    'aria-describedby': string
    'aria-invalid': boolean
  }
}

/** Connects a control to the enclosing form. It shows the errors at or within its pointer. */
export function useField(props: FieldProps): Field {
  const { pointer, label = formatLabel(parsePointer(pointer).at(-1)!), autofocus } = props
  const form = useForm()
  const id = useId()
  useLayoutEffect(() => {
    form.renderedPointers.add(pointer)
    return () => void form.renderedPointers.delete(pointer)
  }, [pointer])

  const value = getAtPointer(form.value, pointer)
  const errors = form.errors.filter((error) => isWithinPointer(error.pointer, pointer))
  const isAwaitingInput = errors.length > 0 && form.isPreview && (value ?? '') === ''
  const messages = errors.map((error) =>
    formatFieldError(label, getAtPointer(form.value, error.pointer) ?? undefined, error),
  )
  const errorText = isAwaitingInput ? undefined : messages.join(' ') || undefined
  return {
    label,
    value,
    setValue: (fieldValue) => form.setFieldValue(pointer, fieldValue ?? props.emptyValue),
    errorText,
    isAwaitingInput,
    attributes: { id, autofocus, 'aria-describedby': `${id}-note`, 'aria-invalid': !!errorText },
  }
}
