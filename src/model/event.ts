import { hash } from 'node:crypto'
import { NIL } from 'uuid'
import { Die } from '../rules/dice.ts'
import type { AnyState } from '../rules/kind.ts'
import { computeGameDay } from '../rules/units/duration.ts'
import type { Construct } from './construct.ts'
import type { Event } from './event-schemas.ts'

export const ENTITY_TYPES = ['construct', 'crafter', 'project', 'player', 'campaign'] as const
export type EntityType = (typeof ENTITY_TYPES)[number]

/** The campaign's `entityId` in its own log. Its real id changes when it is imported. */
export const CAMPAIGN_ENTITY_ID = NIL

/** An `appearance` is the creation of a construct, or the restoration of a deleted one. */
export const TRANSITIONS = ['appearance', 'status'] as const

/** What one event did to one entity. */
export interface Change {
  entityType: EntityType
  entityId: string
  name: string
  /** Null for an entity that has no version. */
  version: number | null
  /** The state after the change. Null if the entity was deleted, or has no state. */
  state: AnyState | null
  /** A construct's, after the change. Format 1 has none. */
  labels?: Pick<Construct, 'kind' | 'ownerId' | 'tags'> | null
  /** Stored, because the log is usually read without `before`. Format 1 has none. */
  transition?: (typeof TRANSITIONS)[number] | null
  hidden: boolean
  wasHidden: boolean
  /** The entity was visible at the time of the change, and is hidden now. */
  isConcealed?: boolean
  masked: boolean
  /** The entity was not masked at the time of the change, and is masked now. */
  isMaskedNow?: boolean
  /** The previous values of the changed fields; null for a creation. Read only on request. */
  before?: object | null
  /** A change to the house rules lists the path of each cell. */
  changedFields: string[] | null
  /** A reader gets `summary`, `dice` and `result` only if they may see the entity's figures. */
  summary: string
  dice: Die[]
  result: object | null
}

/**
 * An event as it is stored, before it is filtered for a reader. If it has several changes, its own
 * `summary`, `dice` and `result` must not describe any one entity, which may be hidden. The exception is
 * an attack, whose `result` has the ids of its `attacker` and `target`.
 */
export interface LoggedEvent extends Omit<
  Event,
  'gameTime' | 'constructs' | 'crafters' | 'projects' | 'parentSeq'
> {
  parentSeq?: number | null
  gameTime: number
  gameTimeBefore: number | null
  /** The id of the player who sent it, or else `by` as an index key. */
  actorKey: string
  tokenId: string | null
  /** The id of the player who shares a secret event with the GM. */
  secretTo: string | null
  dailyKey: string | null
  changes: Change[]
}

export type EventHeader = Pick<
  LoggedEvent,
  'seq' | 'type' | 'gameTime' | 'gameTimeBefore' | 'result' | 'undoneBy'
>

/** Identifies one subject's use of a roll or action that is limited for each game day. */
export function computeDailyKey(ruleId: string, gameTime: number, subjectKey: string): string {
  return hash('sha1', `${ruleId}:${computeGameDay(gameTime)}:${subjectKey}`)
}

/** Such an event is about one crafter's work, so a reader gets all of its parts or none. */
export function isIndivisible({ changes, gameTimeBefore }: LoggedEvent): boolean {
  return gameTimeBefore === null && changes.some(({ entityType }) => entityType === 'crafter')
}

export function isDeletion({ entityType, state }: Change): boolean {
  return entityType === 'construct' && state === null
}

export function isAppearance({ transition, version, state, changedFields }: Change): boolean {
  const isFormat1Creation = changedFields === null && version === 1 && state !== null
  return transition === 'appearance' || isFormat1Creation
}
