import { setTimeout as sleep } from 'node:timers/promises'
import type { BaseLogger } from 'pino'
import { Wakeup } from '../../common/wakeup.ts'
import { matchesType } from '../../model/event-types.ts'
import { serializeEvent } from '../../model/event-visibility.ts'
import { VIEWER } from '../../model/visibility.ts'
import type { Store } from '../../store/store.ts'
import type { ConcurrencyLimits, WebhookLease } from '../../store/webhook-queue.ts'
import { logTaskFailure } from '../task-failures.ts'
import { evaluateAttempt, MAX_DELAY_MS } from './delivery-policy.ts'
import { buildEventMessage, type Message } from './messages.ts'
import { SEND_TIMEOUT_MS, sendMessage } from './send.ts'

const LEASE_MS = 2 * SEND_TIMEOUT_MS
/** A lease starts no request after this, so that a backlog yields to the webhooks that are waiting. */
const TIME_SLICE_MS = 5000
const CONCURRENCY_LIMITS: ConcurrencyLimits = { shared: 32, reservedPerCampaign: 4, total: 256 }
const MIN_POLL_INTERVAL_MS = 250
const OUTAGE_RETRY_MS = 2000

/** Delivers events to webhooks. It queries only after `notify`, or when a retry or a lease falls due. */
export class WebhookDispatcher {
  private readonly wakeup = new Wakeup()
  /** The campaign id of each delivery in flight. */
  private readonly inFlight = new Map<Promise<void>, string>()
  private readonly store: Store
  private readonly log: BaseLogger
  private readonly allowsPrivate: boolean

  constructor(store: Store, log: BaseLogger, allowsPrivate: boolean) {
    this.store = store
    this.log = log
    this.allowsPrivate = allowsPrivate
  }

  notify(): void {
    this.wakeup.notify()
  }

  /** Resolves after `signal` aborts and the deliveries in flight have ended. */
  async runUntilAborted(signal: AbortSignal): Promise<void> {
    signal.addEventListener('abort', () => this.notify())
    while (!signal.aborted) {
      const delayMs = await this.startDueDeliveries(signal).catch((error: unknown) => {
        logTaskFailure(this.log, 'finding due webhooks', error)
        return OUTAGE_RETRY_MS
      })
      await Promise.all([
        this.wakeup.wait(delayMs),
        sleep(MIN_POLL_INTERVAL_MS, undefined, { signal }).catch(() => {}),
      ])
    }
    await Promise.all(this.inFlight.keys())
  }

  /** Returns the time until the next delivery is due, or undefined if no webhook has pending events. */
  private async startDueDeliveries(signal: AbortSignal): Promise<number | undefined> {
    const { webhookQueue } = this.store
    const delayMs = await webhookQueue.getNextDelayMs()
    if (delayMs !== 0) return delayMs && Math.min(delayMs, MAX_DELAY_MS)
    const busyCampaignIds = [...this.inFlight.values()]
    for (const lease of await webhookQueue.acquireLeases(
      busyCampaignIds,
      CONCURRENCY_LIMITS,
      LEASE_MS,
    )) {
      const delivery = this.deliverEvents(lease, signal)
        .catch((error: unknown) => logTaskFailure(this.log, 'delivering a webhook', error))
        .finally(() => {
          this.inFlight.delete(delivery)
          this.notify()
        })
      this.inFlight.set(delivery, lease.campaignId)
    }
    return 0
  }

  /** Sends a webhook's next events in order, until it must wait or its time slice ends. */
  private async deliverEvents(firstLease: WebhookLease, signal: AbortSignal): Promise<void> {
    const { webhookQueue } = this.store
    const deadline = performance.now() + TIME_SLICE_MS
    let lease = firstLease
    let { cursor } = lease
    while (
      cursor < lease.lastSeq &&
      !lease.disabled &&
      !signal.aborted &&
      performance.now() < deadline
    ) {
      const seq = cursor + 1
      const message = await this.readMessage(lease, seq)
      if (!message) {
        cursor = seq
        continue
      }
      const attempt = await sendMessage(lease, message, this.allowsPrivate)
      const { record, failureState, isEventDone, delayMs } = evaluateAttempt(lease, attempt)
      const progress = {
        ...failureState,
        cursor: isEventDone ? seq : cursor,
        record: { ...record, seq },
      }
      if (delayMs > 0) {
        await webhookQueue.releaseLease(lease, progress, delayMs)
        return
      }
      const renewedLease = await webhookQueue.renewLease(lease, progress, LEASE_MS)
      if (!renewedLease) return
      lease = renewedLease
      cursor = lease.cursor
    }
    const { failures, failureStreak, failingSince } = lease
    await webhookQueue.releaseLease(lease, { failures, failureStreak, failingSince, cursor }, 0)
  }

  /**
   * Returns undefined if the event is not for this webhook. Each event is read just before it is
   * sent, so that it shows nothing that was hidden since.
   */
  private async readMessage(lease: WebhookLease, seq: number): Promise<Message | undefined> {
    const { campaignId, types } = lease
    const loggedEvent = await this.store.events.findBySeq(campaignId, seq)
    const hasOwner = loggedEvent?.changes.some(({ labels }) => labels?.ownerId)
    const campaign = hasOwner ? await this.store.findCampaign(campaignId) : undefined
    const event = loggedEvent && serializeEvent(loggedEvent, VIEWER, campaign?.players)
    const isSubscribed = event && (types.length === 0 || matchesType(event.type, types))
    return isSubscribed ? buildEventMessage(lease, event) : undefined
  }
}
