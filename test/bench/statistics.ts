/** Compares the calculation routes with a bare Fastify server. */
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { KINDS, ROLLS } from '../../src/rules/catalog.ts'
import { expectSuccess } from '../support/api.ts'
import { createPostgresDatabase, createTemporaryDirectory } from '../support/databases.ts'
import { DESIGNS } from './designs.ts'
import { measureRate } from './load.ts'
import { compareSubjects, createArray } from './measure.ts'
import { getRoundSeconds, selectRows } from './options.ts'
import { formatRatio, printRow, startTable } from './report.ts'
import { startGolemworks, startServer } from './servers.ts'

const generateDesign = ({ id, example }) => DESIGNS[id]?.() ?? example

const ROUTES = [
  ...KINDS.map((kind) => ({
    path: `/v1/stats/${kind.id}`,
    schema: kind.schemas.design,
    body: () => generateDesign(kind),
  })),
  ...ROLLS.filter(({ odds }) => odds).flatMap(({ path, schemas, example, creates }) =>
    [path, path.replace('attempts', 'odds')].map((route) => ({
      path: `/v1/${route}`,
      schema: schemas.input,
      body: () => ({ ...example, design: generateDesign(creates?.kind ?? KINDS[0]) }),
    })),
  ),
]

export async function benchmarkStatistics() {
  const service = await startGolemworks(await createPostgresDatabase())
  const routes = []
  const routesByPath = Object.fromEntries(ROUTES.map((route) => [route.path, route]))
  for (const [path, { schema, body }] of selectRows(routesByPath)) {
    const requests = createArray(200, () => ({ path, body: body() }))
    const responses = await Promise.all(
      requests.map((request) => expectSuccess(service.anonymous.post(path, request.body))),
    )
    const getJsonLength = (response) => JSON.stringify(response).length
    const meanLength =
      responses.reduce((sum, response) => sum + getJsonLength(response), 0) / responses.length
    const [response] = responses.toSorted(
      (a, b) => Math.abs(getJsonLength(a) - meanLength) - Math.abs(getJsonLength(b) - meanLength),
    )
    routes.push({ path, schema, requests, response })
  }
  const file = join(createTemporaryDirectory(), 'routes.json')
  writeFileSync(file, JSON.stringify(routes))
  const bare = await startServer('exec node test/bench/bare.js', { ROUTES_FILE: file })

  startTable('Route', 'Golemworks, req/s', 'Bare Fastify, req/s', 'Ratio')
  for (const { path, requests } of routes) {
    const [serviceRate, bareRate] = await compareSubjects(
      [service, bare].map(({ url }) => ({ url, requests, expected: '"rulings"' })),
      measureRate,
      getRoundSeconds(1),
    )
    printRow(`\`${path}\``, serviceRate, bareRate, formatRatio(serviceRate, bareRate))
  }
  await Promise.all([service.stop(), bare.stop()])
}
