/** Who sees a roll and its construct. It is one choice for every kind, roll and save. */
import type { JSX } from 'preact'
import type { Crafter } from '../api/entities.ts'
import { useDraft, type Draft } from '../forms/draft.ts'
import { SelectField } from '../forms/fields.tsx'
import { useSession } from '../identity/session.ts'

export type Visibility = 'public' | 'secret' | 'masked'

interface VisibilityOption {
  value: Visibility
  name: string
  hint?: string
}

const PUBLIC: VisibilityOption = { value: 'public', name: 'Everyone' }
const GM_OPTIONS: VisibilityOption[] = [
  PUBLIC,
  {
    value: 'secret',
    name: 'Only the GM',
    hint: 'Any roll is secret, and the construct is hidden.',
  },
  {
    value: 'masked',
    name: 'Everyone, but masked',
    hint: 'Any roll is secret. Players see the construct, but not its figures.',
  },
]
const PLAYER_OPTIONS: VisibilityOption[] = [
  PUBLIC,
  {
    value: 'secret',
    name: 'Only you and the GM',
    hint: 'The roll is secret. Everyone sees a construct that it saves.',
  },
]

export interface VisibilityChoice {
  draft: Draft<Visibility>
  options: VisibilityOption[]
  isSecret: boolean
  /** The labels that apply the choice to a new construct. Only a GM may send them. */
  labels?: { hidden: boolean; masked: boolean }
}

export function useVisibilityChoice(crafter: Crafter | undefined): VisibilityChoice {
  const isGm = useSession().role === 'gm'
  const draft = useDraft<Visibility>('visibility', 'public')
  // The service hides every roll of a hidden crafter.
  const options = (isGm ? GM_OPTIONS : PLAYER_OPTIONS).filter(
    (option) => option !== PUBLIC || !crafter?.hidden,
  )
  const { value } = options.find((option) => option.value === draft.value) ?? options[0]!
  return {
    draft: { ...draft, value },
    options,
    isSecret: value !== 'public',
    labels: isGm ? { hidden: value === 'secret', masked: value === 'masked' } : undefined,
  }
}

export function VisibilityField({ choice }: { choice: VisibilityChoice }): JSX.Element {
  const { options, draft } = choice
  const hint = options.find(({ value }) => value === draft.value)?.hint
  return (
    <SelectField pointer="/visibility" label="Who sees it" isWide choices={options} hint={hint} />
  )
}
