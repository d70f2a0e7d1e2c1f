import { randomBytes } from 'node:crypto'
import { v7 as generateId } from 'uuid'
import {
  createInvalidFieldError,
  createNotFoundError,
  createCapacityError,
} from '../../common/domain-error.ts'
import {
  buildProvenance,
  serializeCreator,
  type Creator,
  type Provenance,
} from '../../model/provenance.ts'
import type { DeliveryRecord, Webhook } from '../../model/webhook.ts'
import type { Store } from '../../store/store.ts'
import type { CampaignContext } from '../authenticator.ts'
import type { Command } from '../command.ts'
import { isDiscordUrl, redactUrl } from './urls.ts'

const MAX_WEBHOOKS = 20

type WebhookView = Omit<
  Webhook,
  'campaignId' | 'secret' | 'cursor' | 'deliveries' | keyof Provenance
> & { createdBy: Creator }
type NewWebhook = Pick<Webhook, 'url'> & Partial<Pick<Webhook, 'format' | 'types'>>

function serializeWebhook(webhook: Webhook): WebhookView {
  const { id, format, types, disabled, failures, lastDelivery, createdAt } = webhook
  return {
    id,
    url: redactUrl(webhook),
    format,
    types,
    disabled,
    failures,
    lastDelivery,
    createdAt,
    createdBy: serializeCreator(webhook),
  }
}

export async function getWebhook(
  store: Store,
  campaignId: string,
  webhookId: string,
): Promise<Webhook> {
  const webhook = (await store.webhooks.list(campaignId)).find(({ id }) => id === webhookId)
  if (!webhook) throw createNotFoundError('webhook')
  return webhook
}

export async function listDeliveries(
  store: Store,
  { campaign }: CampaignContext,
  webhookId: string,
): Promise<{ items: DeliveryRecord[] }> {
  return { items: (await getWebhook(store, campaign.id, webhookId)).deliveries }
}

export async function listWebhooks(
  store: Store,
  { campaign }: CampaignContext,
): Promise<{ items: WebhookView[] }> {
  return { items: (await store.webhooks.list(campaign.id)).map(serializeWebhook) }
}

export const createWebhook: Command<NewWebhook, WebhookView & { secret?: string }> = {
  minimumRole: 'gm',
  async executeExclusively(unit, actor, { url, format, types = [] }, store) {
    const parsedUrl = URL.parse(url)
    if (parsedUrl?.protocol !== 'https:' && parsedUrl?.protocol !== 'http:') {
      throw createInvalidFieldError(
        '/url',
        '`url` must be an absolute URL that begins with https:// or http://.',
      )
    }
    const { id: campaignId, lastSeq } = unit.campaign
    if ((await store.webhooks.list(campaignId)).length >= MAX_WEBHOOKS) {
      throw createCapacityError(MAX_WEBHOOKS, 'webhooks', 'Delete one first.')
    }
    const webhook: Webhook = {
      id: generateId(),
      campaignId,
      url: parsedUrl.href,
      format: format ?? (isDiscordUrl(parsedUrl.href) ? 'discord' : 'json'),
      types,
      secret: `whsec_${randomBytes(32).toString('base64')}`,
      cursor: lastSeq,
      failures: 0,
      disabled: false,
      lastDelivery: null,
      deliveries: [],
      createdAt: unit.now,
      ...buildProvenance(actor, await store.tokens.list(campaignId)),
    }
    unit.writes.push({ type: 'save-webhook', webhook })
    return { ...serializeWebhook(webhook), secret: webhook.secret }
  },
  redactResult: ({ secret: _secret, ...result }) => result,
}

/** Enables a webhook and ends its back-off. With `fromSeq`, delivery continues from that event. */
export const resumeWebhook: Command<{ webhookId: string; fromSeq?: number }, WebhookView> = {
  minimumRole: 'gm',
  async executeExclusively(unit, _actor, { webhookId, fromSeq }, store) {
    const { id: campaignId, lastSeq } = unit.campaign
    const webhook = await getWebhook(store, campaignId, webhookId)
    const cursor = fromSeq === undefined ? undefined : fromSeq - 1
    if (cursor !== undefined && cursor > lastSeq) {
      throw createInvalidFieldError(
        '/fromSeq',
        `\`fromSeq\` (${fromSeq}) must not exceed the number of the campaign's next event (${lastSeq + 1}).`,
      )
    }
    unit.writes.push({ type: 'resume-webhook', id: webhookId, cursor })
    return serializeWebhook({ ...webhook, disabled: false, failures: 0 })
  },
}

export const deleteWebhook: Command<{ webhookId: string }> = {
  minimumRole: 'gm',
  async executeExclusively(unit, _actor, { webhookId }, store) {
    await getWebhook(store, unit.campaign.id, webhookId)
    unit.writes.push({ type: 'delete-webhook', id: webhookId })
    return {}
  },
}
