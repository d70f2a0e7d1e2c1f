import type { JSX } from 'preact'
import type { Schemas } from '../api/client.ts'

const MAX_DICE_SHOWN = 24

/** An event's summary and dice. */
export function EventSummary({ event }: { event: Schemas['Event'] }): JSX.Element {
  const { summary, dice, undoneBy, secret } = event
  return (
    <div class="event-summary">
      <p>{undoneBy === null ? summary : <s>{summary}</s>}</p>
      <ul class="chips dice">
        {secret && <li class="secret">Secret</li>}
        {dice.slice(0, MAX_DICE_SHOWN).map(({ purpose, sides, value, source }) => (
          <li>
            <b>{value}</b> d{sides}, {purpose}
            {source === 'given' && ' (given)'}
          </li>
        ))}
        {dice.length > MAX_DICE_SHOWN && <li>{dice.length - MAX_DICE_SHOWN} more dice</li>}
      </ul>
    </div>
  )
}
