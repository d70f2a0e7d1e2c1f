import { createForbiddenError } from '../common/domain-error.ts'
import type { Crafter } from './crafter.ts'
import type { Player } from './player.ts'

/** In ascending order of rights. */
export const ROLES = ['public', 'viewer', 'player', 'gm'] as const
export type Role = (typeof ROLES)[number]

/** A bot has no rights of its own. Each of its requests is that of the player in `Acting-As`. */
export const TOKEN_ROLES = [...ROLES, 'bot'] as const
export type TokenRole = (typeof TOKEN_ROLES)[number]

/** The authenticated sender of a command or query. */
export interface Actor {
  /** Null for the operator. */
  tokenId: string | null
  name: string
  /** `player` if the token sends `Acting-As`. */
  role: Role
  /** Set for the role `player`. */
  player?: Player
  /** The ids of `player` and of those that were merged into it. */
  playerIds?: string[]
  /** The crafter who does the work of this request, as it was before it paid. */
  crafter?: Crafter
}

/** Many people share such a token, so it may be sent in a URL, and its use is counted by address. */
export function isSharedRole(role: TokenRole | 'operator' | undefined): boolean {
  return role === 'public' || role === 'viewer'
}

/** Rejects an actor whose role is lower than `minimumRole`. */
export function assertRole({ role, tokenId }: Actor, minimumRole: Role | 'operator'): void {
  if (role === 'public' && minimumRole !== 'public') {
    throw createForbiddenError(
      'The role public may only read and follow constructs. Use another token, or none for the printed rules.',
    )
  }
  if (minimumRole === 'operator' && (tokenId !== null || role !== 'gm')) {
    throw createForbiddenError("This request requires the operator's token, ADMIN_TOKEN.")
  }
  if (minimumRole === 'gm' && role !== 'gm') {
    throw createForbiddenError(`This request requires the role gm, and your role is ${role}.`)
  }
  if (minimumRole === 'player' && role === 'viewer') {
    throw createForbiddenError("A viewer's token is read-only. Ask the GM for a player's token.")
  }
}

/** Rejects `input` if it has any of `fields`, unless `actor` is a GM. */
export function assertGmFieldsOmitted(actor: Actor, input: object, fields: string[]): void {
  const field = fields.find((name) => Reflect.get(input, name) !== undefined)
  if (field && actor.role !== 'gm') {
    throw createForbiddenError(`Only a GM may send \`${field}\`. Omit it.`, `/${field}`)
  }
}
