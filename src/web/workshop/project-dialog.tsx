import type { JSX } from 'preact'
import { isActionAvailable } from '../../client/index.ts'
import { findAction } from '../actions/offered-actions.ts'
import { readBody, toRequestBody } from '../api/client.ts'
import { isUnmasked, type Construct, type Crafter } from '../api/entities.ts'
import { getKind } from '../catalog.ts'
import { buildEntityChoices } from '../forms/choices.ts'
import { useDraft } from '../forms/draft.ts'
import { CheckboxField, SelectField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { usePermissions } from '../identity/permissions.ts'
import { useCampaignSession } from '../identity/session.ts'
import type { JsonObject } from '../json.ts'
import { useConstructs } from '../live/hooks.ts'
import { Dialog } from '../ui/dialog.tsx'
import { PROJECT_TYPES, type ProjectType } from './project-types.tsx'

interface Props {
  /** The crafters that the user controls. */
  crafters: Crafter[]
  onClose: () => void
}

interface ProjectDraft extends JsonObject {
  construct?: string
  type?: string
  crafter?: string
  maxRetries?: number
  secret?: boolean
}

/** `fields` has the pointers of the action's fields. */
function listAvailableProjectTypes(construct: Construct): (ProjectType & { fields: string[] })[] {
  return PROJECT_TYPES.flatMap((projectType) => {
    const action = findAction(construct, projectType.actionType)
    const isAvailable =
      projectType.kindId === construct.kind && action && isActionAvailable(action, construct)
    return isAvailable ? { ...projectType, fields: action.fields } : []
  })
}

/** Creates a project for an action on a saved construct. */
export function ProjectDialog({ crafters, onClose }: Props): JSX.Element {
  const { api, path } = useCampaignSession()
  const { canChange } = usePermissions()
  const draft = useDraft<ProjectDraft>('workshop:project', {})
  const listEligibleCrafters = ({ kind }: Construct): Crafter[] =>
    crafters.filter(({ system }) => system === getKind(kind).system)
  const constructs = [...useConstructs().values()]
    .filter(isUnmasked)
    .filter((each) => canChange(each) && listEligibleCrafters(each).length > 0)
    .filter((each) => listAvailableProjectTypes(each).length > 0)

  const constructId = draft.value.construct ?? constructs[0]?.id
  const construct = constructs.find(({ id }) => id === constructId)
  const constructField = (
    <SelectField pointer="/construct" choices={buildEntityChoices(constructs)} isWide />
  )
  // A selected construct that has become unavailable is never replaced by another.
  if (!construct) {
    return (
      <Dialog title="Repair or upgrade" onClose={onClose}>
        <Form draft={{ ...draft, value: {} }}>
          {constructs.length > 0 ? (
            constructField
          ) : (
            <p>There is no construct that your crafters can repair or upgrade now.</p>
          )}
        </Form>
      </Dialog>
    )
  }
  const projectTypes = listAvailableProjectTypes(construct)
  const projectType =
    projectTypes.find(({ actionType }) => actionType === draft.value.type) ?? projectTypes[0]!
  const eligibleCrafters = listEligibleCrafters(construct)
  const selectedCrafter =
    eligibleCrafters.find(({ id }) => id === draft.value.crafter) ?? eligibleCrafters[0]!
  const selection = {
    construct: construct.id,
    type: projectType.actionType,
    crafter: selectedCrafter.id,
  }

  async function createProject(value: ProjectDraft): Promise<void> {
    // The draft also keeps the fields of the project types that were selected earlier.
    const entries = Object.entries(draft.value).filter(([name]) =>
      projectType.fields.includes(`/${name}`),
    )
    const action = {
      ...Object.fromEntries(entries),
      type: projectType.actionType,
      crafter: undefined,
    }
    const { crafter, maxRetries, secret } = value
    const body = toRequestBody({
      construct: selection.construct,
      crafter,
      maxRetries,
      secret,
      action,
    })
    await readBody(api.POST('/v1/campaigns/{id}/projects', { params: { path }, body }))
    onClose()
  }

  return (
    <Dialog title="Repair or upgrade" onClose={onClose}>
      <Form
        draft={{ ...draft, value: { ...draft.value, ...selection } }}
        onSubmit={createProject}
        submitLabel="Start the project"
        errorPrefix="/action"
      >
        {constructField}
        <SelectField
          pointer="/type"
          label="Work"
          choices={projectTypes.map(({ actionType, name }) => ({ value: actionType, name }))}
          isWide
        />
        <SelectField pointer="/crafter" choices={buildEntityChoices(eligibleCrafters)} isWide />
        <projectType.Fields construct={construct} />
        <CheckboxField pointer="/secret" hint="Only the GM and whoever orders it can see it." />
      </Form>
    </Dialog>
  )
}
