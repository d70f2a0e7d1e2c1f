import type { JSX } from 'preact'

interface Props {
  edits: { hasEdits: boolean; reset: () => void }
  onDiscard?: () => void
}

/** Edits persist across a reload, so this is the only way back to the saved values. */
export function DiscardButton({ edits, onDiscard }: Props): JSX.Element | undefined {
  if (!edits.hasEdits) return undefined
  function discardEdits(): void {
    edits.reset()
    onDiscard?.()
  }
  return (
    <button type="button" onClick={discardEdits}>
      Discard
    </button>
  )
}
