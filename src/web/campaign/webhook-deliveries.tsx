import type { JSX } from 'preact'
import { readBody, type Schemas } from '../api/client.ts'
import { useQuery } from '../api/use-query.ts'
import { formatDateTime } from '../format.ts'
import { useDraft } from '../forms/draft.ts'
import { NumberField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { useCampaignSession } from '../identity/session.ts'
import { useCampaign } from '../live/hooks.ts'
import { Alert } from '../ui/alert.tsx'
import { showNotice } from '../ui/notices.ts'
import { PagedList } from '../ui/paged-list.tsx'

export const WEBHOOK_PATH = '/v1/campaigns/{id}/webhooks/{webhookId}'

const OUTCOME_NAMES = {
  delivered: 'Delivered',
  failed: 'Failed',
  skipped: 'Rejected and skipped',
  disabled: 'Failed',
}

interface Props {
  params: { path: { id: string; webhookId: string } }
}

function renderDelivery(delivery: Schemas['DeliveryRecord'], index: number): JSX.Element {
  const { seq, at, outcome, error } = delivery
  return (
    <li key={index}>
      <div>
        <b>{seq === null ? 'Test' : `Event ${seq}`}</b> · {OUTCOME_NAMES[outcome]}
        {error && <small>{error}</small>}
        <small class="hint">{formatDateTime(at)}</small>
      </div>
    </li>
  )
}

export function DeliveryList({ params }: Props): JSX.Element {
  const { api } = useCampaignSession()
  const { data, error } = useQuery(
    () => readBody(api.GET(`${WEBHOOK_PATH}/deliveries`, { params })),
    [params],
  )
  return (
    <>
      <Alert error={error} />
      {data?.items.length === 0 && <p class="hint">There are none yet.</p>}
      <PagedList label="Deliveries" items={data?.items ?? []} renderItem={renderDelivery} />
    </>
  )
}

export function ReplayForm({ params }: Props): JSX.Element {
  const { api } = useCampaignSession()
  const { lastSeq } = useCampaign()
  const draft = useDraft<{ fromSeq?: number }>(`replay:${params.path.webhookId}`, {})

  async function replayEvents({ fromSeq }: { fromSeq?: number }): Promise<void> {
    await readBody(api.POST(`${WEBHOOK_PATH}/replay`, { params, body: { fromSeq: fromSeq! } }))
    showNotice(`The webhook continues from event ${fromSeq}.`)
  }

  return (
    <Form draft={draft} submitLabel="Replay" onSubmit={replayEvents}>
      <NumberField
        pointer="/fromSeq"
        label="First event"
        hint={`History shows each event’s number. To skip all that are waiting, enter ${lastSeq + 1}.`}
      />
    </Form>
  )
}
