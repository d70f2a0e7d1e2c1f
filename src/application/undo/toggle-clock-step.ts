/** Takes a clock step out of effect or puts it back, and advances the constructs by the other steps. */
import { advanceConstructState, type Construct } from '../../model/construct.ts'
import type { Change } from '../../model/event.ts'
import type { Checkpoint } from '../../store/events.ts'
import {
  assertNoConflict,
  changesRuleFields,
  describeTimeConflict,
  RULE_GROUP,
} from './conflicts.ts'
import { describeReversal, iterateConstructs, type Reversal } from './reversal.ts'
import { assertNotOverdue, replayCrafters } from './revert-crafting.ts'
import { getStepSeconds, loadTimeline, type Timeline } from './timeline.ts'

/** For these constructs the step's `before` is out of date, because an earlier event was toggled since. */
async function listRewrittenIds(
  { unit, store }: Reversal,
  timeline: Timeline,
): Promise<Set<string>> {
  const ids = new Set<string>()
  for (const { seq } of timeline.reversals) {
    const { changes } = (await store.events.findBySeq(unit.campaign.id, seq, 'all'))!
    for (const change of changes) {
      if (change.entityType === 'construct' && changesRuleFields(change)) ids.add(change.entityId)
    }
  }
  return ids
}

function readCheckpoint(seq: number, { before }: Change): Checkpoint {
  return { seq: seq - 1, state: (before as Construct).state }
}

export async function toggleClockStep(reversal: Reversal): Promise<void> {
  const { unit, store, original: step, isRedo, ruinCheck } = reversal
  const { campaign } = unit
  const changesById = new Map(
    step.changes
      .filter(({ entityType }) => entityType === 'construct')
      .map((change) => [change.entityId, change]),
  )
  const laterTimeline = await loadTimeline(store, campaign.id, step.seq)
  const rewrittenIds = await listRewrittenIds(reversal, laterTimeline)
  const ids = [...rewrittenIds.union(changesById)]
  const fields = new Set([RULE_GROUP])
  const addedSeconds = getStepSeconds(step) * (isRedo ? 1 : -1)
  const gameTime = campaign.gameTime + addedSeconds
  await assertNoConflict(store, campaign, {
    afterSeq: step.seq,
    writeSet: new Map(ids.map((id) => [id, fields])),
    describeOtherConflict: (event) =>
      describeTimeConflict(event, gameTime - laterTimeline.sumSecondsAfter(event.seq)),
  })

  const checkpoints = await store.events.findCheckpoints(campaign, step.seq, [...rewrittenIds])
  const firstSeq = checkpoints.values().reduce((min, { seq }) => Math.min(min, seq), step.seq - 1)
  const timeline = await loadTimeline(store, campaign.id, firstSeq)
  for await (const [id, construct] of iterateConstructs(reversal, ids)) {
    if (!construct) continue
    const change = changesById.get(id)
    const checkpoint = checkpoints.get(id) ?? readCheckpoint(step.seq, change!)
    const seconds = timeline.sumSecondsAfter(checkpoint.seq) + addedSeconds
    const state = advanceConstructState({ ...construct, state: checkpoint.state }, seconds)
    ruinCheck.addTransition(construct, state)
    const description = change && describeReversal(reversal, change, construct)
    unit.updateConstruct(construct, { state }, { ...description, listedFields: ['state'] })
  }
  for (const project of await store.projects.list(campaign.id, { statuses: ['in-progress'] }))
    assertNotOverdue(project, gameTime)
  await replayCrafters(reversal)
  unit.updateCampaign({ gameTime })
}
