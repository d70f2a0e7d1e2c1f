import { readBody, type Schemas } from '../api/client.ts'
import { sendWithConfirmation } from '../api/confirmed-write.ts'
import { useCampaignSession } from '../identity/session.ts'

export type ClockStep = Schemas['ClockStep']

export function useClockAdvancer(): (step: ClockStep) => Promise<{ seq: number }> {
  const { api, path } = useCampaignSession()
  return (step) =>
    sendWithConfirmation(
      ['clock', path, step],
      (confirm) =>
        readBody(
          api.POST('/v1/campaigns/{id}/clock', { params: { path }, body: { ...step, confirm } }),
        ),
      { title: 'Let the time pass?', confirmLabel: 'Advance anyway' },
    )
}
