import { messages, type PGlite } from '@electric-sql/pglite'
import { listDueStatements } from './maintenance-plan.ts'
import type { LogRecord } from './messages.ts'

/** This much WAL starts a new plan, at most once in PLAN_INTERVAL_MS. */
const PLAN_WAL_BYTES = 64 * 2 ** 10
const PLAN_INTERVAL_MS = 1000
/** This much WAL starts a new plan at once. */
const URGENT_WAL_BYTES = 4 * 2 ** 20
/** A VACUUM that writes this much WAL is canceled, so that a checkpoint can run. */
const MAX_STEP_WAL_BYTES = 32 * 2 ** 20

/** A VACUUM that has run this long is canceled when a request is waiting. */
const STEP_TIMEOUT_MS = 100
/** A canceled VACUUM is retried after this long without a request. */
const IDLE_MS = 1000
/** Under constant load it is retried after this multiple of its timeout, which then doubles. */
const RETRY_DELAY_FACTOR = 100
/** It is retried sooner after this much WAL for each millisecond of its timeout, which bounds bloat. */
const RETRY_WAL_BYTES_PER_MS = 80 * 2 ** 10

const QUERY_CANCELED = '57014'

interface Retry {
  timeoutMs: number
  dueTime: number
  remainingWalBytes: number
}

/** Schedules the work of the autovacuum and checkpointer processes, which PGlite lacks. */
export class Maintenance {
  private readonly log: (record: LogRecord) => void
  private readonly retries = new Map<string, Retry>()
  private statements: string[] = []
  /** The initial value schedules a plan for the writes of earlier runs. */
  private walByteCount = PLAN_WAL_BYTES
  private lastPlanTime = -Infinity
  private lastRequestTime = 0
  private nextStatementTime = 0
  private step?: { deadline: number; walByteLimit: number }

  constructor(log: (record: LogRecord) => void) {
    this.log = log
  }

  recordWalWrite(byteCount: number): void {
    this.walByteCount += byteCount
    for (const retry of this.retries.values()) retry.remainingWalBytes -= byteCount
  }

  recordRequest(): void {
    this.lastRequestTime = performance.now()
  }

  /** Returns the `performance.now()` at which the next step is due, or Infinity. */
  getDueTime(): number {
    if (this.walByteCount >= URGENT_WAL_BYTES) return 0
    if (this.statements.length > 0) return this.nextStatementTime
    const planTime = this.walByteCount >= PLAN_WAL_BYTES ? 0 : Infinity
    const retryTimes = this.retries.values().map((retry) => this.getRetryTime(retry))
    return Math.max(Math.min(planTime, ...retryTimes), this.lastPlanTime + PLAN_INTERVAL_MS)
  }

  shouldCancelStep(hasWaitingRequest: () => boolean): boolean {
    if (!this.step) return false
    if (this.walByteCount > this.step.walByteLimit) return true
    return performance.now() > this.step.deadline && hasWaitingRequest()
  }

  /** Runs at most one maintenance statement. The session must be outside any transaction. */
  async runStep(postgres: PGlite): Promise<void> {
    const startTime = performance.now()
    try {
      if (this.statements.length === 0 || this.walByteCount >= URGENT_WAL_BYTES) {
        await this.planStatements(postgres)
      }
      const statement = this.statements.shift()
      if (statement) await this.runStatement(postgres, statement)
    } catch (error) {
      // The next attempt waits for new writes, so that a persistent failure cannot loop.
      this.walByteCount = 0
      this.retries.clear()
      const fields = { cause: String(error) }
      this.log({ level: 'warn', message: 'database maintenance failed', fields })
    }
    // Requests get at least as much time as maintenance does.
    const endTime = performance.now()
    this.nextStatementTime = endTime + (endTime - startTime)
  }

  private getRetryTime({ dueTime, remainingWalBytes }: Retry): number {
    return remainingWalBytes <= 0 ? 0 : Math.min(dueTime, this.lastRequestTime + IDLE_MS)
  }

  private async planStatements(postgres: PGlite): Promise<void> {
    this.walByteCount = 0
    this.lastPlanTime = performance.now()
    const dueStatements = await listDueStatements(postgres)
    for (const statement of this.retries.keys()) {
      if (!dueStatements.includes(statement)) this.retries.delete(statement)
    }
    this.statements = dueStatements.filter((statement) => {
      const retry = this.retries.get(statement)
      return !retry || this.getRetryTime(retry) <= performance.now()
    })
    const fields = { statements: this.statements }
    this.log({ level: 'debug', message: 'planned database maintenance', fields })
  }

  private async runStatement(postgres: PGlite, statement: string): Promise<void> {
    const timeoutMs = this.retries.get(statement)?.timeoutMs ?? STEP_TIMEOUT_MS
    const startTime = performance.now()
    const walByteLimit = this.walByteCount + MAX_STEP_WAL_BYTES
    // Only VACUUM takes longer as a table grows.
    if (statement.startsWith('VACUUM'))
      this.step = { deadline: startTime + timeoutMs, walByteLimit }
    try {
      await postgres.exec(statement)
      this.retries.delete(statement)
    } catch (error) {
      if (!(error instanceof messages.DatabaseError && error.code === QUERY_CANCELED)) throw error
      const dueTime = performance.now() + RETRY_DELAY_FACTOR * timeoutMs
      const remainingWalBytes = RETRY_WAL_BYTES_PER_MS * timeoutMs
      this.retries.set(statement, { timeoutMs: 2 * timeoutMs, dueTime, remainingWalBytes })
    } finally {
      this.step = undefined
    }
    const durationMs = Math.round(performance.now() - startTime)
    const fields = { statement, durationMs, isCanceled: this.retries.has(statement) }
    this.log({ level: 'debug', message: 'ran database maintenance', fields })
  }
}
