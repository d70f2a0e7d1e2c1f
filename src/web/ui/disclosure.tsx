import type { ComponentChildren, JSX } from 'preact'
import { useEffect, useState } from 'preact/hooks'

interface Props {
  title: string
  /** Opens it whenever this becomes true. */
  shouldOpen?: boolean
  /** Renders no children while it is closed, for tables that hold thousands of fields. */
  isLazy?: boolean
  children: ComponentChildren
}

export function Disclosure({ title, shouldOpen = false, isLazy, children }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(shouldOpen)
  useEffect(() => {
    if (shouldOpen) setOpen(true)
  }, [shouldOpen])
  return (
    <details
      class="disclosure"
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>{title}</summary>
      {(isOpen || shouldOpen || !isLazy) && children}
    </details>
  )
}
