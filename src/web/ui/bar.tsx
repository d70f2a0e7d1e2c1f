import type { JSX } from 'preact'

interface Props {
  name: string
  text: string
  /** From 0 to 1. */
  fraction: number
  tone: string
}

/** A labelled bar, as an item of `<ul class="bars">`. `text` is its accessible equivalent. */
export function Bar({ name, text, fraction, tone }: Props): JSX.Element {
  return (
    <li class="bar" data-tone={tone}>
      <span>{name}</span> <b>{text}</b>
      <span class="track">
        <span style={{ width: `${100 * Math.min(1, Math.max(0, fraction))}%` }} />
      </span>
    </li>
  )
}
