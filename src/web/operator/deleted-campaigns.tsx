import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { readAllItems, readBody, type Schemas } from '../api/client.ts'
import { RequestError } from '../api/request-error.ts'
import { useQuery } from '../api/use-query.ts'
import { formatCount, formatDateTime } from '../format.ts'
import { useDraft } from '../forms/draft.ts'
import { TextField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { useSession } from '../identity/session.ts'
import { Alert } from '../ui/alert.tsx'
import { CommandButton } from '../ui/command-button.tsx'
import { requireConfirmation } from '../ui/confirmation.ts'
import { Dialog } from '../ui/dialog.tsx'
import { showNotice } from '../ui/notices.ts'
import { PagedList } from '../ui/paged-list.tsx'

function DeletedCampaignRow({ campaign }: { campaign: Schemas['DeletedCampaign'] }): JSX.Element {
  const { id, name, constructCount, purgeAt } = campaign
  const { api, transferApi } = useSession()
  const [isExternalIdTaken, setExternalIdTaken] = useState(false)
  const draft = useDraft<{ externalId?: string }>(`restore:${id}`, {}, 'tab')
  const countText = formatCount(constructCount, 'construct')

  async function restoreCampaign(externalId?: string): Promise<void> {
    const params = { path: { id }, query: { externalId } }
    await readBody(api.POST('/v1/campaigns/{id}/restore', { params }))
    showNotice(`${name} was restored, with its links and webhooks.`)
  }

  function handleRestoreError(error: unknown): void {
    if (RequestError.from(error).problem.code !== 'external-id-taken') throw error
    setExternalIdTaken(true)
  }

  /** A large campaign takes longer than the timeout of `api`. */
  async function purgeCampaign(): Promise<void> {
    await requireConfirmation({
      title: `Purge ${name}?`,
      message: `This permanently deletes its history and ${countText}. Earlier backups keep them.`,
      confirmLabel: 'Purge',
    })
    await readBody(transferApi.POST('/v1/campaigns/{id}/purge', { params: { path: { id } } }))
    showNotice(`${name} was purged.`)
  }

  return (
    <li>
      <div>
        <b>{name}</b>
        <small class="hint">
          {countText} · Kept until {formatDateTime(purgeAt)}
        </small>
      </div>
      <div class="buttons">
        <CommandButton
          aria-label={`Restore ${name}`}
          onPress={() => restoreCampaign().catch(handleRestoreError)}
        >
          Restore
        </CommandButton>
        <CommandButton class="danger" aria-label={`Purge ${name}`} onPress={purgeCampaign}>
          Purge
        </CommandButton>
      </div>
      {isExternalIdTaken && (
        <Dialog title={`Restore ${name}`} onClose={() => setExternalIdTaken(false)}>
          <Form
            draft={draft}
            submitLabel="Restore"
            submitsOnEnter
            onSubmit={({ externalId = '' }) => restoreCampaign(externalId)}
          >
            <p>Another campaign now has its external ID, “{campaign.externalId}”.</p>
            <TextField pointer="/externalId" hint="Enter a new one, or none." autofocus />
          </Form>
        </Dialog>
      )}
    </li>
  )
}

export function DeletedCampaigns(): JSX.Element {
  const { api } = useSession()
  const params = { query: { limit: 200 } }
  const { data, error } = useQuery(
    () => readAllItems(api.paginate('/v1/deleted-campaigns', { params })),
    [],
  )
  return (
    <section class="panel">
      <h2>Deleted campaigns</h2>
      <Alert error={error} />
      {data?.length === 0 && <p class="hint">There are none to restore.</p>}
      <PagedList
        label="Deleted campaigns"
        items={data?.toReversed() ?? []}
        renderItem={(campaign) => <DeletedCampaignRow key={campaign.id} campaign={campaign} />}
      />
    </section>
  )
}
