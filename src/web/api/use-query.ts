import { useEffect, useRef, useState } from 'preact/hooks'
import { isEqual } from '../json.ts'
import { Observable } from '../observable.ts'
import { RequestError } from './request-error.ts'

const DEBOUNCE_MS = 150
const RETRY_DELAY_MS = 2000

const queryRevision = new Observable(0)

/** Makes every mounted query load again. It is called after each write and each event. */
export function invalidateQueries(): void {
  queryRevision.value += 1
}

export interface Query<Data> {
  /** The last successful result, which may be that of earlier `inputs`. */
  data?: Data
  error?: RequestError
  /** True until `data` is the result for the current `inputs`. */
  isStale: boolean
}

/**
 * Loads on mount, when the JSON of `inputs` changes, when the campaign changes, and after a
 * connection failure until it succeeds.
 */
export function useQuery<Data>(load: () => Promise<Data>, inputs: unknown[]): Query<Data> {
  const inputsKey = JSON.stringify(inputs)
  const [state, setState] = useState<{ data?: Data; error?: RequestError; inputsKey?: string }>({})
  const initialDelay = useRef(0)

  useEffect(() => {
    let isMounted = true
    let isLoading = false
    let timer = setTimeout(runQuery, initialDelay.current)
    initialDelay.current = DEBOUNCE_MS

    async function runQuery(): Promise<void> {
      if (isLoading) return
      clearTimeout(timer)
      isLoading = true
      const revision = queryRevision.value
      const result = await load().then(
        (data) => ({ data, error: undefined }),
        (error) => ({ error: RequestError.from(error) }),
      )
      isLoading = false
      if (!isMounted) return
      setState(({ data }) => {
        // Equal data keeps its identity, so that effects that depend on it do not run again.
        const isNewData = 'data' in result && !isEqual(result.data, data)
        return { data: isNewData ? result.data : data, error: result.error, inputsKey }
      })
      if (revision !== queryRevision.value) await runQuery()
      else if (result.error?.isTransient) timer = setTimeout(runQuery, RETRY_DELAY_MS)
    }

    const unsubscribe = queryRevision.subscribe(() => void runQuery())
    return () => {
      isMounted = false
      clearTimeout(timer)
      unsubscribe()
    }
  }, [inputsKey])

  const isCurrent = state.inputsKey === inputsKey
  const error = isCurrent ? state.error : undefined
  return { data: state.data, error, isStale: !isCurrent || !!error }
}
