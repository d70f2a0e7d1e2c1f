import type { JSX } from 'preact'
import { sendWithConfirmation } from '../api/confirmed-write.ts'
import type { VisibleConstruct } from '../api/entities.ts'
import { DesignFields } from '../builder/design-fields.tsx'
import { getKind } from '../catalog.ts'
import { DiscardButton } from '../forms/discard-button.tsx'
import { useEdits } from '../forms/edits.tsx'
import { Form } from '../forms/form.tsx'
import type { JsonObject } from '../json.ts'
import { useConstructResource } from './construct-resource.ts'
import type { EditProps } from './edit-form.tsx'

export function RedesignForm({ construct, onSaved }: EditProps): JSX.Element {
  const { read, write } = useConstructResource(construct.id)
  const edits = useEdits<VisibleConstruct>(`redesign:${construct.id}`, construct)

  function writeDesign(patch: JsonObject, etag: string): Promise<unknown> {
    return sendWithConfirmation(
      ['redesign', construct.id, patch],
      (confirm) => write({ ...patch, confirm }, etag),
      { title: 'Change the design?', confirmLabel: 'Save anyway' },
    )
  }

  return (
    <Form
      draft={edits}
      onSubmit={() => edits.save({ read, write: writeDesign }).then(onSaved)}
      submitLabel="Save"
      buttons={<DiscardButton edits={edits} />}
    >
      <p class="hint">Its sheet is worked out again, and it keeps the damage that it has taken.</p>
      <DesignFields kind={getKind(construct.kind)} pointer="/design" />
    </Form>
  )
}
