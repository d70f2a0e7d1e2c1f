import { readFileSync } from 'node:fs'
import sql, { raw } from 'sql-template-tag'
import t from 'tap'
import {
  ADMIN_TOKEN,
  createApiClient,
  createCampaignClient,
  expectSuccess,
  IRON_GOLEM,
} from '../support/api.ts'
import {
  downloadBackup,
  readBackupRows,
  readBackupText,
  restoreBackup,
} from '../support/backups.ts'
import {
  createEmbeddedDatabase,
  createPostgresDatabase,
  NEEDS_POSTGRES,
} from '../support/databases.ts'
import { createExampleCrafters } from '../support/examples.ts'
import { startProcess } from '../support/process.ts'
import { createSampleCampaign } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'
import { createWebhook } from '../support/webhooks.ts'
import { startPgBouncer } from '../store/database/support/servers.ts'

/** Reads every table in the catalog as text, without the code under test. */
async function dumpTables({ database }) {
  const names = await database.queryText(sql`
    SELECT relname::text AS json FROM pg_class WHERE relkind = 'r' AND relname <> 'golemworks_schema'
      AND relnamespace = (SELECT relnamespace FROM pg_class WHERE relname = 'campaigns')`)
  const tables = {}
  for (const name of names) {
    tables[name] = await database.queryText(
      sql`SELECT to_json(t)::text AS json FROM public.${raw(name)} t ORDER BY to_json(t)::text COLLATE "C"`,
    )
  }
  tables.campaigns = tables.campaigns.map((row) => row.replace(/"epoch":[^,}]*/, ''))
  return tables
}

const source = await startService(t)
const campaign = await createSampleCampaign(source)
const { gm, path } = campaign
const player = await campaign.createMember('player')
await createWebhook(campaign, { url: `${source.url}/nowhere`, types: ['event.undone'] })
const golem = await expectSuccess(
  gm.post(`${path}/constructs`, IRON_GOLEM, { 'idempotency-key': 'k' }),
)
const { event } = await expectSuccess(campaign.applyAction(golem, { type: 'damage', amount: 12 }))
await createExampleCrafters(campaign)
const deleted = await source.createCampaign({ externalId: 'guild' })
await expectSuccess(deleted.gm.delete(`${deleted.path}?confirm=Seagate`))
// This stops the dispatcher, which would change the webhook's row.
await source.database.execute(sql`
  UPDATE public.webhooks SET disabled = true, "leaseId" = NULL, "lastDelivery" = 'null'`)
await source.database.execute(sql`
  INSERT INTO public.leases (name, "holderId", "expiresAt") VALUES ('discord-bot', gen_random_uuid(), '2027-01-01')`)
await source.database.execute(sql`
  UPDATE public.campaigns SET "houseRules" = ${'{ "2": 1.50, "1": "\\u0000" }'}::json WHERE id = ${deleted.id}::uuid`)
const backupPath = await downloadBackup(source)
const expected = await dumpTables(source)

t.test('the backup has every table of the database, and no token', async (t) => {
  const rows = readBackupRows(backupPath)
  t.strictSame(
    Object.keys(rows).toSorted(),
    Object.keys(expected).toSorted(),
    'a new table must have a row in this test',
  )
  for (const [name, tableRows] of Object.entries(expected))
    t.equal(rows[name].length, tableRows.length, name)
  for (const token of [ADMIN_TOKEN, gm.token]) t.notOk(readBackupText(backupPath).includes(token))
})

t.test('the response is a private attachment', async (t) => {
  t.match((await source.operator.get('/v1/backup')).headers, {
    'cache-control': 'no-store',
    'content-length': /^\d+$/,
    'content-disposition': /^attachment; filename="golemworks-[\d-]+T\d{6}Z\.jsonl\.gz"$/,
  })
})

t.test('a restore has the same rows, and its tokens, retries and undo work', async (t) => {
  const restored = await startService(t, await restoreBackup(t, backupPath))
  t.strictSame(await dumpTables(restored), expected)

  const copy = createCampaignClient(restored.url, campaign)
  t.equal((await createApiClient(restored.url, player.token).get(path)).status, 200)
  t.match(await copy.gm.post(`${path}/constructs`, IRON_GOLEM, { 'idempotency-key': 'k' }), {
    headers: { 'idempotent-replayed': 'true' },
    body: { id: golem.id },
  })
  await expectSuccess(copy.undoEvent(event.seq))
  t.strictSame((await copy.getConstruct(golem)).state, golem.state)
  t.match((await restored.operator.get('/v1/deleted-campaigns')).body.items, [
    { id: deleted.id, externalId: 'guild' },
  ])
})

t.test(
  'it moves to the embedded database, and back through PgBouncer',
  NEEDS_POSTGRES,
  async (t) => {
    const embedded = await startService(
      t,
      await restoreBackup(t, backupPath, await createEmbeddedDatabase()),
    )
    const { DATABASE_URL } = await createPostgresDatabase()
    const pooledUrl = await startPgBouncer(t, DATABASE_URL, 'transaction')
    const settings = { DATABASE_URL: `${pooledUrl}?schema=Golem%20Works` }
    const pooled = await startService(
      t,
      await restoreBackup(t, await downloadBackup(embedded), settings),
    )
    t.strictSame(await dumpTables(pooled), expected)
    t.strictSame(
      readBackupRows(await downloadBackup(pooled)).changes,
      readBackupRows(backupPath).changes,
    )
  },
)

t.test("the operator's token still works in a new DATA_DIR, unless that has its own", async (t) => {
  const settings = { ...(await createEmbeddedDatabase()), ADMIN_TOKEN: '' }
  const restored = await startProcess(t, await restoreBackup(t, backupPath, settings))
  t.equal((await restored.operator.get('/v1/campaigns')).status, 200)
  t.match(restored.lines.join('\n'), /If it is lost, delete \S+admin-token\.sha256/)
  await restored.kill()

  const usedSettings = { ...(await createEmbeddedDatabase()), ADMIN_TOKEN: '' }
  await (await startProcess(t, usedSettings)).kill('SIGTERM')
  const ownToken = readFileSync(`${usedSettings.DATA_DIR}/admin-token`, 'utf8').trim()
  const used = await startProcess(t, await restoreBackup(t, backupPath, usedSettings))
  t.equal((await used.operator.get('/v1/campaigns')).status, 401)
  t.equal((await createApiClient(used.url, ownToken).get('/v1/campaigns')).status, 200)
})

t.test('a row that is longer than a line of an import restores', async (t) => {
  await source.database.execute(sql`
    UPDATE public.idempotency_records SET result = to_json(repeat('x', 26000000))`)
  const { database } = await startService(t, await restoreBackup(t, await downloadBackup(source)))
  t.strictSame(
    await database.queryJson(
      sql`SELECT length(result::text)::text AS json FROM public.idempotency_records`,
    ),
    [26_000_002],
  )
})
