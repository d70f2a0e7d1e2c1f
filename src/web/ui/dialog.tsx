import type { ComponentChildren, JSX } from 'preact'
import { useId, useLayoutEffect, useRef } from 'preact/hooks'
import { CloseButton } from './close-button.tsx'
import { registerDialog } from './dialog-history.ts'

interface Props {
  title: string
  onClose: () => void
  children: ComponentChildren
}

/** Is open for as long as it is rendered. A child with `autofocus` receives the focus. */
export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null)
  const latestOnClose = useRef(onClose)
  latestOnClose.current = onClose
  const titleId = useId()

  useLayoutEffect(() => {
    const dialog = ref.current!
    dialog.showModal()
    const handleClose = (): void => latestOnClose.current()
    const unregister = registerDialog(handleClose)
    dialog.addEventListener('close', handleClose)
    return () => {
      unregister()
      // `onClose` would also dismiss a dialog that has replaced this one.
      dialog.removeEventListener('close', handleClose)
      dialog.close()
    }
  }, [])

  return (
    <dialog ref={ref} aria-labelledby={titleId}>
      <div class="heading">
        <h2 id={titleId}>{title}</h2>
        <CloseButton label="Close" onClick={onClose} />
      </div>
      {children}
    </dialog>
  )
}
