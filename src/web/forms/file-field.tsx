import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { useSession, type Session } from '../identity/session.ts'
import { Observable, useObservable } from '../observable.ts'
import { useField, type FieldProps } from './context.ts'
import type { Draft } from './draft.ts'
import { FieldFrame } from './fields.tsx'

/**
 * A form compares values as JSON, in which every `File` is equal, so `selectedAt` distinguishes
 * them.
 */
export interface FileSelection {
  file: File
  selectedAt: number
}

interface Props extends FieldProps {
  selection?: FileSelection
  accept?: string
  onSelect: (selection: FileSelection) => Promise<void>
}

export function FileField({ selection, accept, onSelect, ...props }: Props): JSX.Element {
  const field = useField(props)

  function selectFile(input: HTMLInputElement): void {
    const file = input.files?.[0]
    // Otherwise, choosing the same file after correcting it would fire no event.
    input.value = ''
    if (file) void onSelect({ file, selectedAt: Date.now() })
  }

  return (
    <FieldFrame {...props} isWide field={field}>
      <div class="file-picker">
        <span class="button" aria-hidden="true">
          {selection ? 'Choose again' : 'Choose a file'}
        </span>
        <span role="status">{selection?.file.name}</span>
        <input
          {...field.attributes}
          type="file"
          accept={accept}
          onChange={(event) => selectFile(event.currentTarget)}
        />
      </div>
    </FieldFrame>
  )
}

/**
 * Returns a hook like `useDraft` for a value with a file. It persists across views, but not a
 * reload.
 */
export function defineFileDraft<Value>(initialValue: Value): () => Draft<Value> {
  const valuesBySession = new WeakMap<Session, Observable<Value>>()
  return function useFileDraft() {
    const session = useSession()
    const [stored] = useState(() => valuesBySession.get(session) ?? new Observable(initialValue))
    valuesBySession.set(session, stored)
    const setValue = (value: Value): void => void (stored.value = value)
    return { value: useObservable(stored), setValue, reset: () => setValue(initialValue) }
  }
}
