import type { Cluster } from './cluster.ts'
import type { DiskReserve } from './disk-reserve.ts'
import type { LogRecord } from './messages.ts'

/** The ReadyForQuery message with the status "not in a transaction". */
const READY_AND_IDLE = Buffer.from('Z\0\0\0\x05I', 'latin1')

/** PGlite's only session, which serves one connection after another. */
export class Session {
  private readonly cluster: Cluster
  private readonly reserve: DiskReserve
  private readonly log: (record: LogRecord) => void
  private connectionId?: number
  private isReadOnly = false
  private isExecuting = false
  /** False inside a transaction, and between the messages of one extended query. */
  isIdle = true

  constructor(cluster: Cluster, reserve: DiskReserve, log: (record: LogRecord) => void) {
    this.cluster = cluster
    this.reserve = reserve
    this.log = log
  }

  async execute(connectionId: number, request: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
    if (connectionId !== this.connectionId) await this.resetFor(connectionId)
    if (this.isIdle) await this.updateReadOnlyMode()

    const chunks: Uint8Array[] = []
    this.isExecuting = true
    await this.cluster.postgres.execProtocolRawStream(request, {
      syncToFs: false,
      onRawData: (bytes) => chunks.push(bytes.slice()),
    })
    this.isExecuting = false
    this.cluster.setCancelPending(false)

    const response = Buffer.concat(chunks)
    this.isIdle = READY_AND_IDLE.equals(response.subarray(-READY_AND_IDLE.length))
    return new Uint8Array(response)
  }

  cancelStatement(): void {
    if (this.isExecuting) this.cluster.setCancelPending(true)
  }

  /** A new connection must not inherit a transaction, settings or prepared statements. */
  private async resetFor(connectionId: number): Promise<void> {
    this.connectionId = connectionId
    await this.cluster.postgres.exec('ROLLBACK')
    await this.cluster.postgres.exec('DISCARD ALL')
    await this.applyReadOnlyMode()
    this.isIdle = true
  }

  /** Rejects writes while the disk is full, so that they cannot use up the released reserve. */
  private async updateReadOnlyMode(): Promise<void> {
    this.reserve.allocateIfPossible()
    if (this.isReadOnly !== this.reserve.isAllocated) return
    this.isReadOnly = !this.reserve.isAllocated
    await this.applyReadOnlyMode()
    this.log(
      this.isReadOnly
        ? { level: 'error', message: 'the disk of DATA_DIR is full, so writes are rejected' }
        : { level: 'info', message: 'the disk of DATA_DIR has free space, so writes resume' },
    )
  }

  private async applyReadOnlyMode(): Promise<void> {
    await this.cluster.postgres.exec(`SET default_transaction_read_only = ${this.isReadOnly}`)
  }
}
