import sql, { raw } from 'sql-template-tag'
import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { createSampleCampaign } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'
import { openEventStream, waitUntil } from '../support/streams.ts'
import { ALLOW_PRIVATE, createSubscribedCampaign } from '../support/webhooks.ts'

const service = await startService(t, ALLOW_PRIVATE)
const { operator, database, models, application } = service
const DAY_MS = 24 * 60 * 60 * 1000

const deleteCampaign = ({ gm, path }) => expectSuccess(gm.delete(`${path}?confirm=Seagate`))
const findListed = async (url, { id }) =>
  (await expectSuccess(operator.get(url))).items.find((item) => item.id === id)

/** Lists the tables that still have a row of the campaign. */
async function listTablesWithRows({ id }) {
  const names = await database.queryText(
    sql`SELECT table_name::text AS json FROM information_schema.columns WHERE column_name = 'campaignId'`,
  )
  const tables = (await models.Campaign.first({ id })) ? ['campaigns'] : []
  for (const name of names) {
    const query = sql`SELECT '' AS json FROM public.${raw(name)} WHERE "campaignId" = ${id}::uuid LIMIT 1`
    if ((await database.queryText(query)).length > 0) tables.push(name)
  }
  return tables
}

t.test('a deleted campaign is unreachable until the operator restores it whole', async (t) => {
  const campaign = await createSampleCampaign(service)
  const { gm, path } = campaign
  const viewer = await campaign.createMember('viewer')
  const exported = await expectSuccess(gm.get(`${path}/export`))
  const stream = await openEventStream(
    `${service.url}${path}/events/stream?access_token=${viewer.token}`,
  )
  await deleteCampaign(campaign)
  await stream.ended
  const responses = [
    gm.get(path),
    gm.get('/v1/me'),
    campaign.advanceClock('1 hour'),
    gm.post(`${path}/restore`),
    viewer.get(path),
    operator.get(path),
  ]
  t.strictSame(
    (await Promise.all(responses)).map(({ status }) => status),
    [401, 401, 401, 401, 401, 404],
  )
  t.equal(await findListed('/v1/campaigns', campaign), undefined)
  const { name, deletedAt, purgeAt } = await findListed('/v1/deleted-campaigns', campaign)
  t.strictSame([name, Date.parse(purgeAt) - Date.parse(deletedAt)], ['Seagate', 30 * DAY_MS])

  t.match(await operator.post(`${path}/restore`), { status: 200, body: { id: campaign.id } })
  t.equal(await expectSuccess(gm.get(`${path}/export`)), exported)
  t.equal((await viewer.get(path)).status, 200)
  t.equal(await findListed('/v1/deleted-campaigns', campaign), undefined)
  for (const url of [
    `${path}/restore`,
    `${path}/purge`,
    '/v1/campaigns/x/restore',
    '/v1/campaigns/x/purge',
  ]) {
    t.match(await operator.post(url), { status: 404, body: { detail: /No deleted campaign/ } }, url)
  }
})

t.test('its webhooks send nothing more until it is restored', async (t) => {
  const heldResponse = Promise.withResolvers()
  const campaign = await createSubscribedCampaign(t, service, [heldResponse.resolve])
  await Promise.all([1, 2, 3].map(() => campaign.saveConstruct()))
  const response = await heldResponse.promise
  await deleteCampaign(campaign)
  response.writeHead(204).end()
  await campaign.updateRow({ dueAt: new Date(0) })

  const other = await createSubscribedCampaign(t, service)
  await other.saveConstruct()
  await other.waitForOutcomes(1)
  t.strictSame(campaign.getSeqs(), [1])
  await expectSuccess(operator.post(`${campaign.path}/restore`))
  await waitUntil(() => campaign.getSeqs().includes(3))
  t.strictSame([...new Set(campaign.getSeqs())], [1, 2, 3])
})

t.test('its externalId is free, and comes back unless it was taken', async (t) => {
  const campaign = await service.createCampaign({ externalId: 'guild' })
  const restoreCampaign = (query = '') => operator.post(`${campaign.path}/restore${query}`)
  await deleteCampaign(campaign)
  t.match((await restoreCampaign()).body, { externalId: 'guild' })
  await deleteCampaign(campaign)
  await service.createCampaign({ externalId: 'guild' })
  t.match(await restoreCampaign(), {
    status: 409,
    body: { code: 'external-id-taken', detail: /\?externalId=/ },
  })
  t.match((await restoreCampaign('?externalId=old-guild')).body, { externalId: 'old-guild' })
  await deleteCampaign(campaign)
  t.equal((await restoreCampaign('?externalId=')).body.externalId, null)
})

t.test('it is purged on request, or after 30 days', async (t) => {
  const [purged, expired, recent] = [
    await createSampleCampaign(service),
    await createSampleCampaign(service),
    await createSampleCampaign(service),
  ]
  for (const [campaign, dayCount] of [
    [purged, 0],
    [expired, 30.01],
    [recent, 29.99],
  ]) {
    await deleteCampaign(campaign)
    const deletedAt = new Date(Date.now() - dayCount * DAY_MS)
    await models.Campaign.where({ id: campaign.id }).updateAndCount({ deletedAt })
  }
  t.equal((await operator.post(`${purged.path}/purge`)).status, 204)
  t.strictSame(await listTablesWithRows(purged), [])
  await application.store.deleteExpiredRows()
  t.strictSame(await listTablesWithRows(expired), [])
  t.equal((await operator.post(`${expired.path}/restore`)).status, 404)
  await expectSuccess(operator.post(`${recent.path}/restore`))
  t.equal((await recent.listAll('constructs')).length, 6)
})
