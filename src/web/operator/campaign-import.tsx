import type { JSX } from 'preact'
import { readBody, type Schemas } from '../api/client.ts'
import { RequestError } from '../api/request-error.ts'
import { TextField } from '../forms/fields.tsx'
import { defineFileDraft, FileField, type FileSelection } from '../forms/file-field.tsx'
import { Form } from '../forms/form.tsx'
import { useSession } from '../identity/session.ts'
import { getStringProperty } from '../json.ts'

/** The first line of an export holds at most 256 KB of house rules for each system. */
const MAX_FIRST_LINE_BYTES = 4 * 1024 * 1024

interface Value {
  selection?: FileSelection
  externalId?: string
}

const useImportDraft = defineFileDraft<Value>({})

async function findExternalId(file: File): Promise<string | undefined> {
  try {
    const [firstLine = ''] = (await file.slice(0, MAX_FIRST_LINE_BYTES).text()).split('\n', 1)
    return getStringProperty(JSON.parse(firstLine).data, 'externalId')
  } catch {
    // The service reports what is wrong with the file.
    return undefined
  }
}

function throwImportError(cause: unknown): never {
  const error = RequestError.from(cause)
  const { status, code } = error.problem
  if (code === 'invalid-import' || code === 'too-large')
    throw RequestError.forField('/selection', error.message)
  if (status !== undefined) throw error
  // Unlike other writes, an import is not deduplicated.
  const detail =
    'The service did not respond. The import may have worked, so check the list of campaigns before you try again.'
  throw new RequestError({ detail })
}

interface Props {
  onImported: (campaign: Schemas['FoundedCampaign']) => void
}

export function CampaignImport({ onImported }: Props): JSX.Element {
  const { transferApi } = useSession()
  const draft = useImportDraft()

  async function selectFile(selection: FileSelection): Promise<void> {
    draft.setValue({ selection, externalId: await findExternalId(selection.file) })
  }

  async function importCampaign({ selection, externalId = '' }: Value): Promise<void> {
    const options = { params: { query: { externalId } }, body: selection!.file }
    onImported(
      await readBody(transferApi.POST('/v1/campaigns/import', options)).catch(throwImportError),
    )
  }

  const { selection } = draft.value
  return (
    <section class="panel">
      <h2>Import a campaign</h2>
      <Form draft={draft} submitLabel="Import" onSubmit={selection && importCampaign}>
        <FileField
          pointer="/selection"
          label="Exported file"
          hint="A GM downloads it under Campaign › Data. It becomes a new campaign."
          selection={selection}
          onSelect={selectFile}
        />
        {selection && (
          <TextField pointer="/externalId" hint="Optional. No two campaigns can have the same." />
        )}
      </Form>
    </section>
  )
}
