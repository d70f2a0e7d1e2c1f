import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify'
import {
  assertCampaignContext,
  type AuthContext,
  type Authenticator,
  type CampaignContext,
} from '../application/authenticator.ts'
import { assertRole, isSharedRole } from '../model/actor.ts'
import { isUnavailable } from '../store/database/errors.ts'
import { addAccessSchemas } from './access-schemas.ts'
import { getMinimumRole, needsToken, type Access, type AccessConfig } from './access.ts'
import { assertHeadersSupported } from './commands.ts'
import {
  createTokenRequiredError,
  isAnonymous,
  readCredentials,
  type RawRequest,
} from './credentials.ts'
import { sendProblem } from './errors.ts'
import type { RateLimiter } from './rate-limit.ts'

declare module 'fastify' {
  interface FastifyRequest {
    /** Null if the request has no token. */
    authContext: AuthContext | null
  }
}

/** For a route under `/v1/campaigns/{id}`. */
export function getCampaignContext({ authContext }: FastifyRequest): CampaignContext {
  assertCampaignContext(authContext)
  return authContext
}

/** Undefined if the request is counted by address. */
function getRateLimitKey(context: AuthContext | null): string | undefined {
  if (!context || isSharedRole(context.actor.role)) return undefined
  return context.actor.tokenId ?? 'operator'
}

function setVaryHeader(reply: FastifyReply): void {
  reply.header(
    'vary',
    reply.hasHeader('vary')
      ? 'Authorization, Acting-As, Acting-As-Id, Origin'
      : 'Authorization, Acting-As, Acting-As-Id',
  )
}

/** Checks each route's `config.access` before its body is read. Every `/v1` route must have one. */
export function registerAuthentication(
  app: FastifyInstance,
  authenticator: Authenticator,
  limitRate?: RateLimiter,
): void {
  async function authorizeRequest(
    request: RawRequest,
    reply: FastifyReply,
    access: Access,
    config: AccessConfig,
  ): Promise<void> {
    try {
      if (!isAnonymous(request)) {
        const credentials = readCredentials(request)
        // The campaign in the path of an operator's route may be deleted.
        if (access === 'operator') credentials.campaignId = undefined
        request.authContext =
          (config.isCommand && authenticator.recallContext(credentials)) ||
          (await authenticator.authenticate(credentials, config.listKeys?.(request.params)))
      }
    } finally {
      if (limitRate) await limitRate(request, reply, getRateLimitKey(request.authContext))
    }
    if (request.authContext) {
      reply.header('cache-control', 'private, no-cache')
      const minimumRole = getMinimumRole(access)
      assertRole(request.authContext.actor, minimumRole)
      // A viewer cannot write, so a POST that accepts that role is a read.
      if (request.method !== 'GET' && request.method !== 'HEAD' && minimumRole !== 'viewer')
        assertHeadersSupported(request, config)
    } else if (needsToken(access)) {
      throw createTokenRequiredError()
    }
  }

  /** A recalled token may have been revoked, and its 401 takes precedence over any other error. */
  function sendCommandError(error: Error, request: FastifyRequest, reply: FastifyReply): void {
    const context = request.authContext
    if (!context || context.snapshot || isUnavailable(error)) {
      sendProblem(error, request, reply)
      return
    }
    authenticator.authenticate(context.credentials).then(
      () => sendProblem(error, request, reply),
      (authError: Error) => sendProblem(authError, request, reply),
    )
  }

  app.decorateRequest('authContext', null)
  app.addHook('onRoute', (route) => {
    const { config = {} } = route
    const { access } = config
    if (!access && route.url.startsWith('/v1')) throw new Error(`${route.url} has no config.access`)
    if (!access) return
    route.schema = addAccessSchemas(route, access)
    if (config.isCommand) route.errorHandler = sendCommandError
    route.onRequest = (request, reply, done) => {
      const rawRequest = request as RawRequest
      setVaryHeader(reply)
      if (!limitRate && !needsToken(access) && isAnonymous(rawRequest)) done()
      else authorizeRequest(rawRequest, reply, access, config).then(() => done(), done)
    }
  })
}
