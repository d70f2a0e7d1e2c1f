/** Baseline Fastify server: each route validates the body and returns a constant response. */
import { readFileSync } from 'node:fs'
import { fastify } from 'fastify'

const app = fastify({ ajv: { customOptions: { allowUnionTypes: true, strictSchema: false } } })
for (const { path, schema, response } of JSON.parse(
  readFileSync(process.env.ROUTES_FILE, 'utf8'),
)) {
  app.post(path, { schema: { body: schema } }, () => response)
}
await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT) })
