import type { JSX } from 'preact'
import type { Schemas } from '../api/client.ts'
import { formatLabel, formatValue } from '../format.ts'
import { EventSummary } from '../history/event-summary.tsx'
import { getOwnProperty, getStringProperty } from '../json.ts'
import { focusContainer } from '../ui/focus-recovery.ts'
import { formatRejection, type ActionResponse } from './send-action.ts'

type Member = Schemas['EventConstruct']

/** An event's summary describes this many constructs, and only counts the others. */
const MAX_SUMMARIZED_MEMBERS = 5
const MEMBER_RESULT_KEYS = ['outcome', 'succeeded', 'obeys', 'damage', 'taken', 'repaired']

function listFigures({ result }: Member): string[] {
  return MEMBER_RESULT_KEYS.flatMap((key) => {
    const value = getOwnProperty(result, key) ?? undefined
    return value === undefined ? [] : `${formatLabel(key)}: ${formatValue(value)}`
  })
}

function hasMemberTable({ constructs }: ActionResponse['event']): boolean {
  const hasFigures = constructs.some((member) => listFigures(member).length > 0)
  return hasFigures && constructs.length > MAX_SUMMARIZED_MEMBERS
}

/** `notes` are what is left for the GM to apply, such as a fumble. */
function listNotes(result: unknown, prefix = ''): string[] {
  const notes = getStringProperty(result, 'notes')
  return notes ? [prefix + notes] : []
}

function listRemarks(response: ActionResponse): string[] {
  const { event, unusedRolls } = response
  const rejected = 'rejected' in response ? response.rejected : []
  const results = [event, ...event.constructs].map(({ result }) => result)
  const hasPendingHit = results.some((result) => getOwnProperty(result, 'applied') === false)
  return [
    ...(hasPendingHit ? ['The target is not yours, so the GM applies the damage.'] : []),
    ...listNotes(event.result),
    ...event.constructs.flatMap(({ name, result }) => listNotes(result, `${name}: `)),
    ...rejected.map(({ name, detail }) => `Left out: ${formatRejection(name, detail)}`),
    ...(unusedRolls ? [`Dice that were not needed: ${unusedRolls.join(', ')}.`] : []),
  ]
}

/** False if `response` has nothing that the event's toast omits. */
export function hasResultDetails(response: ActionResponse): boolean {
  return hasMemberTable(response.event) || listRemarks(response).length > 0
}

/** The focus makes a screen reader announce it, and keeps Enter from sending the action again. */
function focusResult(element: HTMLElement | null): void {
  if (element) focusContainer(element)
}

function MemberRow({ member }: { member: Member }): JSX.Element {
  const status = member.state ? [formatLabel(member.state.status)] : []
  return (
    <div>
      <dt>{member.name}</dt>
      <dd>{[...listFigures(member), ...status].join(' · ')}</dd>
    </div>
  )
}

export function ActionResult({ response }: { response: ActionResponse }): JSX.Element {
  const { event } = response
  const outcome = getStringProperty(event.result, 'outcome')
  const chance = getOwnProperty(event.result, 'chance')
  return (
    <section ref={focusResult} class="action-result" aria-label="Result">
      {outcome && <p class="outcome">{formatLabel(outcome)}</p>}
      {typeof chance === 'number' && <p class="subtitle">The chance was {chance}%.</p>}
      <EventSummary event={event} />
      {hasMemberTable(event) && (
        <dl class="rows">
          {event.constructs.map((member) => (
            <MemberRow key={member.id} member={member} />
          ))}
        </dl>
      )}
      {listRemarks(response).map((remark) => (
        <p class="notice">{remark}</p>
      ))}
    </section>
  )
}
