import { setTimeout as sleep } from 'node:timers/promises'
import type { BaseLogger } from 'pino'
import { generateSecret, hashSecret } from '../model/token.ts'
import type { Store } from '../store/store.ts'
import { Authenticator } from './authenticator.ts'
import type { BackupSource } from './backup/write-backup.ts'
import { CommandExecutor } from './command-executor.ts'
import { EventFeed } from './history/event-feed.ts'
import { OperatorSignIn } from './operator-sign-in.ts'
import { logTaskFailure } from './task-failures.ts'
import { WebhookDispatcher } from './webhooks/dispatcher.ts'
import { WebhookTester } from './webhooks/tester.ts'

/** Long enough for a hosted database to suspend between runs. */
const CLEANUP_INTERVAL_MS = 60 * 60 * 1000

export interface Application {
  store: Store
  authenticator: Authenticator
  operatorSignIn: OperatorSignIn
  /** An operator's token for the Discord bot. It exists only in this process's memory. */
  internalToken: string
  executor: CommandExecutor
  eventFeed: EventFeed
  backupSource: BackupSource
  webhookTester: WebhookTester
  /** Wakes the campaign's streams and webhooks. */
  notifyCommit: (campaignId: string) => void
  /** Resolves after `signal` aborts and the tasks have stopped. */
  runBackgroundTasks(signal: AbortSignal): Promise<unknown>
}

export function createApplication(
  store: Store,
  options: { adminTokenHash: string; webhooksAllowPrivate: boolean },
  log: BaseLogger,
): Application {
  const operatorSignIn = new OperatorSignIn()
  const internalToken = generateSecret()
  const operatorHashes = [options.adminTokenHash, hashSecret(internalToken)]
  const authenticator = new Authenticator(
    store,
    (tokenHash) => operatorHashes.includes(tokenHash) || operatorSignIn.isValidToken(tokenHash),
  )
  const eventFeed = new EventFeed(store, authenticator)
  const dispatcher = new WebhookDispatcher(store, log, options.webhooksAllowPrivate)
  function notifyCommit(campaignId: string): void {
    eventFeed.notifyCommit(campaignId)
    dispatcher.notify()
  }
  const executor = new CommandExecutor(store, authenticator, notifyCommit)

  async function runCleanups(signal: AbortSignal): Promise<void> {
    do {
      await store
        .deleteExpiredRows()
        .catch((error: unknown) => logTaskFailure(log, 'deleting expired rows', error))
      // Takes over the deliveries of an instance that crashed.
      dispatcher.notify()
    } while (await sleep(CLEANUP_INTERVAL_MS, true, { signal, ref: false }).catch(() => false))
  }

  return {
    store,
    authenticator,
    operatorSignIn,
    internalToken,
    executor,
    eventFeed,
    backupSource: { reader: store.backupReader, adminTokenHash: options.adminTokenHash },
    webhookTester: new WebhookTester(store, options.webhooksAllowPrivate),
    notifyCommit,
    runBackgroundTasks: (signal) =>
      Promise.all([dispatcher.runUntilAborted(signal), runCleanups(signal)]),
  }
}
