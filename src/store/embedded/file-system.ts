import { fsyncSync } from 'node:fs'
import { syncPath } from './data-directory.ts'

interface OpenFile {
  /** A directory has no descriptor. */
  nfd?: number
  node: unknown
  path: string
}

/** Emscripten's NODEFS, through which Postgres accesses the disk. */
export interface NodeFs {
  realPath(node: unknown): string
  /** Wraps every system call, and converts its error to an errno. */
  tryFSOperation: <T>(operation: () => T) => T
  stream_ops: {
    fsync?: (file: OpenFile) => number
    write: (file: OpenFile, bytes: Int8Array, offset: number, length: number, at: number) => number
  }
}

export interface FileSystemListener {
  onOperation(): void
  onWalWrite(byteCount: number): void
  /** The failed operation is retried once after this returns. */
  onDiskFull(): void
}

function isDiskFullError(error: unknown): boolean {
  const code = error instanceof Error && 'code' in error && error.code
  return code === 'ENOSPC' || code === 'EDQUOT'
}

/** Adds `fsync`, which NODEFS lacks, and reports disk activity to `listener`. */
export function patchFileSystem(nodeFs: NodeFs, listener: FileSystemListener): void {
  const { tryFSOperation, stream_ops: streamOperations } = nodeFs
  const { write } = streamOperations

  nodeFs.tryFSOperation = (operation) =>
    tryFSOperation(() => {
      listener.onOperation()
      try {
        return operation()
      } catch (error) {
        if (!isDiskFullError(error)) throw error
        listener.onDiskFull()
        return operation()
      }
    })

  streamOperations.write = (file, bytes, offset, length, position) => {
    if (file.path.includes('/pg_wal/0')) listener.onWalWrite(length)
    const writtenCount = write(file, bytes, offset, length, position)
    if (writtenCount === length) return length
    // A partial write hides its error, which repeating it alone might never report.
    listener.onDiskFull()
    return write(file, bytes, offset, length, position)
  }

  // A failed fsync is never retried: the kernel may have discarded the dirty pages.
  streamOperations.fsync = ({ nfd, node }) =>
    tryFSOperation(() => {
      if (nfd === undefined) syncPath(nodeFs.realPath(node))
      else fsyncSync(nfd)
      return 0
    })
}
