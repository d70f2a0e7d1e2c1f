import { useCrafterChoice, type CrafterChoice } from '../builder/crafter-choice.tsx'
import { combineDrafts } from '../builder/drafts.ts'
import type { Kind } from '../catalog.ts'
import { useDraft, type Draft } from '../forms/draft.ts'
import type { JsonObject } from '../json.ts'

/** Each crafter has a draft of its own, because typed figures would contradict the crafter's. */
export function usePlanDraft(
  kind: Kind,
  example: JsonObject,
): { draft: Draft<JsonObject>; crafterChoice: CrafterChoice } {
  const crafterChoice = useCrafterChoice(kind)
  const { crafter } = crafterChoice
  const limits = useDraft(`plan:${kind.id}:${crafter?.id ?? ''}`, crafter ? {} : example, 'tab')
  return { draft: combineDrafts(limits, { crafter: crafterChoice.draft }), crafterChoice }
}
