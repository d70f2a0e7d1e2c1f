/** Compares reads and writes with Platformatic DB, on the same records and Postgres server. */
import assert from 'node:assert'
import { Client } from 'pg'
import { MAX_CONSTRUCTS } from '../../src/model/construct.ts'
import { createPostgresDatabase } from '../support/databases.ts'
import { measureRate } from './load.ts'
import { compareSubjects } from './measure.ts'
import { getRoundSeconds, selectRows } from './options.ts'
import { PEER_REQUEST_BUILDERS, startPlatformatic } from './platformatic.ts'
import { formatRatio, printRow, startTable } from './report.ts'
import { startGolemworks } from './servers.ts'
import { buildRecordLoad, createCampaigns, PAGE_SIZE, REQUEST_BUILDERS } from './workloads.ts'
import { measureInserts, measureUpdates } from './write-checks.ts'

const CAMPAIGN_COUNT = 32

/** An upper bound, which determines how many campaigns a round of creates needs. */
const MAX_CREATES_PER_SECOND = 40_000

async function connectToNewDatabase() {
  const settings = await createPostgresDatabase()
  const client = new Client(settings.DATABASE_URL)
  await client.connect()
  return { settings, client }
}

async function assertPageSize(side, campaign) {
  const { path, token } = side.builders.page(campaign)
  const response = await fetch(side.url + path, { headers: { authorization: `Bearer ${token}` } })
  const body = await response.json()
  assert.equal((body.items ?? body).length, PAGE_SIZE, `${path} must return ${PAGE_SIZE} items.`)
}

export async function benchmarkRecords() {
  const database = await connectToNewDatabase()
  const peerDatabase = await connectToNewDatabase()
  const service = await startGolemworks(database.settings)
  const campaigns = await createCampaigns(service, CAMPAIGN_COUNT)
  const peer = await startPlatformatic(peerDatabase, campaigns)
  const sides = [
    { ...service, ...database, builders: REQUEST_BUILDERS, hasLog: true },
    { ...peer, ...peerDatabase, builders: PEER_REQUEST_BUILDERS },
  ]
  for (const side of sides) {
    await side.client.query('ANALYZE')
    await assertPageSize(side, campaigns[0])
  }

  const buildLoad = (side, operation, targets = campaigns) =>
    buildRecordLoad(side, targets, side.builders[operation])

  /** Each round fills new campaigns, so that none reaches `MAX_CONSTRUCTS`. */
  async function measureCreates(side, seconds) {
    const requiredCount = (seconds * MAX_CREATES_PER_SECOND) / MAX_CONSTRUCTS
    const targets = []
    while (targets.length < Math.max(CAMPAIGN_COUNT, requiredCount)) {
      const { items } = campaigns[targets.length % CAMPAIGN_COUNT]
      targets.push({ ...(await service.createCampaign()), items })
    }
    return measureInserts(side, buildLoad(side, 'create', targets), seconds)
  }

  startTable('Work', 'Golemworks, req/s', 'Platformatic DB, req/s', 'Ratio')
  for (const [label, measure] of selectRows({
    'Read one construct': (side, seconds) => measureRate(buildLoad(side, 'read'), seconds),
    'List a page of 50': (side, seconds) => measureRate(buildLoad(side, 'page'), seconds),
    'Apply an action; update': (side, seconds) =>
      measureUpdates(side, buildLoad(side, 'action'), seconds),
    'The same in one busy campaign': (side, seconds) =>
      measureUpdates(side, buildLoad(side, 'action', campaigns.slice(0, 1)), seconds),
    // This is last, because it leaves the two tables with different sizes.
    'Create a construct': measureCreates,
  })) {
    const [serviceRate, peerRate] = await compareSubjects(sides, measure, getRoundSeconds(2))
    printRow(label, serviceRate, peerRate, formatRatio(serviceRate, peerRate))
  }
  await Promise.all(sides.flatMap(({ stop, client }) => [stop(), client.end()]))
}
