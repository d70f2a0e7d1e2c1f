import { useRef, useState } from 'preact/hooks'
import { useSession } from '../identity/session.ts'
import { Observable, useSelector } from '../observable.ts'
import { CancelledError } from '../ui/confirmation.ts'
import { RequestError } from './request-error.ts'

export interface Command {
  /** Ignored while earlier `work` is running. */
  run: (work: () => Promise<unknown>) => void
  isRunning: boolean
  error?: RequestError
}

const startedCommandCount = new Observable(0)

/**
 * The state of something that a press starts. A 409 is cleared by the campaign's next event, a
 * rule's error by a change to the rules, and a connection error by the next command of any kind.
 */
export function useCommand(): Command {
  const { store } = useSession()
  const [state, setState] = useState<{ error?: RequestError; seq?: number; commandCount?: number }>(
    {},
  )
  const isRunning = useRef(false)
  const isOutdated = useSelector(store.state, ({ seq, rulesSeq }) => {
    const { status, code } = state.error?.problem ?? {}
    if (status === 409) return seq !== state.seq
    return !!code && code !== 'invalid-input' && rulesSeq > state.seq!
  })
  const isSuperseded = useSelector(
    startedCommandCount,
    (count) => !!state.error?.isTransient && count !== state.commandCount,
  )

  async function runWork(work: () => Promise<unknown>): Promise<void> {
    isRunning.current = true
    startedCommandCount.value += 1
    setState({})
    const error = await work().then(
      () => undefined,
      (cause) => (cause instanceof CancelledError ? undefined : RequestError.from(cause)),
    )
    isRunning.current = false
    setState({ error, seq: store.state.value.seq, commandCount: startedCommandCount.value })
  }

  return {
    run: (work) => void (isRunning.current || runWork(work)),
    isRunning: isRunning.current,
    error: isOutdated || isSuperseded ? undefined : state.error,
  }
}
