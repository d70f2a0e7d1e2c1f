import type { JSX } from 'preact'
import { publicApi } from '../api/client.ts'
import { hasStatus } from '../api/request-error.ts'
import { useQuery } from '../api/use-query.ts'
import type { Kind } from '../catalog.ts'
import { useSession } from '../identity/session.ts'
import { isEqual, type JsonObject } from '../json.ts'
import { buildAbsoluteUrl } from '../route.ts'
import { Alert } from '../ui/alert.tsx'
import { CopyableText } from '../ui/copyable-text.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { buildDesignLink, markHouseRules } from './design-link.ts'
import { loadCard } from './use-sheet.ts'

interface Props {
  kind: Kind
  design: JsonObject
  onClose: () => void
}

/** The printed rules reject a design that uses a row that house rules added. */
function ignoreRejection(error: unknown): undefined {
  if (!hasStatus(error, 422)) throw error
}

export function ShareDialog({ kind, design, onClose }: Props): JSX.Element {
  const { api } = useSession()
  const { data: hasHouseRules, error } = useQuery(async () => {
    const [card, printedCard] = await Promise.all([
      loadCard(api, kind, design),
      loadCard(publicApi, kind, design).catch(ignoreRejection),
    ])
    return !isEqual(card, printedCard)
  }, [design])
  const link = buildDesignLink(kind.id, design)
  return (
    <Dialog title="Share this design" onClose={onClose}>
      <p class="hint">The link holds the design and no token. Anyone can open it.</p>
      <Alert error={error} />
      {hasHouseRules && (
        <p class="notice">
          House rules made some of these numbers. The link says so, but does not include the rules,
          so anyone outside this campaign sees the printed numbers.
        </p>
      )}
      {hasHouseRules !== undefined && (
        <CopyableText
          name="Link"
          text={buildAbsoluteUrl(hasHouseRules ? markHouseRules(link) : link)}
        />
      )}
    </Dialog>
  )
}
