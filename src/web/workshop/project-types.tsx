/** The actions that can be projects, each with its fields. */
import type { JSX } from 'preact'
import type { Construct } from '../api/entities.ts'
import { getSchema, omitProperties, type Schema } from '../api/openapi.tsx'
import { NumberField, SelectField } from '../forms/fields.tsx'
import { LazySchemaFields } from '../forms/schema-fields.tsx'
import { Disclosure } from '../ui/disclosure.tsx'

interface Props {
  construct: Construct
}

export interface ProjectType {
  kindId: Construct['kind']
  actionType: string
  name: string
  Fields: (props: Props) => JSX.Element
}

export function RetriesField(): JSX.Element {
  return (
    <NumberField
      pointer="/maxRetries"
      label="Retries"
      hint="After a failure, the crafter pays and tries again this often."
      placeholder="0"
      isWide
    />
  )
}

function GolemRepairFields({ construct: { state } }: Props): JSX.Element {
  const injuries = 'injuries' in state ? state.injuries : []
  return (
    <>
      <NumberField pointer="/EN" label="EN to restore" placeholder="All" />
      {injuries.length > 0 && (
        <SelectField
          pointer="/injury"
          label="Or an injury to mend"
          emptyName="None"
          choices={injuries.map((name) => ({ value: name, name }))}
          isWide
        />
      )}
    </>
  )
}

function getRareUpgradeSchema(): Schema {
  const omittedNames = ['type', 'crafter', 'adept', 'extraMaterialsPercent']
  return omitProperties(getSchema('BinderGolemUpgradeAction'), omittedNames)
}

function UpgradeFields(): JSX.Element {
  return (
    <>
      <NumberField
        pointer="/extraMaterialsPercent"
        hint="Spending more raises the chance. The golem takes its crafter’s rank."
        placeholder="0"
        isWide
      />
      <RetriesField />
      <Disclosure title="More options" isLazy>
        <div class="fields">
          <LazySchemaFields selectSchema={getRareUpgradeSchema} />
        </div>
      </Disclosure>
    </>
  )
}

function ConstructRepairFields(): JSX.Element {
  const hint = 'One project is one day’s repair.'
  return <NumberField pointer="/hitPoints" label="Hit points to repair" hint={hint} isWide />
}

export const PROJECT_TYPES: ProjectType[] = [
  { kindId: 'binder-golem', actionType: 'repair', name: 'Repair', Fields: GolemRepairFields },
  {
    kindId: 'binder-golem',
    actionType: 'upgrade',
    name: 'Upgrade or revive',
    Fields: UpgradeFields,
  },
  {
    kindId: 'custom-construct',
    actionType: 'repair',
    name: 'Repair',
    Fields: ConstructRepairFields,
  },
]
