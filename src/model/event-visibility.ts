/** What each role may see of an event. Every page of the log, stream and webhook is filtered here. */
import { getOwnProperty } from '../common/merge-patch.ts'
import { createDuration } from '../rules/units/duration.ts'
import type { CrafterOperation } from './crafter.ts'
import type { Event, EventConstruct, EventCrafter } from './event-schemas.ts'
import { joinSummaries } from './event-summaries.ts'
import { isIndivisible, type Change, type EntityType, type LoggedEvent } from './event.ts'
import { maskEvent } from './masked-events.ts'
import type { PlayerDirectory } from './player.ts'
import type { ProjectChangeResult } from './project.ts'
import { canReadSecrets, isPublic, isVisible, VIEWER, type Reader } from './visibility.ts'

/** Returns the name of a stored field in responses, or an empty array if `reader` never sees it. */
function serializeFieldName(field: string, reader: Reader): string | [] {
  if (field === 'ownerId') return 'owner'
  const isPrivate =
    field === 'gmNotes' ? !canReadSecrets(reader) : field === 'creatorId' || field === 'masterId'
  return isPrivate ? [] : field
}

function serializeChange(
  change: Change,
  reader: Reader,
  players?: PlayerDirectory,
): EventConstruct {
  const { entityId: id, name, version, state, labels } = change
  const owner = players?.findById(labels?.ownerId ?? null)
  const changedFields =
    change.changedFields?.flatMap((field) => serializeFieldName(field, reader)) ?? null
  return {
    id,
    name: name || null,
    version,
    state,
    changedFields,
    ...(labels && {
      kind: labels.kind,
      owner: owner && isVisible(owner, reader) ? owner.name : null,
      tags: labels.tags,
    }),
    result: change.result ?? undefined,
  }
}

function serializeCrafterChange({
  entityId: id,
  name,
  version,
  changedFields,
  result,
}: Change): EventCrafter {
  const { state, added } = result as CrafterOperation
  const fields = changedFields!.map((field) => (field === 'playerId' ? 'player' : field))
  return { id, name: name || null, version, changedFields: fields, state, added }
}

function selectChanges(changes: Change[], type: EntityType): Change[] {
  return changes.filter(({ entityType }) => entityType === type)
}

function omitIfEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined
}

function buildEvent(
  event: LoggedEvent,
  changes: Change[],
  reader: Reader,
  players?: PlayerDirectory,
): Event {
  const { seq, type, at, by, result, secret, undoneBy } = event
  const crafters = selectChanges(changes, 'crafter').map(serializeCrafterChange)
  const projects = selectChanges(changes, 'project').flatMap((change) => {
    const { crafterId, status } = change.result as ProjectChangeResult
    return crafters.some(({ id }) => id === crafterId)
      ? { id: change.entityId, name: change.name, status }
      : []
  })
  return {
    seq,
    type,
    at,
    gameTime: createDuration(event.gameTime),
    by,
    tokenId: canReadSecrets(reader) ? event.tokenId : undefined,
    summary: joinSummaries(event, changes),
    dice: [...event.dice, ...changes.flatMap(({ dice }) => dice)],
    result,
    constructs: selectChanges(changes, 'construct').map((change) =>
      serializeChange(change, reader, players),
    ),
    crafters: omitIfEmpty(crafters),
    projects: omitIfEmpty(projects),
    parentSeq: event.parentSeq ?? undefined,
    secret,
    undoneBy,
  }
}

const NOTICE_VERBS = { created: 'appeared', updated: 'changed', deleted: 'was removed' }

/** Replaces an event that a reader may not see, and states only what became of the entities of `changes`. */
function buildNotice(
  event: LoggedEvent,
  verb: keyof typeof NOTICE_VERBS,
  changes: Change[],
  players?: PlayerDirectory,
): Event {
  const noun = changes[0]!.entityType === 'crafter' ? 'crafter' : 'construct'
  const parts = changes.map((change) => ({
    ...change,
    summary: '',
    dice: [],
    result: noun === 'crafter' ? { state: getOwnProperty(change.result, 'state') } : null,
    changedFields: verb === 'updated' ? change.changedFields : [],
  }))
  const subject =
    changes.length > 1 ? `${changes.length} ${noun}s` : changes[0]!.name || `A ${noun}`
  const phrase = changes.length > 1 ? NOTICE_VERBS[verb].replace('was', 'were') : NOTICE_VERBS[verb]
  const header = { ...event, type: `${noun}.${verb}` as const, summary: `${subject} ${phrase}` }
  return buildEvent(
    { ...header, dice: [], result: null, secret: false, parentSeq: null },
    parts,
    VIEWER,
    players,
  )
}

/** Returns what a reader learns of an entity that has become hidden. */
function redactChange(change: Change): Change {
  const result = change.entityType === 'crafter' ? { state: null } : null
  return {
    ...change,
    name: '',
    version: null,
    state: null,
    labels: null,
    changedFields: [],
    summary: '',
    dice: [],
    result,
  }
}

/** A visible construct's state is never secret, whatever changed it. */
function buildConstructNotice(
  event: LoggedEvent,
  changes: Change[],
  players?: PlayerDirectory,
): Event | undefined {
  const mayCreate = /^(roll|event)\./.test(event.type)
  const changesByVerb = Map.groupBy(
    selectChanges(changes, 'construct'),
    ({ state, version, changedFields, result }) => {
      if (!state) return 'deleted'
      if (changedFields?.length)
        return changedFields.some((field) => field !== 'gmNotes') && 'updated'
      return mayCreate && !result && (changedFields !== null || version === 1) && 'created'
    },
  )
  for (const [verb, group] of changesByVerb)
    if (verb) return buildNotice(event, verb, group, players)
  return undefined
}

function changesOnlyGmNotes({ changedFields }: Change): boolean {
  return changedFields?.length === 1 && changedFields[0] === 'gmNotes'
}

/** An import, or its undo, can hide or reveal some constructs while it changes others. */
function buildMixedNotice(
  event: LoggedEvent,
  visibleChanges: Change[],
  removals: Change[],
  players?: PlayerDirectory,
): Event | undefined {
  const appearances = visibleChanges.filter(({ wasHidden }) => wasHidden)
  const toggledCount = Math.max(appearances.length, removals.length)
  if (toggledCount === 0 || toggledCount === visibleChanges.length + removals.length)
    return undefined
  if (event.changes.some(({ entityType }) => entityType !== 'construct')) return undefined
  const changes = visibleChanges.map((change) =>
    change.wasHidden ? { ...change, changedFields: [] } : change,
  )
  return buildNotice(event, 'updated', [...changes, ...removals], players)
}

/**
 * Returns `event` as `reader` may see it, or undefined if they may not. A change is visible only if
 * its entity was visible at the time and is visible now. Without `players`, every `owner` is null.
 */
export function serializeEvent(
  event: LoggedEvent,
  reader: Reader,
  players?: PlayerDirectory,
): Event | undefined {
  if (isPublic(reader)) return undefined
  if (canReadSecrets(reader)) return buildEvent(event, event.changes, reader, players)

  const removals = event.changes
    .filter(({ hidden, wasHidden }) => hidden && !wasHidden)
    .map(redactChange)
  const visibleChanges = event.changes.filter(
    (change) => !change.hidden && !change.isConcealed && !changesOnlyGmNotes(change),
  )
  const masked = maskEvent({ ...event, changes: visibleChanges })
  if (event.gameTimeBefore !== null)
    return buildEvent(masked, [...masked.changes, ...removals], reader, players)
  const mixedNotice = buildMixedNotice(event, masked.changes, removals, players)
  if (mixedNotice) return mixedNotice
  if (removals.length > 0) return buildNotice(event, 'deleted', removals)
  if (event.changes.length > 0 && visibleChanges.length === 0) return undefined
  const appearances = masked.changes.filter(({ wasHidden }) => wasHidden)
  if (appearances.length > 0) return buildNotice(event, 'created', appearances, players)

  const isRecipient = event.secretTo !== null && reader.playerIds?.includes(event.secretTo)
  const hasHiddenPart = isIndivisible(event) && visibleChanges.length < event.changes.length
  return (event.secret && !isRecipient) || hasHiddenPart
    ? buildConstructNotice(event, masked.changes, players)
    : buildEvent(masked, masked.changes, reader, players)
}
