import type { ComponentChildren, JSX, TargetedKeyboardEvent } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { FieldError } from '../../common/domain-error.ts'
import { RequestError } from '../api/request-error.ts'
import { useCommand } from '../api/use-command.ts'
import { getAtPointer, isEqual, isWithinPointer, parsePointer, setAtPointer } from '../json.ts'
import { Alert } from '../ui/alert.tsx'
import { CancelledError } from '../ui/confirmation.ts'
import { showNotice } from '../ui/notices.ts'
import { FormContext } from './context.ts'
import type { Draft } from './draft.ts'
import { formatApiText, formatFieldError, formatPointerLabel } from './error-text.ts'

interface Props<Value> {
  draft: Draft<Value>
  /**
   * Without it there is no submit button. The draft is reset once it resolves, unless `keepsDraft`
   * is set or the user has edited it meanwhile.
   */
  onSubmit?: (value: Value) => Promise<unknown>
  submitLabel?: string
  keepsDraft?: boolean
  /** Otherwise Enter moves to the next field. Set it only where a submission rolls no dice unseen. */
  submitsOnEnter?: boolean
  /** The error of a query that previews the value, such as its sheet or odds. */
  previewError?: RequestError
  /** Where the value is in the request, such as `/design`. */
  errorPrefix?: string
  /** Shown after the submit button. */
  buttons?: ComponentChildren
  children?: ComponentChildren
}

function listFieldErrors(error: RequestError | undefined, prefix = ''): FieldError[] {
  return (error?.problem.errors ?? []).map(({ pointer, detail }) => ({
    pointer: isWithinPointer(pointer, prefix) ? pointer.slice(prefix.length) : pointer,
    detail,
  }))
}

function focusNextControl(event: TargetedKeyboardEvent<HTMLFormElement>): void {
  const { target, currentTarget: form, key, isComposing, defaultPrevented } = event
  const isField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement
  if (key !== 'Enter' || isComposing || defaultPrevented || !isField || target.form !== form) return
  event.preventDefault()
  const controls = [...form.querySelectorAll<HTMLElement>('input, select, textarea')]
  const next = controls.slice(controls.indexOf(target) + 1).find((each) => each.checkVisibility())
  next?.focus()
}

function showInvalidField(form: HTMLElement, shouldFocus: boolean): void {
  const control = form.querySelector<HTMLElement>('[aria-invalid="true"]')
  for (const details of form.querySelectorAll('details'))
    if (details.contains(control)) details.open = true
  if (!shouldFocus) return
  control?.focus({ preventScroll: true })
  control?.closest('.field')?.scrollIntoView({ block: 'center' })
}

/** The API does all validation. An error is shown at its field until that field is edited. */
export function Form<Value extends object>(props: Props<Value>): JSX.Element {
  const { draft, onSubmit, submitLabel, previewError, errorPrefix, buttons, children } = props
  const { value, userInput = value } = draft
  const ref = useRef<HTMLFormElement>(null)
  const command = useCommand()
  const submitted = useRef({ value, userInput })
  const isEditedSinceSubmit = useRef(false)
  const [renderedPointers] = useState(() => new Set<string>())
  const [formErrorText, setFormErrorText] = useState('')

  const isUnchangedAt = (pointer: string): boolean =>
    isEqual(getAtPointer(value, pointer), getAtPointer(submitted.current.value, pointer))
  const isInputUnchanged = isEqual(userInput, submitted.current.userInput)
  const submitErrors = listFieldErrors(command.error, errorPrefix)
  // An error at an empty field may be resolved by another, so a rule's error is cleared by any edit.
  const isSchemaError = command.error?.problem.code === 'invalid-input'
  const currentErrors = submitErrors.filter(({ pointer }) =>
    isSchemaError ? isUnchangedAt(pointer) : isInputUnchanged,
  )
  const isPreview = currentErrors.length === 0
  const errors = isPreview ? listFieldErrors(previewError, errorPrefix) : currentErrors
  const isGeneralErrorCurrent = command.error?.isTransient || isInputUnchanged
  const generalError = [isGeneralErrorCurrent ? command.error : undefined, previewError].find(
    (error) => error && !error.problem.errors?.length,
  )

  useLayoutEffect(() => {
    const hasField = ({ pointer }: FieldError): boolean =>
      renderedPointers.values().some((rendered) => isWithinPointer(pointer, rendered))
    const formatError = (error: FieldError): string =>
      parsePointer(error.pointer).length > 0
        ? formatFieldError(formatPointerLabel(error.pointer), undefined, error)
        : error.detail
    const formErrors = errors.filter((error) => !hasField(error))
    setFormErrorText(formErrors.map(formatError).join(' '))
  })
  useEffect(() => command.error && showInvalidField(ref.current!, true), [command.error])
  useEffect(() => showInvalidField(ref.current!, false), [previewError?.message])

  async function submitDraft(): Promise<void> {
    submitted.current = { value, userInput }
    isEditedSinceSubmit.current = false
    try {
      await onSubmit?.(value)
    } catch (error) {
      // The user closed the dialog or left the view before the response arrived.
      if (!ref.current && !(error instanceof CancelledError))
        showNotice(`“${submitLabel}” failed: ${formatApiText(RequestError.from(error).message)}`)
      throw error
    }
    if (!props.keepsDraft && !isEditedSinceSubmit.current) draft.reset()
  }

  const setFieldValue = (pointer: string, fieldValue: unknown): void =>
    draft.setValue(setAtPointer(value, pointer, fieldValue))

  return (
    <form
      ref={ref}
      noValidate
      onInput={() => (isEditedSinceSubmit.current = true)}
      onKeyDown={props.submitsOnEnter ? undefined : focusNextControl}
      onSubmit={(event) => {
        event.preventDefault()
        event.stopPropagation()
        if (onSubmit) command.run(submitDraft)
      }}
    >
      <FormContext.Provider value={{ value, setFieldValue, errors, isPreview, renderedPointers }}>
        <div class="fields">{children}</div>
      </FormContext.Provider>
      {formErrorText && isPreview && <p class="notice">{formatApiText(formErrorText)}</p>}
      {formErrorText && !isPreview && <Alert error={new RequestError({ detail: formErrorText })} />}
      <Alert error={generalError} />
      {(onSubmit ?? buttons) && (
        <div class="buttons">
          {onSubmit && (
            <button class="primary" aria-busy={command.isRunning}>
              {submitLabel}
            </button>
          )}
          {buttons}
        </div>
      )}
    </form>
  )
}
