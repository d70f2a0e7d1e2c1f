import { open } from 'node:fs/promises'
import { pino } from 'pino'
import t from 'tap'
import { writeBackup } from '../../src/application/backup/write-backup.ts'
import { openDatabase } from '../../src/store/database/database.ts'
import { restoreBackup, spawnRestore, writeTemporaryFile } from '../support/backups.ts'
import { createPostgresDatabase, NEEDS_POSTGRES } from '../support/databases.ts'
import { startService } from '../support/service.ts'
import { FORMAT_1_SQL } from '../store/database/support/database.ts'
import { startPgBouncer } from '../store/database/support/servers.ts'
import { restoreDatabase, runSql } from '../upgrade/support/fixtures.ts'
import { replayReads } from '../upgrade/support/replay.ts'

// automatic.test.ts restores the same release's data to the embedded database.
t.test('a backup of format 1 restores to Postgres', NEEDS_POSTGRES, async (t) => {
  const path = writeTemporaryFile('')
  const source = await restoreDatabase()
  const settings = { databaseUrl: source.DATABASE_URL, dataDir: '' }
  const database = await openDatabase(settings, pino({ level: 'silent' }), async (reader) => {
    await using file = await open(path, 'a')
    await writeBackup({ reader, adminTokenHash: '0'.repeat(64) }, file)
  })
  await database.close()

  const pooledUrl = await startPgBouncer(
    t,
    (await createPostgresDatabase()).DATABASE_URL,
    'transaction',
  )
  const emptyFormat1 = await createPostgresDatabase()
  await runSql(emptyFormat1, FORMAT_1_SQL)
  await runSql(emptyFormat1, 'TRUNCATE campaigns, changes CASCADE')
  for (const target of [{ DATABASE_URL: `${pooledUrl}?schema=golems` }, emptyFormat1]) {
    const service = await startService(t, await restoreBackup(t, path, target))
    await replayReads(t, service.url)
    await service.stop()
  }

  const used = await restoreDatabase()
  t.match(await spawnRestore(t, used, path).exited, { code: 1, stderr: /is not empty/ })
  t.match(
    await runSql(used, `SELECT to_regclass('receipts')::text AS name`),
    [{ name: 'receipts' }],
    'it was not migrated',
  )
})
