import type { onRequestHookHandler, RouteOptions } from 'fastify'

/** For an `onRoute` hook: runs `hook` before the route's own `onRequest` hooks. */
export function prependRequestHook(route: RouteOptions, hook: onRequestHookHandler): void {
  route.onRequest = [hook, route.onRequest ?? []].flat()
}
