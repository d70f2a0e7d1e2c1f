import { v7 as generateId } from 'uuid'
import { computeIndexKey } from '../common/normalize.ts'
import type { Actor } from '../model/actor.ts'
import type { Campaign, CampaignFields } from '../model/campaign.ts'
import { isTimeDependent, type Construct } from '../model/construct.ts'
import type { Crafter, CrafterDirectory } from '../model/crafter.ts'
import type { EventPayload } from '../model/event-types.ts'
import type { Change, LoggedEvent } from '../model/event.ts'
import type { Player } from '../model/player.ts'
import type { Project } from '../model/project.ts'
import type { Write } from '../model/snapshot.ts'
import {
  buildChange,
  buildCrafterChange,
  buildProjectChange,
  listChangedFields,
  pickFields,
  QUEUE_FIELD,
  type CrafterEdit,
  buildConstructChange,
  buildCampaignChange,
  type ChangeDescription,
} from './changes.ts'
import type { ExternalIdChanges } from './constructs/external-ids.ts'

export type EventFields = EventPayload &
  Partial<
    Pick<
      LoggedEvent,
      'summary' | 'dice' | 'secret' | 'secretTo' | 'dailyKey' | 'parentSeq' | 'gameTime'
    >
  >

/** The campaign and the constructs that a batch has loaded. Null is a deleted construct. */
export interface WorkingSet {
  campaign: Campaign
  constructs: Map<string, Construct | null>
}

/** Records what one command changes. It does no I/O, and is discarded if the command throws. */
export class UnitOfWork {
  readonly writes: Write[] = []
  readonly externalIdChanges: ExternalIdChanges = new Map()
  readonly now: string
  campaign: Campaign
  private readonly actor: Actor
  private readonly workingSet: WorkingSet
  private readonly constructs: WorkingSet['constructs'] = new Map()
  private readonly projects = new Map<string, Project | null>()
  private changes: Change[] = []
  /** Their changes join the next event. Each crafter has one, however often it is saved. */
  private readonly crafterEdits = new Map<string, CrafterEdit>()
  private gameTimeAtLastEvent: number | null = null

  constructor(workingSet: WorkingSet, actor: Actor, now: string) {
    this.workingSet = workingSet
    this.campaign = workingSet.campaign
    this.actor = actor
    this.now = now
  }

  /** Finds only the constructs that the command lists in `listKeys`, or has created. */
  findConstruct(id: string): Construct | undefined {
    const source = this.constructs.has(id) ? this.constructs : this.workingSet.constructs
    return source.get(id) ?? undefined
  }

  /** `wasHidden` is for a deleted construct that returns, and says whether its history is hidden. */
  createConstruct(
    construct: Construct,
    {
      wasHidden = construct.hidden,
      ...description
    }: ChangeDescription & { wasHidden?: boolean } = {},
  ): void {
    this.constructs.set(construct.id, construct)
    this.campaign = { ...this.campaign, constructCount: this.campaign.constructCount + 1 }
    this.writes.push({ type: 'save-construct', construct })
    this.trackExternalId(construct, null)
    this.recordChange(
      buildConstructChange(
        construct,
        { before: null, changedFields: [], wasHidden, transition: 'appearance' },
        description,
      ),
    )
  }

  /**
   * Returns the next version of `construct`, even if no value in `fields` differs. `listedFields` are
   * logged as changed in any case, so that an undo covers the same fields as its event.
   */
  updateConstruct(
    construct: Construct,
    fields: Partial<Construct>,
    { listedFields, ...description }: ChangeDescription & { listedFields?: string[] } = {},
  ): Construct {
    const changedFields = listChangedFields(construct, fields, listedFields)
    const updated = { ...construct, ...fields, version: construct.version + 1, updatedAt: this.now }
    const { id, state, version, updatedAt } = updated
    if (this.findConstruct(id)) this.constructs.set(id, updated)
    this.trackExternalId(updated, construct.externalId)

    if (changedFields.every((field) => field === 'state')) {
      const update = { id, state, version, updatedAt, isTimeDependent: isTimeDependent(updated) }
      this.writes.push({ type: 'save-construct-state', update })
    } else {
      this.writes.push({ type: 'save-construct', construct: updated })
    }
    if (updated.masked !== construct.masked)
      this.writes.push({ type: 'set-history-masked', entityId: id, masked: updated.masked })

    const transition = state.status === construct.state.status ? null : 'status'
    const before = pickFields(construct, ['version', 'updatedAt', ...changedFields])
    this.recordChange(
      buildConstructChange(
        updated,
        { before, changedFields, wasHidden: construct.hidden, transition },
        description,
      ),
    )
    return updated
  }

  /** Puts the next event in the history of `construct`, which keeps its version. */
  mentionConstruct(construct: Construct, description: ChangeDescription): void {
    this.recordChange(
      buildConstructChange(
        construct,
        { before: {}, changedFields: [] },
        { result: {}, ...description },
      ),
    )
  }

  deleteConstruct(
    construct: Construct,
    { hidesHistory = false, ...description }: ChangeDescription & { hidesHistory?: boolean } = {},
  ): void {
    this.constructs.set(construct.id, null)
    this.campaign = { ...this.campaign, constructCount: this.campaign.constructCount - 1 }
    this.writes.push({ type: 'delete-construct', id: construct.id })
    this.trackExternalId({ ...construct, externalId: null }, construct.externalId)
    const difference = {
      before: construct,
      changedFields: [],
      version: construct.version + 1,
      state: null,
      hidden: construct.hidden || hidesHistory,
    }
    this.recordChange(buildConstructChange(construct, difference, description))
  }

  updateCampaign(fields: Partial<CampaignFields>): void {
    const previous = this.campaign
    const changedFields = listChangedFields<CampaignFields>(previous, fields)
    this.campaign = { ...previous, ...fields }
    if (fields.gameTime !== undefined) this.gameTimeAtLastEvent ??= previous.gameTime
    if (changedFields.some((field) => field !== 'gameTime'))
      this.writes.push({ type: 'save-campaign-settings' })
    this.changes.unshift(buildCampaignChange(previous, this.campaign, changedFields))
  }

  findPendingOperation(crafterId: string): CrafterEdit['operation'] {
    return this.crafterEdits.get(crafterId)?.operation
  }

  /** Creates the crafter if `id` is new, in which case `fields` must be complete. */
  saveCrafter(
    id: string,
    fields: Partial<Crafter>,
    description?: Omit<CrafterEdit, 'previous'>,
  ): Crafter {
    const current = this.campaign.crafters.get(id)
    const { previous } = this.editCrafter(id, description)
    if (current && listChangedFields(current, fields).length === 0) return current
    const version = previous ? previous.version + 1 : fields.version!
    const crafter = { ...current!, ...fields, version, updatedAt: this.now }
    this.replaceCrafters(id, new Map(this.campaign.crafters).set(id, crafter))
    return crafter
  }

  deleteCrafter(id: string, description: Omit<CrafterEdit, 'previous'>): void {
    this.editCrafter(id, description)
    const crafters = new Map(this.campaign.crafters)
    crafters.delete(id)
    this.replaceCrafters(id, crafters)
  }

  /** Finds only a project that this unit has saved. */
  findProject(id: string): Project | undefined {
    return this.projects.get(id) ?? undefined
  }

  /** A null `next` removes the project. With `hidesSecret`, the change is hidden if the project is secret. */
  saveProject<Next extends Project | null>(
    previous: Project | undefined,
    next: Next,
    { hidesSecret = false } = {},
  ): Next {
    const project =
      next && previous ? { ...next, version: previous.version + 1, updatedAt: this.now } : next
    const { id, crafterId, secret } = (project ?? previous)!
    this.projects.set(id, project)
    this.writes.push({ type: 'save-project', id, project })
    this.changes.push(buildProjectChange(previous, project, hidesSecret && secret))
    this.editCrafter(crafterId, {
      listedFields: [...(this.crafterEdits.get(crafterId)?.listedFields ?? []), QUEUE_FIELD],
    })
    return project
  }

  /** Stores `player` without logging a change. */
  savePlayer(player: Player): void {
    const players = this.campaign.players.withRecord(player)
    this.campaign = { ...this.campaign, players, playersRevision: players.revision }
    this.writes.push({ type: 'save-player', player })
  }

  updatePlayer(player: Player, fields: Partial<Player>, description?: ChangeDescription): Player {
    const updated = { ...player, ...fields }
    this.savePlayer(updated)
    const change = buildChange(
      'player',
      player.id,
      updated.name,
      player,
      listChangedFields(player, fields),
    )
    this.changes.push({ ...change, ...description })
    return updated
  }

  /** Logs the changes since the previous event as the campaign's next event. */
  appendEvent(fields: EventFields): LoggedEvent {
    this.campaign = { ...this.campaign, lastSeq: this.campaign.lastSeq + 1 }
    for (const [id, edit] of this.crafterEdits)
      this.recordChange(buildCrafterChange(edit, this.campaign.crafters.get(id)))
    this.crafterEdits.clear()
    const { name, player, tokenId } = this.actor
    const event: LoggedEvent = {
      seq: this.campaign.lastSeq,
      at: this.now,
      gameTime: this.campaign.gameTime,
      gameTimeBefore: this.gameTimeAtLastEvent,
      by: name,
      actorKey: player?.id ?? computeIndexKey(name),
      tokenId,
      summary: '',
      dice: [],
      result: null,
      secret: false,
      secretTo: (fields.secret && player?.id) || null,
      dailyKey: null,
      undoneBy: null,
      changes: this.changes,
      ...fields,
    }
    this.changes = []
    this.gameTimeAtLastEvent = null
    this.writes.push({ type: 'append-event', event })
    return event
  }

  /** Makes the changes visible to the later commands of the batch. */
  applyToWorkingSet(): void {
    if (this.changes.length + this.crafterEdits.size > 0)
      throw new Error('A command recorded changes without calling appendEvent.')
    this.workingSet.campaign = this.campaign
    for (const [id, construct] of this.constructs) this.workingSet.constructs.set(id, construct)
  }

  private trackExternalId({ id, name, externalId }: Construct, previous: string | null): void {
    if (externalId !== previous) this.externalIdChanges.set(id, { id, name, externalId })
  }

  private editCrafter(id: string, description?: Partial<CrafterEdit>): CrafterEdit {
    const edit = this.crafterEdits.getOrInsert(id, { previous: this.campaign.crafters.get(id) })
    return Object.assign(edit, description)
  }

  private replaceCrafters(changedId: string, crafters: CrafterDirectory): void {
    this.campaign = { ...this.campaign, crafters, craftersRevision: generateId() }
    this.writes.push({ type: 'save-crafter', id: changedId })
  }

  private recordChange(change: Change): void {
    const { entityId, hidden, wasHidden } = change
    this.changes.push(change)
    if (hidden !== wasHidden) this.writes.push({ type: 'set-history-hidden', entityId, hidden })
  }
}
