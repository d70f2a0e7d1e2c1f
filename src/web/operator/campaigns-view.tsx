import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { readBody, type Schemas } from '../api/client.ts'
import { usePeriodicReload } from '../api/use-periodic-reload.ts'
import { useDraft } from '../forms/draft.ts'
import { TextField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { useSession } from '../identity/session.ts'
import { DownloadButton } from '../ui/download-button.tsx'
import { CampaignImport } from './campaign-import.tsx'
import { CampaignList } from './campaign-list.tsx'
import { DeletedCampaigns } from './deleted-campaigns.tsx'
import { NewCampaignDialog } from './gm-link-dialogs.tsx'

type CreatedCampaign = Schemas['FoundedCampaign']

function CreationForm(props: { onCreated: (campaign: CreatedCampaign) => void }): JSX.Element {
  const { api } = useSession()
  const draft = useDraft<{ name?: string }>('new-campaign', {}, 'tab')

  async function createCampaign({ name }: { name?: string }): Promise<void> {
    props.onCreated(await readBody(api.POST('/v1/campaigns', { body: { name: name! } })))
  }

  return (
    <section class="panel">
      <h2>Start a campaign</h2>
      <Form draft={draft} submitLabel="Create" submitsOnEnter onSubmit={createCampaign}>
        <TextField pointer="/name" />
      </Form>
    </section>
  )
}

function BackupPanel(): JSX.Element {
  const { transferApi } = useSession()
  return (
    <section class="panel">
      <h2>Backup</h2>
      <p class="hint">
        One file with every campaign and all of their secrets, so keep it private. Load it with the
        command <code>golemworks restore</code>.
      </p>
      <DownloadButton
        label="Download a backup"
        fileName={`golemworks-${new Date().toISOString().slice(0, 10)}.jsonl.gz`}
        loadFile={() => readBody(transferApi.GET('/v1/backup', { parseAs: 'blob' }))}
      />
    </section>
  )
}

export function CampaignsView(): JSX.Element {
  const [created, setCreated] = useState<CreatedCampaign>()
  usePeriodicReload()
  return (
    <div class="narrow stack campaign">
      <h1>Campaigns</h1>
      <CampaignList />
      <CreationForm onCreated={setCreated} />
      <CampaignImport onImported={setCreated} />
      <DeletedCampaigns />
      <BackupPanel />
      {created && <NewCampaignDialog campaign={created} onClose={() => setCreated(undefined)} />}
    </div>
  )
}
