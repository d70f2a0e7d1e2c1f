import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { readBody, type Schemas } from '../api/client.ts'
import { useDraft } from '../forms/draft.ts'
import { CheckboxField, SelectField, TextField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { useCampaignSession } from '../identity/session.ts'
import { CopyableText } from '../ui/copyable-text.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Disclosure } from '../ui/disclosure.tsx'
import { showNotice } from '../ui/notices.ts'
import { createWithSecret } from './create-with-secret.ts'
import { EVENT_GROUPS } from './event-groups.ts'

const FORMAT_CHOICES = [
  { value: 'discord', name: 'Discord message' },
  { value: 'json', name: 'Signed data for a program' },
]

interface Value extends Partial<Pick<Schemas['NewWebhook'], 'url' | 'format'>> {
  groups?: Record<string, boolean>
}

export function WebhookForm(): JSX.Element {
  const { api, path } = useCampaignSession()
  const draft = useDraft<Value>('webhook', {})
  const [secret, setSecret] = useState<string>()

  async function addWebhook({ url, format, groups }: Value): Promise<void> {
    const types = EVENT_GROUPS.flatMap((group) => (groups?.[group.name] ? group.types : []))
    const body = { url: url!, format, types }
    const webhook = await createWithSecret({
      create: () => readBody(api.POST('/v1/campaigns/{id}/webhooks', { params: { path }, body })),
      hasSecret: (created) => !!created.secret,
      remove({ id: webhookId }) {
        const params = { path: { ...path, webhookId } }
        return readBody(api.DELETE('/v1/campaigns/{id}/webhooks/{webhookId}', { params }))
      },
    })
    // Discord verifies no signature.
    if (webhook.format === 'discord') showNotice('The webhook was added.')
    else setSecret(webhook.secret)
  }

  return (
    <section class="panel">
      <h2>Add a webhook</h2>
      <Form draft={draft} submitLabel="Add the webhook" onSubmit={addWebhook}>
        <TextField
          pointer="/url"
          label="Address"
          type="url"
          hint="For Discord, copy it from the channel’s settings, under Integrations."
          isWide
        />
        <SelectField
          pointer="/format"
          emptyName="To suit the address"
          choices={FORMAT_CHOICES}
          isWide
        />
        <Disclosure title="Send only some events" shouldOpen={!!draft.value.groups}>
          <p class="hint">With none ticked, every event is sent.</p>
          <div class="event-groups">
            {EVENT_GROUPS.map(({ name }) => (
              <CheckboxField key={name} pointer={`/groups/${name}`} />
            ))}
          </div>
        </Disclosure>
      </Form>
      {secret && (
        <Dialog title="The webhook was added" onClose={() => setSecret(undefined)}>
          <div class="stack">
            <p>Your program verifies each message with this secret. It is shown only now.</p>
            <CopyableText name="Signing secret" text={secret} />
          </div>
        </Dialog>
      )}
    </section>
  )
}
