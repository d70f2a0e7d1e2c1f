import type { JSX } from 'preact'
import { buildEnumChoices } from '../forms/choices.ts'
import { NumberField, SelectField } from '../forms/fields.tsx'
import type { DesignFieldsProps, DesignForm } from './form-types.ts'

function Fields({ pointer, choices }: DesignFieldsProps): JSX.Element {
  const materials = choices['/material'] ?? []
  return (
    <>
      <SelectField pointer={`${pointer}/size`} choices={choices['/size'] ?? []} />
      <SelectField
        pointer={`${pointer}/form`}
        choices={buildEnumChoices(['quadruped'])}
        emptyName="Biped"
      />
      <SelectField pointer={`${pointer}/material`} choices={materials} />
      <SelectField
        pointer={`${pointer}/secondMaterial`}
        label="Mixed with"
        choices={materials}
        emptyName="Nothing"
      />
      <NumberField pointer={`${pointer}/hitDice`} inputMode="text" hint="Such as 2 or 1/2." />
      <NumberField pointer={`${pointer}/weightLb`} inputMode="text" placeholder="Minimum" />
    </>
  )
}

export const customConstructForm: DesignForm = {
  Fields,
  names: ['size', 'form', 'material', 'secondMaterial', 'hitDice', 'weightLb'],
}
