import type { JSX } from 'preact'

/** An icon button that closes, dismisses or removes what it is in. */
export function CloseButton(props: { label: string; onClick: () => void }): JSX.Element {
  return (
    <button type="button" class="icon-button" aria-label={props.label} onClick={props.onClick}>
      ✕
    </button>
  )
}
