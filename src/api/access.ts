import type { Role } from '../model/actor.ts'
import type { EntityKey } from '../model/snapshot.ts'

/**
 * Who may call a route. `anyone` and `roller` need no token. A role is the minimum role, so the
 * role `public` reaches only the routes that name it.
 */
export type Access = 'anyone' | 'roller' | Role | 'operator'

export interface AccessConfig {
  access?: Access
  /** The route executes a command, so it honours `Idempotency-Key`. */
  isCommand?: boolean
  /** The route honours `Idempotency-Key` although it executes no command. */
  isDeduplicated?: boolean
  /** The route's command honours `If-Match` and `If-None-Match`. */
  isConditional?: boolean
  /** The entities to load with the caller's token, for a read. */
  listKeys?(params: Record<string, string | undefined>): EntityKey[]
}

declare module 'fastify' {
  interface FastifyContextConfig extends AccessConfig {}
}

export function needsToken(access: Access): boolean {
  return access !== 'anyone' && access !== 'roller'
}

/** For a request that has a token. With one, an `anyone` route reveals the house rules. */
export function getMinimumRole(access: Access): Role | 'operator' {
  if (access === 'anyone') return 'viewer'
  return access === 'roller' ? 'player' : access
}
