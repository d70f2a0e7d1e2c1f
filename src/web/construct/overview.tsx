import type { JSX } from 'preact'
import { useActionDialog } from '../actions/action-dialog.tsx'
import { ActionMenu } from '../actions/action-menu.tsx'
import { readBody } from '../api/client.ts'
import { isUnmasked, type Construct, type VisibleConstruct } from '../api/entities.ts'
import { useQuery } from '../api/use-query.ts'
import { ConstructSummary } from '../board/construct-summary.tsx'
import { buildDesignLink } from '../builder/design-link.ts'
import { useCampaignSession } from '../identity/session.ts'
import { buildHref } from '../route.ts'
import { Alert } from '../ui/alert.tsx'
import { Card } from '../ui/card.tsx'
import { PrintButton } from '../ui/print-button.tsx'
import { CONSTRUCT_PATH, useConstructResource } from './construct-resource.ts'

function Sheet({ construct }: { construct: Construct }): JSX.Element {
  const { api, role } = useCampaignSession()
  const { params } = useConstructResource(construct.id)
  const { data, error } = useQuery(async () => {
    const query = { explain: role !== 'public' }
    const [card, record] = await Promise.all([
      readBody(api.as('card').GET(CONSTRUCT_PATH, { params })),
      readBody(api.GET(CONSTRUCT_PATH, { params: { ...params, query } })),
    ])
    return { card, breakdown: 'breakdown' in record ? record.breakdown : undefined }
  }, [])
  return (
    <div class="panel">
      <Alert error={error} />
      {data && <Card card={{ ...data.card, title: 'Sheet' }} breakdown={data.breakdown} />}
    </div>
  )
}

function Links({ construct }: { construct: VisibleConstruct }): JSX.Element {
  const { api, role } = useCampaignSession()
  const { params } = useConstructResource(construct.id)
  const { id, kind, imageUrl } = construct
  const isMember = role !== 'public'
  return (
    <div class="buttons">
      {isUnmasked(construct) && (
        <PrintButton loadHtml={() => readBody(api.as('html').GET(CONSTRUCT_PATH, { params }))} />
      )}
      {isMember && <a href={buildHref(`history/${id}`)}>Its history</a>}
      {isMember && isUnmasked(construct) && (
        <a href={buildDesignLink(kind, construct.design)}>Open in the builder</a>
      )}
      {/* Loading the picture would tell its host who is looking. */}
      {imageUrl && (
        <a href={imageUrl} target="_blank" rel="noreferrer">
          Picture at {URL.parse(imageUrl)?.hostname}
        </a>
      )}
    </div>
  )
}

export function Overview({ construct }: { construct: VisibleConstruct }): JSX.Element {
  const { dialog, openDialog } = useActionDialog(new Map([[construct.id, construct]]))
  const gmNotes = isUnmasked(construct) && construct.gmNotes
  return (
    <div class="split">
      <section class="panel construct-state" aria-label="State">
        <ConstructSummary construct={construct} />
        {gmNotes && (
          <p class="notice">
            <b>GM’s notes:</b> {gmNotes}
          </p>
        )}
        {isUnmasked(construct) ? (
          <ActionMenu
            members={[construct]}
            onChoose={(type) => openDialog({ type, constructIds: [construct.id] })}
          />
        ) : (
          <p class="hint">Only the GM can see its figures.</p>
        )}
        <Links construct={construct} />
      </section>
      {isUnmasked(construct) && <Sheet construct={construct} />}
      {dialog}
    </div>
  )
}
