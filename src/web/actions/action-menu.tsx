import type { JSX } from 'preact'
import type { Construct } from '../api/entities.ts'
import { listKinds } from '../catalog.ts'
import { formatLabel } from '../format.ts'
import { useActionLister } from './offered-actions.ts'

interface Props {
  members: Construct[]
  onChoose: (type: string) => void
}

/** Merges the kinds' lists. A type that no earlier kind has follows its predecessor in its own list. */
function listAllActionTypes(): string[] {
  const types: string[] = []
  for (const { layout } of listKinds()) {
    let index = 0
    for (const { type } of layout.actions) {
      if (!types.includes(type)) types.splice(index, 0, type)
      index = types.indexOf(type) + 1
    }
  }
  return types
}

/** Each action that at least one of `members` can take now, in the same order for any `members`. */
export function ActionMenu({ members, onChoose }: Props): JSX.Element {
  const types = new Set(members.flatMap(useActionLister()).map(({ type }) => type))
  return (
    <div class="action-menu" role="group" aria-label="Actions">
      {listAllActionTypes()
        .filter((type) => types.has(type))
        .map((type) => (
          <button key={type} onClick={() => onChoose(type)}>
            {formatLabel(type)}
          </button>
        ))}
    </div>
  )
}
