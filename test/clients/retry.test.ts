import { createClient, getData, ProblemError } from 'golemworks/client'
import t from 'tap'
import { ADMIN_TOKEN, createCampaignClient, expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { FAULTS, startFaultyProxy } from '../support/faulty-proxy.ts'
import { startService } from '../support/service.ts'
import { waitUntil } from '../support/streams.ts'

const { dropResponse, truncateBody, withholdResponse, respondWith } = FAULTS
const CONSTRUCTS = '/v1/campaigns/{id}/constructs'
const service = await startService(t)

async function connectThroughProxy(t, faults, options = {}) {
  const campaign = await service.createCampaign()
  const { url, requests } = await startFaultyProxy(t, service.url, faults)
  const api = createClient({ baseUrl: url, token: campaign.token, ...options })
  const params = { path: { id: campaign.id } }
  return {
    campaign,
    requests,
    api,
    params,
    saveGolem: (init?) => api.POST(CONSTRUCTS, { params, body: IRON_GOLEM, ...init }),
    listKeys: () => requests.map(({ headers }) => headers['idempotency-key']),
  }
}

for (const [name, fault] of Object.entries({
  'a dropped response': dropResponse,
  'a truncated body': truncateBody,
  'a timeout': withholdResponse,
  "a proxy's 502": respondWith(502),
})) {
  t.test(`a write takes effect once after ${name}`, async (t) => {
    const retry = { timeoutMs: 2000 }
    const { campaign, saveGolem, listKeys } = await connectThroughProxy(t, [fault], { retry })
    const { id } = await getData(saveGolem())
    t.same(
      (await campaign.listAll('constructs')).map((construct) => construct.id),
      [id],
    )
    t.ok(listKeys().length >= 2)
    t.equal(new Set(listKeys()).size, 1)
  })
}

t.test("each call has its own key, and a caller's key is kept", async (t) => {
  const { api, campaign, params, saveGolem, listKeys } = await connectThroughProxy(t, [
    dropResponse,
  ])
  await saveGolem({ params: { ...params, header: { 'Idempotency-Key': 'from-params' } } })
  await saveGolem({ headers: { 'idempotency-key': 'from-headers' } })
  await saveGolem()
  await saveGolem()
  api.use({ onRequest: ({ request }) => request.headers.set('Idempotency-Key', 'from-middleware') })
  await saveGolem()
  t.match(listKeys(), ['from-params', 'from-params', 'from-headers', /./, /./, 'from-middleware'])
  t.equal((await campaign.listAll('constructs')).length, 5)
})

t.test('a lost creation makes one campaign, and returns a working token', async (t) => {
  const { api } = await connectThroughProxy(t, [dropResponse], { token: ADMIN_TOKEN })
  const campaign = await getData(api.POST('/v1/campaigns', { body: { name: 'Retried' } }))
  await t.resolves(createCampaignClient(service.url, campaign).saveConstruct())
  const campaigns = await Array.fromAsync(api.paginate('/v1/campaigns'))
  t.equal(campaigns.filter(({ name }) => name === 'Retried').length, 1)
})

t.test('a write that the server cannot deduplicate is repeated only after a 429', async (t) => {
  const faults = [dropResponse, respondWith(503), respondWith(429)]
  const { api, campaign, requests, listKeys } = await connectThroughProxy(t, faults, {
    token: ADMIN_TOKEN,
  })
  const body = await expectSuccess(campaign.gm.get(`${campaign.path}/export`))
  const importCampaign = () => getData(api.POST('/v1/campaigns/import', { body }))
  await t.rejects(importCampaign(), TypeError)
  t.equal(requests.length, 1)
  await t.rejects(importCampaign(), { status: 503 })
  t.equal(requests.length, 2)
  t.match(await importCampaign(), { name: 'Seagate' })
  t.strictSame(listKeys(), [undefined, undefined, undefined, undefined])
})

t.test('a GET and a calculation are retried without a key', async (t) => {
  const faults = [dropResponse, undefined, dropResponse]
  const { api, params, listKeys } = await connectThroughProxy(t, faults)
  t.same((await getData(api.GET(CONSTRUCTS, { params }))).items, [])
  const rendering = api.as('markdown').POST('/v1/stats/binder-golem', { body: IRON_GOLEM.design })
  t.match(await getData(rendering), /^# /)
  t.strictSame(listKeys(), [undefined, undefined, undefined, undefined])
})

t.test('a retry is not sent before Retry-After, in seconds or as a date', async (t) => {
  const retryDate = new Date(Date.now() + 6000).toUTCString()
  const { saveGolem, requests } = await connectThroughProxy(t, [
    respondWith(429, { 'retry-after': '2' }),
    respondWith(503, { 'retry-after': retryDate }),
  ])
  await getData(saveGolem())
  // A timer may fire slightly early by the wall clock.
  const toleranceMs = 20
  t.ok(requests[1].receivedAt + toleranceMs >= requests[0].receivedAt + 2000)
  t.ok(requests[2].receivedAt + toleranceMs >= Date.parse(retryDate))
})

t.test('a Retry-After of more than a minute is returned to the caller', async (t) => {
  const faults = [respondWith(503, { 'retry-after': '3600' })]
  const { saveGolem, requests } = await connectThroughProxy(t, faults)
  t.equal((await saveGolem()).response.status, 503)
  t.equal(requests.length, 1)
})

t.test('the last failure is reported after maxAttempts', async (t) => {
  const faults = [dropResponse, respondWith(502)]
  const { saveGolem, requests } = await connectThroughProxy(t, faults, {
    retry: { maxAttempts: 2 },
  })
  const error = await getData(saveGolem()).catch((reason) => reason)
  t.ok(error instanceof ProblemError)
  t.strictSame(
    [error.status, error.code, error.problem, requests.length],
    [502, undefined, undefined, 2],
  )
  t.match(error.message, /status 502/)
})

t.test('a timeout names its option', async (t) => {
  const retry = { maxAttempts: 1, timeoutMs: 50 }
  const { saveGolem } = await connectThroughProxy(t, [() => {}], { retry })
  await t.rejects(saveGolem(), { name: 'TimeoutError', message: /retry\.timeoutMs. \(50\)/ })
})

t.test('timeoutMs does not apply to a file', async (t) => {
  const { api, params } = await connectThroughProxy(t, [], { retry: { timeoutMs: 1 } })
  t.match(await getData(api.GET('/v1/campaigns/{id}/export', { params })), /Seagate/)
})

t.test('invalid input is not retried, and its ProblemError has the details', async (t) => {
  const { saveGolem, requests } = await connectThroughProxy(t, [])
  const result = await saveGolem({ body: { ...IRON_GOLEM, name: '' } })
  t.match(result.error, { status: 422, errors: [{ pointer: '/name' }] })
  const { code, detail } = result.error
  await t.rejects(getData(result), {
    name: 'ProblemError',
    code,
    message: detail,
    problem: result.error,
  })
  t.equal(requests.length, 1)
})

t.test('an abort ends an attempt or a delay', async (t) => {
  for (const fault of [() => {}, respondWith(429, { 'retry-after': '60' })]) {
    const { saveGolem, requests } = await connectThroughProxy(t, [fault])
    const controller = new AbortController()
    const call = saveGolem({ signal: controller.signal })
    await waitUntil(() => requests.length > 0)
    controller.abort()
    await t.rejects(call, { name: 'AbortError' })
    t.equal(requests.length, 1)
  }
})

t.test('`retry: false` sends one request with no key', async (t) => {
  const { saveGolem, listKeys } = await connectThroughProxy(t, [dropResponse], { retry: false })
  await t.rejects(saveGolem(), TypeError)
  t.strictSame(listKeys(), [undefined])
})

t.test('every attempt uses a custom fetch', async (t) => {
  const customFetch = t.captureFn((request) => fetch(request))
  const { saveGolem } = await connectThroughProxy(t, [dropResponse], { fetch: customFetch })
  await getData(saveGolem())
  t.equal(customFetch.calls.length, 2)
})

t.test('invalid retry options are rejected', async (t) => {
  for (const retry of [{ maxAttempts: 0 }, { timeoutMs: Number.NaN }])
    t.throws(() => createClient({ baseUrl: service.url, retry }), /retry\.\w+. \(\w+\) must be/)
})
