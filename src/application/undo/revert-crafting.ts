/** Reverts the changes to crafters and projects. */
import { createConflictError, omitErrorPointers } from '../../common/domain-error.ts'
import { applyMergePatch, type JsonObject } from '../../common/merge-patch.ts'
import { getCrafterSystem, type Crafter } from '../../model/crafter.ts'
import type { Change } from '../../model/event.ts'
import type { Project } from '../../model/project.ts'
import { addAmounts, flattenAmounts } from '../../model/resources.ts'
import { getRulebook } from '../../model/rulebooks.ts'
import type { LoggedOperation } from '../../store/crafters.ts'
import { assertCrafterValid } from '../crafters/edits.ts'
import { listChangedFields } from '../changes.ts'
import { describeReversal, type Reversal } from './reversal.ts'
import { getStepSeconds, loadTimeline } from './timeline.ts'

type Replay = (crafter: Crafter) => JsonObject

/**
 * Returns a function that computes a crafter's state from the operations and clock steps that are in
 * effect after `reversal`. A plain refund would be wrong once the clock has restored the same FT.
 */
async function prepareReplay(reversal: Reversal, crafterIds: string[]): Promise<Replay> {
  const { unit, store, original, lastChildSeq, isRedo } = reversal
  const { campaign } = unit
  const operationsById = Map.groupBy(
    await store.crafters.listOperations(campaign.id, crafterIds),
    ({ crafterId }) => crafterId,
  )
  const timeline = await loadTimeline(store, campaign.id, 0)
  const addedSeconds =
    original.type === 'clock.advanced' ? getStepSeconds(original) * (isRedo ? 1 : -1) : 0
  const sumSecondsAfter = (seq: number): number =>
    timeline.sumSecondsAfter(seq) + (seq < original.seq ? addedSeconds : 0)
  const isInEffect = ({ seq, isUndone }: LoggedOperation): boolean =>
    seq >= original.seq && seq <= lastChildSeq ? isRedo : !isUndone

  return (crafter) => {
    const { id, name, figures } = crafter
    const system = getCrafterSystem(crafter)
    const { tables } = getRulebook(system, campaign)
    const operations = (operationsById.get(id) ?? []).filter(isInEffect)
    let state: JsonObject = {}
    for (const [index, { seq, operation }] of operations.entries()) {
      state = addAmounts(
        applyMergePatch(state, operation.set ?? {}) as JsonObject,
        operation.added ?? {},
      )
      const [path] = Object.entries(flattenAmounts(state)).find(([, amount]) => amount < 0) ?? []
      if (path) {
        const detail = `${name} would have had too little ${path} for event ${seq}. Undo that event first, or give ${name} more.`
        throw createConflictError('later-events', detail)
      }
      const seconds = sumSecondsAfter(seq) - sumSecondsAfter(operations[index + 1]?.seq ?? Infinity)
      state = system.crafters.normalizeState(figures, state)
      state = system.crafters.advanceState?.(figures, state, seconds, tables) ?? state
    }
    return state
  }
}

/** For a clock step, in which a crafter at full FT has no change. */
export async function replayCrafters(reversal: Reversal): Promise<void> {
  const { unit } = reversal
  const crafters = [...unit.campaign.crafters.values()].filter(
    (crafter) => 'advanceState' in getCrafterSystem(crafter).crafters,
  )
  if (crafters.length === 0) return
  const replayState = await prepareReplay(
    reversal,
    crafters.map(({ id }) => id),
  )
  for (const crafter of crafters) {
    const fields = { state: replayState(crafter) }
    if (listChangedFields(crafter, fields).length > 0) unit.saveCrafter(crafter.id, fields)
  }
}

export async function revertCrafterChanges(reversal: Reversal, changes: Change[]): Promise<void> {
  if (changes.length === 0) return
  const { unit } = reversal
  const replayState = await prepareReplay(
    reversal,
    changes.map(({ entityId }) => entityId),
  )
  for (const change of changes) {
    const current = unit.campaign.crafters.get(change.entityId)
    const description = describeReversal(reversal, change, current && { ...current, masked: false })
    if (!change.before) {
      unit.deleteCrafter(change.entityId, { ...description, hidesHistory: true })
      continue
    }
    const restored = { ...current, ...change.before } as Crafter
    omitErrorPointers(() => assertCrafterValid(unit.campaign, restored))
    const { changedFields: listedFields, version, hidden: wasHidden } = change
    unit.saveCrafter(
      restored.id,
      { ...restored, state: replayState(restored), version: version! + 1 },
      { ...description, listedFields: listedFields!, wasHidden },
    )
  }
}

/** A project's dice are rolled only by the clock, so an undo must not leave one overdue. */
export function assertNotOverdue({ name, status, attempt }: Project, gameTime: number): void {
  if (status !== 'in-progress' || attempt!.stageTime > gameTime) return
  throw createConflictError(
    'later-events',
    `The project of ${name} would already have fallen due. Undo the later clock steps first.`,
  )
}

export async function revertProjectChanges(
  { unit, store }: Reversal,
  changes: Change[],
): Promise<void> {
  if (changes.length === 0) return
  const projects = await store.projects.list(unit.campaign.id, {
    ids: changes.map(({ entityId }) => entityId),
  })
  const projectsById = new Map(projects.map((project) => [project.id, project]))
  for (const { entityId, before } of changes) {
    const current = projectsById.get(entityId)
    const restored = before ? ({ ...current, ...before } as Project) : null
    if (restored) assertNotOverdue(restored, unit.campaign.gameTime)
    unit.saveProject(current, restored, { hidesSecret: true })
  }
}
