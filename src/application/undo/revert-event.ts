/** Reverts any event except a clock step that has no children: it restores `before`, and reapplies the game time since. */
import { advanceConstructState, type Construct } from '../../model/construct.ts'
import type { Change, LoggedEvent } from '../../model/event.ts'
import { revertCampaignChange } from '../campaigns/revert.ts'
import { assertCapacity } from '../constructs/limits.ts'
import { revealOwner } from '../constructs/people.ts'
import { revertPlayerChange } from '../players/players.ts'
import {
  assertNoConflict,
  changesRuleFields,
  createLaterEventError,
  describeTimeConflict,
  getWriteSet,
  listRevertedFields,
} from './conflicts.ts'
import { describeReversal, iterateConstructs, type Reversal } from './reversal.ts'
import { revertCrafterChanges, revertProjectChanges } from './revert-crafting.ts'
import { loadTimeline, type Timeline } from './timeline.ts'

/** `current` is undefined if the construct is deleted. */
function advanceRestoredConstruct(
  { ruinCheck }: Reversal,
  restored: Construct,
  current: Construct | undefined,
  elapsedSeconds: number,
): Construct {
  const state = advanceConstructState(restored, elapsedSeconds)
  if (state.status !== current?.state.status) ruinCheck.addTransition(restored, state)
  return { ...restored, state }
}

/** Versions still increase. */
function revertConstructChange(
  reversal: Reversal,
  change: Change,
  current: Construct | undefined,
  elapsedSeconds: number,
): void {
  const { unit } = reversal
  const before: Partial<Construct> = { ...change.before }
  const description = describeReversal(reversal, change, current)
  if (!current) {
    assertCapacity(unit.campaign, 1)
    const construct = {
      ...(before as Construct),
      version: change.version! + 1,
      updatedAt: unit.now,
    }
    unit.createConstruct(advanceRestoredConstruct(reversal, construct, current, elapsedSeconds), {
      ...description,
      wasHidden: change.hidden,
    })
  } else if (!change.before) {
    unit.deleteConstruct(current, { ...description, hidesHistory: true })
  } else {
    const restored = { ...current, state: change.state!, ...before }
    const {
      version: _version,
      updatedAt: _updatedAt,
      ...fields
    } = changesRuleFields(change)
      ? advanceRestoredConstruct(reversal, restored, current, elapsedSeconds)
      : { ...restored, state: current.state }
    const listedFields = listRevertedFields(change)
    revealOwner(unit, unit.updateConstruct(current, fields, { ...description, listedFields }))
  }
}

/** Returns the newest later event that changed the game time at which `original` happened, or that followed it. */
function findTimeConflict({ original, isRedo }: Reversal, timeline: Timeline): number | undefined {
  // The dice of a step's projects were rolled for the state of its time, and no later time can be reapplied to them.
  if (original.type === 'clock.advanced')
    return timeline.lastStepSeq ?? timeline.reversals.at(-1)?.seq
  const hasGameTimes =
    original.dailyKey !== null ||
    original.changes.some(({ entityType }) => entityType === 'project')
  return isRedo && hasGameTimes
    ? timeline.reversals.findLast(({ gameTimeBefore }) => gameTimeBefore !== null)?.seq
    : undefined
}

function selectOtherConflict({
  original,
  isRedo,
}: Reversal): ((event: LoggedEvent) => string | false) | undefined {
  const { type, dailyKey, gameTime, gameTimeBefore } = original
  if (type === 'clock.advanced')
    return (event) => describeTimeConflict(event, isRedo ? gameTime : gameTimeBefore!)
  if (!isRedo || dailyKey === null) return undefined
  return (event) => event.dailyKey === dailyKey && "used the same day's attempt"
}

/** `changes` are those of the original event, or for a redo those of its undo. */
export async function revertEvent(reversal: Reversal, changes: Change[]): Promise<void> {
  const { unit, store, original, lastChildSeq, isRedo } = reversal
  const { campaign } = unit
  const timeline = await loadTimeline(store, campaign.id, original.seq)
  await assertNoConflict(store, campaign, {
    afterSeq: lastChildSeq,
    writeSet: getWriteSet(changes),
    reversalSeqs: new Set(timeline.reversals.map(({ seq }) => seq)),
    describeOtherConflict: selectOtherConflict(reversal),
  })
  const conflictSeq = findTimeConflict(reversal, timeline)
  if (conflictSeq) {
    const event = await store.events.findBySeq(campaign.id, conflictSeq)
    throw createLaterEventError(event!, 'changed the time or state that it depends on')
  }

  const {
    campaign: campaignChanges = [],
    player: playerChanges = [],
    construct: constructChanges = [],
    crafter = [],
    project = [],
  } = Object.groupBy(changes, ({ entityType }) => entityType)
  for (const change of campaignChanges) revertCampaignChange(unit, change)
  for (const change of playerChanges)
    revertPlayerChange(unit, change, describeReversal(reversal, change))
  const changesById = new Map(constructChanges.map((change) => [change.entityId, change]))
  const originalStates = new Map(
    isRedo ? original.changes.map(({ entityId, state }) => [entityId, state]) : [],
  )
  const elapsedSeconds = timeline.sumSecondsAfter(original.seq)
  for await (const [id, current] of iterateConstructs(reversal, [...changesById.keys()])) {
    const change = changesById.get(id)!
    // The state before an undo includes clock steps, which may have been undone since.
    const state = originalStates.get(id)
    const before = state && change.before ? { ...change.before, state } : change.before
    revertConstructChange(
      reversal,
      { ...change, before, changedFields: listRevertedFields(change) },
      current,
      elapsedSeconds,
    )
  }
  await revertCrafterChanges(reversal, crafter)
  await revertProjectChanges(reversal, project)
}
