import { createApi, readBody, throwConnectionError, type Schemas } from '../api/client.ts'
import { hasStatus, RequestError } from '../api/request-error.ts'
import { buildHref, currentRoute, pushRoute, replaceRoute } from '../route.ts'
import { showNotice } from '../ui/notices.ts'
import { getDeviceToken, setDeviceToken, setTabIdentity, tabIdentity } from './tab-identity.ts'

/** Undefined if the token is not valid. */
async function findRole(token: string): Promise<Schemas['Me']['role'] | undefined> {
  // A header cannot carry other characters.
  if (!/^[ -~]+$/.test(token)) return undefined
  try {
    return (await readBody(createApi({ token }).GET('/v1/me'))).role
  } catch (error) {
    if (hasStatus(error, 401)) return undefined
    throw error
  }
}

/** Accepts a token in quotes or after `Bearer`, and a whole link. */
function extractToken(pastedText: string): string {
  const text = pastedText.replace(/^[\s\p{Cf}"'`“”‘’<]+|[\s\p{Cf}"'`“”‘’>,]+$/gu, '')
  return /[?&]token=([\w-]+)/.exec(text)?.[1] ?? text.replace(/^bearer\s+/i, '')
}

/** The operator's token lasts as long as the tab. Any other stays on the device. */
export async function signIn(pastedText: string): Promise<void> {
  const token = extractToken(pastedText)
  const role = await findRole(token)
  if (!role) {
    const detail = 'Token is not valid. It may be incomplete, expired or revoked.'
    throw RequestError.forField('/token', token ? detail : 'Token is required.')
  }
  if (role !== 'operator') setDeviceToken(token)
  setTabIdentity({ token, signedInAt: Date.now() })
}

/** A read-only link is for its tab alone, and no link replaces a GM's token on the device. */
async function rememberInvitation(token: string): Promise<void> {
  const [role, deviceRole] = await Promise.all([findRole(token), findRole(getDeviceToken() ?? '')])
  const isInvitation = role === 'player' || role === 'gm'
  const isStillSignedIn = tabIdentity.value.token === token
  if (isInvitation && deviceRole !== 'gm' && isStillSignedIn) setDeviceToken(token)
}

async function exchangeCode(code: string): Promise<string> {
  const request = {
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ code }),
  }
  const response = await fetch('sign-in', { method: 'POST', ...request }).catch(
    throwConnectionError,
  )
  const body = await response.json().catch(throwConnectionError)
  if (!response.ok) throw new RequestError(body)
  return body.token
}

/** `code` is from the link that the service prints. A used one does not sign the operator out. */
async function signInWithCode(code: string): Promise<void> {
  replaceRoute(buildHref(''))
  try {
    setTabIdentity({ token: await exchangeCode(code), signedInAt: Date.now() })
  } catch (error) {
    const lockMessage = RequestError.from(error).message
    if (tabIdentity.value.tokenId === 'operator') showNotice(lockMessage)
    else setTabIdentity({ lockReason: 'invalid-token', lockMessage })
  }
}

/** Takes a link's token or code out of the address, where a shared screen would show it. */
export function signInFromLink(): void {
  const { query } = currentRoute.value
  const code = query.get('code')
  if (code) void signInWithCode(code)
  const token = query.get('token')
  if (token === null) return
  const isWellFormed = /^[!-~]+$/.test(token)
  setTabIdentity(isWellFormed ? { token, signedInAt: Date.now() } : { lockReason: 'invalid-token' })
  replaceRoute(buildHref(''))
  // If the service is unreachable, the token is still this tab's.
  if (isWellFormed) rememberInvitation(token).catch(() => {})
}

/** The operator acts as the GM of `campaignId`, or of no campaign if it is undefined. */
export function openCampaignAsOperator(campaignId?: string): void {
  setTabIdentity({ ...tabIdentity.value, operatorCampaignId: campaignId })
  pushRoute(buildHref(campaignId ? 'board' : 'campaigns'))
}
