import { cpSync } from 'node:fs'
import t from 'tap'
import { createTemporaryDirectory, NEEDS_POSTGRES } from '../support/databases.ts'
import { spawnService } from '../support/process.ts'
import { waitUntil } from '../support/streams.ts'
import { CREATE_BREAKPOINTS, enableBreakpoint } from './support/breakpoints.ts'
import { restoreDatabase, runSql } from './support/fixtures.ts'
import { recording, replayExchanges, replayReads } from './support/replay.ts'

/** Reads a copy of `DATA_DIR`, so that the service has to do its own crash recovery. */
async function readProgress(settings) {
  const copy = settings.DATA_DIR && { DATA_DIR: createTemporaryDirectory() }
  if (copy) cpSync(settings.DATA_DIR, copy.DATA_DIR, { recursive: true })
  const [progress] = await runSql(
    copy ?? settings,
    `SELECT to_regclass('receipts') IS NULL AS "isMigrated", array_agg(format ORDER BY format) AS formats FROM campaigns`,
  )
  return progress
}

async function killAtBreakpoint(t, settings, name) {
  const breakpoint = await enableBreakpoint(t, settings, name)
  const service = spawnService(t, settings)
  await Promise.race([breakpoint.waitUntilBlocked(), service.ready])
  await service.kill('SIGKILL')
  await breakpoint.disable()
}

t.test(
  'start-up resumes after SIGKILL in the schema migration and in the format upgrade',
  async (t) => {
    const settings = await restoreDatabase(CREATE_BREAKPOINTS)
    await killAtBreakpoint(t, settings, 'migration')
    t.strictSame(await readProgress(settings), { isMigrated: false, formats: [1, 1, 1, 1] })
    await killAtBreakpoint(t, settings, 'upgrade')
    t.strictSame(await readProgress(settings), { isMigrated: true, formats: [1, 1, 1, 2] })

    const url = await spawnService(t, settings).ready
    await replayReads(t, url)
    await replayExchanges(t, url, recording.stages.visibility)
  },
)

t.test('two instances start together', NEEDS_POSTGRES, async (t) => {
  const settings = await restoreDatabase(CREATE_BREAKPOINTS)
  const migration = await enableBreakpoint(t, settings, 'migration')
  const upgrade = await enableBreakpoint(t, settings, 'upgrade')
  const instances = [spawnService(t, settings), spawnService(t, settings)]
  await migration.waitUntilBlocked(2)
  await migration.disable()
  await waitUntil(async () => (await readProgress(settings)).formats.includes(2))
  await upgrade.waitUntilBlocked(2)
  await upgrade.disable()

  const [firstUrl, secondUrl] = await Promise.all(instances.map(({ ready }) => ready))
  await replayReads(t, firstUrl)
  await replayExchanges(t, secondUrl, recording.stages.visibility)
})
