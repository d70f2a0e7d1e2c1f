import type { JSX } from 'preact'
import type { Crafter } from '../api/entities.ts'
import { useCrafters } from '../api/queries.ts'
import type { Kind } from '../catalog.ts'
import { buildEntityChoices } from '../forms/choices.ts'
import { useDraft, type Draft } from '../forms/draft.ts'
import { SelectField } from '../forms/fields.tsx'
import { useSession } from '../identity/session.ts'
import { listStocks } from '../workshop/stocks.ts'

export interface CrafterChoice {
  /** Holds the id of `crafter`. */
  draft: Draft<string | undefined>
  crafter?: Crafter
  candidates: Crafter[]
  /** A player who has a crafter, of any system, always acts as one. */
  isRequired: boolean
  isLoaded: boolean
}

/** The builder and the planner share the choice, for each system. */
export function useCrafterDraft(kind: Kind): Draft<string | undefined> {
  return useDraft<string | undefined>(`crafter:${kind.system}`, undefined)
}

export function useCrafterChoice(kind: Kind): CrafterChoice {
  const { campaignId, role, name } = useSession()
  const draft = useCrafterDraft(kind)
  const { data } = useCrafters()
  const usable = (data ?? []).filter(({ player }) => role !== 'player' || player === name)
  const candidates = usable.filter(({ system }) => system === kind.system)
  const isRequired = role === 'player' && usable.length > 0
  const crafter =
    candidates.find((each) => each.id === draft.value) ?? (isRequired ? candidates[0] : undefined)
  const isLoaded = !campaignId || !!data
  return { draft: { ...draft, value: crafter?.id }, crafter, candidates, isRequired, isLoaded }
}

function formatResources(crafter: Crafter): string | undefined {
  const stocks = listStocks(crafter).map(({ label, text }) => `${label}: ${text}`)
  return stocks.join(' · ') || undefined
}

export function CrafterField({ choice }: { choice: CrafterChoice }): JSX.Element | undefined {
  const { crafter, candidates, isRequired } = choice
  if (candidates.length === 0) return undefined
  return (
    <SelectField
      pointer="/crafter"
      isWide
      choices={buildEntityChoices(candidates)}
      emptyName={isRequired ? undefined : 'None: type the figures'}
      hint={crafter && formatResources(crafter)}
    />
  )
}
