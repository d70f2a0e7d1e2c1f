import { createClient } from 'golemworks/client'
import t from 'tap'
import { FAULTS, startFaultyProxy } from '../support/faulty-proxy.ts'
import { startService } from '../support/service.ts'

const CONSTRUCTS = '/v1/campaigns/{id}/constructs'
const service = await startService(t)
const campaign = await service.createCampaign()
const path = { id: campaign.id }
for (const name of 'ABCDEF')
  await campaign.saveConstruct({ name, tags: name === 'C' ? [] : ['guard'] })

t.test('every page is read with the same filter, despite a failed request', async (t) => {
  const { url } = await startFaultyProxy(t, service.url, [undefined, FAULTS.dropResponse])
  const pages = []
  const constructs = createClient({ baseUrl: url, token: campaign.token }).paginate(CONSTRUCTS, {
    params: { path, query: { tag: 'guard', limit: 2 } },
    onPage: ({ items, lastSeq }) => pages.push(`${items.length} at ${lastSeq}`),
  })
  t.same(await Array.fromAsync(constructs, ({ name }) => name), ['A', 'B', 'D', 'E', 'F'])
  t.same(pages, ['2 at 6', '2 at 6', '1 at 6'])
})

t.test('a page is requested only when its items are needed', async (t) => {
  const { url, requests } = await startFaultyProxy(t, service.url)
  const api = createClient({ baseUrl: url, token: campaign.token })
  const params = { path, query: { limit: 2, order: 'desc' } }
  for await (const { seq } of api.paginate('/v1/campaigns/{id}/events', { params }))
    if (seq === 3) break
  t.equal(requests.length, 2)
})

t.test('an error status throws a ProblemError', async (t) => {
  const api = createClient({ baseUrl: service.url, token: 'gw_unknown' })
  const expected = { name: 'ProblemError', status: 401, code: 'invalid-token' }
  await t.rejects(api.paginate(CONSTRUCTS, { params: { path } }).next(), expected)
})
