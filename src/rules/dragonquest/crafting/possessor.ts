/** The link between a possessed golem and the crafter who possesses it. */
import { createConflictError, createForbiddenError } from '../../../common/domain-error.ts'
import type { JsonObject } from '../../../common/merge-patch.ts'
import { findName } from '../../../common/names.ts'
import type { ActionOutcome } from '../../action-types.ts'
import type { GolemContext } from '../binder-golem/actions/guards.ts'
import { isSamePerson } from '../people.ts'
import type { Possessor } from '../binder-golem/state.ts'
import { fillPossession } from './fill-rolls.ts'
import { findRank, getKnownRank } from './ranks.ts'
import { listAbilities, SPELLS } from './read-figures.ts'
import { getCrafter } from './schema.ts'

export function fillPossess(input: JsonObject, context: GolemContext): JsonObject {
  if (!getCrafter(context).isPlayerRequest) return fillPossession(input, context)
  throw createForbiddenError(
    "A player's crafter cannot skip the cast check and its FT. Roll Possess Golem (`spells/possess-golem/attempts`) with this golem as `construct`.",
  )
}

/** A possession that began without a crafter has no `crafterId`, and belongs to the master. */
export function fillCast(input: { spell: string }, context: GolemContext): JsonObject {
  const crafter = getCrafter(context)
  const { possessor } = context.state
  if (!possessor) return input
  const isPossessor =
    possessor.crafterId === undefined
      ? (context.sender?.isMaster ?? isSamePerson(possessor.name, crafter.name))
      : possessor.crafterId === crafter.id
  if (!isPossessor) {
    const detail = `\`crafter\` (${crafter.name}) is not ${context.name}'s \`possessor\` (${possessor.name}).`
    throw createConflictError('not-master', detail)
  }
  const spellId = findName(input.spell, SPELLS)
  if (findRank(listAbilities(crafter.figures), input.spell) === undefined)
    getKnownRank(crafter, spellId ? 'ranks' : 'abilities', spellId ?? input.spell, '/spell')
  return input
}

export function buildPossessorLoss(
  possessor: Possessor | null,
  FT = 0,
): Pick<ActionOutcome, 'loss'> {
  const crafterId = possessor?.crafterId
  return crafterId === undefined || FT === 0 ? {} : { loss: { crafterId, cost: { FT } } }
}
