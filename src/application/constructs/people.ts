/** Links a construct to the players who own, created and command it. */
import { createForbiddenError, createImpersonationError } from '../../common/domain-error.ts'
import { assertVisibleName, isVisibleName } from '../../common/names.ts'
import { normalizeName } from '../../common/normalize.ts'
import { getOwnProperty, type JsonObject } from '../../common/merge-patch.ts'
import type { Actor } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import type { Construct } from '../../model/construct.ts'
import { getNameScope, type Player, type PlayerDirectory } from '../../model/player.ts'
import type { PersonResolver, Sender } from '../../rules/action-types.ts'
import { getCreatorLabel, getMasterLabel, type ConstructData } from '../../rules/kind.ts'
import type { Roll } from '../../rules/roll.ts'
import { describeCrafterSender, getMasterId } from '../crafters/identity.ts'
import { findCrafter } from '../crafters/select.ts'
import { getListedPlayer, resolvePlayer, revealPlayer } from '../players/identify.ts'
import type { UnitOfWork } from '../unit-of-work.ts'

type Links = Pick<Construct, 'creatorId' | 'masterId'>

function isSameLabel(a: string | undefined, b: string | undefined): boolean {
  return normalizeName(a ?? '') === normalizeName(b ?? '')
}

/** Returns `label`, unless it would attribute the acts of the player `playerId` to another player. */
function getDisplayName(
  players: PlayerDirectory,
  label: string | undefined,
  playerId: string | null,
): string | undefined {
  const player = players.findById(playerId)
  if (label === undefined || !player || player.hidden) return label
  return players.isNameTaken(label, player.id) ? player.name : label
}

/** A player may name only another player, whereas a GM may name anyone or no one. */
export function readOwnerId(
  unit: UnitOfWork,
  actor: Actor,
  name: string | null,
  pointer: string,
): string | null {
  if (name !== null) assertVisibleName(name, pointer)
  if (actor.role === 'gm') return name === null ? null : resolvePlayer(unit, name, pointer).id
  if (name !== null) return getListedPlayer(unit, name, pointer).id
  throw createForbiddenError('Only a GM may leave a construct with no `owner`.', pointer)
}

/** Anyone can read the owner of a visible construct, so the list of players may show them too. */
export function revealOwner(
  unit: UnitOfWork,
  { ownerId, hidden }: Pick<Construct, 'ownerId' | 'hidden'>,
): void {
  const owner = unit.campaign.players.findById(ownerId)
  if (owner?.hidden && !hidden) revealPlayer(unit, owner)
}

/** Returns who acts if a request names no one: a player themselves, and for a GM the construct's owner. */
export function getDefaultPersonName(
  campaign: Campaign,
  actor: Actor,
  { ownerId }: Pick<Construct, 'ownerId'>,
): string {
  return (actor.crafter ?? actor.player ?? campaign.players.findById(ownerId) ?? actor).name
}

/** Neither a GM's own name nor an invisible one is a player's. */
function resolveLabel(
  unit: UnitOfWork,
  actor: Actor,
  label: string | undefined,
  pointer: string,
): string | null {
  const crafter = label === undefined ? undefined : findCrafter(unit.campaign, actor, label)
  if (crafter) return pointer.endsWith('/master') ? getMasterId(crafter) : crafter.id
  return label === undefined || label === actor.name || !isVisibleName(label)
    ? null
    : resolvePlayer(unit, label, pointer).id
}

/** The names in a player's request are their characters', and never identify anyone else. */
export function linkNewConstruct(unit: UnitOfWork, actor: Actor, data: ConstructData): Links {
  const { crafter } = actor
  if (crafter)
    return { creatorId: crafter.id, masterId: getMasterLabel(data) ? getMasterId(crafter) : null }
  if (actor.player)
    return { creatorId: actor.player.id, masterId: getMasterLabel(data) ? actor.player.id : null }
  return {
    creatorId: resolveLabel(unit, actor, getCreatorLabel(data), '/design/creator'),
    masterId: resolveLabel(unit, actor, getMasterLabel(data), '/state/master'),
  }
}

/** Returns the links of `previous` after `actor` has changed it to `data`. */
export function linkChangedConstruct(
  unit: UnitOfWork,
  actor: Actor,
  previous: Construct,
  data: ConstructData,
  hasNewMaster = false,
): Links {
  let { creatorId, masterId } = previous
  if (actor.crafter)
    return { creatorId, masterId: hasNewMaster ? getMasterId(actor.crafter) : masterId }
  if (actor.player) return { creatorId, masterId: hasNewMaster ? actor.player.id : masterId }

  const [creator, master] = [getCreatorLabel(data), getMasterLabel(data)]
  if (creator !== getCreatorLabel(previous))
    creatorId = resolveLabel(unit, actor, creator, '/design/creator')
  if (hasNewMaster || master !== getMasterLabel(previous)) {
    const { players } = unit.campaign
    const owner = players.findById(previous.ownerId)
    // The creator and the owner are the default masters, and their names alone may be ambiguous.
    if (master && isSameLabel(master, getDisplayName(players, creator, creatorId))) {
      const crafter = unit.campaign.crafters.get(creatorId ?? '')
      masterId = crafter ? getMasterId(crafter) : creatorId
    } else if (owner && master === owner.name) masterId = owner.id
    else masterId = resolveLabel(unit, actor, master, '/master')
  }
  return { creatorId, masterId }
}

function describePlayer(
  { players, crafters }: Campaign,
  player: Player,
  construct: Construct,
): Sender {
  const isPlayer = (id: string | null): boolean =>
    players.findById(crafters.get(id ?? '')?.playerId ?? id)?.id === player.id
  const { creatorId, masterId, ownerId } = construct
  return {
    isCreator:
      (creatorId ?? getCreatorLabel(construct)) === undefined ? undefined : isPlayer(creatorId),
    isMaster: isPlayer(masterId ?? ownerId),
    isOtherPlayer: (name) => players.isNameTaken(name, player.id),
  }
}

/** Describes a player to the rules. Undefined for a GM, who acts for whomever they name. */
export function describeSender(
  campaign: Campaign,
  { player, crafter }: Actor,
  construct: Construct,
): Sender | undefined {
  if (crafter) return describeCrafterSender(campaign, crafter, construct)
  return player && describePlayer(campaign, player, construct)
}

export function createPersonResolver(
  campaign: Campaign,
  { role }: Actor,
  construct: Construct,
): PersonResolver {
  const { players } = campaign
  return {
    findPlayer(name, pointer) {
      const player = players.findByName(name, getNameScope(role), pointer)
      return player && !player.hidden ? describePlayer(campaign, player, construct) : undefined
    },
    getCreatorName: () => getDisplayName(players, getCreatorLabel(construct), construct.creatorId),
    getMasterName: () => getDisplayName(players, getMasterLabel(construct), construct.masterId),
  }
}

/** Returns the state of a player's new construct, whose `master` must not be another player's name. */
export function relabelMaster(
  { players }: Campaign,
  { player }: Actor,
  state: ConstructData['state'],
): ConstructData['state'] {
  const isTaken = player && state.master && players.isNameTaken(state.master, player.id)
  return isTaken ? { ...state, master: player.name } : state
}

/** Rejects a player's roll that names another listed player as the person who acts. */
export function assertOwnRollName(
  { players }: Campaign,
  { player, crafter }: Actor,
  roll: Roll,
  request: object,
): void {
  const path = roll.getActorNamePath?.(request)
  if (!player || crafter || !path) return
  const name = path.reduce<unknown>((value, key) => getOwnProperty(value, key), request)
  if (typeof name === 'string' && players.isNameTaken(name, player.id))
    throw createImpersonationError(path, name, player.name)
}

/** A roll's summary defaults to `design.creator`, which a player may set to another player's name. */
export function buildSummaryInput(
  { players }: Campaign,
  { player, crafter }: Actor,
  request: JsonObject,
): JsonObject {
  if (crafter) return request
  const creator = getOwnProperty(request.design, 'creator')
  const isTaken = player && typeof creator === 'string' && players.isNameTaken(creator, player.id)
  return isTaken
    ? { ...request, design: { ...(request.design as object), creator: player.name } }
    : request
}
