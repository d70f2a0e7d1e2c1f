import type { ActionLayout } from '../../client/index.ts'
import type { Construct } from '../api/entities.ts'
import type { Choice } from '../forms/choices.ts'

export interface FieldSetProps {
  action: ActionLayout
  /** The constructs that have `action`. There is at least one. */
  members: Construct[]
  choices: Record<string, Choice[]>
  hasField: (pointer: string) => boolean
}
