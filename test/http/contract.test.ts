import assert from 'node:assert'
import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import t from 'tap'
import { buildGeneratedFiles } from '../../scripts/generated-files.ts'
import { applyMergePatch } from '../../src/common/merge-patch.ts'
import { expectSuccess } from '../support/api.ts'
import { corruptValues, generateValues } from '../support/arbitrary.ts'
import { operations } from '../support/contract.ts'
import { buildExampleRequest } from '../support/examples.ts'
import { PROPERTY_TEST_OPTIONS } from '../support/rules.ts'
import { postImport, createSampleCampaign } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const RUN_COUNT = Number(process.env.FUZZ_RUNS ?? 60)

t.test('the committed OpenAPI document and rulings match the generated ones', async (t) => {
  for (const [path, text] of buildGeneratedFiles(service.app)) {
    t.ok(
      readFileSync(path, 'utf8') === text,
      `${path} is up to date; if not, run "npm run generate"`,
    )
  }
})

function generateBodies(operation) {
  const schema = operation.requestBody?.content['application/json']?.schema
  if (!schema) return fc.constant(buildExampleRequest(operation, {}).body)
  const example = buildExampleRequest(operation, {}).body
  const generated = generateValues(schema).map((body) => JSON.parse(JSON.stringify(body)))
  // Merging with the example makes more bodies pass validation and reach the rules.
  const merged = fc
    .tuple(generated, fc.boolean())
    .map(([body, isBodyPreferred]) =>
      isBodyPreferred ? applyMergePatch(example, body) : applyMergePatch(body, example),
    )
  const bodies = fc.oneof(
    generated,
    merged,
    corruptValues(fc.oneof(generated, fc.constant(example))),
  )
  // Replace generated URLs, so that no webhook targets an external host.
  return bodies.map((body) =>
    URL.canParse(body?.url) ? { ...body, url: `${service.url}/nowhere` } : body,
  )
}

function generateQueries({ parameters = [] }) {
  const fields = parameters.filter(
    (parameter) =>
      parameter.in === 'query' && !['campaign', 'access_token'].includes(parameter.name),
  )
  const properties = Object.fromEntries(fields.map(({ name, schema }) => [name, schema]))
  const required = fields.filter((parameter) => parameter.required).map(({ name }) => name)
  const validQueries = generateValues({ type: 'object', properties, required })
  return fc
    .oneof({ arbitrary: validQueries, weight: 5 }, corruptValues(validQueries))
    .map((query) => {
      const pairs = Object.entries(typeof query === 'object' ? (query ?? {}) : {})
      return new URLSearchParams(pairs.filter(([, value]) => value !== undefined))
        .toString()
        .slice(0, 4000)
    })
}

// `streamEvents` never completes its response, and is covered by stream.test.ts.
for (const operation of operations.filter(({ operationId }) => operationId !== 'streamEvents')) {
  t.test(`${operation.operationId} responds to generated requests as documented`, async (t) => {
    const isInCampaign = operation.path.includes('{id}') || operation.tags[0] === 'Rolls'
    const campaign = await (isInCampaign ? createSampleCampaign(service) : service.createCampaign())
    const constructs = await campaign.listAll('constructs')
    const callers = [campaign.gm, campaign.gm, service.operator, campaign.gm.actAsPlayer('Zoë')]
    const ids = fc.record({
      id: fc.constant(campaign.id),
      constructId: fc.constantFrom(...constructs.map(({ id }) => id), 'x'),
      seq: fc.constantFrom(0, 3, 5, 13, 14, 2 ** 31, 'x'),
      tokenId: fc.uuid(),
      playerId: fc.constantFrom(...(await campaign.listAll('players')).map(({ id }) => id), 'x'),
      webhookId: fc.constant('x'),
      hitId: fc.constantFrom('5-0', '999999999-999', 'x'),
    })
    const requests = [
      fc.constantFrom(...callers),
      ids,
      generateQueries(operation),
      generateBodies(operation),
    ]
    const property = fc.asyncProperty(...requests, async (client, pathIds, query, body) => {
      const { url, headers } = buildExampleRequest({ ...operation, parameters: [] }, pathIds)
      const { status, text } = await client.sendRequest(
        operation.method,
        `${url}?${query}`,
        body,
        headers,
      )
      assert(status < 500, text)
    })
    const numRuns = operation.operationId === 'act' ? 15 * RUN_COUNT : RUN_COUNT
    await t.resolves(fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns, endOnFailure: true }))

    const file = await expectSuccess(campaign.gm.get(`${campaign.path}/export`))
    t.match(
      await postImport(service, file, '?externalId='),
      { status: 201 },
      'the resulting campaign can be exported and imported',
    )
  })
}
