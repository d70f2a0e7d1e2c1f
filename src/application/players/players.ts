import { formatDifferences, listDifferences } from '../../common/differences.ts'
import {
  createConflictError,
  createInvalidFieldError,
  createNotFoundError,
  omitErrorPointers,
} from '../../common/domain-error.ts'
import { assertVisibleName, normalizePersonName } from '../../common/names.ts'
import type { Change } from '../../model/event.ts'
import type { Player, PlayerDirectory } from '../../model/player.ts'
import { isVisible, serializePlayer, type PlayerView } from '../../model/visibility.ts'
import type { CampaignContext } from '../authenticator.ts'
import type { Command } from '../command.ts'
import { listChangedFields } from '../changes.ts'
import type { ChangeDescription, UnitOfWork } from '../unit-of-work.ts'
import { revealPlayer } from './identify.ts'

interface PlayerTarget {
  playerId: string
}

export type PlayerChanges = Partial<Pick<Player, 'name' | 'externalId'>>

export function listPlayers({ campaign: { players }, actor }: CampaignContext): {
  items: PlayerView[]
} {
  const items = players
    .listRecords()
    .filter((record) => players.findById(record.id) === record && isVisible(record, actor))
    .toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
  return { items: items.map((player) => serializePlayer(player, actor)) }
}

function getPlayer({ campaign }: UnitOfWork, playerId: string): Player {
  const player = campaign.players.findById(playerId.toLowerCase())
  if (player?.id !== playerId.toLowerCase()) throw createNotFoundError('player')
  return player
}

/** Rejects `fields` if they would let a name or an `Acting-As-Id` identify two players. */
function assertUniqueIdentity(
  players: PlayerDirectory,
  playerId: string,
  { name, externalId }: PlayerChanges,
): void {
  const namesake = name && players.listByName(name, 'all').find(({ id }) => id !== playerId)
  if (namesake) {
    throw createConflictError(
      'name-taken',
      `\`name\` (${name}) identifies ${namesake.name}. Choose another, or merge the two players.`,
      '/name',
    )
  }
  const holder = players.findById(
    (externalId && players.findRecordByExternalId(externalId)?.id) ?? null,
  )
  if (holder && holder.id !== playerId) {
    throw createConflictError(
      'external-id-taken',
      `\`externalId\` (${externalId}) identifies ${holder.name}. Clear it there, or merge the two players.`,
      '/externalId',
    )
  }
}

export const updatePlayer: Command<PlayerTarget & { changes: PlayerChanges }, PlayerView> = {
  minimumRole: 'gm',
  execute(unit, actor, { playerId, changes }) {
    const player = getPlayer(unit, playerId)
    if (changes.name) assertVisibleName(changes.name, '/name')
    const fields = { ...changes, ...(changes.name && { name: normalizePersonName(changes.name) }) }
    const changedFields = listChangedFields<Player>(player, fields)
    if (changedFields.length === 0) return serializePlayer(player, actor)
    assertUniqueIdentity(unit.campaign.players, player.id, fields)

    const secret = player.hidden || !changedFields.includes('name')
    // Only a GM may read `externalId`, so an open event omits it.
    const summary = secret
      ? formatDifferences(
          `The player ${player.name} was edited`,
          listDifferences(player, { ...player, ...fields }),
        )
      : `${player.name} is now called ${fields.name}`
    const updated = unit.updatePlayer(player, fields, { summary })
    unit.appendEvent({ type: 'player.updated', secret })
    return serializePlayer(updated, actor)
  },
}

export const mergePlayer: Command<PlayerTarget & { into: string }, PlayerView> = {
  minimumRole: 'gm',
  execute(unit, actor, { playerId, into }) {
    const player = getPlayer(unit, playerId)
    const { players } = unit.campaign
    const target = players.findById(into.toLowerCase()) ?? players.findByName(into, 'all', '/into')
    if (!target || target === player) {
      throw createInvalidFieldError(
        '/into',
        `\`into\` (${into}) must be the id or name of another player.`,
      )
    }
    unit.updatePlayer(
      player,
      { mergedInto: target.id },
      { summary: `${player.name} was merged into ${target.name}` },
    )
    const merged = player.hidden ? target : revealPlayer(unit, target)
    unit.appendEvent({ type: 'player.merged', secret: player.hidden })
    return serializePlayer(merged, actor)
  },
}

/** Undo restores the player's constructs and secret rolls, but never a revoked token. */
export const removePlayer: Command<PlayerTarget> = {
  minimumRole: 'gm',
  async executeExclusively(unit, _actor, { playerId }, store) {
    const player = getPlayer(unit, playerId)
    const { id: campaignId, players } = unit.campaign
    for (const token of await store.tokens.list(campaignId)) {
      if (players.findById(token.playerId) === player)
        unit.writes.push({ type: 'delete-token', id: token.id })
    }
    unit.updatePlayer(
      player,
      { isRemoved: true },
      { summary: `${player.name} was removed as a player` },
    )
    unit.appendEvent({ type: 'player.removed', secret: player.hidden })
    return {}
  },
}

/** Restores `change.before`, unless the name or id that it brings back has been taken since. */
export function revertPlayerChange(
  unit: UnitOfWork,
  change: Change,
  description: ChangeDescription,
): void {
  const { players } = unit.campaign
  const record = players.findRecord(change.entityId)!
  const before: Partial<Player> = { ...change.before }
  const target = players.findById(before.mergedInto ?? null)
  if (before.mergedInto && (!target || target === record)) {
    throw createConflictError(
      'cannot-undo',
      `The player that ${record.name} would be merged into no longer exists.`,
    )
  }
  unit.updatePlayer(record, before, description)
  // A merge lists its hidden target, which may have the same name.
  const isUnmerged = before.mergedInto === null && !record.hidden
  if (isUnmerged && unit.campaign.players.isNameTaken(record.name, record.id)) {
    throw createConflictError(
      'name-taken',
      `\`name\` (${record.name}) would identify two listed players. Rename the remaining player first.`,
    )
  }
  const playerId = players.findById(record.id)?.id ?? record.id
  omitErrorPointers(() =>
    assertUniqueIdentity(players, playerId, record.isRemoved ? record : before),
  )
}
