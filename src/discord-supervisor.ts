/**
 * Runs the Discord bot in a worker thread, so that no failure of its libraries can reach the API,
 * and in only one of the instances that share a database.
 */
import { addAbortListener, once } from 'node:events'
import { extname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import type { BaseLogger } from 'pino'
import type { Application } from './application/application.ts'
import type { Config } from './config.ts'
import { formatError, type BotSettings, type LogEntry } from './discord/bot.ts'
import type { Lease } from './store/leases.ts'

const WORKER_URL = new URL(`discord/worker${extname(import.meta.filename)}`, import.meta.url)
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 96 }

const LEASE_DURATION_MS = 45_000
const LEASE_RENEWAL_MS = 5000
/** The time that the bot has to finish its responses. */
const STOP_TIMEOUT_MS = 5000
const MIN_RESTART_DELAY_MS = 1000
const MAX_RESTART_DELAY_MS = 60_000

function waitForDelay(delayMs: number, signal: AbortSignal): Promise<unknown> {
  return sleep(delayMs, undefined, { signal }).catch(() => undefined)
}

/** Rejects with the error that ended the thread. */
async function runWorker(
  settings: BotSettings,
  log: BaseLogger,
  signal: AbortSignal,
): Promise<void> {
  const worker = new Worker(WORKER_URL, { workerData: settings, resourceLimits: RESOURCE_LIMITS })
  worker.on('message', ({ level, message }: LogEntry) => log[level](message))
  using _ = addAbortListener(signal, () => {
    worker.postMessage('stop', [])
    setTimeout(() => void worker.terminate(), STOP_TIMEOUT_MS).unref()
  })
  await once(worker, 'exit')
}

function isTokenRejected(error: unknown): boolean {
  return error instanceof Error && 'status' in error && error.status === 401
}

/** Restarts the bot until `signal` aborts. Returns false if Discord rejects the token. */
async function keepBotRunning(
  settings: BotSettings,
  log: BaseLogger,
  signal: AbortSignal,
): Promise<boolean> {
  for (let delayMs = MIN_RESTART_DELAY_MS; !signal.aborted; delayMs *= 2) {
    const startedAt = performance.now()
    const error = await runWorker(settings, log, signal).catch((cause: unknown) => cause)
    if (signal.aborted) break
    if (isTokenRejected(error)) {
      log.error(
        'Discord rejected DISCORD_BOT_TOKEN, so the bot is off. Correct it, and restart the service.',
      )
      return false
    }
    const wasStable = performance.now() - startedAt > MAX_RESTART_DELAY_MS
    delayMs = wasStable ? MIN_RESTART_DELAY_MS : Math.min(delayMs, MAX_RESTART_DELAY_MS)
    log.warn(`The Discord bot stopped, and restarts in ${delayMs} ms. ${formatError(error)}`)
    await waitForDelay(delayMs, signal)
  }
  return true
}

/** Aborts `controller` before the lease can expire, so that two bots never run at once. */
async function renewLease(lease: Lease, controller: AbortController): Promise<void> {
  const { signal } = controller
  const safePeriodMs = LEASE_DURATION_MS - LEASE_RENEWAL_MS - STOP_TIMEOUT_MS
  const timer = setTimeout(() => controller.abort(), safePeriodMs)
  while ((await waitForDelay(LEASE_RENEWAL_MS, signal), !signal.aborted)) {
    const startedAt = performance.now()
    const isHeld = await lease.acquire(LEASE_DURATION_MS).catch(() => undefined)
    if (isHeld === false) controller.abort()
    if (isHeld && performance.now() - startedAt < LEASE_RENEWAL_MS) timer.refresh()
  }
  clearTimeout(timer)
}

async function runWhileLeased(
  settings: BotSettings,
  lease: Lease,
  log: BaseLogger,
  signal: AbortSignal,
): Promise<void> {
  let isTokenValid = true
  while (isTokenValid && !signal.aborted) {
    if (await lease.acquire(LEASE_DURATION_MS).catch(() => false)) {
      const controller = new AbortController()
      const renewals = renewLease(lease, controller)
      isTokenValid = await keepBotRunning(
        settings,
        log,
        AbortSignal.any([signal, controller.signal]),
      )
      controller.abort()
      await renewals
      await lease.release().catch(() => undefined)
    }
    await waitForDelay(LEASE_RENEWAL_MS, signal)
  }
}

/**
 * Returns the function that stops the bot. A command is several requests to `serviceUrl`, so the
 * server must keep listening until that function resolves.
 */
export function startDiscordBot(
  serviceUrl: string,
  { store, internalToken }: Application,
  { discord, databaseUrl }: Config,
  log: BaseLogger,
): () => Promise<unknown> {
  const settings = {
    ...discord!,
    serviceUrl: serviceUrl.replace('[::]', '[::1]'),
    operatorToken: internalToken,
  }
  const controller = new AbortController()
  // Only one instance can open the embedded database.
  const completion = databaseUrl
    ? runWhileLeased(settings, store.discordLease, log, controller.signal)
    : keepBotRunning(settings, log, controller.signal)
  return () => {
    controller.abort()
    // A database outage can block the release of the lease, which then expires instead.
    return Promise.race([completion, sleep(2 * STOP_TIMEOUT_MS, undefined, { ref: false })])
  }
}
