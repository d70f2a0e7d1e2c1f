/** The backups that the embedded database makes of itself. */
import { setTimeout as sleep } from 'node:timers/promises'
import type { BaseLogger } from 'pino'
import type { Application } from './application/application.ts'
import { BACKUP_EXTENSION } from './application/backup/format.ts'
import { writeBackup, type BackupSource } from './application/backup/write-backup.ts'
import { StartupError } from './package.ts'
import { describeError } from './store/database/errors.ts'
import { BackupDirectory } from './store/embedded/backup-directory.ts'

const DAILY_BACKUP_COUNT = 7
const MIGRATION_BACKUP_COUNT = 3

/** The date is polled, because a timer does not advance while a computer sleeps. */
const CHECK_INTERVAL_MS = 15 * 60_000

export class AutomaticBackups {
  readonly directory: BackupDirectory
  private readonly log: BaseLogger

  constructor(dataDir: string, log: BaseLogger) {
    this.directory = new BackupDirectory(dataDir)
    this.log = log
  }

  /** Each schema version has one file, so a migration that fails repeatedly displaces no other. */
  async backUpBeforeMigration(source: BackupSource): Promise<void> {
    const { directory, log } = this
    const name = `before-migration-${source.reader.contractHash.slice(0, 12)}${BACKUP_EXTENSION}`
    log.info('backing up the database before its migration')
    try {
      const path = await directory.saveFile(name, (file) => writeBackup(source, file))
      log.info({ path }, 'backed up the database')
      await directory.deleteOldFiles(
        `before-migration-????????????${BACKUP_EXTENSION}`,
        path,
        MIGRATION_BACKUP_COUNT,
      )
    } catch (error) {
      throw new StartupError(
        `Cannot back up the database to ${directory.path}, so it was not migrated: ${describeError(error)}`,
      )
    }
  }

  /** Makes one backup on each UTC date on which the service runs. Resolves after `signal` aborts. */
  async runDaily(application: Application, signal: AbortSignal): Promise<void> {
    do {
      await this.backUpIfDue(application, signal).catch((error: unknown) => {
        const fields = { path: this.directory.path, cause: describeError(error) }
        if (!signal.aborted) this.log.error(fields, 'the daily backup failed, and will be retried')
      })
    } while (await sleep(CHECK_INTERVAL_MS, true, { signal, ref: false }).catch(() => false))
  }

  private async backUpIfDue(
    { store, backupSource }: Application,
    signal: AbortSignal,
  ): Promise<void> {
    const { directory, log } = this
    const name = `daily-${Temporal.Now.plainDateISO('UTC').toString()}${BACKUP_EXTENSION}`
    // After a loss of the database, backups of an empty one would displace those of the data.
    if (directory.hasFile(name) || (await store.campaigns.list({ limit: 1 })).length === 0) return
    const path = await directory.saveFile(name, (file) => writeBackup(backupSource, file, signal))
    log.info({ path }, 'backed up the database')
    await directory.deleteOldFiles(`daily-????-??-??${BACKUP_EXTENSION}`, path, DAILY_BACKUP_COUNT)
  }
}
