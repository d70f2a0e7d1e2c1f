import { constants, fstatSync, openSync, writeSync } from 'node:fs'

const BUFFER_BYTES = 1024 * 1024
/** Linux's PIPE_BUF. A pipe accepts a write up to this size either whole or not at all. */
const ATOMIC_WRITE_BYTES = 4096
const MAX_UTF8_BYTES_PER_CODE_UNIT = 3
const EXIT_FLUSH_TIMEOUT_MS = 1000
const EXIT_RETRY_INTERVAL_MS = 5

/** Returns a descriptor for standard output on which a write fails rather than blocks. */
export function openNonBlockingStdout(): number {
  // Reopening a regular file would lose the offset that it shares with standard error.
  if (fstatSync(1).isFile()) return 1
  try {
    // A separate open file description keeps O_NONBLOCK whatever other processes do to theirs.
    return openSync('/dev/stdout', constants.O_WRONLY | constants.O_NONBLOCK | constants.O_NOCTTY)
  } catch {
    // A socket cannot be reopened. Node sets O_NONBLOCK on it when it creates `process.stdout`.
    return process.stdout.fd
  }
}

/**
 * A pino destination that batches lines, and drops them while its buffer is full. Pino's own does
 * not fit: its synchronous mode and its flush at exit both sleep until a stalled reader resumes,
 * it throws on ENOSPC, and it stops permanently on EPIPE.
 */
export class LogDestination {
  private readonly buffer = Buffer.allocUnsafe(BUFFER_BYTES)
  private readonly fd: number
  private readonly reportDroppedLines: (droppedLineCount: number) => void
  private bufferedBytes = 0
  private lengthSinceFlush = 0
  private droppedLineCount = 0

  constructor(fd: number, reportDroppedLines: (droppedLineCount: number) => void) {
    this.fd = fd
    this.reportDroppedLines = reportDroppedLines
  }

  write(line: string): void {
    if (this.lengthSinceFlush + line.length > ATOMIC_WRITE_BYTES) this.flush()
    this.lengthSinceFlush += line.length
    const isFull = this.bufferedBytes + line.length * MAX_UTF8_BYTES_PER_CODE_UNIT > BUFFER_BYTES
    // Dropping continues until the buffer is empty, so that one report marks one gap.
    if (isFull || this.droppedLineCount > 0) this.droppedLineCount++
    else this.bufferedBytes += this.buffer.write(line, this.bufferedBytes)
  }

  /** Writes as much as the descriptor accepts. The remainder waits for the next call. */
  flush(): void {
    this.lengthSinceFlush = 0
    this.writeBuffer()
    if (this.bufferedBytes > 0 || this.droppedLineCount === 0) return
    const { droppedLineCount } = this
    this.droppedLineCount = 0
    this.reportDroppedLines(droppedLineCount)
  }

  /** Blocks for a bounded time, so that a slow reader receives the last lines. */
  flushBeforeExit(): void {
    const deadline = performance.now() + EXIT_FLUSH_TIMEOUT_MS
    for (this.flush(); this.bufferedBytes > 0 && performance.now() < deadline; this.flush()) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, EXIT_RETRY_INTERVAL_MS)
    }
  }

  private writeBuffer(): void {
    let offset = 0
    try {
      while (offset < this.bufferedBytes) {
        offset += writeSync(this.fd, this.buffer, offset, this.findChunkEnd(offset) - offset)
      }
    } catch {
      // EAGAIN, ENOSPC, EPIPE and EIO can all be temporary, so the next flush retries.
    }
    if (offset > 0) this.buffer.copyWithin(0, offset, this.bufferedBytes)
    this.bufferedBytes -= offset
  }

  /** Returns the end of the last line that fits an atomic write, or else of the first line. */
  private findChunkEnd(offset: number): number {
    const limit = Math.min(offset + ATOMIC_WRITE_BYTES, this.bufferedBytes)
    const newlineIndex = this.buffer.lastIndexOf('\n', limit - 1)
    return 1 + (newlineIndex >= offset ? newlineIndex : this.buffer.indexOf('\n', offset))
  }
}
