import type { JSX } from 'preact'
import { getSchema } from '../api/openapi.tsx'
import { formatValue } from '../format.ts'
import { ItemList, RemainingFields, useListTitle } from '../forms/field-groups.tsx'
import { ListField, NumberField, TextField } from '../forms/fields.tsx'
import { getAtPointer, getOwnProperty } from '../json.ts'
import { Disclosure } from '../ui/disclosure.tsx'
import { WeaponField } from './binder-golem-form.tsx'
import type { DesignFieldsProps, DesignForm } from './form-types.ts'

const DONOR_STATS = ['PS', 'MD', 'AG', 'EN', 'FT', 'WP', 'PC', 'PB', 'NA']

function formatDonorTitle(donor: unknown): string {
  const [name, parts] = [getOwnProperty(donor, 'name'), getOwnProperty(donor, 'parts')]
  return `${name ? formatValue(name) : 'New donor'}${parts ? `: ${formatValue(parts)}` : ''}`
}

function DonorFields({ pointer }: { pointer: string }): JSX.Element {
  return (
    <>
      <TextField pointer={`${pointer}/name`} label="Creature" isWide />
      <ListField
        pointer={`${pointer}/parts`}
        hint="Such as muscles, brain, organs, lungs, skin, eyes, ears."
      />
      <div class="fields scores">
        {DONOR_STATS.map((name) => (
          <NumberField key={name} pointer={`${pointer}/stats/${name}`} />
        ))}
      </div>
      <RemainingFields
        pointer={pointer}
        title="Talents and weapons"
        selectSchema={() => getSchema('FleshDonor')}
        omittedNames={['name', 'parts', 'stats']}
      />
    </>
  )
}

function Fields({ pointer, choices }: DesignFieldsProps): JSX.Element {
  return (
    <>
      <NumberField pointer={`${pointer}/rank`} hint="In Shaping Flesh Golems." />
      <TextField pointer={`${pointer}/creator`} hint="Whom it obeys." />
      <p class="hint">One donor gives the brain, and at least one gives muscles.</p>
      <ItemList
        pointer={`${pointer}/donors`}
        noun="donor"
        newItem={{ stats: {} }}
        formatTitle={formatDonorTitle}
        renderItem={(itemPointer) => <DonorFields pointer={itemPointer} />}
      />
      <Disclosure title={useListTitle('Weapons', `${pointer}/weapons`)}>
        <ItemList
          pointer={`${pointer}/weapons`}
          noun="weapon"
          renderItem={(itemPointer) => <WeaponField pointer={itemPointer} choices={choices} />}
        />
      </Disclosure>
    </>
  )
}

export const fleshGolemForm: DesignForm = {
  Fields,
  names: ['rank', 'creator', 'donors', 'weapons'],
  findCrafterRank: (crafter) => getAtPointer(crafter, '/ranks/flesh'),
}
