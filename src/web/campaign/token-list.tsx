import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { readBody, type Schemas } from '../api/client.ts'
import { useQuery } from '../api/use-query.ts'
import { formatDateTime } from '../format.ts'
import { useDraft } from '../forms/draft.ts'
import { CheckboxField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { useCampaignSession } from '../identity/session.ts'
import { Alert } from '../ui/alert.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { PagedList } from '../ui/paged-list.tsx'
import { TOKEN_ROLES } from './token-roles.ts'

type Token = Schemas['Token']

function formatExpiry(expiresAt: string | null): string {
  if (!expiresAt) return 'Never expires'
  return `${Date.parse(expiresAt) > Date.now() ? 'Expires' : 'Expired'} ${formatDateTime(expiresAt)}`
}

function formatOrigin({ createdAt, createdBy }: Token): string {
  return `Created ${formatDateTime(createdAt)}${createdBy ? ` by ${createdBy.name}` : ''}`
}

function RevokeDialog({ token, onClose }: { token: Token; onClose: () => void }): JSX.Element {
  const { api, path } = useCampaignSession()
  const draft = useDraft<{ cascade?: boolean }>(`revoke:${token.id}`, {})

  async function revokeToken(query: { cascade?: boolean }): Promise<void> {
    const params = { path: { ...path, tokenId: token.id }, query }
    await readBody(api.DELETE('/v1/campaigns/{id}/tokens/{tokenId}', { params }))
    onClose()
  }

  return (
    <Dialog title={`Revoke ${token.name}?`} onClose={onClose}>
      <Form draft={draft} submitLabel="Revoke" onSubmit={revokeToken}>
        <p>It stops working at once, on every device. This cannot be undone.</p>
        {token.role === 'gm' && (
          <CheckboxField
            pointer="/cascade"
            label="Also revoke what they created"
            hint="Their links, tokens and webhooks. Your own link is kept."
          />
        )}
      </Form>
    </Dialog>
  )
}

export function TokenList(): JSX.Element {
  const { api, path, tokenId } = useCampaignSession()
  const [selected, setSelected] = useState<Token>()
  const { data, error } = useQuery(
    () => readBody(api.GET('/v1/campaigns/{id}/tokens', { params: { path } })),
    [],
  )

  const renderToken = (token: Token): JSX.Element => (
    <li key={token.id}>
      <div>
        <b>{token.name}</b>
        <small>
          {TOKEN_ROLES[token.role].name} · {formatExpiry(token.expiresAt)}
        </small>
        <small class="hint">{formatOrigin(token)}</small>
      </div>
      {token.id === tokenId ? (
        <small class="hint">In use here</small>
      ) : (
        <button aria-label={`Revoke ${token.name}`} onClick={() => setSelected(token)}>
          Revoke
        </button>
      )}
    </li>
  )

  return (
    <section class="panel">
      <h2>Links and tokens</h2>
      <Alert error={error} />
      <PagedList label="Links and tokens" items={data?.items ?? []} renderItem={renderToken} />
      {selected && <RevokeDialog token={selected} onClose={() => setSelected(undefined)} />}
    </section>
  )
}
