import { setImmediate, setTimeout as sleep } from 'node:timers/promises'
import { DomainError } from '../common/domain-error.ts'
import type { Snapshot } from '../model/snapshot.ts'
import { isRejectedStatement, isUnavailable } from '../store/database/errors.ts'
import type { Store } from '../store/store.ts'
import type { Authenticator } from './authenticator.ts'
import { CommandBatch, type CommandRequest } from './command-batch.ts'
import type { Command, CommandResult } from './command.ts'

const MAX_BATCH_SIZE = 32
const CONFLICT_TIMEOUT_MS = 20_000
const MAX_BACKOFF_MS = 50

interface Job<Input = unknown, Result extends object = object> {
  command: Command<Input, Result>
  request: CommandRequest<Input>
  isExclusive: boolean
  resolve(result: CommandResult<Result>): void
  reject(error: unknown): void
}

type JobOutcome = PromiseSettledResult<CommandResult<object>>

function takeBatch(queue: Job[]): Job[] {
  const exclusiveIndex = queue.findIndex(({ isExclusive }) => isExclusive)
  const size = exclusiveIndex < 0 ? queue.length : Math.max(1, exclusiveIndex)
  return queue.splice(0, Math.min(size, MAX_BATCH_SIZE))
}

/**
 * The only path of writes to a campaign. Each campaign has a queue, which is drained in batches: one
 * snapshot and one commit each. Across instances, a commit is conditional on the campaign's revision.
 */
export class CommandExecutor {
  private readonly queues = new Map<string, Job[]>()
  private readonly store: Store
  private readonly authenticator: Authenticator
  private readonly notifyCommit: (campaignId: string) => void

  constructor(
    store: Store,
    authenticator: Authenticator,
    notifyCommit: (campaignId: string) => void,
  ) {
    this.store = store
    this.authenticator = authenticator
    this.notifyCommit = notifyCommit
  }

  /** Settles only after the commit of the command's batch, on which even a rejection may depend. */
  executeCommand<Input, Result extends object>(
    command: Command<Input, Result>,
    request: CommandRequest<Input>,
  ): Promise<CommandResult<Result>> {
    return new Promise((resolve, reject) => {
      const job: Job<Input, Result> = {
        command,
        request,
        isExclusive: !('execute' in command),
        resolve,
        reject,
      }
      const queue = this.queues.get(request.campaignId)
      if (queue) queue.push(job)
      else void this.drainQueue(request.campaignId, [job])
    })
  }

  private async drainQueue(campaignId: string, queue: Job[]): Promise<void> {
    this.queues.set(campaignId, queue)
    while (queue.length > 0) {
      // Lets the requests of the current event loop iteration join the batch.
      await setImmediate()
      const jobs = takeBatch(queue)
      try {
        for (const [index, outcome] of (await this.runWithRetries(campaignId, jobs)).entries()) {
          if (outcome.status === 'fulfilled') jobs[index]!.resolve(outcome.value)
          else jobs[index]!.reject(outcome.reason)
        }
      } catch (error) {
        if (jobs.length > 1 && isRejectedStatement(error)) {
          // One command's invalid row must not fail the others.
          queue.unshift(...jobs.map((job) => ({ ...job, isExclusive: true })))
          continue
        }
        // Queued commands would otherwise each wait for the same timeout.
        if (isUnavailable(error)) jobs.push(...queue.splice(0))
        for (const job of jobs) job.reject(error)
      }
    }
    this.queues.delete(campaignId)
  }

  private async runWithRetries(campaignId: string, jobs: Job[]): Promise<JobOutcome[]> {
    const deadline = performance.now() + CONFLICT_TIMEOUT_MS
    for (let attempt = 0; performance.now() < deadline; attempt++) {
      if (attempt > 1) await sleep(Math.random() * Math.min(2 ** attempt, MAX_BACKOFF_MS))
      const outcomes = await this.runBatch(campaignId, jobs)
      if (outcomes) return outcomes
    }
    throw new DomainError(
      'campaign-busy',
      `Write conflicts on campaign ${campaignId} exceeded the ${CONFLICT_TIMEOUT_MS} ms timeout. Nothing was saved. Retry the request.`,
    )
  }

  /** Returns undefined if another instance changed the campaign first. */
  private async runBatch(campaignId: string, jobs: Job[]): Promise<JobOutcome[] | undefined> {
    const snapshot = await this.loadSnapshot(campaignId, jobs)
    const batch = new CommandBatch(this.store, this.authenticator, snapshot)
    const outcomes: JobOutcome[] = []
    for (const { command, request } of jobs) {
      try {
        outcomes.push({ status: 'fulfilled', value: await batch.executeCommand(command, request) })
      } catch (error) {
        if (isUnavailable(error)) throw error
        outcomes.push({ status: 'rejected', reason: error })
      }
    }

    const commit = batch.buildCommit()
    if (commit) {
      // A commit that timed out may have been stored, so listeners are notified in every case.
      const isCommitted = await this.store
        .commitBatch(commit)
        .finally(() => this.notifyCommit(campaignId))
      return isCommitted ? outcomes : undefined
    }
    if (!jobs[0]!.isExclusive && !batch.hasQueried) return outcomes
    // A command's queries may have read a later revision than its snapshot.
    const campaign = await this.store.findCampaign(campaignId)
    return campaign?.revision === snapshot.campaign?.revision ? outcomes : undefined
  }

  private loadSnapshot(campaignId: string, jobs: Job[]): Promise<Snapshot> {
    return this.store.loadSnapshot({
      campaignId,
      tokenHashes: [...new Set(jobs.map(({ request }) => request.credentials.tokenHash))],
      keys: jobs.flatMap(({ command, request }) => command.listKeys?.(request.input) ?? []),
      idempotencyKeys: jobs.flatMap(({ request }) => request.idempotencyKey?.key ?? []),
    })
  }
}
