import { fastifyCors } from '@fastify/cors'
import type { FastifyInstance } from 'fastify'
import type { Config } from '../config.ts'

/** Disables scripts, framing and MIME sniffing. HTML responses override the policy. */
const SECURITY_HEADERS = {
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
}

export async function setCommonHeaders(app: FastifyInstance, config: Config): Promise<void> {
  app.addHook('onRequest', (request, reply, done) => {
    reply.headers(SECURITY_HEADERS).header('x-request-id', request.id)
    done()
  })
  await app.register(fastifyCors, {
    origin: config.corsOrigins,
    methods: 'GET, HEAD, POST, PUT, PATCH, DELETE',
    exposedHeaders: 'ETag, Retry-After, *',
    maxAge: 7200,
    strictPreflight: false,
  })
}
