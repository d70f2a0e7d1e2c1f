import type { ComponentType } from 'preact'
import type { Crafter } from '../api/entities.ts'
import type { JsonObject } from '../json.ts'
import type { DesignChoices } from './design-choices.ts'

export interface DesignFieldsProps {
  /** Where the design is in the form's value. */
  pointer: string
  choices: DesignChoices
}

export interface DesignForm {
  Fields: ComponentType<DesignFieldsProps>
  /** The properties that `Fields` has. The others are generated from the schema. */
  names: string[]
  /** Returns `design` with the changes that follow from the edit of `editedName`. */
  adjustDesign?: (design: JsonObject, editedName: string, choices: DesignChoices) => JsonObject
  /** The design's `rank` if `crafter` makes it. */
  findCrafterRank?: (crafter: Crafter, design: JsonObject) => unknown
}

export interface RollForm {
  /** A crafter supplies the figures of whoever rolls, so they are not asked for. */
  Fields: ComponentType<{ hasCrafter: boolean }>
  names: string[]
  /** The property that a crafter replaces. */
  personProperty: string
}
