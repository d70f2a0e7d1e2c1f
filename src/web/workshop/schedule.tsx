import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { useSchedule } from '../api/queries.ts'
import { useQuery } from '../api/use-query.ts'
import { useClockAdvancer, type ClockStep } from '../board/use-clock-advancer.ts'
import { formatShortDuration } from '../format.ts'
import { useDraft } from '../forms/draft.ts'
import { DiceField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { EventSummary } from '../history/event-summary.tsx'
import { usePermissions } from '../identity/permissions.ts'
import { useCampaignSession } from '../identity/session.ts'
import { loadEvents } from '../live/campaign-data.ts'
import { buildHref } from '../route.ts'
import { Alert } from '../ui/alert.tsx'
import { Disclosure } from '../ui/disclosure.tsx'

const SHORT_LIST_LENGTH = 5
const LONG_LIST_LENGTH = 200

/** The events that one clock step caused, which are too many for its toast. */
function StepEvents({ seq }: { seq: number }): JSX.Element | undefined {
  const { api, path } = useCampaignSession()
  const { data } = useQuery(() => loadEvents(api, path.id, { after: seq }), [seq])
  const events = data?.events.filter(({ parentSeq, undoneBy }) => parentSeq === seq && !undoneBy)
  if (!events?.length) return undefined
  return (
    <section class="step-events" aria-label="Your last advance">
      <h3>Your last advance</h3>
      {events.map((event) => (
        <EventSummary key={event.seq} event={event} />
      ))}
    </section>
  )
}

function AdvanceForm(props: {
  mayRollDice: boolean
  onAdvance: (seq: number) => void
}): JSX.Element {
  const advanceClock = useClockAdvancer()
  const draft = useDraft<Pick<ClockStep, 'rolls'>>('workshop:advance', {})

  async function advanceToNextItem(): Promise<void> {
    const { seq } = await advanceClock({ until: 'next', ...(props.mayRollDice && draft.value) })
    props.onAdvance(seq)
  }

  return (
    <Form draft={draft} onSubmit={advanceToNextItem} submitLabel="Advance to the next item">
      {props.mayRollDice && (
        <Disclosure title="Roll your own dice" shouldOpen={!!draft.value.rolls}>
          <DiceField />
        </Disclosure>
      )}
    </Form>
  )
}

export function Schedule(): JSX.Element {
  const { canManage } = usePermissions()
  const [limit, setLimit] = useState(SHORT_LIST_LENGTH)
  const lastStepSeq = useDraft('workshop:last-step', 0)
  const { data, error } = useSchedule(limit)
  const { items = [], total = 0 } = data ?? {}
  const nextItems = items.filter(
    ({ remaining }) => remaining.seconds === items[0]!.remaining.seconds,
  )

  return (
    <section class="panel schedule" aria-label="Schedule">
      <h2>Schedule</h2>
      {data && <p class="hint">Game time: {formatShortDuration(data.gameTime)}</p>}
      <Alert error={error} />
      {data && total === 0 && <p>Nothing is due.</p>}
      <ol>
        {items.map(({ summary, remaining, constructId }) => (
          <li>
            <b>In {formatShortDuration(remaining)}</b>{' '}
            {constructId ? <a href={buildHref(`construct/${constructId}`)}>{summary}</a> : summary}
          </li>
        ))}
      </ol>
      {total > items.length && limit === SHORT_LIST_LENGTH && (
        <button onClick={() => setLimit(LONG_LIST_LENGTH)}>Show later items</button>
      )}
      {canManage && total > 0 && (
        <AdvanceForm
          mayRollDice={nextItems.some(({ type }) => type === 'project')}
          onAdvance={lastStepSeq.setValue}
        />
      )}
      {lastStepSeq.value > 0 && <StepEvents key="events" seq={lastStepSeq.value} />}
    </section>
  )
}
