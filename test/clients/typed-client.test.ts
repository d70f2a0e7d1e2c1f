import { build } from 'esbuild'
import { createClient } from 'golemworks/client'
import t from 'tap'
import { ADMIN_TOKEN } from '../support/api.ts'
import { checkTypes, TYPESCRIPT_5, TYPESCRIPT_7 } from '../support/compiler.ts'
import { operations } from '../support/contract.ts'
import { buildExampleOptions, createExampleCampaign } from '../support/examples.ts'
import { startService } from '../support/service.ts'
import { playSession } from './programs/typed-client.ts'

const service = await startService(t)

t.test("the client's types accept valid calls and reject invalid ones", async (t) => {
  for (const compiler of [TYPESCRIPT_5, TYPESCRIPT_7]) {
    const result = checkTypes(compiler, ['test/clients/programs/typed-client.ts'])
    t.strictSame(result, { status: 0, output: '' }, compiler)
  }
})

t.test('a program plays a session, opens its stream, and imports its export', async (t) => {
  await t.resolves(playSession(service.url, ADMIN_TOKEN))
})

const RENDERINGS = {
  markdown: /^# /,
  html: /^<!doctype html>/,
  discord: { embeds: Array, allowed_mentions: { parse: [] } },
  card: { title: String, sections: Array },
}

for (const [format, expected] of Object.entries(RENDERINGS)) {
  t.test(`every operation's example succeeds with as('${format}')`, async (t) => {
    for (const operation of operations) {
      const { method, operationId, responses } = operation
      const { ids, token } = await createExampleCampaign(service, operation)
      const { body, ...params } = buildExampleOptions(operation, ids, service.url)
      const api = createClient({ baseUrl: service.url, token })
      const { data, error } = await api.as(format)[method](operation.path, { params, body })
      t.equal(error, undefined, operationId)
      if ((responses[200] ?? responses[201])?.content['text/markdown'])
        t.match(data, expected, `${operationId} is rendered`)
      if (data instanceof ReadableStream) await data.cancel()
    }
  })
}

t.test('a call needs only `baseUrl`, and returns `data`', async (t) => {
  const api = createClient({ baseUrl: service.url })
  const body = { type: 'iron', height: 6, rank: 10 }
  t.equal((await api.POST('/v1/stats/binder-golem', { body })).data.stats.PS, 24)
})

t.test('the client bundles for a browser with no server code', async (t) => {
  const { metafile } = await build({
    entryPoints: ['golemworks/client'],
    bundle: true,
    write: false,
    metafile: true,
  })
  t.same(
    Object.keys(metafile.inputs).filter(
      (path) => !/openapi-fetch|eventsource-parser|^dist\/client\//.test(path),
    ),
    [],
  )
})
