import { Type, type Static } from 'typebox'
import { Timestamp, Counter } from '../common/scalars.ts'
import { defineEnum, defineNullable, defineStrictObject, setSchemaTitle } from '../common/schema.ts'
import type { Provenance } from './provenance.ts'

export const WebhookFormat = defineEnum(
  ['json', 'discord'],
  '`json` sends the event as a Standard Webhook; `discord` sends a message. The default is `discord` for a Discord URL, and otherwise `json`.',
)

export const Delivery = setSchemaTitle(
  'Delivery',
  defineStrictObject({
    seq: Counter,
    at: Timestamp,
    succeeded: Type.Boolean(),
    status: defineNullable(Type.Integer(), "The endpoint's HTTP status; null if it sent none."),
    error: defineNullable(Type.String()),
  }),
)
export type Delivery = Static<typeof Delivery>

export const MAX_DELIVERY_RECORDS = 50

export const DeliveryRecord = setSchemaTitle(
  'DeliveryRecord',
  defineStrictObject({
    ...Delivery.properties,
    seq: defineNullable(Counter, "The event's `seq`; null for a test."),
    outcome: defineEnum(
      ['delivered', 'failed', 'skipped', 'disabled'],
      'A `failed` event is retried, and a `skipped` one is not. `disabled` is a failure that disabled the webhook.',
    ),
  }),
)
export type DeliveryRecord = Static<typeof DeliveryRecord>

export interface FailureState {
  /** The failed attempts to deliver the next event. */
  failures: number
  /** The failed attempts since the last success, including those of skipped events. */
  failureStreak: number
  /** The time of the first of those attempts. */
  failingSince: string | null
}

export const NO_FAILURES: FailureState = { failures: 0, failureStreak: 0, failingSince: null }

export interface Webhook extends Provenance {
  id: string
  campaignId: string
  url: string
  format: Static<typeof WebhookFormat>
  types: string[]
  secret: string
  /** The `seq` of the last event that was delivered or skipped. */
  cursor: number
  failures: number
  disabled: boolean
  lastDelivery: Delivery | null
  /** Newest first. */
  deliveries: DeliveryRecord[]
  createdAt: string
}

export type WebhookTarget = Pick<Webhook, 'url' | 'format'>
