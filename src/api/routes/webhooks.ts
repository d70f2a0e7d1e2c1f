import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import { redactUrl } from '../../application/webhooks/urls.ts'
import {
  createWebhook,
  deleteWebhook,
  listDeliveries,
  listWebhooks,
  resumeWebhook,
} from '../../application/webhooks/webhooks.ts'
import { Id, Timestamp } from '../../common/scalars.ts'
import {
  defineInteger,
  defineList,
  defineNullable,
  defineStrictObject,
  defineText,
  setSchemaTitle,
} from '../../common/schema.ts'
import { EventTypeFilter } from '../../model/event-types.ts'
import { Creator } from '../../model/provenance.ts'
import {
  Delivery,
  DeliveryRecord,
  MAX_DELIVERY_RECORDS,
  WebhookFormat,
} from '../../model/webhook.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { attachExample } from '../body.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import { defineEmptyResponse, defineJsonResponse } from '../replies.ts'
import type { App } from '../server.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'

const WEBHOOKS_PATH = `${CAMPAIGN_PATH}/webhooks`
const WEBHOOK_PATH = `${WEBHOOKS_PATH}/:webhookId`

const EventTypes = defineList(
  EventTypeFilter,
  'Only these types of event. Empty, the default, means all.',
)

const NewWebhook = setSchemaTitle(
  'NewWebhook',
  defineStrictObject({
    url: defineText('An http or https URL at a public address.', 2000),
    format: Type.Optional(WebhookFormat),
    types: Type.Optional(EventTypes),
  }),
)

const Webhook = setSchemaTitle(
  'Webhook',
  defineStrictObject({
    id: Id,
    url: Type.String({ description: 'Without its password, or the path of a Discord URL.' }),
    format: WebhookFormat,
    types: EventTypes,
    disabled: Type.Boolean({
      description:
        'No event is sent until it is enabled. `lastDelivery` or its deliveries give the cause.',
    }),
    failures: Type.Integer({ description: 'The failed attempts to deliver the next event.' }),
    lastDelivery: defineNullable(Delivery),
    createdAt: Timestamp,
    createdBy: Creator,
  }),
)

const CreatedWebhook = setSchemaTitle(
  'CreatedWebhook',
  defineStrictObject({
    ...Webhook.properties,
    secret: Type.Optional(
      Type.String({
        description: 'Verifies signatures. Returned once: a replayed response omits it.',
      }),
    ),
  }),
)

const WebhookReplay = setSchemaTitle(
  'WebhookReplay',
  defineStrictObject({
    fromSeq: defineInteger(
      1,
      2 ** 31 - 1,
      "The first event to send. The campaign's `lastSeq` plus 1 skips every pending event.",
    ),
  }),
)

const WEBHOOK_SCHEMA = {
  tags: ['Webhooks'],
  params: defineCampaignParams({ webhookId: Type.String({ description: "The webhook's id." }) }),
}

export function registerWebhookRoutes(app: App, application: Application): void {
  registerSubscriptionRoutes(app, application)
  registerDeliveryRoutes(app, application)
}

function registerSubscriptionRoutes(app: App, { store, executor }: Application): void {
  const sharedSchema = { tags: ['Webhooks'], params: defineCampaignParams({}) }

  app.post(
    WEBHOOKS_PATH,
    {
      config: configureCommandRoute(createWebhook),
      schema: {
        ...sharedSchema,
        operationId: 'createWebhook',
        summary: 'Add a webhook',
        description: 'From now on it is sent what a viewer sees: signed, in order, at least once.',
        body: attachExample(NewWebhook, {
          url: 'https://bot.example/golemworks',
          types: ['roll.*'],
        }),
        response: {
          201: defineJsonResponse('The webhook and its secret.', CreatedWebhook),
          ...defineErrorResponses(409),
        },
      },
    },
    async ({ body }, reply) => {
      const webhook = await executeCommand(executor, reply.code(201), createWebhook, body)
      // An idempotency record from format 1 can hold a whole Discord URL.
      return { ...webhook, url: redactUrl(webhook) }
    },
  )

  app.get(
    WEBHOOKS_PATH,
    {
      config: { access: 'gm' },
      schema: {
        ...sharedSchema,
        operationId: 'listWebhooks',
        summary: 'List webhooks',
        description: 'Each with its last delivery.',
        response: {
          200: defineJsonResponse(
            'Every webhook.',
            defineStrictObject({ items: Type.Array(Webhook) }),
          ),
        },
      },
    },
    (request) => listWebhooks(store, getCampaignContext(request)),
  )

  app.delete(
    WEBHOOK_PATH,
    {
      config: configureCommandRoute(deleteWebhook),
      schema: {
        ...WEBHOOK_SCHEMA,
        operationId: 'deleteWebhook',
        summary: 'Delete a webhook',
        description: 'Its pending events are not delivered.',
        response: { 204: defineEmptyResponse('The webhook is deleted.') },
      },
    },
    async ({ params }, reply) => {
      await executeCommand(executor, reply, deleteWebhook, params)
      return reply.code(204).send()
    },
  )
}

function registerDeliveryRoutes(app: App, { store, executor, webhookTester }: Application): void {
  app.get(
    `${WEBHOOK_PATH}/deliveries`,
    {
      config: { access: 'gm' },
      schema: {
        ...WEBHOOK_SCHEMA,
        operationId: 'listWebhookDeliveries',
        summary: 'List recent deliveries',
        description: `The last ${MAX_DELIVERY_RECORDS} attempts, including tests.`,
        response: {
          200: defineJsonResponse(
            'The attempts, newest first.',
            defineStrictObject({ items: Type.Array(DeliveryRecord) }),
          ),
        },
      },
    },
    (request) => listDeliveries(store, getCampaignContext(request), request.params.webhookId),
  )

  app.post(
    `${WEBHOOK_PATH}/test`,
    {
      config: { access: 'gm' },
      schema: {
        ...WEBHOOK_SCHEMA,
        operationId: 'testWebhook',
        summary: 'Send a test',
        description:
          'Sends one message now, even to a disabled webhook, and waits for the response.',
        response: {
          200: defineJsonResponse('The attempt, whether or not it succeeded.', DeliveryRecord),
        },
      },
    },
    (request) => webhookTester.sendTest(getCampaignContext(request), request.params.webhookId),
  )

  app.post(
    `${WEBHOOK_PATH}/enable`,
    {
      config: configureCommandRoute(resumeWebhook),
      schema: {
        ...WEBHOOK_SCHEMA,
        operationId: 'enableWebhook',
        summary: 'Enable a webhook',
        description: 'Delivery resumes now, from the first pending event. It also ends a back-off.',
        response: { 200: defineJsonResponse('The webhook.', Webhook) },
      },
    },
    ({ params }, reply) => executeCommand(executor, reply, resumeWebhook, params),
  )

  app.post(
    `${WEBHOOK_PATH}/replay`,
    {
      config: configureCommandRoute(resumeWebhook),
      schema: {
        ...WEBHOOK_SCHEMA,
        operationId: 'replayWebhook',
        summary: 'Replay events',
        description:
          'Enables the webhook, and sends every event from `fromSeq` on, as a viewer sees it now.',
        body: attachExample(WebhookReplay, { fromSeq: 1 }),
        response: { 200: defineJsonResponse('The webhook.', Webhook) },
      },
    },
    ({ params, body }, reply) =>
      executeCommand(executor, reply, resumeWebhook, { ...params, ...body }),
  )
}
