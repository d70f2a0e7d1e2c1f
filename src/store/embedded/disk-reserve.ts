import { rmSync, statfsSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** One 16 MB WAL segment, and as much again for a checkpoint or crash recovery. */
const RESERVE_BYTES = 32 * 2 ** 20

/** The free space that must remain beside the reserve for writes to resume. */
const MIN_FREE_BYTES = 2 * 2 ** 20

/**
 * A file that is deleted when the disk is full. Even reads write to the WAL, and Postgres panics
 * if that fails, so it needs some space to keep serving them.
 */
export class DiskReserve {
  private readonly dataDir: string
  private readonly path: string
  isAllocated: boolean

  constructor(dataDir: string) {
    this.dataDir = dataDir
    this.path = join(dataDir, 'disk-reserve')
    this.isAllocated = statSync(this.path, { throwIfNoEntry: false })?.size === RESERVE_BYTES
    if (!this.isAllocated) this.release()
  }

  release(): void {
    rmSync(this.path, { force: true })
    this.isAllocated = false
  }

  allocateIfPossible(): void {
    if (this.isAllocated) return
    const { bavail, bsize } = statfsSync(this.dataDir)
    if (bavail * bsize < RESERVE_BYTES + MIN_FREE_BYTES) return
    try {
      writeFileSync(this.path, Buffer.alloc(RESERVE_BYTES), { mode: 0o600 })
      this.isAllocated = true
    } catch {
      // statfs reports neither a quota nor another process's concurrent writes.
      this.release()
    }
  }
}
