import { EventEmitter } from 'node:events'
import { Worker } from 'node:worker_threads'
import type { BaseLogger } from 'pino'
import { resolvePackagePath } from '../../package.ts'
import { createCrashError } from './errors.ts'
import type { DataResponse, WorkerRequest, WorkerResponse } from './messages.ts'

/** After a failed start, connections fail at once for this long instead of each starting a worker. */
const RESTART_DELAY_MS = 2000

/** Owns the worker thread, and starts a new one on demand after Postgres crashes. */
export class Supervisor extends EventEmitter<{ data: [DataResponse]; crash: [Error] }> {
  private readonly dataDir: string
  private readonly log?: BaseLogger
  private worker?: Worker
  private started?: Promise<void>
  private exited?: Promise<void>
  isDiskFull = false

  constructor(dataDir: string, log?: BaseLogger) {
    super()
    this.dataDir = dataDir
    this.log = log
  }

  ensureStarted(): Promise<void> {
    return (this.started ??= this.startWorker())
  }

  sendRequest(request: WorkerRequest, transferList: ArrayBuffer[] = []): void {
    this.worker?.postMessage(request, transferList)
  }

  async stopWorker(): Promise<void> {
    this.sendRequest({ type: 'close' })
    await this.exited
  }

  private startWorker(): Promise<void> {
    const started = Promise.withResolvers<void>()
    const exited = Promise.withResolvers<void>()
    let isReady = false
    let failure: Error | undefined
    this.exited = exited.promise
    this.worker = new Worker(resolvePackagePath('dist/store/embedded/worker.js'), {
      workerData: this.dataDir,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    })

    this.worker.on('message', (response: WorkerResponse) => {
      if (response.type === 'data') {
        this.isDiskFull = response.isDiskFull
        this.emit('data', response)
      } else if (response.type === 'log') {
        this.log?.[response.level](response.fields ?? {}, response.message)
      } else if (response.type === 'crash') {
        failure = createCrashError(response.cause)
      } else {
        isReady = true
        started.resolve()
      }
    })
    this.worker.on('error', (error) => {
      failure = createCrashError(error instanceof Error ? error.message : JSON.stringify(error))
    })
    this.worker.on('exit', () => {
      exited.resolve()
      if (!failure) return
      if (isReady) this.handleCrash(failure)
      else {
        started.reject(failure)
        setTimeout(() => (this.started = undefined), RESTART_DELAY_MS).unref()
      }
    })
    return started.promise
  }

  private handleCrash(failure: Error): void {
    this.log?.error({ cause: failure.message }, 'the embedded database crashed, and will restart')
    this.started = undefined
    this.emit('crash', failure)
  }
}
