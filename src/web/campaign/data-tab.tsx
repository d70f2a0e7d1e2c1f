import type { JSX } from 'preact'
import { readBody } from '../api/client.ts'
import { usePermissions } from '../identity/permissions.ts'
import { useCampaignSession } from '../identity/session.ts'
import { useCampaign } from '../live/hooks.ts'
import { DownloadButton } from '../ui/download-button.tsx'
import { SpreadsheetImport } from './spreadsheet-import.tsx'

export function DataTab(): JSX.Element {
  const { transferApi, path } = useCampaignSession()
  const { name } = useCampaign()
  const { canManage } = usePermissions()

  const loadExport = (): Promise<Blob> =>
    readBody(transferApi.GET('/v1/campaigns/{id}/export', { params: { path }, parseAs: 'blob' }))

  function loadSpreadsheet(): Promise<Blob> {
    const params = { path, query: { format: 'csv', sort: 'name' } } as const
    return readBody(transferApi.GET('/v1/campaigns/{id}/constructs', { params, parseAs: 'blob' }))
  }

  return (
    <>
      {canManage && <SpreadsheetImport />}
      <section class="panel">
        <h2>Export a spreadsheet</h2>
        <p class="hint">
          A CSV file with a row for each construct that is not archived. It includes hidden ones and
          your notes. You can edit it and import it again.
        </p>
        <DownloadButton
          label="Download the spreadsheet"
          fileName={`${name}.csv`}
          loadFile={loadSpreadsheet}
        />
      </section>
      <section class="panel">
        <h2>Export the campaign</h2>
        <p class="hint">
          One file with everything but links, tokens and webhooks. It includes your secrets. An
          operator can import it, here or on another service.
        </p>
        <DownloadButton
          label="Download the campaign"
          fileName={`${name}.jsonl`}
          loadFile={loadExport}
        />
      </section>
    </>
  )
}
