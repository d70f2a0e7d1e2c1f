import type { Campaign } from '../../model/campaign.ts'
import type { Construct } from '../../model/construct.ts'
import { isDeletion, type LoggedEvent } from '../../model/event.ts'
import type { PlayerDirectory } from '../../model/player.ts'
import { serializeConstruct, GM } from '../../model/visibility.ts'
import { MAX_EVENTS_PER_READ } from '../../store/events.ts'
import type { Store } from '../../store/store.ts'
import type { Application } from '../application.ts'
import type { CampaignContext } from '../authenticator.ts'
import { getToggledSeq } from '../undo/timeline.ts'
import { formatLine, type ExportedConstruct } from './format.ts'

function exportConstruct(construct: Construct, players: PlayerDirectory): ExportedConstruct {
  const { creatorId, masterId } = construct
  const owner = players.findById(construct.ownerId)
  const ownerId = owner?.hidden ? owner.id : undefined
  return { ...serializeConstruct(construct, GM, players), ownerId, creatorId, masterId }
}

function formatEventLines({ changes, ...event }: LoggedEvent, players: PlayerDirectory): string {
  const changeLines = changes.map((change) => {
    const { before, isConcealed: _isConcealed, isMaskedNow: _isMaskedNow, ...fields } = change
    const isRestorable = before && isDeletion(change) && event.undoneBy === null
    const deleted = isRestorable ? exportConstruct(before as Construct, players) : undefined
    return formatLine('change', {
      ...fields,
      labels: fields.labels ?? undefined,
      transition: fields.transition ?? undefined,
      deleted,
    })
  })
  return (
    formatLine('event', {
      ...event,
      parentSeq: event.parentSeq ?? undefined,
      changeCount: changes.length,
    }) + changeLines.join('')
  )
}

/** Returns a function for an event's `undoneBy` as of `lastSeq`, which a later undo or redo changes. */
async function loadUndoMarks(
  store: Store,
  { id, lastSeq }: Campaign,
): Promise<(event: LoggedEvent) => number | null> {
  const marks = new Map<number | undefined, number>()
  for (const undo of await store.events.listHeaders(id, 0, ['event.undone'])) {
    if (undo.seq > lastSeq) break
    if (!marks.delete(getToggledSeq(undo))) marks.set(getToggledSeq(undo), undo.seq)
  }
  return ({ seq, parentSeq, type, undoneBy }) => {
    if (type !== 'event.undone') return marks.get(parentSeq ?? seq) ?? null
    return undoneBy !== null && undoneBy <= lastSeq ? undoneBy : null
  }
}

async function* generateChunks(store: Store, campaign: Campaign): AsyncGenerator<string> {
  const {
    id: campaignId,
    format,
    name,
    externalId,
    playersGiveDice,
    gameTime,
    createdAt,
    lastSeq,
  } = campaign
  const houseRules = JSON.parse(campaign.houseRules)
  yield formatLine('campaign', {
    format,
    name,
    externalId,
    playersGiveDice,
    externalGmRole: campaign.externalGmRole ?? undefined,
    archived: campaign.archived || undefined,
    houseRules,
    gameTime,
    createdAt,
  })
  const { players } = campaign
  yield players
    .listRecords()
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((player) => formatLine('player', player))
    .join('')
  yield [...campaign.crafters.values()].map((crafter) => formatLine('crafter', crafter)).join('')
  let projectCount = 0
  for await (const projects of store.projects.iterateAtSeq(campaignId, lastSeq)) {
    projectCount += projects.length
    yield projects.map((project) => formatLine('project', project)).join('')
  }
  for await (const constructs of store.constructs.iterateAtSeq(campaignId, lastSeq)) {
    yield constructs
      .map((construct) => formatLine('construct', exportConstruct(construct, players)))
      .join('')
  }
  const getUndoneBy = await loadUndoMarks(store, campaign)
  for await (const events of store.events.iterate({
    campaignId,
    afterSeq: 0,
    lastSeq,
    limit: MAX_EVENTS_PER_READ,
    before: 'deletions',
  })) {
    yield events
      .map((event) => formatEventLines({ ...event, undoneBy: getUndoneBy(event) }, players))
      .join('')
  }
  yield formatLine('end', {
    constructs: campaign.constructCount,
    events: lastSeq,
    crafters: campaign.crafters.size || undefined,
    projects: projectCount || undefined,
  })
}

/**
 * Yields the campaign as it was when `context` was authenticated, a few hundred lines at a time.
 * Throws before the closing line if the token is revoked, or the campaign deleted, in the meantime.
 */
export async function* exportCampaign(
  { store, authenticator }: Pick<Application, 'store' | 'authenticator'>,
  { campaign, credentials }: CampaignContext,
): AsyncGenerator<string> {
  for await (const chunk of generateChunks(store, campaign)) {
    await authenticator.authenticate(credentials)
    yield chunk
  }
}
