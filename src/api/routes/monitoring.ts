import type { Registry } from '@prometheus-io/client'
import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { defineJsonResponse } from '../replies.ts'
import type { App } from '../server.ts'
import { defineStrictObject, setSchemaTitle } from '../../common/schema.ts'

const Health = setSchemaTitle('Health', defineStrictObject({ status: Type.Literal('ok') }))
const OK = { status: 'ok' }

export function registerMonitoringRoutes(
  app: App,
  { store }: Application,
  metrics: Registry,
): void {
  const probeSchema = { tags: ['Operation'], security: [], querystring: defineStrictObject({}) }

  app.get(
    '/healthz',
    {
      config: { rateLimit: false },
      schema: {
        ...probeSchema,
        operationId: 'getHealth',
        summary: 'Check liveness',
        description: 'It does not query the database.',
        response: {
          200: defineJsonResponse('The process is running.', Health),
          ...defineErrorResponses(422),
        },
      },
    },
    () => OK,
  )

  app.get(
    '/readyz',
    {
      config: { rateLimit: false },
      schema: {
        ...probeSchema,
        operationId: 'getReadiness',
        summary: 'Check readiness',
        description: 'It queries the database.',
        response: {
          200: defineJsonResponse('The database responds.', Health),
          ...defineErrorResponses(422, 503),
        },
      },
    },
    async () => {
      await store.checkConnection()
      return OK
    },
  )

  app.get(
    '/metrics',
    {
      config: { access: 'operator' },
      schema: {
        operationId: 'getMetrics',
        tags: ['Operation'],
        summary: 'Read metrics for Prometheus',
        description: "This instance's request times, memory and event loop delay.",
        response: {
          200: {
            description: 'The metrics.',
            content: { 'text/plain': { schema: Type.String() } },
          },
        },
      },
    },
    (_request, reply) => {
      reply.type(metrics.contentType)
      return metrics.metrics()
    },
  )
}
