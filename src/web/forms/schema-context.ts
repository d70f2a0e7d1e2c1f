/** What the components that render a schema share. */
import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import type { Schema } from '../api/openapi.tsx'
import { formatLabel } from '../format.ts'
import { appendPointer } from '../json.ts'
import type { Choice } from './choices.ts'

export interface SchemaOptions {
  /** The choices for each field, by its pointer with `*` for an index. */
  choices?: Record<string, Choice[]>
  /** A value of the form's shape. Its rows may be changed but not removed. */
  fixedRows?: object
  /** Replaces the label of each field, and adds to its hint. */
  describeField?: (pointer: string) => { label: string; hint?: string }
}

export const SchemaOptionsContext = createContext<SchemaOptions>({})

export interface NodeProps {
  pointer: string
  label: string
  schema: Schema
  isRequired: boolean
  /** A table's row, which clearing its field must not remove. */
  isRow?: boolean
}

export function useLabelFormatter(pointer: string): (key: string) => string {
  const { describeField } = useContext(SchemaOptionsContext)
  return (key) => describeField?.(appendPointer(pointer, key)).label ?? formatLabel(key)
}
