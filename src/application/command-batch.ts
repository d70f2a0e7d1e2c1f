import { createConflictError, createNotFoundError, DomainError } from '../common/domain-error.ts'
import { assertRole, type Actor } from '../model/actor.ts'
import { parseConstruct } from '../model/construct.ts'
import type { Commit, IdempotencyRecord, Snapshot, Write } from '../model/snapshot.ts'
import { canReadSecrets } from '../model/visibility.ts'
import type { Store } from '../store/store.ts'
import { assertCampaignContext, type Authenticator, type Credentials } from './authenticator.ts'
import type { Command, CommandResult, IdempotencyKey, Precondition } from './command.ts'
import { assertUniqueExternalIds, type ExternalIdChanges } from './constructs/external-ids.ts'
import { registerPlayer, revealPlayer } from './players/identify.ts'
import { UnitOfWork, type WorkingSet } from './unit-of-work.ts'

export interface CommandRequest<Input = unknown> {
  campaignId: string
  credentials: Credentials
  input: Input
  idempotencyKey?: IdempotencyKey
  precondition?: Precondition
}

function assertPrecondition(
  version: string | undefined,
  { ifMatch, ifNoneMatch }: Precondition,
): void {
  // A construct's version is `<version>.<time>`, and a precondition may omit the time.
  const accepted = ['*', version, version?.split('.')[0]]
  const matchesVersion = (candidate: string): boolean => accepted.includes(candidate)
  if (ifMatch && !ifMatch.some(matchesVersion)) {
    const detail = `If-Match does not match the current version (${version}). Read the resource again, then retry.`
    throw new DomainError('stale-version', detail)
  }
  if (ifNoneMatch?.some(matchesVersion)) {
    throw new DomainError(
      'stale-version',
      `If-None-Match matches the current version (${version}). Nothing changed.`,
    )
  }
}

export function replayResult(
  record: IdempotencyRecord,
  { fingerprint }: IdempotencyKey,
): CommandResult<object> {
  if (record.fingerprint !== fingerprint) {
    const detail =
      'This Idempotency-Key was already sent with a different request. Use a new key for each request.'
    throw new DomainError('idempotency-key-reused', detail)
  }
  if (record.isConcealed) throw createNotFoundError('construct')
  return { result: record.result, isReplay: true }
}

function listShownEntityIds(writes: Write[], actor: Actor): string[] {
  if (canReadSecrets(actor)) return []
  return writes.flatMap((write) =>
    write.type === 'append-event' ? write.event.changes.map(({ entityId }) => entityId) : [],
  )
}

/** An open event shows its sender's name in `by`, so the list of players may show it too. */
function revealSender(unit: UnitOfWork, { player }: Actor): void {
  if (!player?.hidden) return
  if (unit.writes.some((write) => write.type === 'append-event' && !write.event.secret))
    revealPlayer(unit, unit.campaign.players.findRecord(player.id)!)
}

/** Executes commands in order against one snapshot, and collects their writes for one commit. */
export class CommandBatch {
  /** A query may have read a later revision than the snapshot. */
  hasQueried = false
  private readonly store: Store
  private readonly authenticator: Authenticator
  private readonly snapshot: Snapshot
  private readonly idempotencyRecords: Map<string, IdempotencyRecord>
  private readonly writes: Write[][] = []
  private readonly now = new Date().toISOString()
  private readonly externalIdChanges: ExternalIdChanges = new Map()
  private workingSet?: WorkingSet

  constructor(store: Store, authenticator: Authenticator, snapshot: Snapshot) {
    this.store = store
    this.authenticator = authenticator
    this.snapshot = snapshot
    this.idempotencyRecords = new Map(
      snapshot.idempotencyRecords.map((record) => [record.key, record]),
    )
  }

  async executeCommand(command: Command, request: CommandRequest): Promise<CommandResult<object>> {
    const { campaignId, credentials, input, idempotencyKey, precondition } = request
    const context = this.authenticator.verifyCredentials(
      { ...credentials, campaignId },
      // An earlier command of the batch may have changed the players.
      { ...this.snapshot, campaign: this.workingSet?.campaign ?? this.snapshot.campaign },
    )
    assertCampaignContext(context)
    const { actor, campaign } = context
    assertRole(actor, command.minimumRole)
    const earlierRecord = idempotencyKey && this.idempotencyRecords.get(idempotencyKey.key)
    if (earlierRecord) return replayResult(earlierRecord, idempotencyKey)
    if (campaign.archived && !command.isOpenWhenArchived?.(input)) {
      const detail =
        'The campaign is archived, so it is read-only. A GM can PATCH it with `{ "archived": false }`.'
      throw createConflictError('campaign-archived', detail)
    }

    this.workingSet ??= {
      campaign,
      constructs: new Map(
        this.snapshot.constructs.map((stored) => [stored.id, parseConstruct(stored)]),
      ),
    }
    const unit = new UnitOfWork(this.workingSet, actor, this.now)
    if (actor.player) registerPlayer(unit, actor.player)
    if (precondition) assertPrecondition(command.getVersion?.(unit, actor, input), precondition)
    const result =
      'execute' in command
        ? command.execute(unit, actor, input)
        : await command.executeExclusively(unit, actor, input, this.store)
    if (unit.externalIdChanges.size > 0)
      await this.applyExternalIdChanges(unit, (externalId) =>
        command.locateExternalId?.(input, externalId),
      )
    revealSender(unit, actor)
    unit.applyToWorkingSet()

    if (idempotencyKey) {
      const entityIds = listShownEntityIds(unit.writes, actor)
      const record = {
        ...idempotencyKey,
        result: command.redactResult?.(result) ?? result,
        entityIds,
      }
      this.idempotencyRecords.set(record.key, record)
      unit.writes.push({ type: 'save-idempotency-record', record })
    }
    this.writes.push(unit.writes)
    return { result, isReplay: false }
  }

  private async applyExternalIdChanges(
    { campaign, externalIdChanges }: UnitOfWork,
    locateExternalId: (externalId: string) => string | undefined,
  ): Promise<void> {
    this.hasQueried = true
    await assertUniqueExternalIds(
      this.store,
      campaign.id,
      externalIdChanges,
      this.externalIdChanges,
      locateExternalId,
    )
    for (const [id, holder] of externalIdChanges) this.externalIdChanges.set(id, holder)
  }

  /** Undefined if no command wrote anything. */
  buildCommit(): Commit | undefined {
    const writes = this.writes.flat()
    return this.workingSet && writes.length > 0
      ? { campaign: this.workingSet.campaign, writes }
      : undefined
  }
}
