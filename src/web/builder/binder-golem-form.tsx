import type { JSX } from 'preact'
import { buildEnumChoices } from '../forms/choices.ts'
import { useForm } from '../forms/context.ts'
import { ItemList, useListTitle } from '../forms/field-groups.tsx'
import { CheckboxField, NumberField, SelectField, TextField } from '../forms/fields.tsx'
import { getAtPointer, getOwnProperty, type JsonObject } from '../json.ts'
import { Disclosure } from '../ui/disclosure.tsx'
import type { DesignChoices } from './design-choices.ts'
import type { DesignFieldsProps, DesignForm } from './form-types.ts'

const ATTUNEMENT_KINDS = ['weapon', 'skill', 'language', 'talent', 'spell', 'ritual']

function AttunementFields({ pointer, choices }: DesignFieldsProps): JSX.Element {
  const isWeapon = getAtPointer(useForm().value, `${pointer}/kind`) === 'weapon'
  const weaponNames = choices['/weapons/*/name']?.map(({ name }) => name)
  return (
    <>
      <SelectField pointer={`${pointer}/kind`} choices={buildEnumChoices(ATTUNEMENT_KINDS)} />
      <TextField
        pointer={`${pointer}/name`}
        label="Attuned to"
        suggestions={isWeapon ? weaponNames : undefined}
      />
    </>
  )
}

export function WeaponField({ pointer, choices }: DesignFieldsProps): JSX.Element {
  const weapons = choices['/weapons/*/name'] ?? []
  return <SelectField pointer={`${pointer}/name`} label="Weapon" isWide choices={weapons} />
}

function Fields({ pointer, choices }: DesignFieldsProps): JSX.Element {
  return (
    <>
      <SelectField pointer={`${pointer}/type`} choices={choices['/type'] ?? []} />
      <SelectField pointer={`${pointer}/height`} choices={choices['/height'] ?? []} />
      <NumberField pointer={`${pointer}/rank`} hint="In the shaping ritual." />
      <TextField pointer={`${pointer}/creator`} hint="Activates it with no roll." />
      <Disclosure title={useListTitle('Weapons', `${pointer}/weapons`)}>
        <p class="hint">A weapon is ranked only if the golem is attuned to it too.</p>
        <ItemList
          pointer={`${pointer}/weapons`}
          noun="weapon"
          renderItem={(itemPointer) => (
            <>
              <WeaponField pointer={itemPointer} choices={choices} />
              <CheckboxField pointer={`${itemPointer}/builtIn`} label="Built in" />
            </>
          )}
        />
      </Disclosure>
      <Disclosure title={useListTitle('Attunements', `${pointer}/attunements`)}>
        <ItemList
          pointer={`${pointer}/attunements`}
          noun="attunement"
          newItem={{ kind: 'weapon' }}
          renderItem={(itemPointer) => <AttunementFields pointer={itemPointer} choices={choices} />}
        />
      </Disclosure>
    </>
  )
}

/** Each type has its own heights, so a new type takes the nearest. */
function adjustDesign(design: JsonObject, editedName: string, choices: DesignChoices): JsonObject {
  if (editedName !== 'type') return design
  const computeDistance = (height: unknown): number =>
    Math.abs(Number(height) - Number(design.height))
  const [nearest] = (choices['/height'] ?? []).toSorted(
    (left, right) => computeDistance(left.value) - computeDistance(right.value),
  )
  return nearest && typeof design.height === 'number'
    ? { ...design, height: nearest.value }
    : design
}

export const binderGolemForm: DesignForm = {
  Fields,
  names: ['type', 'height', 'rank', 'creator', 'weapons', 'attunements'],
  adjustDesign,
  findCrafterRank: (crafter, { type }) =>
    getOwnProperty(getOwnProperty(crafter, 'ranks'), String(type)),
}
