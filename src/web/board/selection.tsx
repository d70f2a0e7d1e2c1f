/** Selecting several constructs, to act on them as one group. */
import type { JSX } from 'preact'
import { useCallback, useRef } from 'preact/hooks'
import { useActionLister, type ActionRequest } from '../actions/offered-actions.ts'
import type { VisibleConstruct } from '../api/entities.ts'
import { formatLabel } from '../format.ts'
import { useDraft } from '../forms/draft.ts'

const QUICK_TYPES = ['attack', 'damage', 'unarchive']

interface Selection {
  /** Undefined unless the user is selecting. */
  ids?: ReadonlySet<string>
  setIds: (ids?: string[]) => void
  /** Keeps its identity. */
  toggleId: (id: string) => void
}

export function useSelection(key: string): Selection {
  const draft = useDraft<{ ids?: string[] }>(key, {})
  const latestDraft = useRef(draft)
  latestDraft.current = draft
  const toggleId = useCallback((id: string) => {
    const { value, setValue } = latestDraft.current
    setValue({ ids: [...new Set(value.ids).symmetricDifference(new Set([id]))] })
  }, [])
  const { ids } = draft.value
  return { ids: ids && new Set(ids), setIds: (newIds) => draft.setValue({ ids: newIds }), toggleId }
}

interface Props {
  selection: Selection
  /** In the board's order, which is the order that they act in. */
  constructs: VisibleConstruct[]
  matches: VisibleConstruct[]
  onRequest: (request: ActionRequest) => void
}

export function SelectionBar({ selection, constructs, matches, onRequest }: Props): JSX.Element {
  const listActions = useActionLister()
  const members = constructs.filter(({ id }) => selection.ids?.has(id))
  const constructIds = members.map(({ id }) => id)
  const types = new Set(members.flatMap(listActions).map(({ type }) => type))
  const unlistedCount = new Set(members).difference(new Set(matches)).size
  const unselectedIds = matches
    .filter((match) => !selection.ids?.has(match.id) && listActions(match).length > 0)
    .map(({ id }) => id)
  const hasAll = unselectedIds.length === 0
  return (
    <section class="selection-bar" aria-label="Selection">
      <p aria-live="polite">
        <b>{members.length} selected</b>
        {unlistedCount > 0 && <small> ({unlistedCount} outside this search)</small>}
      </p>
      <button onClick={() => selection.setIds(hasAll ? [] : [...constructIds, ...unselectedIds])}>
        {hasAll ? 'Select none' : 'Select all'}
      </button>
      <div class="quick">
        {QUICK_TYPES.filter((type) => types.has(type)).map((type) => (
          <button key={type} onClick={() => onRequest({ type, constructIds })}>
            {formatLabel(type)}
          </button>
        ))}
        <button disabled={types.size === 0} onClick={() => onRequest({ constructIds })}>
          {types.size === 0 ? 'Tick the constructs that act' : 'More…'}
        </button>
      </div>
    </section>
  )
}
