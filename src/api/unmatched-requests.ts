/** Responds with a 404 to an unknown path, and with a 405 to a known path and a wrong method. */
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify'
import createRouter from 'find-my-way'
import { DomainError } from '../common/domain-error.ts'
import { stripQuery } from './logging.ts'
import type { RateLimiter } from './rate-limit.ts'
import { prependRequestHook } from './route-hooks.ts'

export const ROUTER_OPTIONS = { ignoreTrailingSlash: true }

/**
 * The methods of each path. Fastify has a router for each method, so it alone would read
 * `GET /v1/campaigns/import` as a campaign's id. Here the most specific path wins for every method.
 */
class MethodIndex {
  private readonly router = createRouter(ROUTER_OPTIONS)

  addRoute(pattern: string, methods: string[]): void {
    const pathMethods: Set<string> | undefined = this.router.findRoute('GET', pattern)?.store
    if (pathMethods) for (const method of methods) pathMethods.add(method)
    // CORS answers OPTIONS on every path.
    else this.router.on('GET', pattern, () => {}, new Set(['OPTIONS', ...methods]))
  }

  findMethods(url: string): Set<string> | undefined {
    return this.router.find('GET', stripQuery(url))?.store
  }
}

/** Call this before any route is added. It rejects a request before its body is read. */
export async function rejectUnmatchedRequests(
  app: FastifyInstance,
  limitRate?: RateLimiter,
): Promise<void> {
  const methodIndex = new MethodIndex()

  function throwRoutingError({ method, url }: FastifyRequest, reply: FastifyReply): never {
    const path = stripQuery(url)
    const methods = methodIndex.findMethods(url)
    if (!methods || methods.has(method)) {
      const detail = `No route matches ${method} ${path}. /docs lists every route.`
      throw new DomainError('not-found', detail)
    }
    const allowedMethods = [...methods].toSorted().join(', ')
    reply.header('allow', allowedMethods)
    const detail = `The method (${method}) for ${path} must be one of: ${allowedMethods}.`
    throw new DomainError('method-not-allowed', detail)
  }

  async function rejectRequest(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    await limitRate?.(request, reply)
    throwRoutingError(request, reply)
  }

  app.addHook('onRoute', (route) => {
    methodIndex.addRoute(route.url, [route.method].flat())
    if (!route.url.includes(':')) return
    prependRequestHook(route, (request, reply, done) => {
      if (methodIndex.findMethods(request.url)?.has(request.method)) done()
      else rejectRequest(request, reply).catch(done)
    })
  })
  // This scope has no routes, so its hook runs only for requests that match none.
  await app.register(async (scope) => {
    scope.addHook('onRequest', rejectRequest)
    scope.setNotFoundHandler(throwRoutingError)
  })
}
