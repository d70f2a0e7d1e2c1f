import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { readBody, readTaggedBody } from '../api/client.ts'
import { DiscardButton } from '../forms/discard-button.tsx'
import { useTransientDraft } from '../forms/draft.ts'
import { useEdits } from '../forms/edits.tsx'
import { CheckboxField, TextField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { useCampaignSession } from '../identity/session.ts'
import { openCampaignAsOperator } from '../identity/sign-in.ts'
import { lockTab } from '../identity/tab-identity.ts'
import { useCampaign } from '../live/hooks.ts'
import { CommandButton } from '../ui/command-button.tsx'
import { requireConfirmation } from '../ui/confirmation.ts'
import { Dialog } from '../ui/dialog.tsx'

const CAMPAIGN_PATH = '/v1/campaigns/{id}'
const RESTORE_HINT = 'The operator can restore it for 30 days.'

function SettingsForm(): JSX.Element {
  const { api, path } = useCampaignSession()
  const edits = useEdits('settings', useCampaign())

  const saveSettings = (): Promise<void> =>
    edits.save({
      read: () => readTaggedBody(api.GET(CAMPAIGN_PATH, { params: { path } })),
      write: (body, etag) =>
        readBody(
          api.PATCH(CAMPAIGN_PATH, { params: { path, header: { 'If-Match': etag } }, body }),
        ),
    })

  return (
    <Form
      draft={edits}
      submitLabel="Save"
      submitsOnEnter
      onSubmit={saveSettings}
      buttons={<DiscardButton edits={edits} />}
    >
      <TextField pointer="/name" isWide />
      <TextField
        pointer="/externalId"
        hint="Optional. A bot or website finds the campaign by it."
        isWide
      />
      <CheckboxField
        pointer="/playersGiveDice"
        label="Players may enter their own dice"
        hint="They may then also enter modifiers, and adjust a design’s figures."
      />
    </Form>
  )
}

function ArchivePanel(): JSX.Element {
  const { api, path } = useCampaignSession()
  const { name, archived } = useCampaign()

  async function toggleArchived(): Promise<void> {
    if (!archived) {
      const message = 'No one can change anything in it until a GM un-archives it.'
      await requireConfirmation({ title: `Archive ${name}?`, message, confirmLabel: 'Archive' })
    }
    await readBody(api.PATCH(CAMPAIGN_PATH, { params: { path }, body: { archived: !archived } }))
  }

  return (
    <section class="panel">
      <h2>Archive</h2>
      <p class="hint">An archived campaign is read-only. Its links still work.</p>
      <CommandButton onPress={toggleArchived}>
        {archived ? 'Un-archive the campaign' : 'Archive the campaign'}
      </CommandButton>
    </section>
  )
}

function DeleteDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { api, path, isOperator } = useCampaignSession()
  const { name } = useCampaign()
  // A stored draft would confirm a later deletion in advance.
  const draft = useTransientDraft<{ confirm?: string }>({})

  async function deleteCampaign({ confirm }: typeof draft.value): Promise<void> {
    await readBody(api.DELETE(CAMPAIGN_PATH, { params: { path, query: { confirm: confirm! } } }))
    if (isOperator) openCampaignAsOperator()
    else lockTab('invalid-token', `${name} was deleted. ${RESTORE_HINT}`)
  }

  return (
    <Dialog title={`Delete ${name}?`} onClose={onClose}>
      <Form draft={draft} submitLabel="Delete" onSubmit={deleteCampaign}>
        <TextField
          pointer="/confirm"
          label="Campaign’s name"
          hint={`Type “${name}” to confirm.`}
          autofocus
        />
      </Form>
    </Dialog>
  )
}

export function SettingsTab(): JSX.Element {
  const { archived } = useCampaign()
  const [isDeleting, setDeleting] = useState(false)
  return (
    <>
      {!archived && (
        <section class="panel">
          <h2>Settings</h2>
          <SettingsForm />
        </section>
      )}
      <ArchivePanel />
      <section class="panel">
        <h2>Delete</h2>
        <p class="hint">Every link, token and webhook stops working. {RESTORE_HINT}</p>
        <button class="danger" onClick={() => setDeleting(true)}>
          Delete the campaign
        </button>
        {isDeleting && <DeleteDialog onClose={() => setDeleting(false)} />}
      </section>
    </>
  )
}
