import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { readBody, toRequestBody } from '../api/client.ts'
import { useRules } from '../api/queries.ts'
import type { Query } from '../api/use-query.ts'
import { useSession } from '../identity/session.ts'
import { Card } from '../ui/card.tsx'
import { PrintButton } from '../ui/print-button.tsx'
import type { PanelProps } from './panel.tsx'
import { ProjectLink } from './project-link.tsx'
import { ShareDialog } from './share-dialog.tsx'
import type { Sheet } from './use-sheet.ts'

const MAX_SUMMARY_FIELDS = 11

/**
 * Stays in view on a phone while the design is edited. It repeats the sheet, so it is hidden from
 * screen readers.
 */
export function SheetSummary({ sheet }: Pick<PanelProps, 'sheet'>): JSX.Element {
  const fields = sheet.data?.card.fields.slice(0, MAX_SUMMARY_FIELDS) ?? []
  return (
    <ul class="sheet-summary" aria-hidden="true">
      {fields.map(({ name, value }) => (
        <li key={name}>
          <small>{name}</small> <b>{sheet.error ? '–' : value}</b>
        </li>
      ))}
    </ul>
  )
}

function formatOutdatedNote({ data, error }: Query<Sheet>): string | undefined {
  if (!error) return data ? undefined : 'Loading…'
  const condition = error.isTransient ? 'the connection returns' : 'the design is complete'
  return data
    ? `This sheet is out of date. It will update once ${condition}.`
    : `The sheet will appear once ${condition}.`
}

export function SheetPanel({ kind, design, sheet, crafterChoice }: PanelProps): JSX.Element {
  const { api } = useSession()
  const rules = useRules(kind.system)
  const [isSharing, setSharing] = useState(false)
  const outdatedNote = formatOutdatedNote(sheet)
  const loadHtml = (): Promise<string> =>
    readBody(api.as('html').POST(`/v1/stats/${kind.id}`, { body: toRequestBody(design.value) }))

  return (
    <section class="panel" aria-label="Sheet">
      {outdatedNote && <p class="notice">{outdatedNote}</p>}
      {sheet.data && <Card {...sheet.data} />}
      {!outdatedNote && (
        <div class="buttons">
          <button onClick={() => setSharing(true)}>Share</button>
          <PrintButton loadHtml={loadHtml} />
          <ProjectLink kind={kind} crafterChoice={crafterChoice} />
          <span class="hint">Open an underlined number to see how it is calculated.</span>
        </div>
      )}
      <ul class="credits">
        {rules?.credits.map(({ work, by, url }) => (
          <li key={work}>
            <a href={url}>{work}</a> · {by}
          </li>
        ))}
      </ul>
      {isSharing && (
        <ShareDialog kind={kind} design={design.value} onClose={() => setSharing(false)} />
      )}
    </section>
  )
}
