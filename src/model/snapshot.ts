/** The data that passes between the application and the store: one consistent read, and one commit. */
import type { Campaign } from './campaign.ts'
import type { Construct, StoredConstruct } from './construct.ts'
import type { LoggedEvent } from './event.ts'
import type { Player } from './player.ts'
import type { Project } from './project.ts'
import type { Token } from './token.ts'
import type { Webhook } from './webhook.ts'

export interface EntityKey {
  entityType: 'construct'
  id: string
}

export interface IdempotencyRecord {
  key: string
  /** A hash of the request, which a retry must match. */
  fingerprint: string
  result: object
  /** The entities that `result` shows to a caller other than the GM. */
  entityIds: string[]
  /** One of `entityIds` has been hidden since. */
  isConcealed?: boolean
}

export interface SnapshotRequest {
  /** Ignored if one of `tokenHashes` is valid: the snapshot is then of that token's campaign. */
  campaignId?: string
  tokenHashes: string[]
  keys?: EntityKey[]
  idempotencyKeys?: string[]
}

/** Omits whatever was requested and does not exist or has expired. */
export interface Snapshot {
  campaign?: Campaign
  tokens: Omit<Token, 'createdAt' | 'createdBy' | 'issuerIds'>[]
  constructs: StoredConstruct[]
  idempotencyRecords: IdempotencyRecord[]
}

/** Lets a clock step over thousands of constructs release their designs and sheets. */
export interface ConstructStateUpdate extends Pick<
  Construct,
  'id' | 'state' | 'version' | 'updatedAt'
> {
  isTimeDependent: boolean
}

export type Write =
  | { type: 'append-event'; event: LoggedEvent }
  | { type: 'mark-undone'; seq: number; lastSeq: number; undoneBy: number | null }
  | { type: 'set-history-hidden'; entityId: string; hidden: boolean }
  | { type: 'set-history-masked'; entityId: string; masked: boolean }
  | { type: 'save-construct'; construct: Construct }
  | { type: 'save-construct-state'; update: ConstructStateUpdate }
  | { type: 'delete-construct'; id: string }
  | { type: 'save-player'; player: Player }
  /** Stores the crafter as the commit's campaign has it, or deletes it. */
  | { type: 'save-crafter'; id: string }
  | { type: 'save-project'; id: string; project: Project | null }
  | { type: 'save-campaign-settings' }
  | { type: 'delete-campaign' }
  | { type: 'save-token'; token: Token }
  | { type: 'delete-token'; id: string }
  | { type: 'save-webhook'; webhook: Webhook }
  | { type: 'resume-webhook'; id: string; cursor?: number }
  | { type: 'delete-webhook'; id: string }
  | { type: 'save-idempotency-record'; record: IdempotencyRecord }

export interface Commit {
  /** The campaign after `writes`. Its `revision` is the snapshot's, which must still be current. */
  campaign: Campaign
  writes: Write[]
}

export function listAppendedEvents(writes: Write[]): LoggedEvent[] {
  return writes.filter((write) => write.type === 'append-event').map(({ event }) => event)
}
