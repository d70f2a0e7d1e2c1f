/** Keeps each `externalId` unique in its campaign, whichever command writes it. */
import { createConflictError } from '../../common/domain-error.ts'
import type { ExternalIdHolder } from '../../model/construct.ts'
import type { Store } from '../../store/store.ts'

/** The constructs whose `externalId` has changed, by id. That of a deleted construct is null. */
export type ExternalIdChanges = Map<string, ExternalIdHolder>

/**
 * `earlierChanges` are those of the batch, which the store does not have yet. Only a GM's commands
 * assign an `externalId`, so the error may name a hidden construct.
 */
export async function assertUniqueExternalIds(
  store: Store,
  campaignId: string,
  changes: ExternalIdChanges,
  earlierChanges: ExternalIdChanges,
  locateExternalId: (externalId: string) => string | undefined,
): Promise<void> {
  const assigned = [...changes.values()].flatMap(({ externalId }) => externalId ?? [])
  const stored = await store.constructs.findExternalIdHolders(campaignId, assigned)
  const holders = new Map([
    ...stored.map((holder) => [holder.id, holder] as const),
    ...earlierChanges,
    ...changes,
  ])
  const holdersByExternalId = new Map<string, ExternalIdHolder>()
  for (const holder of holders.values()) {
    if (holder.externalId === null) continue
    const first = holdersByExternalId.getOrInsert(holder.externalId, holder)
    if (first === holder) continue
    const [current, next] = changes.has(holder.id) ? [first, holder] : [holder, first]
    const currentName = changes.has(current.id)
      ? `${current.name}, in the same request,`
      : `${current.name} (${current.id})`
    throw createConflictError(
      'external-id-taken',
      `${next.name} cannot take the \`externalId\` ${JSON.stringify(holder.externalId)}, because ${currentName} has it. Change or remove one of them.`,
      locateExternalId(holder.externalId),
    )
  }
}
