/** Resolves the names in a request to players. */
import { createValidationError, createCapacityError } from '../../common/domain-error.ts'
import { MAX_NAME_LENGTH } from '../../common/schema.ts'
import {
  buildPlayer,
  MAX_PLAYERS,
  type NameScope,
  type Player,
  type PlayerDirectory,
} from '../../model/player.ts'
import type { UnitOfWork } from '../unit-of-work.ts'

/** Listed names stay unique, so that `owner` and the history never pass one player off as another. */
function findFreeName(players: PlayerDirectory, name: string, playerId?: string): string {
  let candidate = name
  for (let number = 2; players.isNameTaken(candidate, playerId); number++) {
    const suffix = ` (${number})`
    candidate =
      Array.from(name)
        .slice(0, MAX_NAME_LENGTH - suffix.length)
        .join('') + suffix
  }
  return candidate
}

function identifyByExternalId(players: PlayerDirectory, name: string, externalId: string): Player {
  const record = players.findRecordByExternalId(externalId)
  if (record?.mergedInto) return players.findById(record.id)!
  if (record?.externalName === name) return record
  if (record) return { ...record, name: findFreeName(players, name, record.id), externalName: name }

  // A listed player who has only been a name, such as an `owner`, belongs to the first id that uses it.
  const identity = { externalId, externalName: name }
  const [namesake, ...others] = players.listByName(name, 'listed')
  const isUnclaimed =
    namesake &&
    others.length === 0 &&
    players.listAliases(namesake).every((alias) => alias.externalId === null && !alias.hasToken)
  return isUnclaimed
    ? { ...namesake, ...identity }
    : buildPlayer(findFreeName(players, name), identity)
}

/** A listed player may have taken the name while `player` was hidden. */
function buildListedPlayer(players: PlayerDirectory, player: Player): Player {
  if (!player.hidden) return player
  return { ...player, name: findFreeName(players, player.name, player.id), hidden: false }
}

/**
 * Returns the player that `Acting-As` and `Acting-As-Id` name. A command saves it if it is new or
 * changed. `scope` is the token's, so only a GM's token reaches a hidden player or leaves one hidden.
 */
export function identifyPlayer(
  players: PlayerDirectory,
  scope: NameScope,
  name: string,
  externalId?: string,
): Player {
  const player =
    externalId === undefined
      ? (players.findByName(name, scope, '/Acting-As') ?? buildPlayer(name))
      : identifyByExternalId(players, name, externalId)
  return scope === 'all' ? player : buildListedPlayer(players, player)
}

/** Saves `player` if it is new or changed. That is not an event. */
export function registerPlayer(unit: UnitOfWork, player: Player): Player {
  const { players } = unit.campaign
  const record = players.findRecord(player.id)
  if (!record && players.recordCount >= MAX_PLAYERS) {
    throw createCapacityError(
      MAX_PLAYERS,
      'players, including removed ones',
      "Use an existing player's name.",
    )
  }
  if (record !== player) unit.savePlayer(player)
  return player
}

/** Lists `player` for every reader, and returns the saved record. */
export function revealPlayer(unit: UnitOfWork, player: Player): Player {
  return registerPlayer(unit, buildListedPlayer(unit.campaign.players, player))
}

/** Returns the player that a GM names, whom it creates if necessary. */
export function resolvePlayer(unit: UnitOfWork, name: string, pointer: string): Player {
  return registerPlayer(
    unit,
    unit.campaign.players.findByName(name, 'all', pointer) ?? buildPlayer(name),
  )
}

/** Returns the player that another player names. A typo must not create one. */
export function getListedPlayer({ campaign }: UnitOfWork, name: string, pointer: string): Player {
  const player = campaign.players.findByName(name, 'listed', pointer)
  if (player) return player
  const detail = `"${name}" is not a player in this campaign. GET …/players lists them.`
  throw createValidationError('unknown-name', pointer, detail)
}
