import type { JSX } from 'preact'
import { readBody, type Schemas } from '../api/client.ts'
import { RequestError } from '../api/request-error.ts'
import { usePeriodicReload } from '../api/use-periodic-reload.ts'
import { useQuery } from '../api/use-query.ts'
import { formatDateTime } from '../format.ts'
import { usePermissions } from '../identity/permissions.ts'
import { useCampaignSession } from '../identity/session.ts'
import { Alert } from '../ui/alert.tsx'
import { CommandButton } from '../ui/command-button.tsx'
import { requireConfirmation } from '../ui/confirmation.ts'
import { Disclosure } from '../ui/disclosure.tsx'
import { showNotice } from '../ui/notices.ts'
import { listEventNames } from './event-groups.ts'
import { DeliveryList, ReplayForm, WEBHOOK_PATH } from './webhook-deliveries.tsx'
import { WebhookForm } from './webhook-form.tsx'

type Webhook = Schemas['Webhook']

function WebhookStatus({ webhook }: { webhook: Webhook }): JSX.Element {
  const { disabled, failures, lastDelivery } = webhook
  const cause = lastDelivery?.error
  if (disabled) return <p class="error">Disabled. Its events wait until you enable it.</p>
  if (failures > 0) return <p class="error">Failing, and will be retried. {cause}</p>
  if (!lastDelivery) return <p class="hint">No event has been sent yet.</p>
  const attempt = `Event ${lastDelivery.seq} was ${cause ? 'not delivered' : 'delivered'}`
  return (
    <p class="hint">
      {attempt} on {formatDateTime(lastDelivery.at)}. {cause}
    </p>
  )
}

function WebhookPanel({ webhook }: { webhook: Webhook }): JSX.Element {
  const { id: webhookId, url, format, types, disabled, failures } = webhook
  const { api, transferApi, path } = useCampaignSession()
  const { canManage } = usePermissions()
  const params = { path: { ...path, webhookId } }

  /** The service waits for the endpoint for longer than the timeout of `api`. */
  async function sendTest(): Promise<void> {
    const { error } = await readBody(transferApi.POST(`${WEBHOOK_PATH}/test`, { params }))
    if (error) throw new RequestError({ detail: `The test failed. ${error}` })
    showNotice('The test was delivered.')
  }

  async function deleteWebhook(): Promise<void> {
    const message = `${url} gets no more events, including any that are waiting.`
    await requireConfirmation({ title: 'Delete this webhook?', message, confirmLabel: 'Delete' })
    await readBody(api.DELETE(WEBHOOK_PATH, { params }))
  }

  return (
    <article class="panel webhook" aria-label={url}>
      <h2>{url}</h2>
      <p class="hint">
        {format === 'discord' ? 'Discord messages' : 'Signed data'} ·{' '}
        {listEventNames(types).join(', ') || 'Every event'}
      </p>
      <WebhookStatus webhook={webhook} />
      {canManage && (
        <div class="buttons">
          <CommandButton onPress={sendTest}>Send a test</CommandButton>
          {(disabled || failures > 0) && (
            <CommandButton onPress={() => readBody(api.POST(`${WEBHOOK_PATH}/enable`, { params }))}>
              {disabled ? 'Enable' : 'Retry now'}
            </CommandButton>
          )}
          <CommandButton class="danger" onPress={deleteWebhook}>
            Delete
          </CommandButton>
        </div>
      )}
      <Disclosure title="Deliveries" shouldOpen={disabled} isLazy>
        <DeliveryList params={params} />
      </Disclosure>
      {canManage && (
        <Disclosure title="Replay events">
          <ReplayForm params={params} />
        </Disclosure>
      )}
    </article>
  )
}

export function WebhooksTab(): JSX.Element {
  const { api, path } = useCampaignSession()
  const { canManage } = usePermissions()
  const { data, error } = useQuery(
    () => readBody(api.GET('/v1/campaigns/{id}/webhooks', { params: { path } })),
    [],
  )
  usePeriodicReload()
  return (
    <>
      <p>
        A webhook posts each event to Discord or to your own program. It sends only what a read-only
        link shows.
      </p>
      <Alert error={error} />
      {data?.items.map((webhook) => (
        <WebhookPanel key={webhook.id} webhook={webhook} />
      ))}
      {data && canManage && <WebhookForm />}
    </>
  )
}
