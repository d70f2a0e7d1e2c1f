/** Generates a client from the committed document with `@hey-api/openapi-ts`, and compiles and runs it. */
import { writeFileSync } from 'node:fs'
import { createClient } from '@hey-api/openapi-ts'
import t from 'tap'
import { ADMIN_TOKEN } from '../support/api.ts'
import { checkTypes, TYPESCRIPT_7 } from '../support/compiler.ts'
import { assertMatchesContract, operations } from '../support/contract.ts'
import { buildExampleOptions, createExampleCampaign } from '../support/examples.ts'
import { startService } from '../support/service.ts'

const OUTPUT_DIRECTORY = 'test/clients/generated'

await createClient({
  input: './openapi/openapi.json',
  output: { path: OUTPUT_DIRECTORY, module: { extension: '.ts' } },
  logs: { level: 'silent', file: false },
})
const api = await import('./generated/index.ts')
const { client } = await import('./generated/client.gen.ts')
const { playSession } = await import('./programs/generated-client.ts')
const service = await startService(t)

const requestUrls = []
client.interceptors.request.use((request) => {
  requestUrls.push(request.url)
  return request
})

/** Returns the source of a call with the operation's example. */
function formatExampleCall(operation) {
  const ids = {
    id: '',
    constructId: '',
    tokenId: '',
    playerId: '',
    webhookId: '',
    hitId: '',
    crafterId: '',
    projectId: '',
    seq: 1,
  }
  const options = buildExampleOptions(operation, ids, service.url)
  const isFile = typeof options.body === 'string'
  const source = isFile
    ? `{ ...${JSON.stringify(options)}, body: new Blob() }`
    : JSON.stringify(options)
  return `await api.${operation.operationId}(${source})`
}

t.test("a program, and every operation's example, compile strictly", async (t) => {
  const examplesFile = `${OUTPUT_DIRECTORY}/examples.ts`
  const calls = operations.map(formatExampleCall)
  writeFileSync(examplesFile, ["import * as api from './index.ts'", ...calls].join('\n'))
  const files = [examplesFile, 'test/clients/programs/generated-client.ts']
  t.strictSame(checkTypes(TYPESCRIPT_7, files), { status: 0, output: '' })
})

t.test('the program plays a session, follows its stream, and imports its export', async (t) => {
  await t.resolves(playSession(service.url, ADMIN_TOKEN))
})

t.test("every operation's example succeeds with `auth` set", async (t) => {
  client.setConfig({ baseUrl: service.url })
  // The program covers `streamEvents`, whose response never completes.
  for (const operation of operations.filter(({ operationId }) => operationId !== 'streamEvents')) {
    const { ids, token } = await createExampleCampaign(service, operation)
    const { data, error, request, response } = await api[operation.operationId]({
      ...buildExampleOptions(operation, ids, service.url),
      auth: token,
    })
    t.equal(error, undefined, operation.operationId)
    assertMatchesContract(request.method, new URL(request.url).pathname, {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      body: data instanceof Blob ? await data.text() : response.status === 204 ? '' : data,
    })
  }
})

t.test('no request has had a token in its URL', async (t) => {
  t.ok(requestUrls.length > operations.length)
  t.strictSame(
    requestUrls.filter((url) => url.includes('access_token')),
    [],
  )
})

t.test("`access_token` takes a viewer's token, and `format` returns a rendering", async (t) => {
  const { id, createMember, saveConstruct } = await service.createCampaign()
  const path = { id, constructId: (await saveConstruct()).id }
  const { token } = await createMember('viewer')
  const getRendering = async (format) =>
    (await api.getConstruct({ path, query: { access_token: token, format }, auth: '' })).data
  t.match(await getRendering('markdown'), /^# Rusty\n/)
  t.match(await getRendering('discord'), { embeds: [{ title: 'Rusty' }] })
})
