import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { readAllItems, type Schemas } from '../api/client.ts'
import { useQuery } from '../api/use-query.ts'
import { formatDateTime } from '../format.ts'
import { useSession } from '../identity/session.ts'
import { openCampaignAsOperator } from '../identity/sign-in.ts'
import { Alert } from '../ui/alert.tsx'
import { PagedList } from '../ui/paged-list.tsx'
import { InviteGmDialog } from './gm-link-dialogs.tsx'

type Campaign = Schemas['Campaign']

/** Newest first. */
export function CampaignList(): JSX.Element {
  const { api, campaignId: openId } = useSession()
  const [selected, setSelected] = useState<Campaign>()
  const { data, error } = useQuery(
    () => readAllItems(api.paginate('/v1/campaigns', { params: { query: { limit: 200 } } })),
    [],
  )

  function renderCampaign(campaign: Campaign): JSX.Element {
    const { id, name, archived, externalId, createdAt } = campaign
    const details = [
      id === openId && 'Open in this tab',
      archived && 'Archived',
      externalId && `External ID ${externalId}`,
      `Created ${formatDateTime(createdAt)}`,
    ]
    return (
      <li key={id}>
        <div>
          <b>{name}</b>
          <small class="hint">{details.filter(Boolean).join(' · ')}</small>
        </div>
        <div class="buttons">
          <button aria-label={`Open ${name}`} onClick={() => openCampaignAsOperator(id)}>
            Open
          </button>
          <button aria-label={`Invite a GM to ${name}`} onClick={() => setSelected(campaign)}>
            Invite a GM
          </button>
        </div>
      </li>
    )
  }

  return (
    <section class="panel">
      <h2>Open a campaign</h2>
      <Alert error={error} />
      {data?.length === 0 && <p class="hint">There are none yet. Start one below.</p>}
      <PagedList label="Campaigns" items={data?.toReversed() ?? []} renderItem={renderCampaign} />
      {selected && <InviteGmDialog campaign={selected} onClose={() => setSelected(undefined)} />}
    </section>
  )
}
