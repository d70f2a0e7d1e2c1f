import { once } from 'node:events'
import { connect } from 'node:net'
import t from 'tap'
import { readConfig } from '../../src/config.ts'
import { createApiClient, IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { operations } from '../support/contract.ts'
import { needsOperator } from '../support/examples.ts'
import { sendRawRequest } from '../support/raw-http.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const { anonymous, operator } = service
const STATS_PATH = '/v1/stats/binder-golem'
const { design } = IRON_GOLEM

t.test('every error response is a problem details object that states the cause', async (t) => {
  const cases = [
    [anonymous.post(STATS_PATH, '{"type":'), 400, 'malformed-request', /not JSON/],
    [anonymous.post(STATS_PATH, '{"__proto__":{}}'), 422, 'invalid-input', /__proto__/],
    [
      anonymous.post(STATS_PATH, Buffer.from('{"type":"\xe9"}', 'latin1')),
      400,
      'malformed-request',
      /UTF-8/,
    ],
    [anonymous.get('/v1/%E0'), 400, 'malformed-request', /url/],
    [anonymous.get('/v1/me'), 401, 'token-required', /Bearer/],
    [
      createApiClient(service.url, 'wrong').post(STATS_PATH, design),
      401,
      'invalid-token',
      /unknown/,
    ],
    [anonymous.get('/v1/stats/teapot'), 404, 'not-found', /\/docs/],
    [operator.get('/v1/campaigns/not-an-id'), 404, 'not-found', /campaign/],
    [anonymous.post(STATS_PATH, `"${'x'.repeat(1024 * 1024)}"`), 413, 'too-large', /1 MB/],
    [
      anonymous.post(STATS_PATH, 'a=b', { 'content-type': 'text/plain' }),
      415,
      'unsupported-media-type',
      /application\/json/,
    ],
    [anonymous.post(STATS_PATH), 422, 'invalid-input', /body must be an object/],
    [anonymous.post(STATS_PATH, { ...design, type: 'tin' }), 422, 'unknown-name', /clay.*wood/],
  ]
  for (const [responsePromise, status, code, detail] of cases) {
    const { headers, body } = await responsePromise
    t.match(body, { status, code, detail }, `${status} ${code}`)
    t.match(headers['content-type'], 'application/problem+json')
  }
})

t.test('a malformed HTTP request receives problem details', async (t) => {
  const socket = connect(new URL(service.url).port, '127.0.0.1').end('GET /a b c HTTP/1.1\r\n\r\n')
  t.match(String(await once(socket, 'data')), /^HTTP\/1.1 400.*problem\+json.*malformed-request/s)
})

t.test('unknown fields and invalid values are rejected, not dropped or coerced', async (t) => {
  const getErrorPointers = async (responsePromise) =>
    (await responsePromise).body.errors.map((error) => error.pointer)
  t.same(
    await getErrorPointers(anonymous.post(STATS_PATH, { type: 'iron', height: 6, rnak: 10 })),
    ['/rank', '/rnak'],
  )
  t.same(await getErrorPointers(anonymous.post(STATS_PATH, { ...design, rank: null })), ['/rank'])
  t.same(await getErrorPointers(anonymous.post(STATS_PATH, { ...design, rank: '10' })), ['/rank'])
  t.same(await getErrorPointers(anonymous.post(`${STATS_PATH}?explian=true`, design)), ['/explian'])
  t.same(await getErrorPointers(anonymous.get(`${STATS_PATH}?type=iron&height=6&rank=`)), ['/rank'])
  t.same(await getErrorPointers(anonymous.get(`${STATS_PATH}?type=iron&height=6&rank=1&rank=2`)), [
    '/rank',
  ])
  t.same(await getErrorPointers(anonymous.post(STATS_PATH, { ...design, creator: 'a\0b' })), [
    '/creator',
  ])
  t.same(await getErrorPointers(anonymous.post(STATS_PATH, { ...design, creator: '\ud800' })), [
    '/creator',
  ])
  await expectSuccess(
    anonymous.get(`${STATS_PATH}?type=iron&height=6&rank=10&utm_source=wiki&fbclid=1`),
  )
})

t.test('a byte order mark and CRLF line endings in a body are ignored', async (t) => {
  const rawBody = `\ufeff${JSON.stringify(design, null, 2).replaceAll('\n', '\r\n')}\r\n`
  t.same(
    await expectSuccess(anonymous.post(STATS_PATH, rawBody)),
    await expectSuccess(anonymous.post(STATS_PATH, design)),
  )
})

t.test('CORS allows every method and exposes the ETag header', async (t) => {
  const origin = 'https://campaign.example'
  const preflight = await anonymous.sendRequest(
    'OPTIONS',
    '/v1/campaigns/x/constructs/y',
    undefined,
    {
      origin,
      'access-control-request-method': 'PATCH',
      'access-control-request-headers': 'authorization, if-match',
    },
  )
  t.match(preflight.headers, {
    'access-control-allow-origin': '*',
    'access-control-allow-methods': /GET.*POST.*PUT.*PATCH.*DELETE/,
    'access-control-allow-headers': /authorization, if-match/,
  })
  t.match((await anonymous.get('/v1/me', { origin })).headers, {
    'access-control-allow-origin': '*',
    'access-control-expose-headers': /ETag/,
    'x-content-type-options': 'nosniff',
    'content-security-policy': /default-src 'none'/,
  })
})

t.test('CORS_ORIGINS accepts any scheme, and a wildcard for subdomains', async (t) => {
  const corsService = await startService(t, {
    CORS_ORIGINS: 'app://Obsidian.md, capacitor://localhost/, https://*.example.com:443',
  })
  for (const [origin, isAllowed] of [
    ['app://obsidian.md', true],
    ['capacitor://localhost', true],
    ['https://a.example.com', true],
    ['https://a.b.example.com', true],
    ['https://example.com', false],
    ['http://a.example.com', false],
    ['https://a.example.com:8443', false],
    ['https://a.example.com.example.org', false],
    ['https://a.exampleXcom', false],
    ['https://notexample.com', false],
    ['app://other.md', false],
    ['null', false],
  ]) {
    const { headers } = await corsService.anonymous.get('/healthz', { origin })
    t.equal(headers['access-control-allow-origin'], isAllowed ? origin : undefined, origin)
  }
  for (const CORS_ORIGINS of [
    'https://*',
    'https://a*.example.com',
    'https://a.*.com',
    'https://example.com:*',
    '*.example.com',
    'https://example.com, *',
    'app://obsidian.md/path',
    'https://user@example.com',
    'localhost:3000',
    'file://',
    'null',
  ]) {
    t.throws(() => readConfig({ CORS_ORIGINS }), /CORS_ORIGINS must be/, CORS_ORIGINS)
  }
})

t.test('an empty body of any content type is no body', async (t) => {
  const { path, token, saveConstruct, listAll } = await service.createCampaign()
  const sendPost = (url, headers, body?) =>
    sendRawRequest(service.url, 'POST', url, { authorization: `Bearer ${token}`, ...headers }, body)
  const createUndoPath = async () => {
    await saveConstruct()
    return `${path}/events/${(await listAll('events')).at(-1).seq}/undo`
  }
  const chunked = { 'transfer-encoding': 'chunked' }
  const framings = [
    { framing: {}, parts: [] },
    { framing: { 'content-length': 0 }, parts: [] },
    { framing: chunked, parts: ['0\r\n\r\n'] },
    { framing: chunked, parts: ['', '0\r\n\r\n'] },
  ]
  for (const type of ['application/x-www-form-urlencoded', 'application/json', 'false', '', null]) {
    for (const { framing, parts } of framings) {
      const headers = { ...framing, ...(type !== null && { 'content-type': type }) }
      const label = JSON.stringify([headers, parts])
      t.equal((await sendPost(await createUndoPath(), headers, parts)).status, 200, label)
      t.match(
        await sendPost(STATS_PATH, headers, parts),
        { status: 422, text: /be an object/ },
        label,
      )
      const importHeaders = { ...headers, authorization: `Bearer ${operator.token}` }
      t.equal((await sendPost('/v1/campaigns/import', importHeaders, parts)).status, 422, label)
    }
  }

  const json = JSON.stringify(design)
  const chunk = `${json.length.toString(16)}\r\n${json}\r\n0\r\n\r\n`
  const jsonType = { 'content-type': 'application/json' }
  for (const parts of [[chunk], ['', chunk], [chunk.slice(0, 9), chunk.slice(9)]]) {
    t.equal((await sendPost(STATS_PATH, { ...chunked, ...jsonType }, parts)).status, 200)
    t.equal((await sendPost(STATS_PATH, chunked, parts)).status, 415)
  }
  const nullHeaders = { ...jsonType, 'content-length': 4 }
  t.equal((await sendPost(await createUndoPath(), nullHeaders, ['null'])).status, 200)
})

t.test('a wrong method is a 405 whose Allow lists the methods of the path', async (t) => {
  for (const [pattern, pathOperations] of Map.groupBy(operations, ({ path }) => path)) {
    const path = pattern.replaceAll(/{\w+}/g, '1')
    const methods = pathOperations.map(({ method }) => method)
    for (const method of ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'PROPFIND']) {
      if (methods.includes(method)) continue
      const response = await fetch(service.url + path, { method })
      const allowedMethods = response.headers.get('allow')?.split(', ')
      t.same(
        [(await response.json()).code, allowedMethods?.filter((name) => name !== 'HEAD')],
        ['method-not-allowed', [...methods, 'OPTIONS'].toSorted((a, b) => a.localeCompare(b))],
        `${method} ${path}`,
      )
    }
  }
  for (const path of ['/', '/docs', '/docs/', '/openapi.json', '/v1/rules/?a=b', '/healthz']) {
    t.match(await anonymous.post(path, '{'), {
      status: 405,
      headers: { allow: 'GET, HEAD, OPTIONS', 'access-control-allow-origin': '*' },
      body: { detail: /\(POST\).*GET, HEAD, OPTIONS/ },
    })
  }
  t.equal((await anonymous.post('/nowhere', '{')).status, 404)
  t.equal((await anonymous.get('/docs/static/missing.js')).status, 404)
})

t.test('every numeric parameter accepts only finite decimal numbers', async (t) => {
  const { id, gm } = await service.createCampaign()
  const invalidTexts = ['Infinity', '-Infinity', '1e999', 'NaN', '0x1', '0b1', '0o1', '%20', '1_0']
  let parameterCount = 0
  for (const operation of operations) {
    const { method, path, parameters = [] } = operation
    const client = needsOperator(operation) ? operator : gm
    for (const parameter of parameters) {
      if (!/"(integer|number)"/.test(JSON.stringify(parameter.schema))) continue
      parameterCount++
      const requiredQuery = parameters
        .filter((other) => other.in === 'query' && other.required && other !== parameter)
        .map(({ name, example, schema }) => `${name}=${example ?? schema.examples[0]}`)
      for (const text of parameter.in === 'query' ? [...invalidTexts, ''] : invalidTexts) {
        const query = parameter.in === 'query' ? [`${parameter.name}=${text}`] : []
        const filledPath = path.replace('{id}', id).replace(`{${parameter.name}}`, text)
        const url = `${filledPath}?${[...requiredQuery, ...query].join('&')}`
        const { status, body } = await client.sendRequest(method, url)
        t.same([status, body.errors?.[0].pointer], [422, `/${parameter.name}`], url)
      }
    }
  }
  t.ok(parameterCount > 10)
  for (const rank of ['10', '010', '10.0', '1e1', '+10', '%2B10']) {
    const sheet = await expectSuccess(gm.get(`${STATS_PATH}?type=iron&height=6&rank=${rank}`))
    t.equal(sheet.stats.PS, 24, rank)
  }
})

t.test('every body is checked for depth and infinite numbers before it is used', async (t) => {
  const { id, gm, saveConstruct } = await service.createCampaign()
  const golem = await saveConstruct()
  for (const [value, detail] of [
    [`${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}`, /nested/],
    [`${'['.repeat(100_000)}${']'.repeat(100_000)}`, /nested/],
    ['1e999', /finite/],
  ]) {
    const body = `{"type":"damage","data":${value}}`
    for (const { method, path, requestBody, parameters } of operations) {
      if (!requestBody || 'text/csv' in requestBody.content) continue
      const url = path.replace('{id}', id).replace('{seq}', '1').replace(/{\w+}/, golem.id)
      const isForOperator = /^\/v1\/campaigns(\/import)?$/.test(path)
      const [type] = Object.keys(requestBody.content)
      const response = await (isForOperator ? operator : gm).sendRequest(method, url, body, {
        'content-type': type,
        ...(parameters?.some(({ name }) => name === 'Idempotency-Key') && {
          'idempotency-key': 'key',
        }),
      })
      t.match(response, { status: 422, body: { detail } }, `${method} ${path}`)
    }
  }
})

t.test('rules and GET statistics are cacheable, and private when a token is sent', async (t) => {
  const { gm } = await service.createCampaign()
  for (const url of ['/v1/rules', '/v1/rules/kismet', `${STATS_PATH}?type=iron&height=6&rank=10`]) {
    const { headers } = await anonymous.get(url)
    t.match(headers, { 'cache-control': /^public, max-age/, vary: /Authorization/ })
    t.equal((await anonymous.get(url, { 'if-none-match': headers.etag })).status, 304)
    t.equal((await gm.get(url)).headers['cache-control'], 'private, no-cache')
  }
})

t.test('the log has request ids and no secrets', async (t) => {
  const campaign = await service.createCampaign()
  const viewer = await campaign.createMember('viewer')
  const { headers } = await anonymous.get(`${campaign.path}?access_token=${viewer.token}`)
  await anonymous.get(`/nowhere?access_token=${viewer.token}`)
  const lines = service.logs.map((line) => JSON.parse(line))
  const line = lines.find(({ reqId }) => reqId === headers['x-request-id'])
  t.match(line, { method: 'GET', path: campaign.path, status: 200 })
  for (const { token } of [viewer, campaign, operator]) t.notMatch(service.logs.join(), token)
})

t.test('health probes, docs and metrics are served', async (t) => {
  t.same(await expectSuccess(anonymous.get('/healthz')), { status: 'ok' })
  t.same(await expectSuccess(anonymous.get('/readyz')), { status: 'ok' })
  t.match(await expectSuccess(anonymous.get('/docs')), /swagger-ui/)
  t.match(await expectSuccess(anonymous.get('/openapi.json')), { openapi: '3.1.0' })
  t.match(await expectSuccess(operator.get('/metrics')), 'route="/v1/campaigns/:id",status="200"')
})

t.test(
  'the rate limit is per token for GMs and players, and per IP address otherwise',
  async (t) => {
    const limitedService = await startService(t, {
      RATE_LIMIT_PER_MINUTE: '3',
      CORS_ORIGINS: 'https://a.example/',
    })
    const campaign = await limitedService.createCampaign()
    const viewer = await campaign.createMember('viewer')
    const statuses = []
    for (const client of [
      limitedService.anonymous,
      viewer,
      createApiClient(limitedService.url, 'wrong'),
      createApiClient(limitedService.url, 'other'),
    ]) {
      statuses.push(
        (await client.get('/v1/rules', { 'x-forwarded-for': `127.0.0.${statuses.length}` })).status,
      )
    }
    t.same(statuses, [200, 200, 401, 429])
    t.match((await viewer.get('/v1/rules')).headers, { 'retry-after': /^\d+$/ })
    t.equal((await limitedService.anonymous.get('/healthz')).status, 200)

    const allowedOriginResponse = await campaign.gm.get('/v1/rules', {
      origin: 'https://a.example',
    })
    t.match(allowedOriginResponse, {
      status: 200,
      headers: { 'access-control-allow-origin': 'https://a.example', vary: /Origin/ },
    })
    const otherOriginResponse = await campaign.gm.get('/v1/rules', { origin: 'https://b.example' })
    t.notOk(otherOriginResponse.headers['access-control-allow-origin'])
    t.equal((await campaign.gm.get('/v1/rules')).status, 429)
  },
)
