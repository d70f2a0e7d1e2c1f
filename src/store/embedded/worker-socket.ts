import { Duplex } from 'node:stream'
import type { DataResponse } from './messages.ts'
import type { Supervisor } from './supervisor.ts'

/** The type byte of the message that ends a connection. */
const TERMINATE = 'X'.charCodeAt(0)

let connectionCount = 0

/** Carries the Postgres wire protocol to the worker, in place of a network socket. */
export class WorkerSocket extends Duplex {
  private readonly supervisor: Supervisor
  private readonly connectionId = ++connectionCount

  constructor(supervisor: Supervisor) {
    super()
    this.supervisor = supervisor
    supervisor.on('data', this.onData).on('crash', this.onCrash)
  }

  private readonly onData = ({ connectionId, bytes }: DataResponse): void => {
    if (connectionId === this.connectionId) this.push(Buffer.from(bytes.buffer))
  }

  private readonly onCrash = (error: Error): void => void this.destroy(error)

  connect(): void {
    this.supervisor.ensureStarted().then(() => this.emit('connect'), this.onCrash)
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    const bytes = new Uint8Array(Buffer.concat(chunks.map(({ chunk }) => chunk)))
    // The worker would treat a Terminate that arrives late as a change of connection.
    if (bytes[0] !== TERMINATE) {
      const { connectionId } = this
      this.supervisor.sendRequest({ type: 'data', connectionId, bytes }, [bytes.buffer])
    }
    done()
  }

  override _final(done: () => void): void {
    this.push(null)
    done()
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.supervisor.off('data', this.onData).off('crash', this.onCrash)
    done(error)
  }
}
