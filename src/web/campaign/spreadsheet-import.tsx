import type { JSX } from 'preact'
import { readBody, type Golemworks, type Schemas } from '../api/client.ts'
import type { ProblemItem } from '../api/entities.ts'
import { RequestError } from '../api/request-error.ts'
import { useQuery } from '../api/use-query.ts'
import { listKinds, type Kind } from '../catalog.ts'
import { formatCount } from '../format.ts'
import { buildEntityChoices } from '../forms/choices.ts'
import { SelectField } from '../forms/fields.tsx'
import { defineFileDraft, FileField, type FileSelection } from '../forms/file-field.tsx'
import { Form } from '../forms/form.tsx'
import { useCampaignSession } from '../identity/session.ts'
import { Alert } from '../ui/alert.tsx'
import { CommandButton } from '../ui/command-button.tsx'
import { CellErrorList } from './cell-errors.tsx'
import { ImportReport } from './import-report.tsx'

const DECIMAL_CHOICES = [
  { value: 'point', name: 'Point, as in 1.5' },
  { value: 'comma', name: 'Comma, as in 1,5' },
]

interface Options {
  kind: Kind['id']
  decimal?: 'point' | 'comma'
}

interface Preview {
  /** Undefined if `errors` prevent the import. */
  report?: Schemas['ImportReport']
  /** With a `report`, these are the side effects that importing accepts. */
  errors: ProblemItem[]
}

/** The initial `kind` is the one whose headers the file field's hint suggests. */
const useImportDraft = defineFileDraft<Options & { selection?: FileSelection }>({
  kind: 'binder-golem',
})

function postFile(
  api: Golemworks,
  id: string,
  body: File,
  query: Options & { dryRun?: boolean; confirm?: boolean },
): Promise<Schemas['ImportReport']> {
  const params = { path: { id }, query }
  return readBody(api.POST('/v1/campaigns/{id}/constructs/import', { params, body }))
}

async function loadPreview(
  sendDryRun: (confirm?: true) => Promise<Schemas['ImportReport']>,
): Promise<Preview> {
  try {
    return { report: await sendDryRun(), errors: [] }
  } catch (cause) {
    const errors = RequestError.from(cause).problem.errors?.filter(({ row }) => row) ?? []
    if (errors.length === 0) throw cause
    const blockingErrors = errors.filter(({ pointer }) => pointer !== '/confirm')
    if (blockingErrors.length > 0) return { errors: blockingErrors }
    return { report: await sendDryRun(true), errors }
  }
}

interface PreviewProps {
  file: File
  options: Options
  onClose: () => void
}

function ImportPreview({ file, options, onClose }: PreviewProps): JSX.Element {
  const { api, transferApi, path } = useCampaignSession()
  // A large file takes longer than the timeout of `api`.
  const { data, error, isStale } = useQuery(
    () =>
      loadPreview((confirm) =>
        postFile(transferApi, path.id, file, { ...options, dryRun: true, confirm }),
      ),
    [options],
  )
  const { report, errors = [] } = data && !isStale ? data : {}
  const rowCount = report ? report.counts.created + report.counts.updated : 0

  async function importFile(): Promise<void> {
    await postFile(api, path.id, file, { ...options, confirm: errors.length > 0 })
    onClose()
  }

  return (
    <div class="import-preview">
      <Alert error={error} />
      {isStale && !error && <p class="hint">Checking the file…</p>}
      {!report && errors.length > 0 && (
        <>
          <p class="alert" role="alert">
            The file has {formatCount(errors.length, 'error')}. Correct it, and choose it again.
          </p>
          <CellErrorList label="Errors" errors={errors} />
        </>
      )}
      {report && <ImportReport report={report} sideEffects={errors} />}
      <div class="buttons">
        {rowCount > 0 && (
          <CommandButton class="primary" onPress={importFile}>
            Import {formatCount(rowCount, 'row')}
          </CommandButton>
        )}
        <button onClick={onClose}>Cancel</button>
      </div>
    </div>
  )
}

export function SpreadsheetImport(): JSX.Element {
  const draft = useImportDraft()
  const { selection, ...options } = draft.value
  const kindChoices = buildEntityChoices(listKinds())

  /** Copies the file, because a browser cannot read one that has been saved again since. */
  async function selectFile({ file, selectedAt }: FileSelection): Promise<void> {
    const copy = new File([await file.arrayBuffer()], file.name)
    draft.setValue({ ...options, selection: { file: copy, selectedAt } })
  }

  return (
    <section class="panel">
      <h2>Import a spreadsheet</h2>
      <Form draft={draft}>
        <FileField
          pointer="/selection"
          label="CSV file"
          hint="A row for each construct, under headers such as Name, Owner, Type, Height and Rank. Nothing is saved until you confirm the preview."
          accept=".csv,.tsv,.txt,text/csv"
          selection={selection}
          onSelect={selectFile}
        />
        {selection && (
          <div class="fields pair">
            <SelectField pointer="/kind" choices={kindChoices} hint="For a row that has no Kind." />
            <SelectField
              pointer="/decimal"
              label="Decimal mark"
              emptyName="Automatic"
              choices={DECIMAL_CHOICES}
            />
          </div>
        )}
      </Form>
      {selection && (
        <ImportPreview
          key={selection.selectedAt}
          file={selection.file}
          options={options}
          onClose={draft.reset}
        />
      )}
    </section>
  )
}
