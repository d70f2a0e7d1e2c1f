import type { JSX } from 'preact'
import { buildEnumChoices } from '../forms/choices.ts'
import { ListField, NumberField, SelectField } from '../forms/fields.tsx'
import { getOwnProperty, setProperty, type JsonObject } from '../json.ts'
import type { DesignFieldsProps, DesignForm } from './form-types.ts'

const ESSENCES = buildEnumChoices(['arcane', 'elemental', 'natural'])
const MOVEMENTS = buildEnumChoices(['carried', 'hover', 'fly'])

function Fields({ pointer, choices }: DesignFieldsProps): JSX.Element {
  return (
    <>
      <SelectField pointer={`${pointer}/size`} choices={choices['/size'] ?? []} emptyName="—" />
      <SelectField
        pointer={`${pointer}/itemSize`}
        label="Or item size"
        choices={choices['/itemSize'] ?? []}
        emptyName="—"
      />
      <NumberField pointer={`${pointer}/rank`} hint="The animator’s." />
      <SelectField pointer={`${pointer}/essence`} choices={ESSENCES} hint="It resists this." />
      <SelectField pointer={`${pointer}/movement`} choices={MOVEMENTS} emptyName="Ground" />
      <ListField
        pointer={`${pointer}/commands`}
        hint="One word each, with commas. Each one lowers the chance."
      />
    </>
  )
}

/** A design has exactly one of the two sizes. */
function adjustDesign(design: JsonObject, editedName: string): JsonObject {
  const otherName = { size: 'itemSize', itemSize: 'size' }[editedName]
  return otherName && design[editedName] ? setProperty(design, otherName, undefined) : design
}

export const animatedObjectForm: DesignForm = {
  Fields,
  names: ['size', 'itemSize', 'rank', 'essence', 'movement', 'commands'],
  adjustDesign,
  findCrafterRank: (crafter) => getOwnProperty(crafter, 'rank'),
}
