/** Stores a value for each write that has had no response. The JSON of `identity` identifies it. */
import { readStoredValue, writeStoredValue } from '../storage.ts'

/** After this long, the same request is a new write rather than a retry. */
const RETRY_PERIOD_MS = 5 * 60_000

interface PendingWrite {
  value: string
  sentAt: number
}

/** `crypto.subtle` is undefined over plain HTTP. The service rejects a key that a collision reuses. */
function buildEntryName(identity: unknown): string {
  const bytes = new TextEncoder().encode(JSON.stringify(identity))
  const hash = bytes.reduce((value, byte) => Math.imul(value ^ byte, 0x01000193), 0x811c9dc5)
  return `pending-write:${hash}`
}

export function readPendingWrite(identity: unknown): string | undefined {
  const pending = readStoredValue<PendingWrite>(sessionStorage, buildEntryName(identity))
  return pending && Date.now() - pending.sentAt < RETRY_PERIOD_MS ? pending.value : undefined
}

export function storePendingWrite(identity: unknown, value: string): void {
  writeStoredValue(sessionStorage, buildEntryName(identity), { value, sentAt: Date.now() })
}

export function removePendingWrite(identity: unknown): void {
  writeStoredValue(sessionStorage, buildEntryName(identity), undefined)
}
