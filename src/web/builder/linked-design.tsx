import type { JSX } from 'preact'
import { useLayoutEffect } from 'preact/hooks'
import type { Kind } from '../catalog.ts'
import { useDraft } from '../forms/draft.ts'
import { useSession } from '../identity/session.ts'
import { isEqual, type JsonObject } from '../json.ts'
import { buildHref, replaceRoute, type Route } from '../route.ts'
import { CloseButton } from '../ui/close-button.tsx'
import { useCrafterDraft } from './crafter-choice.tsx'
import { parseLinkedObject } from './design-link.ts'
import { useDesignDraft, useRollOptionsDraft, type Roll } from './drafts.ts'
import { ROLL_FORMS } from './form-catalog.ts'

/** The effect of the last link on the draft. */
interface LinkState {
  isDamaged?: boolean
  hasHouseRules?: boolean
  /** The draft that it replaced, unless that was the example or an unedited link. */
  replacedDesign?: JsonObject
  linkedDesign?: JsonObject
}

interface Props {
  kind: Kind
  roll?: Roll
  route: Route
}

/** Moves a link's contents into the drafts, so that Back and a reload do not apply them again. */
export function LinkedDesign({ kind, roll, route }: Props): JSX.Element | undefined {
  const { campaignId } = useSession()
  const design = useDesignDraft(kind)
  const rollOptions = useRollOptionsDraft(roll)
  const crafter = useCrafterDraft(kind)
  const state = useDraft<LinkState>(`link:${kind.id}`, {}, 'tab')
  const { isDamaged, hasHouseRules, replacedDesign } = state.value

  function applyLink(linkedDesign: JsonObject, { query }: Route): void {
    const isUnedited = [kind.example, linkedDesign, state.value.linkedDesign].some((other) =>
      isEqual(other, design.value),
    )
    state.setValue({
      hasHouseRules: query.has('houseRules'),
      replacedDesign: isUnedited ? replacedDesign : design.value,
      linkedDesign,
    })
    design.setValue(linkedDesign)
    if (!roll || !query.has('options')) return
    const { crafter: crafterId, ...options } = parseLinkedObject(query.get('options')) ?? {}
    crafter.setValue(typeof crafterId === 'string' ? crafterId : undefined)
    // A link must not set what the form does not show at once, such as the dice.
    const visibleNames = ROLL_FORMS[roll.id]?.names ?? roll.primaryFields
    const entries = Object.entries(options).filter(([name]) => visibleNames.includes(name))
    rollOptions.setValue(Object.fromEntries(entries))
  }

  useLayoutEffect(() => {
    if (!route.query.has('design')) return
    const linkedDesign = parseLinkedObject(route.query.get('design'))
    if (linkedDesign) applyLink(linkedDesign, route)
    else state.setValue({ replacedDesign, isDamaged: true })
    replaceRoute(buildHref([route.view, ...route.segments].join('/')))
  }, [route])

  function restoreDesign(): void {
    design.setValue(replacedDesign!)
    state.reset()
  }

  if (!isDamaged && !hasHouseRules && !replacedDesign) return undefined
  return (
    <div class="notice link-notice" role="status">
      <p>
        {isDamaged && 'The design in this link is damaged. Ask for the link again. '}
        {hasHouseRules &&
          `House rules made the numbers that this link’s sender saw. The numbers here follow ${campaignId ? 'this campaign’s' : 'the printed'} rules, and may differ. `}
        {replacedDesign && 'A link replaced your design.'}
      </p>
      {replacedDesign && <button onClick={restoreDesign}>Restore my design</button>}
      <CloseButton label="Dismiss the notice" onClick={state.reset} />
    </div>
  )
}
