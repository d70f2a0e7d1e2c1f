import { LRUCache } from 'lru-cache'
import { DomainError } from '../../common/domain-error.ts'
import type { DeliveryRecord } from '../../model/webhook.ts'
import type { Store } from '../../store/store.ts'
import type { CampaignContext } from '../authenticator.ts'
import { classifyAttempt } from './delivery-policy.ts'
import { buildTestMessage } from './messages.ts'
import { sendMessage } from './send.ts'
import { getWebhook } from './webhooks.ts'

/** Tests bypass the back-off, so this bounds the requests that they cause. */
const MIN_TEST_INTERVAL_MS = 5000

/** Sends test messages. A test is not a `Command`, whose wait would block the campaign's writes. */
export class WebhookTester {
  private readonly recentlyTestedIds = new LRUCache<string, true>({
    max: 1000,
    ttl: MIN_TEST_INTERVAL_MS,
  })
  private readonly store: Store
  private readonly allowsPrivate: boolean

  constructor(store: Store, allowsPrivate: boolean) {
    this.store = store
    this.allowsPrivate = allowsPrivate
  }

  async sendTest({ campaign }: CampaignContext, webhookId: string): Promise<DeliveryRecord> {
    const webhook = await getWebhook(this.store, campaign.id, webhookId)
    if (this.recentlyTestedIds.has(webhook.id)) {
      throw new DomainError(
        'rate-limited',
        `A webhook accepts one test every ${MIN_TEST_INTERVAL_MS / 1000} seconds. Retry the request after that.`,
      )
    }
    this.recentlyTestedIds.set(webhook.id, true)
    const attempt = await sendMessage(webhook, buildTestMessage(webhook), this.allowsPrivate)
    const record = { seq: null, ...classifyAttempt(webhook, attempt) }
    await this.store.webhookQueue.recordTest(webhook.id, record)
    return record
  }
}
