import type { JSX } from 'preact'
import type { RequestError } from '../api/request-error.ts'
import { formatApiText } from '../forms/error-text.ts'

function scrollToAlert(alert: HTMLElement | null): void {
  alert?.scrollIntoView({ block: 'nearest' })
}

export function Alert({ error }: { error?: RequestError }): JSX.Element | undefined {
  return (
    error && (
      <p key={error.message} ref={scrollToAlert} class="alert" role="alert">
        {formatApiText(error.message)}
      </p>
    )
  )
}
