import type { IncomingMessage, Server, ServerResponse } from 'node:http'
import type { TypeBoxTypeProvider } from '@fastify/type-provider-typebox'
import { fastify, type FastifyBaseLogger, type FastifyInstance } from 'fastify'
import type { Config } from '../config.ts'
import { BODY_LIMIT, registerJsonParser } from './body.ts'
import {
  cacheRemoteAddresses,
  closeIdleConnectionsOnShutdown,
  CONNECTION_OPTIONS,
} from './connections.ts'
import { sendProblem } from './errors.ts'
import { setCommonHeaders } from './headers.ts'
import { createRequestIdGenerator, RequestLog } from './logging.ts'
import { compileValidator } from './validation.ts'
import { runRequestsInPhases } from './request-phases.ts'
import { ROUTER_OPTIONS } from './unmatched-requests.ts'

export type App = FastifyInstance<
  Server,
  IncomingMessage,
  ServerResponse,
  FastifyBaseLogger,
  TypeBoxTypeProvider
>

/** Creates a Fastify instance with parsing, validation, errors and headers, but no routes. */
export async function createServer(config: Config, log: FastifyBaseLogger): Promise<App> {
  const app = fastify({
    loggerInstance: log,
    logController: new RequestLog(),
    // A child logger per request costs more than its one log line, so log calls pass `reqId`.
    childLoggerFactory: (logger) => logger,
    genReqId: createRequestIdGenerator(),
    trustProxy: config.trustProxy,
    bodyLimit: BODY_LIMIT,
    ...CONNECTION_OPTIONS,
    return503OnClosing: false,
    routerOptions: ROUTER_OPTIONS,
    frameworkErrors: sendProblem,
  })
  app.setValidatorCompiler(compileValidator)
  // Response schemas serve OpenAPI and the tests only. They never remove fields from a response.
  app.setSerializerCompiler(() => (data) => JSON.stringify(data))
  app.setErrorHandler(sendProblem)
  registerJsonParser(app)
  runRequestsInPhases(app)
  cacheRemoteAddresses(app)
  closeIdleConnectionsOnShutdown(app)
  await setCommonHeaders(app, config)
  return app.withTypeProvider<TypeBoxTypeProvider>()
}
