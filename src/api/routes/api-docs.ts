import { readFile } from 'node:fs/promises'
import { fastifySwaggerUi } from '@fastify/swagger-ui'
import type { FastifyInstance } from 'fastify'
import { stripQuery } from '../logging.ts'
import { createStaticHandler, type StaticHandler } from '../static-content.ts'
import { selectLazyResolver } from '../swagger-ui-plugin.ts'

const JSON_TYPE = 'application/json; charset=utf-8'

/** The large files that the page loads, with their content types. */
const LARGE_ASSETS = {
  'swagger-ui-bundle.js': 'text/javascript; charset=utf-8',
  'swagger-ui-standalone-preset.js': 'text/javascript; charset=utf-8',
  'swagger-ui.css': 'text/css; charset=utf-8',
}

/** Serves the OpenAPI document and Swagger UI. @fastify/swagger must already be registered. */
export async function registerApiDocsRoutes(app: FastifyInstance): Promise<void> {
  const sendDocument = createStaticHandler(JSON_TYPE, () => JSON.stringify(app.swagger()))
  app.get('/openapi.json', { schema: { hide: true } }, sendDocument)

  // The server's URL is relative to the document, and these copies are one directory down.
  const buildJsonCopy = (): string => JSON.stringify({ ...app.swagger(), servers: [{ url: '..' }] })
  const buildYamlCopy = (): string =>
    app.swagger({ yaml: true }).replace('\nservers:\n  - url: .\n', '\nservers:\n  - url: ..\n')
  const handlersByPath = new Map<string, StaticHandler>([
    ['/docs/json', createStaticHandler(JSON_TYPE, buildJsonCopy)],
    ['/docs/yaml', createStaticHandler('application/x-yaml', buildYamlCopy)],
    ['/docs/static/index.html', async (_request, reply) => reply.redirect('../')],
  ])
  for (const [name, contentType] of Object.entries(LARGE_ASSETS)) {
    const file = new URL(`static/${name}`, import.meta.resolve('@fastify/swagger-ui'))
    const sendAsset = createStaticHandler(contentType, () => readFile(file))
    handlersByPath.set(`/docs/static/${name}`, sendAsset)
  }
  await app.register(fastifySwaggerUi, {
    routePrefix: '/docs',
    // Relative asset URLs work under a proxy's path prefix.
    indexPrefix: '.',
    staticCSP:
      "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    theme: { title: 'Golemworks API' },
    uiConfig: {
      deepLinking: true,
      tryItOutEnabled: true,
      defaultModelsExpandDepth: 0,
      plugins: [selectLazyResolver],
    },
    // The plugin has no compression option, so this hook responds before its handlers do.
    uiHooks: {
      preHandler: (request, reply, done) => {
        // The plugin detects a trailing slash only at the very end of the URL.
        request.raw.url = stripQuery(request.url)
        const handler = handlersByPath.get(request.url)
        if (handler) handler(request, reply).catch(done)
        else done()
      },
    },
  })
}
