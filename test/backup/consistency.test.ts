import sql from 'sql-template-tag'
import t from 'tap'
import { createCampaignClient, expectSuccess } from '../support/api.ts'
import { downloadBackup, readBackupRows } from '../support/backups.ts'
import { createEmptyDatabase, NEEDS_EMBEDDED } from '../support/databases.ts'
import { startProcess } from '../support/process.ts'
import { buildLargeExport, postImport } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'
import { waitUntil } from '../support/streams.ts'

const service = await startService(t)
const { database } = service
const file = await buildLargeExport(service, 150, 600)
const campaign = createCampaignClient(service.url, await expectSuccess(postImport(service, file)))

const flattenBatches = (batches) =>
  batches.flatMap(({ table, rows }) => rows.map((row) => JSON.stringify([table, row])))
const readAllRows = async () =>
  flattenBatches(await Array.fromAsync(database.backupReader.readRows()))
const countTriggers = async (connection) =>
  (
    await connection.queryJson(
      sql`SELECT count(*)::text AS json FROM pg_trigger WHERE NOT tgisinternal`,
    )
  )[0]

t.test(
  'requests are served between any two pages, and the backup shows none of them',
  async (t) => {
    const constructs = await campaign.listAll('constructs', 'view=summary&limit=200')
    const campaignToDelete = await service.createCampaign()
    await campaignToDelete.saveConstruct()
    const expected = await readAllRows()

    const batches = []
    for await (const batch of database.backupReader.readRows()) {
      if (batches.length === 0) {
        await expectSuccess(campaignToDelete.gm.delete(`${campaignToDelete.path}?confirm=Seagate`))
        await expectSuccess(service.operator.post(`${campaignToDelete.path}/purge`))
        await expectSuccess(campaign.advanceClock('1 minute'))
      }
      batches.push(batch)
      for (const construct of [constructs.shift(), constructs.pop()]) {
        const url = campaign.getConstructPath(construct)
        await expectSuccess(campaign.gm.patch(url, { hidden: true }))
        const { event } = await expectSuccess(
          campaign.applyAction(construct, { type: 'damage', amount: 9 }),
        )
        await expectSuccess(campaign.undoEvent(event.seq))
        await expectSuccess(campaign.gm.delete(url))
      }
      await campaign.saveConstruct()
      await campaign.createMember('viewer')
    }
    t.ok(batches.length > 10, `${batches.length} pages`)
    t.strictSame(flattenBatches(batches), expected)
    t.notSame(await readAllRows(), expected)
    t.equal(await countTriggers(database), 0)
  },
)

t.test('a page of large rows after small ones is bounded', async (t) => {
  await database.execute(sql`
    UPDATE public.events SET result = to_json(repeat('x', 200000))
    WHERE "campaignId" = ${campaign.id}::uuid AND seq BETWEEN 300 AND 330`)
  const batches = await Array.fromAsync(database.backupReader.readRows())
  t.ok(batches.every((batch) => JSON.stringify(batch).length < 2 ** 20))
  t.equal(flattenBatches(batches).filter((row) => row.length > 200_000).length, 31)
})

t.test('concurrent backups complete, and an aborted one blocks no other', async (t) => {
  const controller = new AbortController()
  const headers = { authorization: `Bearer ${service.operator.token}` }
  const pausedRead = database.backupReader.readRows()
  await pausedRead.next()
  const isReceived = new Promise((resolve) => service.app.server.once('request', resolve))
  const aborted = fetch(`${service.url}/v1/backup`, { headers, signal: controller.signal })
  await isReceived
  controller.abort()
  await t.rejects(aborted)
  const downloads = [downloadBackup(service), downloadBackup(service)]
  await pausedRead.return()
  const [first, second] = (await Promise.all(downloads)).map(readBackupRows)
  t.strictSame(first, second)
  await waitUntil(async () => (await countTriggers(database)) === 0)
  t.notMatch(service.logs.join(''), /"level":50/)
})

t.test('a temporary directory that cannot be written gives a 503 that names it', async (t) => {
  const { operator } = await startProcess(t, {
    ...(await createEmptyDatabase()),
    TMPDIR: '/nonexistent',
  })
  t.match(await operator.get('/v1/backup'), { status: 503, body: { detail: /ENOENT.*TMPDIR/ } })
})

t.test('the next start drops the triggers of an interrupted backup', NEEDS_EMBEDDED, async (t) => {
  await database.backupReader.readRows().next()
  t.ok((await countTriggers(database)) > 0)
  await service.stop()
  t.equal(await countTriggers((await startService(t, service.settings)).database), 0)
})
