/** The builder's drafts. Those that name nothing of a campaign are kept through signing in. */
import type { Schemas } from '../api/client.ts'
import type { Kind } from '../catalog.ts'
import { useDraft, type Draft, type StoredDraft } from '../forms/draft.ts'
import { isEqual, type JsonObject } from '../json.ts'

export type Roll = Schemas['DesignRoll']
export type RollMode = 'save' | 'project' | 'roll-only'

export function useDesignDraft(kind: Kind): Draft<JsonObject> {
  return useDraft<JsonObject>(`design:${kind.id}`, kind.example, 'tab')
}

export function useRollOptionsDraft(roll: Roll | undefined): StoredDraft<JsonObject> {
  return useDraft<JsonObject>(`roll-options:${roll?.id}`, {}, 'tab')
}

export function useRollModeDraft(roll: Roll | undefined): Draft<RollMode> {
  return useDraft<RollMode>(`roll-mode:${roll?.id}`, 'save')
}

/** The name and other labels of the next construct, whether it is rolled or saved directly. */
export function useLabelsDraft(kind: Kind): Draft<JsonObject> {
  return useDraft<JsonObject>(`labels:${kind.id}`, {})
}

/** A form's value that has each draft of `parts` as one property. `reset` leaves those as they are. */
export function combineDrafts(
  main: Draft<JsonObject>,
  parts: Record<string, { value: unknown; setValue(value: unknown): void }>,
): Draft<JsonObject> {
  const partEntries = Object.entries(parts)
  const partValues = partEntries.map(([key, part]) => [key, part.value])
  return {
    value: { ...main.value, ...Object.fromEntries(partValues) },
    setValue(value) {
      for (const [key, part] of partEntries)
        if (!isEqual(value[key], part.value)) part.setValue(value[key])
      main.setValue(Object.fromEntries(Object.entries(value).filter(([key]) => !(key in parts))))
    },
    reset: main.reset,
  }
}
