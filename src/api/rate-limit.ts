import { fastifyRateLimit } from '@fastify/rate-limit'
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify'
import { DomainError } from '../common/domain-error.ts'
import { prependRequestHook } from './route-hooks.ts'

/** Counts a request against `tokenId`, or else its IP address. Throws a 429 above the limit. */
export type RateLimiter = (
  request: FastifyRequest,
  reply: FastifyReply,
  tokenId?: string,
) => Promise<void>

export async function createRateLimiter(
  app: FastifyInstance,
  maxRequests: number,
): Promise<RateLimiter> {
  await app.register(fastifyRateLimit, { global: false })
  // A scope inherits its parent's registration of the plugin, so each limiter has its own options.
  const options = { max: maxRequests, timeWindow: 60_000, cache: 50_000 }
  const tokenIds = new WeakMap<FastifyRequest, string>()
  const limitByAddress = app.createRateLimit(options)
  const limitByToken = app.createRateLimit({
    ...options,
    keyGenerator: (request) => tokenIds.get(request)!,
  })

  return async (request, reply, tokenId) => {
    if (tokenId) tokenIds.set(request, tokenId)
    const usage = await (tokenId ? limitByToken : limitByAddress)(request)
    if (usage.isAllowed) return
    reply.headers({
      'x-ratelimit-limit': maxRequests,
      'x-ratelimit-remaining': usage.remaining,
      'x-ratelimit-reset': usage.ttlInSeconds,
    })
    if (!usage.isExceeded) return
    reply.header('retry-after', usage.ttlInSeconds)
    const detail = `Rate limit of ${maxRequests} requests per minute exceeded. Retry in ${usage.ttlInSeconds} seconds.`
    throw new DomainError('rate-limited', detail)
  }
}

/**
 * Counts by address the routes that have no `config.access`, such as the docs and the web client.
 * Authentication counts the others. `config.rateLimit: false` exempts a route.
 */
export function limitRoutesWithoutAccess(app: FastifyInstance, limitRate: RateLimiter): void {
  app.addHook('onRoute', (route) => {
    if (route.config?.access || route.config?.rateLimit === false) return
    prependRequestHook(route, (request, reply, done) => {
      limitRate(request, reply).then(() => done(), done)
    })
  })
}
