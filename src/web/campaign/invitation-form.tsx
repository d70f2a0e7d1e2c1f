import type { JSX } from 'preact'
import { readBody } from '../api/client.ts'
import { useDraft } from '../forms/draft.ts'
import { SelectField, TextField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { useSession } from '../identity/session.ts'
import { createWithSecret } from './create-with-secret.ts'
import { computeExpiresAt, ExpiryFields, type Expiry } from './expiry.tsx'
import type { Invitation } from './invitation-link.tsx'
import { TOKEN_ROLES, type TokenRole } from './token-roles.ts'

const ROLE_CHOICES = Object.entries(TOKEN_ROLES).map(([value, { name }]) => ({ value, name }))

interface Value extends Expiry {
  role: TokenRole
  name?: string
}

interface Props {
  campaignId: string
  /** Offers only this role. */
  fixedRole?: TokenRole
  playerNames?: string[]
  onIssued: (invitation: Invitation) => void
}

export function InvitationForm(props: Props): JSX.Element {
  const { campaignId: id, fixedRole, playerNames, onIssued } = props
  const { api } = useSession()
  const draft = useDraft<Value>(`invitation:${id}:${fixedRole}`, { role: fixedRole ?? 'player' })
  const { role } = draft.value

  async function issueToken({ name, ...expiry }: Value): Promise<void> {
    const body = { name: name!, role, expiresAt: computeExpiresAt(expiry) }
    const issued = await createWithSecret({
      create: () =>
        readBody(api.POST('/v1/campaigns/{id}/tokens', { params: { path: { id } }, body })),
      hasSecret: ({ token }) => !!token,
      remove: ({ id: tokenId }) =>
        readBody(
          api.DELETE('/v1/campaigns/{id}/tokens/{tokenId}', { params: { path: { id, tokenId } } }),
        ),
    })
    onIssued({ ...issued, token: issued.token! })
  }

  return (
    <Form
      draft={draft}
      submitLabel={role === 'bot' ? 'Create the token' : 'Create the link'}
      onSubmit={issueToken}
    >
      {!fixedRole && (
        <SelectField
          pointer="/role"
          choices={ROLE_CHOICES}
          hint={TOKEN_ROLES[role].description}
          isWide
        />
      )}
      <TextField
        pointer="/name"
        hint={TOKEN_ROLES[role].nameHint}
        suggestions={role === 'player' ? playerNames : undefined}
        isWide
      />
      <ExpiryFields expiry={draft.value} />
    </Form>
  )
}
