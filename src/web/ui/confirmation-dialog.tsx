import type { JSX } from 'preact'
import { useEffect } from 'preact/hooks'
import { useObservable } from '../observable.ts'
import { pendingConfirmation } from './confirmation.ts'
import { Dialog } from './dialog.tsx'

/** Renders the dialog of `requireConfirmation`. It is cancelled if the session ends. */
export function ConfirmationDialog(): JSX.Element | undefined {
  const pending = useObservable(pendingConfirmation)
  useEffect(() => () => pendingConfirmation.value?.resolve(false), [])
  if (!pending) return undefined
  const { title, message, confirmLabel, resolve } = pending
  return (
    <Dialog key={pending} title={title} onClose={() => resolve(false)}>
      <div class="message">{message}</div>
      <div class="buttons">
        <button autofocus onClick={() => resolve(false)}>
          Cancel
        </button>
        <button class="danger" onClick={() => resolve(true)}>
          {confirmLabel}
        </button>
      </div>
    </Dialog>
  )
}
