import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import t from 'tap'
import { createCampaignClient, expectSuccess, IRON_GOLEM } from '../../support/api.ts'
import { NEEDS_POSTGRES } from '../../support/databases.ts'
import { createSampleCampaign, postImport } from '../../support/sample-campaign.ts'
import { startService } from '../../support/service.ts'
import { openEventStream, waitUntil } from '../../support/streams.ts'
import { createDatabaseUrl, createRole, openTestDatabase, runSql } from './support/database.ts'
import { startPgBouncer } from './support/servers.ts'

async function createReadWriteUrl(t, url) {
  await openTestDatabase(t, url)
  const { role, roleUrl } = await createRole(url)
  await runSql(
    url,
    `GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO ${role}`,
  )
  return roleUrl
}

const DEPLOYMENTS = {
  'PgBouncer in session mode': (t, url) => startPgBouncer(t, url, 'session'),
  'PgBouncer in transaction mode': (t, url) => startPgBouncer(t, url, 'transaction'),
  '?schema=': async (_t, url) => `${url}?schema=Golems&connection_limit=1`,
  '?schema= behind PgBouncer': async (t, url) =>
    `${await startPgBouncer(t, url, 'transaction')}?schema=golems`,
  'a read/write role': createReadWriteUrl,
}

async function startWebhookEndpoint(t) {
  const deliveredSeqs = []
  const server = createServer(async (request, response) => {
    deliveredSeqs.push((await json(request)).data.seq)
    response.writeHead(204).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.teardown(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}`, deliveredSeqs }
}

for (const [name, createUrl] of Object.entries(DEPLOYMENTS)) {
  t.test(`the service works with ${name}`, NEEDS_POSTGRES, async (t) => {
    const directUrl = await createDatabaseUrl()
    const alterDatabase = `ALTER DATABASE ${new URL(directUrl).pathname.slice(1)}`
    await runSql(
      directUrl,
      `${alterDatabase} SET DateStyle = 'SQL, DMY'; ${alterDatabase} SET TimeZone = 'Asia/Kathmandu'`,
    )
    const DATABASE_URL = await createUrl(t, directUrl)
    const service = await startService(t, { DATABASE_URL, WEBHOOKS_ALLOW_PRIVATE: 'on' })
    const campaign = await createSampleCampaign(service)
    const { gm, path } = campaign

    const endpoint = await startWebhookEndpoint(t)
    await expectSuccess(gm.post(`${path}/webhooks`, { url: endpoint.url }))
    const stream = await openEventStream(`${service.url}${path}/events/stream`, {
      authorization: `Bearer ${campaign.token}`,
    })
    const saveOnce = () =>
      expectSuccess(gm.post(`${path}/constructs`, IRON_GOLEM, { 'idempotency-key': 'once' }))
    const startTime = Date.now()
    const construct = await saveOnce()
    t.strictSame(await saveOnce(), construct)
    const createdTime = Date.parse((await campaign.getConstruct(construct)).createdAt)
    t.ok(startTime <= createdTime && createdTime <= Date.now(), 'timestamps are UTC')
    await Promise.all(Array.from({ length: 20 }, () => campaign.saveConstruct()))

    const events = await campaign.listAll('events')
    const lastSeq = Math.max(...events.map(({ seq }) => seq))
    await stream.waitForSeq(lastSeq)
    stream.close()
    await waitUntil(() => endpoint.deliveredSeqs.includes(lastSeq))
    t.equal(endpoint.deliveredSeqs.length, 21)

    const constructs = await campaign.listAll('constructs')
    const exportText = await expectSuccess(gm.get(`${path}/export`))
    const copy = createCampaignClient(
      service.url,
      await expectSuccess(postImport(service, exportText)),
    )
    t.strictSame(await copy.listAll('constructs'), constructs)
    t.equal((await copy.listAll('events')).length, events.length)
    await expectSuccess(gm.delete(`${path}?confirm=Seagate`))
    await service.stop()
  })
}
