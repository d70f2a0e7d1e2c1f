/**
 * A write without a response may have been applied. Until it has one, the same write reuses its
 * `Idempotency-Key`, even after a reload, so that a second press cannot apply it twice.
 */
import { showNotice } from '../ui/notices.ts'
import { readPendingWrite, removePendingWrite, storePendingWrite } from './pending-writes.ts'
import { isTransientFailure } from './request-error.ts'

const KEY_HEADER = 'Idempotency-Key'

/** Replaces the key in `request` if the same write is pending. */
export async function sendOnce(
  request: Request,
  send: (request: Request) => Promise<Response>,
): Promise<Response> {
  const generatedKey = request.headers.get(KEY_HEADER)
  if (!generatedKey) return send(request)
  const identity = [request.method, request.url, await request.clone().text()]
  const key = readPendingWrite(identity) ?? generatedKey
  request.headers.set(KEY_HEADER, key)
  storePendingWrite(identity, key)

  const response = await send(request)
  // A truncated body counts as no response.
  await response.clone().blob()
  if (!isTransientFailure(response.status)) removePendingWrite(identity)
  if (key !== generatedKey && response.headers.has('Idempotent-Replayed'))
    showNotice('Your earlier press had worked, so nothing was repeated.')
  return response
}
