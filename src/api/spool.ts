import { randomUUID } from 'node:crypto'
import { open, unlink, type FileHandle } from 'node:fs/promises'
import type { IncomingMessage } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DomainError } from '../common/domain-error.ts'
import { suspendRequestDeadline } from './connections.ts'

/** Opens an unlinked file for appending and reading. It is deleted however the process ends. */
export async function openSpoolFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `golemworks-${randomUUID()}`)
  await using failureCleanup = new AsyncDisposableStack()
  const file = failureCleanup.use(await open(path, 'ax+', 0o600))
  await unlink(path)
  failureCleanup.move()
  return file
}

/**
 * Copies `upload` to a spool file.
 * A slow client then delays no database work and holds no memory, so it needs no deadline.
 */
export async function spoolUpload(upload: IncomingMessage, limitMb: number): Promise<FileHandle> {
  const assertSize = (byteCount: number): void => {
    if (byteCount <= limitMb * 1024 * 1024) return
    const detail = `An import must not exceed ${limitMb} MB. The operator can raise IMPORT_LIMIT_MB.`
    throw new DomainError('too-large', detail)
  }
  assertSize(Number(upload.headers['content-length'] ?? 0))

  using _ = suspendRequestDeadline(upload.socket)
  const file = await openSpoolFile()
  try {
    let size = 0
    for await (const chunk of upload.iterator({ destroyOnReturn: false })) {
      assertSize((size += chunk.length))
      await file.appendFile(chunk)
    }
    return file
  } catch (error) {
    await file.close()
    throw upload.readableAborted
      ? new DomainError('malformed-request', 'The upload was aborted.')
      : error
  }
}
