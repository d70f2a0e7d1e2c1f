import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { useSchedule } from '../api/queries.ts'
import { RequestError } from '../api/request-error.ts'
import { getKind } from '../catalog.ts'
import { formatShortDuration } from '../format.ts'
import { useDraft } from '../forms/draft.ts'
import { DurationField } from '../forms/duration-field.tsx'
import { DiceField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { usePermissions } from '../identity/permissions.ts'
import { useCampaign, useConstructs } from '../live/hooks.ts'
import { CommandButton } from '../ui/command-button.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Disclosure } from '../ui/disclosure.tsx'
import { useClockAdvancer, type ClockStep } from './use-clock-advancer.ts'

const COMBAT_STEPS = [
  { systemId: 'dragonquest', step: '1 pulse' },
  { systemId: 'kismet', step: '1 round' },
]
const COMMON_STEPS = ['1 minute', '1 hour', '1 day']

/** A system's unit of combat time is offered only while the board has one of its constructs. */
function useQuickSteps(): string[] {
  const systemIds = new Set<string>(
    Array.from(useConstructs().values(), ({ kind }) => getKind(kind).system),
  )
  const combatSteps = COMBAT_STEPS.filter(({ systemId }) => systemIds.has(systemId))
  return [...combatSteps.map(({ step }) => step), ...COMMON_STEPS]
}

function ClockDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const advanceClock = useClockAdvancer()
  const draft = useDraft<ClockStep>('clock-step', {})
  async function submitStep(step: ClockStep): Promise<void> {
    if (!step.by) throw RequestError.forField('/by', 'Enter a number, and choose its unit.')
    await advanceClock(step)
    onClose()
  }
  return (
    <Dialog title="Advance the clock" onClose={onClose}>
      <Form draft={draft} onSubmit={submitStep} submitLabel="Advance" submitsOnEnter>
        <DurationField pointer="/by" label="Time to pass" isWide autofocus />
        <Disclosure title="More options" shouldOpen={!!draft.value.rolls}>
          <DiceField hint="For the projects that fall due, in order, such as 90 3." />
        </Disclosure>
      </Form>
    </Dialog>
  )
}

/** Always takes its row, so that the cards below it do not move when the schedule changes. */
function NextItem(): JSX.Element {
  const { canManage } = usePermissions()
  const advanceClock = useClockAdvancer()
  const { data } = useSchedule(1)
  const item = data?.items[0]
  return (
    <div class="next-item">
      <p>
        {item && (
          <>
            <b>In {formatShortDuration(item.remaining)}:</b> {item.summary}
          </>
        )}
        {data && !item && 'Nothing is scheduled.'}
      </p>
      {item && canManage && (
        <CommandButton onPress={() => advanceClock({ until: 'next' })}>Until next</CommandButton>
      )}
    </div>
  )
}

export function GameTime(): JSX.Element {
  return (
    <p class="game-time">
      <small>Game time</small> <b>{useCampaign().gameTime.text}</b>
    </p>
  )
}

export function Clock(): JSX.Element {
  const { canManage } = usePermissions()
  const advanceClock = useClockAdvancer()
  const quickSteps = useQuickSteps()
  const [isDialogOpen, setDialogOpen] = useState(false)
  return (
    <section class="clock" aria-label="Clock">
      {canManage && (
        <div class="quick" role="group" aria-label="Advance the clock">
          {quickSteps.map((by) => (
            <CommandButton key={by} onPress={() => advanceClock({ by })}>
              +{by}
            </CommandButton>
          ))}
          <button onClick={() => setDialogOpen(true)}>Other…</button>
        </div>
      )}
      <NextItem />
      {isDialogOpen && <ClockDialog onClose={() => setDialogOpen(false)} />}
    </section>
  )
}
