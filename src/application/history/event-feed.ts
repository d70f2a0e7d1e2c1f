import { setImmediate, setTimeout as sleep } from 'node:timers/promises'
import { DomainError } from '../../common/domain-error.ts'
import { Wakeup } from '../../common/wakeup.ts'
import type { Event } from '../../model/event-schemas.ts'
import { serializeEvent } from '../../model/event-visibility.ts'
import { buildPublicUpdates } from '../../model/public-updates.ts'
import { getAudienceKey, isPublic, type Reader } from '../../model/visibility.ts'
import { MAX_EVENTS_PER_READ } from '../../store/events.ts'
import type { Store } from '../../store/store.ts'
import type { Authenticator, CampaignContext, Credentials } from '../authenticator.ts'

/** Bounds the delay of another instance's events, and of a token's expiry. */
const POLL_INTERVAL_MS = 250
const HEARTBEAT_INTERVAL_MS = 15_000

/** The pause after a delivery is this multiple of its duration, so streams use a fifth of the CPU at most. */
const PAUSE_FACTOR = 4
const MIN_PAUSE_MS = 10
const MAX_PAUSE_MS = 1000

const HEARTBEAT: Event[] = []

interface Subscription {
  credentials: Credentials
  reader: Reader
  epoch: string | null
  /** The `seq` of the last event that was delivered or skipped. */
  cursor: number
  heartbeatDueAt: number
  /** Set while the subscriber is ready for its next batch. */
  pending?: PromiseWithResolvers<Event[]>
}

interface Channel {
  subscriptions: Set<Subscription>
  wakeup: Wakeup
  lastSeq: number
}

/** Follows the log for all of a campaign's streams with one loop, which shares each query among them. */
export class EventFeed {
  private readonly channels = new Map<string, Channel>()
  private readonly store: Store
  private readonly authenticator: Authenticator

  constructor(store: Store, authenticator: Authenticator) {
    this.store = store
    this.authenticator = authenticator
  }

  notifyCommit(campaignId: string): void {
    this.channels.get(campaignId)?.wakeup.notify()
  }

  /**
   * Yields batches of the events after `afterSeq`, or an empty batch as a heartbeat. Readers with the
   * same view get the same array. Throws when `signal` aborts, the token stops being valid, or a
   * restore replaces the log.
   */
  async *followEvents(
    { campaign, credentials, actor }: CampaignContext,
    afterSeq: number,
    signal: AbortSignal,
  ): AsyncGenerator<Event[]> {
    const subscription: Subscription = {
      credentials,
      reader: actor,
      epoch: campaign.epoch,
      cursor: afterSeq,
      heartbeatDueAt: 0,
    }
    const isNewChannel = !this.channels.has(campaign.id)
    const channel = this.channels.getOrInsertComputed(campaign.id, () => {
      return { subscriptions: new Set(), wakeup: new Wakeup(), lastSeq: campaign.lastSeq }
    })
    channel.subscriptions.add(subscription)
    if (isNewChannel) void this.runChannel(campaign.id, channel)
    signal.addEventListener('abort', () => subscription.pending?.reject(signal.reason))
    try {
      while (!signal.aborted) {
        subscription.heartbeatDueAt = performance.now() + HEARTBEAT_INTERVAL_MS
        subscription.pending = Promise.withResolvers()
        if (subscription.cursor < channel.lastSeq) channel.wakeup.notify()
        const events = await subscription.pending.promise
        subscription.pending = undefined
        yield events
      }
    } finally {
      channel.subscriptions.delete(subscription)
    }
  }

  private async runChannel(campaignId: string, channel: Channel): Promise<void> {
    for (;;) {
      await channel.wakeup.wait(POLL_INTERVAL_MS)
      if (channel.subscriptions.size === 0) break
      const ready = [...channel.subscriptions].filter(({ pending }) => pending)
      try {
        const deliveryMs = await this.deliverEvents(campaignId, channel, ready)
        await sleep(Math.min(MAX_PAUSE_MS, Math.max(MIN_PAUSE_MS, deliveryMs * PAUSE_FACTOR)))
      } catch (error) {
        for (const { pending } of ready) pending?.reject(error)
      }
    }
    this.channels.delete(campaignId)
  }

  /** Returns the time that subscribers spent on their batches. */
  private async deliverEvents(
    campaignId: string,
    channel: Channel,
    subscriptions: Subscription[],
  ): Promise<number> {
    const tokenHashes = [...new Set(subscriptions.map(({ credentials }) => credentials.tokenHash))]
    const snapshot = await this.store.loadSnapshot({ campaignId, tokenHashes })
    const lastSeq = (channel.lastSeq = snapshot.campaign?.lastSeq ?? 0)
    const authorized = subscriptions.filter((subscription) => {
      const { credentials, epoch, cursor, pending } = subscription
      try {
        // The player behind a name can change, by a merge or a removal.
        subscription.reader = this.authenticator.verifyCredentials(credentials, snapshot).actor
        if (cursor <= lastSeq && epoch === snapshot.campaign?.epoch) return true
        throw new DomainError('stale-version', 'A backup was restored while the stream was open.')
      } catch (error) {
        pending?.reject(error)
        return false
      }
    })

    let deliveryMs = 0
    for (const [afterSeq, group] of Map.groupBy(authorized, ({ cursor }) => cursor)) {
      const range = { campaignId, afterSeq, lastSeq, limit: MAX_EVENTS_PER_READ }
      const loggedEvents = afterSeq < lastSeq ? await this.store.events.read(range) : []
      const eventsByAudience = new Map<string, Event[]>()
      const publicReader = group.find(({ reader }) => isPublic(reader))?.reader
      if (publicReader) {
        const updates = await buildPublicUpdates(loggedEvents, (ids) =>
          this.store.constructs.findSummariesByIds(campaignId, ids),
        )
        eventsByAudience.set(getAudienceKey(publicReader), updates)
      }
      const startTime = performance.now()
      for (const subscription of group) {
        const { reader, pending } = subscription
        const events = eventsByAudience.getOrInsertComputed(getAudienceKey(reader), () =>
          loggedEvents.flatMap(
            (event) => serializeEvent(event, reader, snapshot.campaign?.players) ?? [],
          ),
        )
        subscription.cursor = loggedEvents.at(-1)?.seq ?? afterSeq
        if (events.length > 0) pending?.resolve(events)
        else if (startTime >= subscription.heartbeatDueAt) pending?.resolve(HEARTBEAT)
        if (loggedEvents.length > 0 && subscription.cursor < lastSeq) channel.wakeup.notify()
      }
      await setImmediate()
      deliveryMs += performance.now() - startTime
    }
    return deliveryMs
  }
}
