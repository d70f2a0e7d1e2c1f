import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { downloadBackup, readBackupRows, restoreBackup } from '../support/backups.ts'
import {
  createEmbeddedDatabase,
  createTemporaryDirectory,
  NEEDS_EMBEDDED,
} from '../support/databases.ts'
import { spawnService, startProcess } from '../support/process.ts'
import { startService } from '../support/service.ts'
import { waitUntil } from '../support/streams.ts'
import { mountSmallDisk } from '../store/embedded/support.ts'
import { restoreDatabase, runSql } from '../upgrade/support/fixtures.ts'
import { replayReads } from '../upgrade/support/replay.ts'

const findLogRecord = (lines, text) =>
  lines.map((line) => JSON.parse(line)).find(({ msg }) => msg.includes(text))
const waitForLogRecord = ({ lines }, text) => waitUntil(() => findLogRecord(lines, text))
const getMode = (path) => statSync(path).mode & 0o777

async function assertNotMigrated(t, settings) {
  const [{ name }] = await runSql(settings, `SELECT to_regclass('receipts')::text AS name`)
  t.equal(name, 'receipts', 'the database is still in format 1')
}

t.test('there is one private backup a day, and seven are kept', NEEDS_EMBEDDED, async (t) => {
  const settings = await createEmbeddedDatabase()
  const directory = join(settings.DATA_DIR, 'backups')
  const first = await startProcess(t, settings)
  t.match(findLogRecord(first.lines, 'is ready').msg, `Daily backups are in ${directory}.`)
  const campaign = await first.createCampaign()
  await first.kill('SIGTERM')
  t.notOk(existsSync(directory), 'an empty database is not backed up')

  const second = await startProcess(t, settings)
  const { path } = await waitForLogRecord(second, 'backed up')
  t.strictSame([getMode(directory), getMode(path)], [0o700, 0o600])
  t.match(readBackupRows(path).campaigns, [{ id: campaign.id }])
  await second.kill('SIGTERM')

  const { ino } = statSync(path)
  const third = await startProcess(t, settings)
  await downloadBackup(third)
  await third.kill('SIGTERM')
  t.equal(statSync(path).ino, ino, 'a restart makes no second backup')

  rmSync(path)
  const dates = Array.from({ length: 9 }, (_, index) => `2020-01-0${index + 1}`)
  for (const date of dates) {
    const oldPath = join(directory, `daily-${date}.jsonl.gz`)
    writeFileSync(oldPath, '')
    utimesSync(oldPath, new Date(date), new Date(date))
  }
  for (const name of ['partial', 'daily-mine.jsonl.gz']) writeFileSync(join(directory, name), '')
  const fourth = await startProcess(t, settings)
  const { path: newPath } = await waitForLogRecord(fourth, 'backed up')
  await fourth.kill('SIGTERM')
  t.strictSame(
    readdirSync(directory).map((name) => join(directory, name)),
    [
      ...dates.slice(3).map((date) => join(directory, `daily-${date}.jsonl.gz`)),
      newPath,
      join(directory, 'daily-mine.jsonl.gz'),
    ],
  )
})

t.test('a database is backed up before its migration, restorably', NEEDS_EMBEDDED, async (t) => {
  const settings = await restoreDatabase()
  const blockingPath = join(settings.DATA_DIR, 'backups')
  writeFileSync(blockingPath, '')
  t.match(await spawnService(t, settings).exited, {
    code: 1,
    stderr:
      /^golemworks: Cannot back up the database to \S+backups, so it was not migrated: EEXIST/,
  })
  await assertNotMigrated(t, settings)

  rmSync(blockingPath)
  const { path } = await waitForLogRecord(await startProcess(t, settings), 'backed up')
  t.match(path, /before-migration-0a1e729c46b4\.jsonl\.gz$/)
  t.equal(getMode(path), 0o600)
  await replayReads(t, (await startService(t, await restoreBackup(t, path))).url)
})

t.test('a nearly full disk stops a migration, but not the service', NEEDS_EMBEDDED, async (t) => {
  const disk = await mountSmallDisk(t, 125)
  if (!disk) return
  const settings = { DATA_DIR: disk.dataDir }
  cpSync((await restoreDatabase()).DATA_DIR, disk.dataDir, { recursive: true })
  t.match(await spawnService(t, settings).exited, {
    code: 1,
    stderr: /was not migrated: the disk has less than 64 MB free/,
  })
  t.strictSame(readdirSync(join(disk.dataDir, 'backups')), [])
  await assertNotMigrated(t, settings)

  rmSync(disk.dataDir, { recursive: true })
  mkdirSync(disk.dataDir)
  const first = await startProcess(t, settings)
  await first.createCampaign()
  await first.kill('SIGTERM')
  const second = await startProcess(t, { ...settings, TMPDIR: createTemporaryDirectory() })
  t.match(await waitForLogRecord(second, 'daily backup failed'), { cause: /less than 64 MB/ })
  const campaign = await second.createCampaign()

  disk.fill()
  await waitUntil(() =>
    campaign.saveConstruct().then(
      () => false,
      () => true,
    ),
  )
  await expectSuccess(campaign.gm.get(campaign.path))
  t.equal(
    readBackupRows(await downloadBackup(second)).campaigns.length,
    2,
    'a download works on a full disk',
  )
})
