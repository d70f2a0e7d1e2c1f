import { Type, type Static } from 'typebox'
import { v5 as deriveId, v7 as generateId } from 'uuid'
import { createValidationError } from '../common/domain-error.ts'
import { normalizePersonName } from '../common/names.ts'
import { normalizeName } from '../common/normalize.ts'
import { Id } from '../common/scalars.ts'
import { defineNullable, defineStrictObject, defineText } from '../common/schema.ts'
import type { TokenRole } from './actor.ts'

export const MAX_PLAYERS = 5000

/** A record outlives its merge or removal, because constructs and events refer to it by id. */
export const Player = defineStrictObject({
  id: Id,
  name: defineText(),
  /** The player's `Acting-As-Id`. */
  externalId: defineNullable(defineText()),
  /** The `Acting-As` that last came with `externalId`. Only a new one renames the player. */
  externalName: defineNullable(defineText()),
  /** A token was issued to the player, so that no new `Acting-As-Id` can claim the record. */
  hasToken: Type.Boolean(),
  /** Only a GM's token has used the name, and not to own a visible construct or send an open event. */
  hidden: Type.Boolean(),
  mergedInto: defineNullable(Id),
  isRemoved: Type.Boolean(),
})
export type Player = Static<typeof Player>

export function buildPlayer(name: string, fields?: Partial<Player>): Player {
  return {
    id: generateId(),
    name: normalizePersonName(name),
    externalId: null,
    externalName: null,
    hasToken: false,
    hidden: true,
    mergedInto: null,
    isRemoved: false,
    ...fields,
  }
}

/** The records that a name can match. `listed` excludes the hidden ones. */
export type NameScope = 'listed' | 'all'

export function getNameScope(role: TokenRole): NameScope {
  return role === 'gm' ? 'all' : 'listed'
}

const FORMAT_1_NAMESPACE = '6d1b0f0e-7c55-4c0a-9a53-2f6f6c656d73'

/** Format 1 identifies a player by exact name, so each name has its own id. */
export function deriveFormat1PlayerId(name: string): string {
  return deriveId(name, FORMAT_1_NAMESPACE)
}

export function buildFormat1Player(name: string, fields: Partial<Player>): Player {
  return buildPlayer(name, { id: deriveFormat1PlayerId(name), name, ...fields })
}

/** A campaign's players. It is immutable, so that requests can share it. */
export class PlayerDirectory {
  /** Changes whenever a record does. */
  revision: string | null
  protected readonly records: Map<string, Player>
  /** Lets `withRecord` reuse the normalized names. */
  private readonly nameKeys: Map<string, string>
  protected recordsByNameKey?: Map<string, Player[]>
  protected recordsByExternalId?: Map<string | null, Player[]>
  protected recordsByPlayer?: Map<Player | undefined, Player[]>

  constructor(
    records: Iterable<Player> = [],
    revision: string | null = null,
    nameKeys = new Map<string, string>(),
  ) {
    this.records = new Map(Array.from(records, (record) => [record.id, record]))
    this.revision = revision
    this.nameKeys = nameKeys
  }

  withRecord(record: Player): PlayerDirectory {
    return new PlayerDirectory(
      [...this.records.values(), record],
      generateId(),
      new Map(this.nameKeys),
    )
  }

  /** Returns a copy that `withRecord` changes in place, for one command that adds thousands of players. */
  createDraft(): PlayerDirectory {
    return new PlayerDraft(this.records.values(), this.revision)
  }

  get recordCount(): number {
    return this.records.size
  }

  /** Includes the merged and the removed. */
  listRecords(): Player[] {
    return [...this.records.values()]
  }

  findRecord(id: string): Player | undefined {
    return this.records.get(id)
  }

  /** Follows merges. Undefined if the player was removed. */
  findById(id: string | null): Player | undefined {
    const record = id === null ? undefined : this.records.get(id)
    if (record?.mergedInto) return this.findById(record.mergedInto)
    return record?.isRemoved ? undefined : record
  }

  /** Returns the record of `player`, and those that were merged into it. */
  listAliases(player: Player): Player[] {
    this.recordsByPlayer ??= Map.groupBy(this.records.values(), ({ id }) => this.findById(id))
    return this.recordsByPlayer.get(this.records.get(player.id) ?? player) ?? [player]
  }

  /** Returns the record that has `externalId`, which may have been merged into another. */
  findRecordByExternalId(externalId: string): Player | undefined {
    this.recordsByExternalId ??= Map.groupBy(this.records.values(), (record) => record.externalId)
    return this.recordsByExternalId.get(externalId)?.find(({ id }) => this.findById(id))
  }

  /**
   * A name can match both a hidden and a listed player. Names from format 1 can also match several
   * of either, of which an exact match excludes the others.
   */
  listByName(name: string, scope: NameScope): Player[] {
    this.recordsByNameKey ??= Map.groupBy(this.records.values(), (record) =>
      this.nameKeys.getOrInsertComputed(record.name, normalizeName),
    )
    const records =
      this.recordsByNameKey.get(normalizeName(name))?.filter(({ id }) => this.findById(id)) ?? []
    const { listed = [], hidden = [] } = Object.groupBy(records, (record) =>
      record.hidden || this.findById(record.id)!.hidden ? 'hidden' : 'listed',
    )
    const exactName = normalizePersonName(name)
    const matches = (scope === 'all' ? [listed, hidden] : [listed]).flatMap((group) => {
      const exactRecords = group.filter((record) => record.name === exactName)
      return exactRecords.length > 0 ? exactRecords : group
    })
    return [...new Set(matches.map(({ id }) => this.findById(id)!))]
  }

  /** Whether `name` identifies a listed player other than `playerId`. */
  isNameTaken(name: string, playerId?: string): boolean {
    return this.listByName(name, 'listed').some(({ id }) => id !== playerId)
  }

  /** `pointer` locates `name` in the request. */
  findByName(name: string, scope: NameScope, pointer: string): Player | undefined {
    const players = this.listByName(name, scope)
    if (players.length < 2) return players[0]
    const detail =
      this.listByName(name, 'listed').length === 1
        ? `"${name}" matches both a hidden and a listed player (${players.map(({ id }) => id).join(', ')}). Rename one, or merge them by id.`
        : `"${name}" matches ${players.length} players whose names differ only in spelling. Send one's exact name, or have the GM merge or rename them.`
    throw createValidationError('ambiguous-player', pointer, detail)
  }
}

class PlayerDraft extends PlayerDirectory {
  override withRecord(record: Player): PlayerDirectory {
    const previous = this.records.get(record.id) ?? record
    this.records.set(record.id, record)
    this.revision = generateId()
    this.recordsByExternalId = undefined
    this.recordsByPlayer = undefined
    const previousKey = normalizeName(previous.name)
    const namesakes = this.recordsByNameKey?.get(previousKey) ?? []
    this.recordsByNameKey?.set(
      previousKey,
      namesakes.filter(({ id }) => id !== record.id),
    )
    this.recordsByNameKey?.getOrInsert(normalizeName(record.name), []).push(record)
    return this
  }
}
