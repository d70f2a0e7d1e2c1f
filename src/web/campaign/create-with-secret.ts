import { throwConnectionError } from '../api/client.ts'

interface Resource<Created> {
  create: () => Promise<Created>
  hasSecret: (created: Created) => boolean
  remove: (created: Created) => Promise<unknown>
}

/**
 * The retry of a request whose response was lost returns the record without its secret. That record
 * is useless, so it is replaced. It is removed last, because it may be the longest-lasting GM token.
 */
export async function createWithSecret<Created>(resource: Resource<Created>): Promise<Created> {
  const { create, hasSecret, remove } = resource
  const first = await create()
  if (hasSecret(first)) return first
  const replacement = await create().finally(() => remove(first))
  if (hasSecret(replacement)) return replacement
  await remove(replacement)
  return throwConnectionError()
}
