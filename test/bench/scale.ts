/** Compares a campaign of 10,000 constructs with a smaller one. */
import { createCampaignClient, expectSuccess } from '../support/api.ts'
import { createPostgresDatabase } from '../support/databases.ts'
import { postImport, buildLargeExport } from '../support/sample-campaign.ts'
import { selectRows } from './options.ts'
import { formatRatio, printRow, startTable } from './report.ts'
import { compareLatencies } from './sequential.ts'
import { DATABASES, startGolemworks } from './servers.ts'
import { STATE_CHANGE } from './workloads.ts'

const REQUEST_BUILDERS = {
  'Read one construct': ({ path, ids }) => ids.map((id) => ({ path: `${path}/constructs/${id}` })),
  'Read a page of 50': ({ path }) => [{ path: `${path}/constructs` }],
  'Filter by status': ({ path }) => [{ path: `${path}/constructs?status=dead` }],
  'Filter by owner': ({ path }) => [{ path: `${path}/constructs?owner=Mira` }],
  'Filter by tag': ({ path }) => [{ path: `${path}/constructs?tag=guard` }],
  'Search for a name': ({ path }) => [{ path: `${path}/constructs?q=needle` }],
  'Read the newest 50 events': ({ path }) => [{ path: `${path}/events?order=desc` }],
  "Read one construct's events": ({ path, ids }) =>
    ids.map((id) => ({ path: `${path}/events?construct=${id}` })),
  'Read events of a rare type': ({ path }) => [{ path: `${path}/events?type=construct.updated` }],
  'Apply an action': ({ path, ids }) =>
    ids.map((id) => ({
      path: `${path}/constructs/${id}/actions`,
      body: { type: 'set', ...STATE_CHANGE },
    })),
}

/**
 * Creates a campaign with ten events per construct. Only its last construct matches the filters.
 */
async function createScaledCampaign(service, constructCount) {
  const file = await buildLargeExport(service, constructCount, 10 * constructCount)
  const campaign = createCampaignClient(service.url, await expectSuccess(postImport(service, file)))
  const constructs = await campaign.listAll('constructs', 'view=summary&limit=200')
  const searchTarget = constructs.pop()
  await expectSuccess(campaign.applyAction(searchTarget, { type: 'set', status: 'dead' }))
  await expectSuccess(
    campaign.gm.patch(campaign.getConstructPath(searchTarget), {
      name: 'Needle',
      owner: 'Mira',
      tags: ['guard'],
    }),
  )
  return { ...campaign, ids: constructs.map(({ id }) => id) }
}

export async function benchmarkConstructCount() {
  const rows = selectRows(REQUEST_BUILDERS)
  if (rows.length === 0) return
  const service = await startGolemworks(await createPostgresDatabase())
  const campaigns = [
    await createScaledCampaign(service, 50),
    await createScaledCampaign(service, 10_000),
  ]

  startTable('Work, one request at a time', '50 constructs, ms', '10,000 constructs, ms', 'Ratio')
  for (const [label, buildRequests] of rows) {
    const loads = campaigns.map((campaign) => ({
      url: service.url,
      requests: buildRequests(campaign).map((request) => ({ ...request, token: campaign.token })),
      expected: '"state"',
    }))
    const [smallMs, largeMs] = await compareLatencies(loads)
    printRow(label, smallMs, largeMs, formatRatio(largeMs, smallMs))
  }
  await service.stop()
}

/** Each query's page has 50 constructs. `middleCursor` is halfway through the list by name. */
const LIST_QUERY_BUILDERS = {
  'List oldest first': () => '',
  'List by name': () => 'sort=name',
  'List by name, from the middle': ({ middleCursor }) => `sort=name&cursor=${middleCursor}`,
  'List by name, of two types': () => 'sort=name&type=iron,clay',
  'List by name, with the total': () => 'sort=name&includeTotal=true',
  'List by latest change': () => 'sort=-updatedAt',
}

async function createListedCampaign(service, constructCount) {
  const file = await buildLargeExport(service, constructCount, 0)
  const { gm, path, token } = createCampaignClient(
    service.url,
    await expectSuccess(postImport(service, file)),
  )
  let middleCursor
  for (let offset = 0; offset < constructCount / 2; offset += 100) {
    const url = `${path}/constructs?sort=name&view=summary&limit=100${offset ? `&cursor=${middleCursor}` : ''}`
    middleCursor = (await expectSuccess(gm.get(url))).nextCursor
  }
  return { path, token, middleCursor }
}

export async function benchmarkSortedLists() {
  const rows = selectRows(LIST_QUERY_BUILDERS)
  if (rows.length === 0) return
  startTable('Page of 50', 'Database', '1,000 constructs, ms', '10,000 constructs, ms', 'Ratio')
  for (const [databaseName, createDatabase] of Object.entries(DATABASES)) {
    const service = await startGolemworks(await createDatabase())
    const campaigns = [
      await createListedCampaign(service, 1000),
      await createListedCampaign(service, 10_000),
    ]
    for (const [label, buildQuery] of rows) {
      const loads = campaigns.map((campaign) => ({
        url: service.url,
        requests: [
          { path: `${campaign.path}/constructs?${buildQuery(campaign)}`, token: campaign.token },
        ],
        expected: '"nextCursor":"',
      }))
      const [smallMs, largeMs] = await compareLatencies(loads)
      printRow(label, databaseName, smallMs, largeMs, formatRatio(largeMs, smallMs))
    }
    await service.stop()
  }
}
