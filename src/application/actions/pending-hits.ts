/**
 * A player's hit on a construct that they do not control is logged with `applied: false`. It is pending
 * until a damage event that is in effect has its id as `hitId`, so an undo needs no code here.
 */
import { Type, type Static } from 'typebox'
import { createConflictError, createNotFoundError } from '../../common/domain-error.ts'
import { getOwnProperty } from '../../common/merge-patch.ts'
import { Id, Timestamp } from '../../common/paging.ts'
import { defineStrictObject, describeSchema, setSchemaTitle } from '../../common/schema.ts'
import type { Campaign } from '../../model/campaign.ts'
import { Counter } from '../../model/construct.ts'
import { HitId } from '../../model/event-results.ts'
import { AnyResult, type LoggedEvent } from '../../model/event.ts'
import { getKind } from '../../rules/catalog.ts'
import { formatAttackOutcome } from '../../rules/attack.ts'
import type { Store } from '../../store/store.ts'
import type { Command } from '../command.ts'
import { createGivenDice } from '../secure-dice.ts'
import { readActionRequest } from './action-requests.ts'
import { serializeActionResult, type ActionResult } from './apply-action.ts'
import { getVisibleTarget } from './attack-target.ts'
import { performAction } from './perform-action.ts'

/** Bounds the cost of a list, and removes from it the hits that a GM has ignored. */
export const SEARCHED_EVENT_COUNT = 500
export const MAX_LISTED_HITS = 200

const Party = defineStrictObject({ id: Id, name: Type.String() })

export const PendingHit = setSchemaTitle(
  'PendingHit',
  defineStrictObject({
    id: HitId,
    seq: describeSchema(Counter, "The attack's event."),
    at: Timestamp,
    attacker: Party,
    target: Party,
    summary: Type.String({ description: 'Such as `Rusty attacked Clay: a hit for 11 damage`.' }),
    action: describeSchema(AnyResult, 'The `damage` action that the target receives.'),
  }),
)
export type PendingHit = Static<typeof PendingHit>

/** Returns the hits that `event` left to the GM, whether or not they have been applied since. */
function listDeferredHits(event: LoggedEvent): PendingHit[] {
  const { seq, at, type, result, changes } = event
  const target = changes.find(({ entityId }) => entityId === getOwnProperty(result, 'target'))
  if (!target) return []
  const attacks =
    type === 'action.group'
      ? changes
      : changes
          .filter(({ entityId }) => entityId === getOwnProperty(result, 'attacker'))
          .map((change) => ({ ...change, result }))
  return attacks
    .filter((attack) => getOwnProperty(attack.result, 'applied') === false)
    .map((attack, index) => ({
      id: `${seq}-${index}`,
      seq,
      at,
      attacker: { id: attack.entityId, name: attack.name },
      target: { id: target.entityId, name: target.name },
      summary: `${attack.name} attacked ${target.name}: ${formatAttackOutcome(attack.result!)}`,
      action: Object(getOwnProperty(attack.result, 'hit')),
    }))
}

/** Returns the `seq` of the event that applied each hit, by the hit's id. */
async function loadAppliedHits(
  store: Store,
  campaignId: string,
  afterSeq: number,
): Promise<Map<unknown, number>> {
  const headers = await store.events.listHeaders(campaignId, afterSeq, ['action.damage'])
  return new Map(
    headers
      .filter(({ undoneBy }) => undoneBy === null)
      .map(({ seq, result }) => [getOwnProperty(result, 'hitId'), seq]),
  )
}

/** Returns the newest hits, oldest first. Only a GM may read them. */
export async function listPendingHits(
  store: Store,
  { id: campaignId, lastSeq }: Campaign,
): Promise<PendingHit[]> {
  const afterSeq = Math.max(0, lastSeq - SEARCHED_EVENT_COUNT)
  const appliedHits = await loadAppliedHits(store, campaignId, afterSeq)
  const hits: PendingHit[] = []
  for await (const events of store.events.iterate({
    campaignId,
    afterSeq,
    lastSeq,
    limit: SEARCHED_EVENT_COUNT,
    types: ['action.attack', 'action.group'],
    isNewestFirst: true,
  })) {
    const candidates = events
      .filter(({ undoneBy }) => undoneBy === null)
      .toReversed()
      .flatMap(listDeferredHits)
      .filter(({ id }) => !appliedHits.has(id))
    const targetIds = [...new Set(candidates.map(({ target }) => target.id))]
    const targets = await store.constructs.findByIds(campaignId, targetIds)
    hits.unshift(...candidates.filter(({ target }) => targets.get(target.id)?.archived === false))
    if (hits.length >= MAX_LISTED_HITS) break
  }
  return hits.slice(-MAX_LISTED_HITS)
}

async function getPendingHit(store: Store, campaignId: string, hitId: string): Promise<PendingHit> {
  const event = await store.events.findBySeq(campaignId, Number.parseInt(hitId))
  const hit = event && listDeferredHits(event).find(({ id }) => id === hitId)
  if (!hit) throw createNotFoundError('hit')
  if (event.undoneBy !== null) {
    const detail = `The attack of hit ${hitId} was undone by event ${event.undoneBy}.`
    throw createConflictError('hit-not-pending', detail)
  }
  const appliedSeq = (await loadAppliedHits(store, campaignId, event.seq)).get(hitId)
  if (appliedSeq) {
    const detail = `Hit ${hitId} was already applied by event ${appliedSeq}.`
    throw createConflictError('hit-not-pending', detail)
  }
  return hit
}

export const applyPendingHit: Command<{ hitId: string }, ActionResult> = {
  minimumRole: 'gm',
  async executeExclusively(unit, actor, { hitId }, store) {
    const hit = await getPendingHit(store, unit.campaign.id, hitId)
    const constructs = await store.constructs.findByIds(unit.campaign.id, [hit.target.id])
    const target = getVisibleTarget(actor, constructs.get(hit.target.id))
    const request = readActionRequest(getKind(target), actor, hit.action)
    const performed = performAction(unit, actor, target, request, createGivenDice())
    const { fields, summary, dice, result } = performed
    const updated = unit.updateConstruct(target, fields, { summary, dice })
    const event = unit.appendEvent({ type: 'action.damage', result: { ...result, hitId } })
    return serializeActionResult(unit, actor, updated, event)
  },
}
