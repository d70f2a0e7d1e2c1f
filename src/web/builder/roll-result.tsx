import type { JSX } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import { useQuery } from '../api/use-query.ts'
import { useDraft, type Draft } from '../forms/draft.ts'
import { useSession } from '../identity/session.ts'
import { isEqual } from '../json.ts'
import { loadEvents } from '../live/campaign-data.ts'
import { useConstructs } from '../live/hooks.ts'
import { buildHref } from '../route.ts'
import { Card } from '../ui/card.tsx'
import type { Roll } from './drafts.ts'
import type { Sheet } from './use-sheet.ts'

export interface RollResult extends Sheet {
  /** Its event, in a campaign. */
  seq?: number
  rolledAt: number
  /** Undefined if the roll was for a saved construct. */
  design?: object
  isSecret: boolean
  wasSaveRequested: boolean
  /** What the roll made, or what it was cast on. */
  saved?: { id: string; name: string; hidden?: boolean; masked?: boolean }
  unusedRolls?: number[]
}

export function useRollResultDraft(roll: Roll): Draft<RollResult | undefined> {
  return useDraft<RollResult | undefined>(`roll-result:${roll.id}`, undefined)
}

function useIsUndone(seq: number | undefined): boolean {
  const { api, campaignId: id } = useSession()
  const { data: event } = useQuery(async () => {
    if (!id || !seq) return undefined
    return (await loadEvents(api, id, { after: seq - 1, limit: 1 })).events[0]
  }, [seq])
  return !!event?.undoneBy && event.seq === seq
}

function SavedNote({ roll, result }: { roll: Roll; result: RollResult }): JSX.Element {
  const { saved, wasSaveRequested } = result
  const isOnBoard = useConstructs().has(saved?.id ?? '')
  if (!saved) {
    const text = wasSaveRequested ? 'It made nothing, so nothing was saved.' : 'Nothing was saved.'
    return <>{roll.canSave && text}</>
  }
  return (
    <>
      {roll.canSave ? 'Saved as ' : 'Cast on '}
      {isOnBoard ? <a href={buildHref(`construct/${saved.id}`)}>{saved.name}</a> : saved.name}
      {saved.hidden ? ', hidden from the players' : saved.masked && ', masked'}.
    </>
  )
}

export function RollResultView({ roll, design }: { roll: Roll; design: object }): JSX.Element {
  const result = useRollResultDraft(roll).value
  const isUndone = useIsUndone(result?.seq)
  const container = useRef<HTMLElement>(null)
  const initialResult = useRef(result)
  useEffect(() => {
    if (result !== initialResult.current) container.current?.scrollIntoView({ block: 'start' })
  }, [result?.rolledAt])

  if (!result) return <section ref={container} class="result" aria-live="polite" />
  return (
    <section ref={container} class="result" aria-live="polite" aria-label="Result">
      {result.design && !isEqual(result.design, design) && (
        <p class="notice">The design has changed since this roll.</p>
      )}
      <p class="roll-status">
        {isUndone ? 'This roll was undone.' : <SavedNote roll={roll} result={result} />}
        {result.isSecret && ' The roll was secret.'}
        {!!result.unusedRolls?.length && ` Dice not needed: ${result.unusedRolls.join(' ')}.`}
      </p>
      <Card key={result.rolledAt} card={result.card} breakdown={result.breakdown} />
    </section>
  )
}
