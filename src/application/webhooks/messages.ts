/** Builds the bodies that a webhook is sent. */
import { v7 as generateId } from 'uuid'
import type { Event } from '../../model/event-schemas.ts'
import type { Webhook } from '../../model/webhook.ts'
import {
  fitsDiscordTitle,
  renderDiscordMessage,
  type DiscordMessage,
} from '../../render/discord.ts'
import { buildDiceSections } from '../../rules/dice.ts'

/** The size that Standard Webhooks recommends. */
const MAX_BODY_BYTES = 20_000
const MAX_TRUNCATED_SUMMARY_LENGTH = 1000

type Recipient = Pick<Webhook, 'id' | 'campaignId' | 'format'>

export interface Message {
  /** The `webhook-id`, which is the same for every attempt. */
  id: string
  body: string
}

function countJsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value))
}

/** Returns the longest prefix of `items` that adds at most `maxBytes` to an empty JSON array. */
function takeWithinBytes<Item>(items: Item[], maxBytes: number): Item[] {
  let byteCount = 0
  const endIndex = items.findIndex((item) => (byteCount += countJsonBytes(item) + 1) > maxBytes)
  return endIndex < 0 ? items : items.slice(0, endIndex)
}

/** Returns a valid `Event` of at most `maxBytes`. A construct is whole or absent. */
function truncateEvent(event: Event, maxBytes: number): Event {
  const summary =
    event.summary.length > MAX_TRUNCATED_SUMMARY_LENGTH
      ? `${event.summary.slice(0, MAX_TRUNCATED_SUMMARY_LENGTH).toWellFormed()}…`
      : event.summary
  const truncated: Event = {
    ...event,
    summary,
    result: null,
    dice: [],
    constructs: [],
    crafters: undefined,
    projects: undefined,
  }
  const countFreeBytes = (): number => maxBytes - countJsonBytes(truncated)
  if (countJsonBytes(event.result) <= countFreeBytes()) truncated.result = event.result
  truncated.dice = takeWithinBytes(event.dice, countFreeBytes())
  truncated.constructs = takeWithinBytes(event.constructs, countFreeBytes())
  return truncated
}

function buildJsonPayload(campaignId: string, event: Event): object {
  const envelope = { type: event.type, timestamp: event.at, campaignId }
  const payload = { ...envelope, data: event }
  if (countJsonBytes(payload) <= MAX_BODY_BYTES) return payload
  const truncated = {
    url: `/v1/campaigns/${campaignId}/events?after=${event.seq - 1}&limit=1`,
    constructCount: event.constructs.length,
  }
  const maxEventBytes = MAX_BODY_BYTES - countJsonBytes({ ...envelope, truncated, data: {} })
  return { ...envelope, truncated, data: truncateEvent(event, maxEventBytes) }
}

function buildDiscordPayload({ seq, summary, by, gameTime, dice }: Event): DiscordMessage {
  const byline = `${by} · game time ${gameTime.text}`
  const heading = fitsDiscordTitle(summary)
    ? { title: summary, subtitle: byline }
    : { title: byline, subtitle: summary }
  const message = renderDiscordMessage({
    ...heading,
    fields: [],
    sections: buildDiceSections(dice),
  })
  const footer = message.embeds.at(-1)?.footer
  // No longer than the notice that it replaces, so the message stays within Discord's limits.
  if (footer) footer.text = `Cut to fit Discord. Event ${seq} in the log has the full text.`
  return message
}

export function buildEventMessage({ id, campaignId, format }: Recipient, event: Event): Message {
  const payload =
    format === 'discord' ? buildDiscordPayload(event) : buildJsonPayload(campaignId, event)
  // After a restore of a backup, another event can have the same `seq`.
  return { id: `msg_${id}_${event.seq}_${Date.parse(event.at)}`, body: JSON.stringify(payload) }
}

export function buildTestMessage({ id, campaignId, format }: Recipient): Message {
  const summary = 'This is a test of a Golemworks webhook'
  const timestamp = new Date().toISOString()
  const payload =
    format === 'discord'
      ? renderDiscordMessage({ title: summary, subtitle: '', fields: [], sections: [] })
      : { type: 'webhook.test', timestamp, campaignId, data: { webhookId: id, summary } }
  return { id: `msg_${id}_test_${generateId()}`, body: JSON.stringify(payload) }
}
