/**
 * A browser has six connections to a host, so only the page that holds this lease opens a stream.
 * Web Locks are undefined over plain HTTP. A race only opens a second stream until the next renewal.
 */
import { readStoredValue, writeStoredValue } from '../storage.ts'

const LEASE_NAME = 'stream-lease'
const LEASE_DURATION_MS = 5000

const pageId = Math.random()

interface Lease {
  pageId: number
  renewedAt: number
}

/** Also renews the lease. Returns false if another page holds it. */
export function acquireStreamLease(): boolean {
  const lease = readStoredValue<Lease>(localStorage, LEASE_NAME)
  const isLive = lease && Math.abs(Date.now() - lease.renewedAt) < LEASE_DURATION_MS
  if (isLive && lease.pageId !== pageId) return false
  writeStoredValue(localStorage, LEASE_NAME, { pageId, renewedAt: Date.now() })
  return true
}

export function releaseStreamLease(): void {
  if (readStoredValue<Lease>(localStorage, LEASE_NAME)?.pageId === pageId)
    writeStoredValue(localStorage, LEASE_NAME, undefined)
}
