/** The fields of a crafter's form, for each system. */
import type { ComponentChildren, JSX } from 'preact'
import { readBody } from '../api/client.ts'
import type { Crafter } from '../api/entities.ts'
import { useRules } from '../api/queries.ts'
import { useQuery } from '../api/use-query.ts'
import { buildEnumChoices, YES_OR_NO } from '../forms/choices.ts'
import { useForm } from '../forms/context.ts'
import {
  CheckboxField,
  NumberField,
  SelectField,
  TextAreaField,
  TextField,
} from '../forms/fields.tsx'
import { PlayerField } from '../forms/player-field.tsx'
import { SchemaFields } from '../forms/schema-fields.tsx'
import { useCampaignSession } from '../identity/session.ts'
import { appendPointer, getObjectAt, getOwnProperty } from '../json.ts'
import { Disclosure } from '../ui/disclosure.tsx'
import { formatCrafterLabel } from './crafter-labels.ts'

const UNTRACKED_HINT = 'If it is empty, the work costs nothing.'

function Group(props: { title: string; hint?: string; children: ComponentChildren }): JSX.Element {
  return (
    <fieldset class="crafter-group">
      <legend>{props.title}</legend>
      {props.hint && <p class="hint">{props.hint}</p>}
      <div class="fields">{props.children}</div>
    </fieldset>
  )
}

function NumberFields({ pointer = '', keys }: { pointer?: string; keys: string[] }): JSX.Element {
  const { value } = useForm()
  // A saved key stays editable after a house rule has removed it from `keys`.
  const saved = pointer ? getObjectAt(value, pointer) : {}
  const allKeys = new Set([...keys, ...Object.keys(saved)])
  return (
    <div class="number-fields">
      {[...allKeys].map((key) => (
        <NumberField
          key={key}
          pointer={appendPointer(pointer, key)}
          label={formatCrafterLabel(key)}
        />
      ))}
    </div>
  )
}

/** Numbers under names that the user chooses. */
function NamedNumbers(props: { pointer?: string; name: string; hint: string }): JSX.Element {
  const additionalProperties = { type: 'integer', minimum: 0 }
  const table = { type: 'object', description: props.hint, additionalProperties }
  return <SchemaFields pointer={props.pointer} schema={{ properties: { [props.name]: table } }} />
}

function AdeptFields(): JSX.Element {
  const { api } = useCampaignSession()
  const { data } = useQuery(() => readBody(api.GET('/v1/rules/dragonquest')), [])
  const golemTypes = data?.tables.golemTypes ?? {}
  const crafts = Object.values(golemTypes).flatMap(({ beauty, disguise }) => [
    beauty.craft,
    ...Object.keys(disguise?.perRank ?? {}),
  ])
  const magicIds = [...Object.keys(golemTypes), 'flesh', 'instant-golem', 'possess-golem']
  const skillIds = ['mechanician', 'philosopher', ...crafts, 'taxidermist', 'undertaker']
  return (
    <>
      <NumberField pointer="/state/silver" label="Silver (sp)" hint={UNTRACKED_HINT} isWide />
      <Group
        title="Rituals and spells"
        hint="The rank in each. Leave one empty if it is not known."
      >
        {data && <NumberFields pointer="/ranks" keys={magicIds} />}
      </Group>
      <Group title="Figures" hint="A figure that is empty is not checked.">
        <NumberFields keys={['MA', 'WP', 'PC', 'EN', 'magicResistance']} />
        <NumberField pointer="/FT" label="Full FT" />
        <NumberField pointer="/state/FT" label="FT left" placeholder="All" />
      </Group>
      <Disclosure title="Skills">
        {data && <NumberFields pointer="/skills" keys={skillIds} />}
      </Disclosure>
      <NamedNumbers name="languages" hint="The rank in each language." />
      <NamedNumbers
        name="abilities"
        hint="The rank in each weapon or other skill, for a possession."
      />
    </>
  )
}

function AnimatorFields(): JSX.Element {
  const sizes = buildEnumChoices(
    Object.keys(getObjectAt(useRules('realm-of-strife')?.tables, '/sizes')),
  )
  return (
    <>
      <Group title="Essences" hint="If all are empty, the work costs none.">
        <NumberFields pointer="/state/essences" keys={['arcane', 'elemental', 'natural']} />
      </Group>
      <Group title="Figures" hint="A figure that is empty is not checked.">
        <NumberFields keys={['rank', 'level', 'intellect']} />
        <CheckboxField pointer="/spiritClass" />
        <NumberField
          pointer="/castModifier"
          hint="It counts only for a Spirit class."
          inputMode="text"
          isWide
        />
        <SelectField
          pointer="/hasWorkshop"
          label={formatCrafterLabel('hasWorkshop')}
          choices={YES_OR_NO}
          emptyName="Not checked"
        />
        <SelectField
          pointer="/workshopSize"
          label={formatCrafterLabel('workshopSize')}
          choices={sizes}
          emptyName="Any"
          isWide
        />
      </Group>
      <NamedNumbers
        pointer="/state"
        name="fuel"
        hint="How many of each enchanting component, such as aether."
      />
    </>
  )
}

function GoldField(): JSX.Element {
  return <NumberField pointer="/state/gold" label="Gold (gp)" hint={UNTRACKED_HINT} isWide />
}

const SYSTEM_FIELDS = {
  dragonquest: AdeptFields,
  'realm-of-strife': AnimatorFields,
  kismet: GoldField,
}

export function CrafterFields({ systemId }: { systemId: Crafter['system'] }): JSX.Element {
  const { value } = useForm()
  const SystemFields = SYSTEM_FIELDS[systemId]
  const canBeHidden = !getOwnProperty(value, 'player') || getOwnProperty(value, 'hidden') === true
  return (
    <>
      <TextField pointer="/name" isWide />
      <PlayerField pointer="/player" placeholder="The GM" isWide />
      {canBeHidden && (
        <CheckboxField pointer="/hidden" hint="Only a GM sees this crafter, and what it does." />
      )}
      <SystemFields key={systemId} />
      <TextAreaField pointer="/notes" hint="Anyone who sees the crafter can read them." />
    </>
  )
}
