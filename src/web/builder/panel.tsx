/** What the panels that show, roll and save a design share. */
import type { JSX } from 'preact'
import type { Query } from '../api/use-query.ts'
import type { Kind } from '../catalog.ts'
import type { Draft } from '../forms/draft.ts'
import { useSession } from '../identity/session.ts'
import type { JsonObject } from '../json.ts'
import { buildHref } from '../route.ts'
import type { CrafterChoice } from './crafter-choice.tsx'
import type { Sheet } from './use-sheet.ts'

export interface PanelProps {
  kind: Kind
  design: Draft<JsonObject>
  sheet: Query<Sheet>
  crafterChoice: CrafterChoice
}

/** Names the design, which a phone does not show beside the panel. */
export function DesignCaption({ kind, sheet }: Pick<PanelProps, 'kind' | 'sheet'>): JSX.Element {
  const { data, error } = sheet
  if (error && !error.isTransient) {
    return (
      <p class="subtitle">
        <a href={buildHref(`build/${kind.id}`)}>The design</a> is not complete.
      </p>
    )
  }
  return <p class="subtitle">{data ? `${data.card.title}: ${data.card.subtitle}` : kind.name}</p>
}

/** For a guest, and for the operator outside a campaign. */
export function CampaignLink(): JSX.Element {
  return useSession().isOperator ? (
    <a href={buildHref('campaigns')}>Open a campaign</a>
  ) : (
    <a href={buildHref('sign-in')}>Sign in to a campaign</a>
  )
}

export function MissingCrafterNotice({
  choice,
}: {
  choice: CrafterChoice
}): JSX.Element | undefined {
  if (!isCrafterMissing(choice)) return undefined
  return <p class="notice">You have no crafter for these rules. Ask the GM for one.</p>
}

export function isCrafterMissing({ isRequired, crafter }: CrafterChoice): boolean {
  return isRequired && !crafter
}
