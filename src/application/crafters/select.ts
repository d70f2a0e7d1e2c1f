/** Decides which crafter acts, and puts its figures in a request. */
import type { TObject } from 'typebox'
import { createForbiddenError, createInvalidFieldError } from '../../common/domain-error.ts'
import type { JsonObject } from '../../common/merge-patch.ts'
import { normalizeName } from '../../common/normalize.ts'
import { validateInput } from '../../common/validation.ts'
import type { Actor } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import { getCrafterSystem, type Crafter } from '../../model/crafter.ts'
import { getRulebook } from '../../model/rulebooks.ts'
import { isVisible, type Reader } from '../../model/visibility.ts'
import type { Crafting } from '../../rules/crafter.ts'
import type { RuleContext, System } from '../../rules/system.ts'

/** Returns undefined if no crafter that `reader` may see has the id or name `reference`. */
export function findCrafter(
  { crafters }: Campaign,
  reader: Reader,
  reference: string,
): Crafter | undefined {
  if (crafters.size === 0) return undefined
  const nameKey = normalizeName(reference)
  const crafter =
    crafters.get(reference.toLowerCase()) ??
    crafters.values().find(({ name }) => normalizeName(name) === nameKey)
  return crafter && isVisible(crafter, reader) ? crafter : undefined
}

export function getNamedCrafter(campaign: Campaign, reader: Reader, reference: string): Crafter {
  const crafter = findCrafter(campaign, reader, reference)
  if (crafter) return crafter
  throw createInvalidFieldError(
    '/crafter',
    `\`crafter\` (${reference}) must be the id or name of a crafter of this campaign.`,
  )
}

export function listOwnCrafters({ crafters }: Campaign, { playerIds }: Actor): Crafter[] {
  if (!playerIds || crafters.size === 0) return []
  return [...crafters.values()].filter(
    ({ playerId }) => playerId !== null && playerIds.includes(playerId),
  )
}

export function assertCrafterControl(actor: Actor, { name, playerId }: Crafter): void {
  if (actor.role === 'gm' || (playerId !== null && actor.playerIds?.includes(playerId))) return
  throw createForbiddenError(`Only the \`player\` of ${name}, or a GM, may use it.`, '/crafter')
}

function assertSystem(crafter: Crafter, system: System): Crafter {
  if (crafter.system === system.id) return crafter
  const detail = `${crafter.name} is a crafter of ${getCrafterSystem(crafter).name}, and this is a rule of ${system.name}.`
  throw createInvalidFieldError('/crafter', detail)
}

/** A calculation may read any visible crafter, and needs none. */
export function selectCrafterToRead(
  campaign: Campaign,
  actor: Actor,
  system: System,
  reference?: string,
): Crafter | undefined {
  if (reference !== undefined)
    return assertSystem(getNamedCrafter(campaign, actor, reference), system)
  const candidates = listOwnCrafters(campaign, actor).filter(
    (crafter) => crafter.system === system.id,
  )
  if (candidates.length < 2) return candidates[0]
  const names = candidates.map(({ name }) => name).join(', ')
  throw createInvalidFieldError(
    '/crafter',
    `\`crafter\` is required, because you have several: ${names}.`,
  )
}

/** A player who has any crafter always acts as one, so that no work is free. */
export function selectCrafterToAct(
  campaign: Campaign,
  actor: Actor,
  system: System,
  reference?: string,
): Crafter | undefined {
  const crafter = selectCrafterToRead(campaign, actor, system, reference)
  if (crafter) assertCrafterControl(actor, crafter)
  else if (listOwnCrafters(campaign, actor).length > 0)
    throw createForbiddenError(
      `You have no crafter of ${system.name}. Ask the GM for one.`,
      '/crafter',
    )
  return crafter
}

/** Returns `actor` with the crafter who does the work of `rule`. Only a rule with `crafting` needs one. */
export function selectWorker(
  campaign: Campaign,
  actor: Actor,
  rule: { system: System; crafting?: object },
  reference?: string,
): Actor {
  const crafter =
    rule.crafting || reference !== undefined
      ? selectCrafterToAct(campaign, actor, rule.system, reference)
      : undefined
  return crafter ? { ...actor, crafter } : actor
}

export function buildRuleContext(
  campaign: Campaign,
  { crafter, role }: Actor,
  system: System,
  explain?: boolean,
): RuleContext {
  const context = getRulebook(system, campaign).createContext(explain)
  if (!crafter) return context
  const { id, name, figures, state } = crafter
  return { ...context, crafter: { id, name, figures, state, isPlayerRequest: role === 'player' } }
}

/** `requestInput` has passed the request's schema, which a crafter may make looser than `schema`. */
export function completeInput<Context extends RuleContext>(
  schema: TObject,
  crafting: Crafting<Context> | undefined,
  requestInput: JsonObject,
  context: Context,
): JsonObject {
  if (context.crafter && crafting)
    return validateInput(schema, crafting.fillInput(structuredClone(requestInput), context))
  return crafting?.input ? validateInput(schema, requestInput) : requestInput
}
