/**
 * The tab's identity. A new tab adopts the device's token once. After that only the tab's own record
 * counts, so a read-only tab that loses its token never falls back to the GM's.
 */
import { Observable } from '../observable.ts'
import {
  buildStorageKey,
  readStoredValue,
  removeStoredValues,
  writeStoredValue,
} from '../storage.ts'

export type LockReason = 'signed-out' | 'invalid-token'

export interface TabIdentity {
  token?: string
  /** Names the token to other tabs. It is unknown until the service has verified `token`. */
  tokenId?: string
  signedInAt?: number
  /** The campaign that the operator has opened. */
  operatorCampaignId?: string
  /** Why there is no `token`. It is undefined for a guest. */
  lockReason?: LockReason
  /** Replaces the standard message of `lockReason`. */
  lockMessage?: string
}

const DEVICE_TOKEN_KEY = buildStorageKey('token')

export function getDeviceToken(): string | undefined {
  return localStorage.getItem(DEVICE_TOKEN_KEY) ?? undefined
}

export function setDeviceToken(token: string): void {
  localStorage.setItem(DEVICE_TOKEN_KEY, token)
}

export const tabIdentity = new Observable<TabIdentity>(
  readStoredValue(sessionStorage, 'identity') ?? {
    token: getDeviceToken(),
    signedInAt: Date.now(),
  },
)

/** Drafts can hold secrets, so only a guest's persist after a change of token. */
export function setTabIdentity(identity: TabIdentity): void {
  const { token } = tabIdentity.value
  if (token && token !== identity.token) removeStoredValues(sessionStorage, '')
  writeStoredValue(sessionStorage, 'identity', identity)
  tabIdentity.value = identity
}

export function lockTab(lockReason: LockReason, lockMessage?: string): void {
  if (getDeviceToken() === tabIdentity.value.token) localStorage.removeItem(DEVICE_TOKEN_KEY)
  setTabIdentity({ lockReason, lockMessage })
}

/** Stores the time, because a tab that the browser has suspended receives no `storage` event. */
export function signOut(): void {
  writeStoredValue(localStorage, `signed-out:${tabIdentity.value.tokenId}`, Date.now())
  lockTab('signed-out')
}

export function applySignOutFromOtherTab(): void {
  const { tokenId, signedInAt = 0 } = tabIdentity.value
  const signedOutAt = tokenId && readStoredValue<number>(localStorage, `signed-out:${tokenId}`)
  if (signedOutAt && signedOutAt >= signedInAt) setTabIdentity({ lockReason: 'signed-out' })
}
