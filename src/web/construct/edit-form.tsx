import type { JSX } from 'preact'
import { readBody } from '../api/client.ts'
import type { Construct, VisibleConstruct } from '../api/entities.ts'
import { RequestError } from '../api/request-error.ts'
import { DiscardButton } from '../forms/discard-button.tsx'
import { useEdits } from '../forms/edits.tsx'
import { CheckboxField, ListField, TextAreaField, TextField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { PlayerField } from '../forms/player-field.tsx'
import { usePermissions } from '../identity/permissions.ts'
import { useCampaignSession } from '../identity/session.ts'
import { buildHref, replaceRoute } from '../route.ts'
import { CommandButton } from '../ui/command-button.tsx'
import { requireConfirmation } from '../ui/confirmation.ts'
import { CONSTRUCT_PATH, useConstructResource } from './construct-resource.ts'

export interface EditProps {
  construct: Construct
  onSaved: () => void
}

function DeleteButton({ construct }: { construct: Construct }): JSX.Element {
  const { api } = useCampaignSession()
  const { params } = useConstructResource(construct.id)
  async function deleteConstruct(): Promise<void> {
    await requireConfirmation({
      title: `Delete ${construct.name}?`,
      message: 'A GM can undo this from the history.',
      confirmLabel: 'Delete',
    })
    await readBody(api.DELETE(CONSTRUCT_PATH, { params }))
    replaceRoute(buildHref('board'))
    scrollTo(0, 0)
  }
  return (
    <CommandButton class="danger" onPress={deleteConstruct}>
      Delete…
    </CommandButton>
  )
}

export function EditForm({ construct, onSaved }: EditProps): JSX.Element {
  const { canManage } = usePermissions()
  const resource = useConstructResource(construct.id)
  const edits = useEdits<VisibleConstruct>(`edit:${construct.id}`, construct)

  async function saveEdits({ name }: VisibleConstruct): Promise<void> {
    // A merge patch would send an empty name as null.
    if (!name) throw RequestError.forField('/name', 'name is required.')
    await edits.save(resource)
    onSaved()
  }

  const buttons = (
    <>
      <DiscardButton edits={edits} />
      <DeleteButton construct={construct} />
    </>
  )
  return (
    <Form draft={edits} onSubmit={saveEdits} submitLabel="Save" submitsOnEnter buttons={buttons}>
      <TextField pointer="/name" isWide />
      <PlayerField pointer="/owner" hint="The player who may act on it." />
      <TextField pointer="/location" />
      <ListField pointer="/tags" />
      <TextAreaField pointer="/notes" hint="Players and viewers can read these." />
      {canManage && (
        <>
          <TextAreaField pointer="/gmNotes" hint="Only a GM can read these." />
          <CheckboxField pointer="/hidden" hint="Only a GM sees it at all." />
          <CheckboxField pointer="/masked" hint="Others see its name and status, but no figures." />
        </>
      )}
      <TextField pointer="/imageUrl" type="url" hint="It is shown as a link." isWide />
      {canManage && (
        <TextField pointer="/externalId" hint="Its id in another program of yours." isWide />
      )}
    </Form>
  )
}
