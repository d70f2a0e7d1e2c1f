/** Writes that the service rejects until the user has confirmed a warning. */
import { removeConfirmHint } from '../forms/error-text.ts'
import { requireConfirmation, type Confirmation } from '../ui/confirmation.ts'
import { readPendingWrite, removePendingWrite, storePendingWrite } from './pending-writes.ts'
import { RequestError } from './request-error.ts'

type SendWrite<Result> = (confirm?: true) => Promise<Result>

/**
 * Calls `send()`. If that fails, `confirmError` either throws or gets the user's confirmation for
 * `send(true)`. While that has had no response, a call with an equal `identity` repeats it directly,
 * because `send()` would have another `Idempotency-Key` and could apply the write a second time.
 */
export async function sendOrConfirm<Result>(
  identity: unknown,
  send: SendWrite<Result>,
  confirmError: (error: RequestError) => Promise<void>,
): Promise<Result> {
  if (!readPendingWrite(identity)) {
    try {
      return await send()
    } catch (error) {
      if (!(error instanceof RequestError)) throw error
      await confirmError(error)
    }
  }
  storePendingWrite(identity, 'confirmed')
  try {
    const result = await send(true)
    removePendingWrite(identity)
    return result
  } catch (error) {
    if (!(error instanceof RequestError && error.isTransient)) removePendingWrite(identity)
    throw error
  }
}

/** As `sendOrConfirm`, for the warning of a `confirmation-required` response. */
export function sendWithConfirmation<Result>(
  identity: unknown,
  send: SendWrite<Result>,
  confirmation: Omit<Confirmation, 'message'>,
): Promise<Result> {
  return sendOrConfirm(identity, send, async (error) => {
    if (error.problem.code !== 'confirmation-required') throw error
    await requireConfirmation({ ...confirmation, message: removeConfirmHint(error.message) })
  })
}
