/** Links constructs to crafters. A construct's `creatorId` may be a crafter's id, and so may its `masterId`. */
import { normalizeName } from '../../common/normalize.ts'
import type { Campaign } from '../../model/campaign.ts'
import type { Construct } from '../../model/construct.ts'
import type { Crafter } from '../../model/crafter.ts'
import type { Sender } from '../../rules/action-types.ts'
import { getCreatorLabel, getMasterLabel } from '../../rules/kind.ts'

/** A crafter's player speaks for it, so that they can command its golems. */
export function getMasterId({ id, playerId }: Crafter): string {
  return playerId ?? id
}

function isCrafterName({ name }: Crafter, label: string | undefined): boolean {
  return label !== undefined && normalizeName(label) === normalizeName(name)
}

export function describeCrafterSender(
  { crafters, players }: Campaign,
  crafter: Crafter,
  construct: Construct,
): Sender {
  const { creatorId, masterId, ownerId } = construct
  const player = players.findById(crafter.playerId)
  const isCrafter = (id: string | null): boolean =>
    id === crafter.id || (player !== undefined && players.findById(id) === player)
  const creatorLabel = getCreatorLabel(construct)
  // A player's own creation stays theirs, whatever name it bears.
  const creator = crafters.get(creatorId ?? '') ?? players.findById(creatorId)
  const hasOtherCreator =
    creator !== undefined && !isCrafter(creator.id) && !isCrafterName(crafter, creator.name)
  return {
    isCreator:
      (creatorId ?? creatorLabel) === undefined
        ? undefined
        : !hasOtherCreator && (isCrafter(creatorId) || isCrafterName(crafter, creatorLabel)),
    isMaster: isCrafter(masterId ?? ownerId) || isCrafterName(crafter, getMasterLabel(construct)),
    isOtherPlayer: (name) => !isCrafterName(crafter, name),
  }
}
