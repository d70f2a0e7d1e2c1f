import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { readBody, type Schemas } from '../api/client.ts'
import type { Crafter, Project } from '../api/entities.ts'
import { useDraft } from '../forms/draft.ts'
import { DiceField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { usePermissions } from '../identity/permissions.ts'
import { useCampaignSession } from '../identity/session.ts'
import { CommandButton } from '../ui/command-button.tsx'
import { requireConfirmation } from '../ui/confirmation.ts'
import { Dialog } from '../ui/dialog.tsx'
import { PaymentButton } from './payment-button.tsx'
import { RetriesField } from './project-types.tsx'

type Changes = Schemas['ProjectChanges']

interface OptionsProps {
  project: Project
  updateProject: (changes: Changes) => Promise<unknown>
  onClose: () => void
}

function OptionsDialog({ project, updateProject, onClose }: OptionsProps): JSX.Element {
  const { canManage } = usePermissions()
  const draft = useDraft<Changes>(`project:${project.id}`, { maxRetries: project.maxRetries })
  const diceHint = project.rolls?.length
    ? `These replace the dice that it has: ${project.rolls.join(', ')}.`
    : 'They are used when it falls due, such as 90 3. The service rolls any others.'

  async function saveOptions({ maxRetries = 0, rolls }: Changes): Promise<void> {
    await updateProject({ ...(maxRetries !== project.maxRetries && { maxRetries }), rolls })
    onClose()
  }

  return (
    <Dialog title={`Options for ${project.name}`} onClose={onClose}>
      <Form draft={draft} onSubmit={saveOptions} submitLabel="Save">
        <RetriesField />
        {canManage && <DiceField hint={diceHint} />}
      </Form>
    </Dialog>
  )
}

export function ProjectButtons(props: { project: Project; crafter: Crafter }): JSX.Element {
  const { project, crafter } = props
  const { api, path } = useCampaignSession()
  const [isDialogOpen, setDialogOpen] = useState(false)
  const params = { path: { ...path, projectId: project.id } }
  const isPaused = project.status === 'paused'
  const updateProject = (body: Changes): Promise<unknown> =>
    readBody(api.PATCH('/v1/campaigns/{id}/projects/{projectId}', { params, body }))

  async function cancelProject(): Promise<void> {
    await requireConfirmation({
      title: `Stop ${project.name}?`,
      message: project.duration
        ? `The work so far is lost, and ${crafter.name} gets no refund.`
        : `It leaves the queue of ${crafter.name}.`,
      confirmLabel: 'Stop the project',
    })
    await updateProject({ status: 'cancelled' })
  }

  return (
    <div class="buttons">
      {project.status === 'blocked' && <PaymentButton crafter={crafter} />}
      <CommandButton onPress={() => updateProject({ status: isPaused ? 'queued' : 'paused' })}>
        {isPaused ? 'Resume' : 'Pause'}
      </CommandButton>
      <button onClick={() => setDialogOpen(true)}>Options</button>
      <CommandButton onPress={cancelProject}>Cancel</CommandButton>
      {isDialogOpen && (
        <OptionsDialog
          project={project}
          updateProject={updateProject}
          onClose={() => setDialogOpen(false)}
        />
      )}
    </div>
  )
}
