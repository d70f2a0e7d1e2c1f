import { existsSync } from 'node:fs'
import { glob, mkdir, open, rename, rm, stat, statfs, type FileHandle } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { syncPath } from './data-directory.ts'

/** A backup must leave the database space for its writes, or it would make it read-only. */
const MIN_FREE_MB = 64

type WriteBackup = (file: Pick<FileHandle, 'appendFile'>) => Promise<void>

/** The embedded database's own backups. `dataDir` must be locked. */
export class BackupDirectory {
  readonly path: string

  constructor(dataDir: string) {
    this.path = resolve(dataDir, 'backups')
  }

  hasFile(name: string): boolean {
    return existsSync(join(this.path, name))
  }

  /** Creates or replaces the file `name` atomically, and returns its path. Calls must not overlap. */
  async saveFile(name: string, writeBackup: WriteBackup): Promise<string> {
    const path = join(this.path, name)
    const partialPath = join(this.path, 'partial')
    await mkdir(this.path, { recursive: true, mode: 0o700 })
    try {
      await using file = await open(partialPath, 'w', 0o600)
      await this.assertFreeSpace()
      await writeBackup({
        appendFile: (chunk) => this.assertFreeSpace().then(() => file.appendFile(chunk)),
      })
      await file.sync()
    } catch (error) {
      await rm(partialPath, { force: true })
      throw error
    }
    await rename(partialPath, path)
    syncPath(this.path)
    return path
  }

  /** Of the files that match `pattern`, keeps `savedPath` and the newest others, `keptCount` in all. */
  async deleteOldFiles(pattern: string, savedPath: string, keptCount: number): Promise<void> {
    const files = await Array.fromAsync(glob(pattern, { cwd: this.path }), async (name) => {
      const path = join(this.path, name)
      return { path, time: (await stat(path)).mtimeMs }
    })
    const others = files
      .filter(({ path }) => path !== savedPath)
      .toSorted((a, b) => b.time - a.time || b.path.localeCompare(a.path))
    for (const { path } of others.slice(keptCount - 1)) await rm(path)
  }

  private async assertFreeSpace(): Promise<void> {
    const { bavail, bsize } = await statfs(this.path)
    if (bavail * bsize >= MIN_FREE_MB * 2 ** 20) return
    throw new Error(`the disk has less than ${MIN_FREE_MB} MB free`)
  }
}
