/** The command `golemworks restore FILE`. */
import { open, type FileHandle } from 'node:fs/promises'
import { pino } from 'pino'
import { restoreAdminToken } from './admin-token.ts'
import type { BackupHeader } from './application/backup/format.ts'
import { readBackup, type Backup } from './application/backup/read-backup.ts'
import type { Config } from './config.ts'
import { StartupError } from './package.ts'
import { restoreRows } from './store/backup/restore.ts'
import type { RowBatch } from './store/backup/tables.ts'
import { describeError } from './store/database/errors.ts'
import { getSettingName, startServer } from './store/database/start-server.ts'

const PROGRESS_STEP_PERCENT = 10

interface BackupFile {
  handle: FileHandle
  size: number
  signal: AbortSignal
}

async function* reportProgress(
  label: string,
  backup: Backup,
  { size, signal }: BackupFile,
): AsyncGenerator<RowBatch> {
  let rowCount = 0
  let nextPercent = 0
  for await (const batch of backup.batches) {
    if (signal.aborted) throw new Error(`it was interrupted by ${signal.reason}.`)
    yield batch
    rowCount += batch.rows.length
    const percent = Math.floor((100 * backup.getBytesRead()) / size)
    if (percent < nextPercent || percent === 100) continue
    console.log(`${label}: ${percent}% (${rowCount} rows)`)
    nextPercent = percent + PROGRESS_STEP_PERCENT
  }
  console.log(`${label}: 100% (${rowCount} rows)`)
}

/** Reads the whole file before the database is opened, so that a bad one creates nothing. */
async function verifyBackup(file: BackupFile): Promise<BackupHeader & { campaignCount: number }> {
  const backup = await readBackup(file.handle)
  const { version, createdAt } = backup.header
  console.log(`Golemworks ${version} made this backup at ${createdAt}.`)
  let campaignCount = 0
  for await (const { table, rows } of reportProgress('Verifying', backup, file)) {
    if (table === 'campaigns') campaignCount += rows.length
  }
  return { ...backup.header, campaignCount }
}

function createFailureHandler(prefix: string): (error: unknown) => never {
  return (error) => {
    const cause = describeError(error).replace(/\.?$/, '.')
    throw new StartupError(`${prefix}: ${cause} Nothing was restored.`)
  }
}

export async function restore(config: Config, path: string, signal: AbortSignal): Promise<void> {
  // The path is not quoted, because a mistaken argument may be a secret.
  const rejectFile = createFailureHandler('Cannot read the backup')
  await using handle = await open(path).catch((error: NodeJS.ErrnoException) =>
    rejectFile(error.message.replace(/, open '.*/s, '')),
  )
  const stats = await handle.stat()
  if (!stats.isFile()) rejectFile('FILE must be a regular file, not a directory or a pipe')
  const file = { handle, size: stats.size, signal }
  const { schema, adminTokenHash, campaignCount } = await verifyBackup(file).catch(rejectFile)

  const log = pino({ level: 'warn' }, process.stderr)
  await using resources = new AsyncDisposableStack()
  const server = resources.adopt(await startServer(config, log), (opened) => opened.close())
  const batches = reportProgress('Restoring', await readBackup(handle), file)
  await restoreRows(server, { contractHash: schema, batches }, log).catch(
    createFailureHandler(`Cannot restore to the database in ${getSettingName(config)}`),
  )
  console.log(`Restored ${campaignCount} ${campaignCount === 1 ? 'campaign' : 'campaigns'}.`)
  console.log(restoreAdminToken(config, adminTokenHash))
}
