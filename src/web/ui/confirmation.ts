import type { ComponentChildren } from 'preact'
import { Observable } from '../observable.ts'

export interface Confirmation {
  /** A question, such as `Delete Rusty?`. */
  title: string
  message: ComponentChildren
  confirmLabel: string
}

/** `useCommand` shows no error for it. */
export class CancelledError extends Error {}

export const pendingConfirmation = new Observable<
  (Confirmation & { resolve: (isConfirmed: boolean) => void }) | undefined
>(undefined)

/** Shows a dialog, and throws a `CancelledError` unless the user confirms. */
export async function requireConfirmation(confirmation: Confirmation): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<boolean>()
  pendingConfirmation.value?.resolve(false)
  pendingConfirmation.value = { ...confirmation, resolve }
  const isConfirmed = await promise
  if (pendingConfirmation.value?.resolve === resolve) pendingConfirmation.value = undefined
  if (!isConfirmed) throw new CancelledError()
}
