import type { JSX } from 'preact'
import type { Kind } from '../catalog.ts'
import { usePermissions } from '../identity/permissions.ts'
import { buildHref } from '../route.ts'
import type { CrafterChoice } from './crafter-choice.tsx'
import { useRollModeDraft } from './drafts.ts'

interface Props {
  kind: Kind
  crafterChoice: CrafterChoice
}

/** Opens the roll that a project of this kind makes, as a project of the chosen or first crafter. */
export function ProjectLink({ kind, crafterChoice }: Props): JSX.Element | undefined {
  const { canPlay } = usePermissions()
  const roll = kind.rolls.find(({ canBeProject }) => canBeProject)
  const mode = useRollModeDraft(roll)
  const crafter = crafterChoice.crafter ?? crafterChoice.candidates[0]
  if (!canPlay || !roll || !crafter) return undefined

  const selectProject = (): void => {
    mode.setValue('project')
    crafterChoice.draft.setValue(crafter.id)
  }
  return (
    <a class="button" href={buildHref(`build/${kind.id}/${roll.id}`)} onClick={selectProject}>
      Start as a project…
    </a>
  )
}
