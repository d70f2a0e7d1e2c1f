import { createConflictError, type DomainError } from '../../common/domain-error.ts'
import { getOwnProperty } from '../../common/merge-patch.ts'
import type { Campaign } from '../../model/campaign.ts'
import { RULE_FIELDS } from '../../model/construct.ts'
import { EVENT_TYPES } from '../../model/event-types.ts'
import { joinSummaries } from '../../model/event-summaries.ts'
import { isDeletion, type Change, type LoggedEvent } from '../../model/event.ts'
import { computeGameDay } from '../../rules/units/duration.ts'
import { MAX_EVENTS_PER_READ } from '../../store/events.ts'
import type { Store } from '../../store/store.ts'

/** A creation or deletion changes every field. */
const ALL_FIELDS = '*'

/** Stands for `RULE_FIELDS`, which are computed from each other and so are undone together. */
export const RULE_GROUP = 'state'

const TYPES_EXCEPT_CLOCK = EVENT_TYPES.filter((type) => type !== 'clock.advanced')

/** The fields that an undo would write, by entity id. */
export type WriteSet = Map<string, Set<string>>

/** `change` must have been read with `before`. Format 1 has no `changedFields`. */
export function listRevertedFields({ before, changedFields }: Change): string[] {
  const fields = changedFields ?? Object.keys(before ?? {})
  return fields.filter((field) => field !== 'version' && field !== 'updatedAt')
}

function isRemoval(change: Change): boolean {
  return isDeletion(change) || getOwnProperty(change.result, 'state') === null
}

function getFieldGroups(change: Change): Set<string> {
  const { entityType, before } = change
  if (!before || isRemoval(change)) return new Set([ALL_FIELDS])
  if (entityType !== 'construct') return new Set(listRevertedFields(change))
  return new Set(
    listRevertedFields(change).map((field) =>
      RULE_FIELDS.some((ruleField) => ruleField === field) ? RULE_GROUP : field,
    ),
  )
}

/** A crafter's state is replayed, so no later change to it conflicts. */
export function getWriteSet(changes: Change[]): WriteSet {
  return new Map(
    changes.map((change) => {
      const groups = getFieldGroups(change)
      if (change.entityType === 'crafter') groups.delete('state')
      return [change.entityId, groups]
    }),
  )
}

/** For a clock step that is toggled. `gameTime` is what the time of `event` would then be. */
export function describeTimeConflict(event: LoggedEvent, gameTime: number): string | false {
  if (event.changes.some(({ entityType }) => entityType === 'project'))
    return 'changed a project, whose times follow from it'
  return (
    event.dailyKey !== null &&
    computeGameDay(gameTime) !== computeGameDay(event.gameTime) &&
    'depends on its game day'
  )
}

export function changesRuleFields(change: Change): boolean {
  const groups = getFieldGroups(change)
  return groups.has(RULE_GROUP) || groups.has(ALL_FIELDS)
}

function describeField({ entityType, name }: Change, field: string): string {
  if (entityType === 'campaign') return `the campaign's \`${field}\``
  if (entityType === 'construct' && field === RULE_GROUP) return `the design or state of ${name}`
  return `the \`${field === 'ownerId' ? 'owner' : field}\` of ${name}`
}

/** Returns what `change` did to the fields in `writeSet`, as a verb phrase. */
function describeOverlap(change: Change, writeSet: WriteSet): string | undefined {
  const reverted = writeSet.get(change.entityId)
  if (!reverted) return undefined
  const changed = getFieldGroups(change)
  if (changed.has(ALL_FIELDS)) return `${isRemoval(change) ? 'removed' : 'restored'} ${change.name}`
  const [field] = reverted.has(ALL_FIELDS) ? changed : changed.intersection(reverted)
  return field && `changed ${describeField(change, field)}`
}

export function createLaterEventError(event: LoggedEvent, reason: string): DomainError {
  return createConflictError(
    'later-events',
    `The later event ${event.seq} (${joinSummaries(event, event.changes)}) ${reason}. Undo ${event.parentSeq ? `its parent, event ${event.parentSeq},` : 'it'} first.`,
  )
}

interface ConflictSearch {
  afterSeq: number
  writeSet: WriteSet
  /** The undos that conflict if they overlap. The others cancel an event that is in the search. */
  reversalSeqs?: Set<number>
  /** Returns a verb phrase if an event conflicts for another reason. */
  describeOtherConflict?: (event: LoggedEvent) => string | false
}

/** Rejects an undo with the newest event in effect that it would overwrite. The clock is never one. */
export async function assertNoConflict(
  store: Store,
  { id: campaignId, lastSeq }: Campaign,
  { afterSeq, writeSet, reversalSeqs, describeOtherConflict }: ConflictSearch,
): Promise<void> {
  const [entityId] = writeSet.size === 1 && !describeOtherConflict ? writeSet.keys() : []
  for await (const events of store.events.iterate({
    campaignId,
    afterSeq,
    lastSeq,
    entityId,
    types: TYPES_EXCEPT_CLOCK,
    isNewestFirst: true,
    limit: MAX_EVENTS_PER_READ,
    before: 'all',
  })) {
    for (const event of events) {
      const isInEffect =
        event.type === 'event.undone' ? reversalSeqs?.has(event.seq) : event.undoneBy === null
      if (!isInEffect) continue
      const reason =
        event.changes.map((change) => describeOverlap(change, writeSet)).find(Boolean) ||
        describeOtherConflict?.(event)
      if (reason) throw createLaterEventError(event, reason)
    }
  }
}
