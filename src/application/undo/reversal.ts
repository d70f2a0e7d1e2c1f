/** What the two ways of reverting an event share. */
import { splitIntoPages } from '../../common/paging.ts'
import type { Construct } from '../../model/construct.ts'
import type { Change, LoggedEvent } from '../../model/event.ts'
import type { Store } from '../../store/store.ts'
import type { ChangeDescription } from '../changes.ts'
import type { RuinCheck } from '../constructs/ruin.ts'
import type { UnitOfWork } from '../unit-of-work.ts'

const CONSTRUCTS_PER_READ = 200

export interface Reversal {
  unit: UnitOfWork
  store: Store
  /** The event that is taken out of effect or put back. It is never an undo. */
  original: LoggedEvent
  /** The `seq` of its last child, or its own. */
  lastChildSeq: number
  isRedo: boolean
  ruinCheck: RuinCheck
}

export function formatReversalSummary({ isRedo }: Reversal, summary: string): string {
  return summary && `${isRedo ? 'Redone' : 'Undone'}: ${summary.replace(/^Undone: /, '')}`
}

/** A summary from a construct's time in hiding, or masked, stays secret after it is revealed. */
export function describeReversal(
  reversal: Reversal,
  { summary, hidden, wasHidden, masked }: Change,
  current?: Pick<Construct, 'name' | 'hidden' | 'masked'>,
): ChangeDescription {
  const isSecret =
    summary && current && ((hidden && wasHidden && !current.hidden) || (masked && !current.masked))
  const text = isSecret ? `an earlier change to ${current.name}` : summary
  return { summary: formatReversalSummary(reversal, text) }
}

/** Yields each id with its construct, or with undefined if that is deleted. */
export async function* iterateConstructs(
  { unit, store }: Reversal,
  ids: string[],
): AsyncGenerator<[string, Construct | undefined]> {
  for (const pageIds of splitIntoPages(ids, CONSTRUCTS_PER_READ)) {
    const constructs = await store.constructs.findByIds(unit.campaign.id, pageIds)
    for (const id of pageIds) yield [id, constructs.get(id)]
  }
}
