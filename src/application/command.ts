import { hash } from 'node:crypto'
import type { Actor } from '../model/actor.ts'
import type { EntityKey } from '../model/snapshot.ts'
import type { Store } from '../store/store.ts'
import type { UnitOfWork } from './unit-of-work.ts'

interface CommandBase<Input, Result> {
  minimumRole: 'player' | 'gm'
  /** Without it, an archived campaign rejects the command. */
  isOpenWhenArchived?(input: Input): boolean
  /** The entities that the command reads from its unit of work. */
  listKeys?(input: Input): EntityKey[]
  /** Returns the version of the resource that the command changes. It enables preconditions. */
  getVersion?(unit: UnitOfWork, actor: Actor, input: Input): string
  /** Returns the JSON Pointer of the field that assigns `externalId` to a construct, for a conflict. */
  locateExternalId?(input: Input, externalId: string): string
  /** Removes the secrets from a result before it is stored for replay. */
  redactResult?(result: Result): Result
}

/** Shares a snapshot and a commit with the other commands in its campaign's queue. */
interface BatchedCommand<Input, Result> extends CommandBase<Input, Result> {
  execute(unit: UnitOfWork, actor: Actor, input: Input): Result
}

/** Needs a query, so it has a batch to itself. It must only read from `store`. */
interface ExclusiveCommand<Input, Result> extends CommandBase<Input, Result> {
  executeExclusively(unit: UnitOfWork, actor: Actor, input: Input, store: Store): Promise<Result>
}

/** A write to a campaign. It is retried with a new snapshot if `campaign.revision` changes before the commit. */
export type Command<Input = unknown, Result extends object = object> =
  BatchedCommand<Input, Result> | ExclusiveCommand<Input, Result>

/** Each list holds versions, or `*` for any. */
export interface Precondition {
  ifMatch?: string[]
  ifNoneMatch?: string[]
}

export interface IdempotencyKey {
  /** Unique to the caller and the campaign. */
  key: string
  fingerprint: string
}

export interface CommandResult<Result> {
  result: Result
  /** `result` is that of an earlier command with the same idempotency key. */
  isReplay: boolean
}

/** The version of a resource that has no counter. */
export function computeContentVersion(content: unknown): string {
  return hash('sha1', JSON.stringify(content)).slice(0, 16)
}
