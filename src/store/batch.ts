import { isRejectedStatement, isUnavailable } from './database/errors.ts'

interface PendingCall<Input, Output> {
  input: Input
  resolve(output: Output): void
  reject(error: unknown): void
}

/** Half of 32 concurrent requests, so that Postgres executes one batch while the next is built. */
const MAX_BATCH_SIZE = 16

/**
 * Combines concurrent calls into one statement. `runBatch` returns one output for each input, in
 * order. A call never joins a statement that has already been sent, so no read is stale.
 */
export function createBatcher<Input, Output>(
  runBatch: (inputs: Input[]) => Promise<Output[]>,
  maxInFlight: number,
): (input: Input) => Promise<Output> {
  const queue: PendingCall<Input, Output>[] = []
  let inFlightCount = 0
  let isScheduled = false

  async function settleBatch(batch: PendingCall<Input, Output>[]): Promise<void> {
    try {
      const outputs = await runBatch(batch.map(({ input }) => input))
      for (const [index, call] of batch.entries()) call.resolve(outputs[index]!)
    } catch (error) {
      // Queued calls would otherwise each wait for the same timeout.
      if (isUnavailable(error)) batch.push(...queue.splice(0))
      // One caller's invalid row must not fail the others.
      if (batch.length > 1 && isRejectedStatement(error)) {
        await Promise.all(batch.map((call) => settleBatch([call])))
      } else {
        for (const call of batch) call.reject(error)
      }
    }
  }

  function scheduleBatch(): void {
    if (isScheduled || inFlightCount === maxInFlight || queue.length === 0) return
    isScheduled = true
    setImmediate(() => {
      isScheduled = false
      if (queue.length === 0) return
      inFlightCount++
      void settleBatch(queue.splice(0, MAX_BATCH_SIZE)).finally(() => {
        inFlightCount--
        scheduleBatch()
      })
      scheduleBatch()
    })
  }

  return (input) =>
    new Promise((resolve, reject) => {
      queue.push({ input, resolve, reject })
      scheduleBatch()
    })
}
