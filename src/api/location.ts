import type { FastifyReply } from 'fastify'
import { stripQuery } from './logging.ts'

/** Sets `Location` to `path`, relative to the request's URL so that it keeps a proxy's path prefix. */
export function setLocation(reply: FastifyReply, path: string): void {
  const { routeOptions, url } = reply.request
  const hasTrailingSlash = stripQuery(url).endsWith('/')
  const directoryDepth = routeOptions.url!.split('/').length - (hasTrailingSlash ? 1 : 2)
  reply.header('location', '../'.repeat(directoryDepth) + path.slice(1))
}
