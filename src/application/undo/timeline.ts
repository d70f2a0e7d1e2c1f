/**
 * A campaign's state is the result of its events that are in effect, in their original order. An undo
 * takes one event out of effect, and a redo, which is the undo of an undo, puts it back.
 */
import type { EventHeader } from '../../model/event.ts'
import type { Store } from '../../store/store.ts'

/** Returns the `seq` of the event that an undo or redo toggles, or undefined for any other event. */
export function getToggledSeq({ type, result }: EventHeader): number | undefined {
  if (type !== 'event.undone') return undefined
  const { undone, redone } = result as { undone: number; redone?: number }
  return redone ?? undone
}

export function getStepSeconds({ gameTime, gameTimeBefore }: EventHeader): number {
  return gameTime - gameTimeBefore!
}

/** The clock steps and the undos that follow one event. */
export class Timeline {
  /** For each earlier event that has been toggled an odd number of times, the last toggle. */
  readonly reversals: EventHeader[]
  private readonly stepSeqs: number[] = []
  /** The total of the steps in effect, from the one at the same index to the last. */
  private readonly remainingSeconds: number[] = []

  constructor(afterSeq: number, headers: EventHeader[]) {
    this.reversals = [...Map.groupBy(headers, getToggledSeq)].flatMap(([seq, toggles]) =>
      seq !== undefined && seq < afterSeq && toggles.length % 2 === 1 ? toggles.slice(-1) : [],
    )
    let totalSeconds = 0
    for (const header of headers.toReversed()) {
      if (header.type !== 'clock.advanced' || header.undoneBy !== null) continue
      totalSeconds += getStepSeconds(header)
      this.stepSeqs.push(header.seq)
      this.remainingSeconds.push(totalSeconds)
    }
  }

  get lastStepSeq(): number | undefined {
    return this.stepSeqs[0]
  }

  /** Sums the steps themselves, because an idle construct has no change in them. */
  sumSecondsAfter(seq: number): number {
    return this.remainingSeconds[this.stepSeqs.findLastIndex((stepSeq) => stepSeq > seq)] ?? 0
  }
}

export async function loadTimeline(
  store: Store,
  campaignId: string,
  afterSeq: number,
): Promise<Timeline> {
  const types = ['clock.advanced', 'event.undone'] as const
  return new Timeline(afterSeq, await store.events.listHeaders(campaignId, afterSeq, types))
}
