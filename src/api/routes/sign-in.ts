import type { Application } from '../../application/application.ts'
import { defineStrictObject, defineText } from '../../common/schema.ts'
import { createRateLimiter } from '../rate-limit.ts'
import type { App } from '../server.ts'

/** For each address. It applies even if `RATE_LIMIT_PER_MINUTE` is 0. */
const MAX_ATTEMPTS_PER_MINUTE = 10

/** Only the web client calls this route, so it is outside `/v1` and the OpenAPI document. */
export async function registerSignInRoute(
  app: App,
  { operatorSignIn }: Application,
): Promise<void> {
  const limitRate = await createRateLimiter(app, MAX_ATTEMPTS_PER_MINUTE)
  app.post(
    '/sign-in',
    {
      onRequest: async (request, reply) => limitRate(request, reply),
      schema: { hide: true, body: defineStrictObject({ code: defineText() }) },
    },
    ({ body }, reply) => {
      reply.header('cache-control', 'no-store')
      return { token: operatorSignIn.exchangeCode(body.code) }
    },
  )
}
