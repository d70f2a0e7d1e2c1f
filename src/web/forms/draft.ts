import { useLayoutEffect, useMemo, useState } from 'preact/hooks'
import { useSession } from '../identity/session.ts'
import { isEqual } from '../json.ts'
import { Observable, useObservable } from '../observable.ts'
import { readStoredValue, writeStoredValue } from '../storage.ts'

export interface Draft<Value> {
  value: Value
  /** The part of `value` that the user entered, if the rest can change by itself. */
  userInput?: unknown
  setValue: (value: Value) => void
  /** Returns to the initial value. */
  reset: () => void
}

export interface StoredDraft<Value> extends Draft<Value> {
  /** Unlike `value`, it is still current after an `await`. */
  readValue: () => Value
}

/** Notifies every component that shows the draft with this storage name. */
const changedDraft = new Observable({ name: '' })

/**
 * State that persists across unmounting, a reload and Back, until the tab closes or signs out. Each
 * campaign has its own, unless `scope` is `tab`, which also keeps a guest's through signing in.
 */
export function useDraft<Value>(
  key: string,
  initialValue: Value,
  scope: 'campaign' | 'tab' = 'campaign',
): StoredDraft<Value> {
  const { campaignId } = useSession()
  const name = `draft:${scope === 'tab' ? '' : campaignId}:${key}`
  const stored = useMemo(() => new Observable(readStoredValue<Value>(sessionStorage, name)), [name])
  useLayoutEffect(() => {
    // A child's layout effect runs first, and may already have changed the draft.
    const current = readStoredValue<Value>(sessionStorage, name)
    if (!isEqual(current, stored.value)) stored.value = current
    return changedDraft.subscribe(() => {
      if (changedDraft.value.name === name) stored.value = readStoredValue(sessionStorage, name)
    })
  }, [stored])

  function setValue(value: Value | undefined): void {
    writeStoredValue(sessionStorage, name, value)
    changedDraft.value = { name }
  }

  const value = useObservable(stored) ?? initialValue
  const readValue = (): Value => readStoredValue<Value>(sessionStorage, name) ?? initialValue
  return { value, setValue, readValue, reset: () => setValue(undefined) }
}

/** For input that must not be stored. It lasts only as long as the component. */
export function useTransientDraft<Value>(initialValue: Value): Draft<Value> {
  const [value, setValue] = useState(initialValue)
  return { value, setValue, reset: () => setValue(initialValue) }
}
