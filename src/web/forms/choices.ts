/** The choices of a `SelectField`. */
import { formatLabel } from '../format.ts'

export interface Choice {
  value: unknown
  name: string
}

export const YES_OR_NO = [
  { value: true, name: 'Yes' },
  { value: false, name: 'No' },
]

export function buildEnumChoices(values: (string | number)[]): Choice[] {
  return values.map((value) => ({ value, name: formatLabel(String(value)) }))
}

export function buildEntityChoices(entities: { id: string; name: string }[]): Choice[] {
  return entities.map(({ id, name }) => ({ value: id, name }))
}
