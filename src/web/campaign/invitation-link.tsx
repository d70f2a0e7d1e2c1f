import type { JSX } from 'preact'
import { formatDateTime } from '../format.ts'
import { buildAbsoluteUrl, buildHref } from '../route.ts'
import { CopyableText } from '../ui/copyable-text.tsx'
import { Disclosure } from '../ui/disclosure.tsx'
import { TOKEN_ROLES, type TokenRole } from './token-roles.ts'

const LOOPBACK_HOSTNAME = /^(localhost|127(\.\d+){3}|\[::1\])$/

export interface Invitation {
  name: string
  role: TokenRole
  token: string
  expiresAt: string | null
}

export function InvitationLink({ invitation }: { invitation: Invitation }): JSX.Element {
  const { role, token, expiresAt } = invitation
  const url = buildAbsoluteUrl(buildHref('board', { token }))
  const isDeviceSignIn = role === 'player' || role === 'gm'
  const tokenField = <CopyableText name="Token" text={token} />
  return (
    <div class="stack">
      <p>
        {isDeviceSignIn && 'Any device that opens this link is signed in, so send it privately. '}
        It is shown only now, and works until{' '}
        {expiresAt ? formatDateTime(expiresAt) : 'it is revoked'}.
      </p>
      {role === 'bot' ? (
        tokenField
      ) : (
        <>
          <CopyableText name={`${TOKEN_ROLES[role].name} link`} text={url} />
          {LOOPBACK_HOSTNAME.test(location.hostname) && (
            <p class="notice">
              A link to {location.hostname} works only on this computer. For other devices, the
              operator must serve this page at a network address.
            </p>
          )}
          <Disclosure title="For a program">{tokenField}</Disclosure>
        </>
      )}
    </div>
  )
}
