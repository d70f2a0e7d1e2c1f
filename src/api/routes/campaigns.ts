import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import {
  buildNewCampaign,
  computeCampaignVersion,
  deleteCampaign,
  listCampaigns,
  publishCampaign,
  updateCampaign,
} from '../../application/campaigns/campaigns.ts'
import { createCampaignOnce } from '../../application/campaigns/idempotent-creation.ts'
import { defineCursor, definePage, Limit } from '../../common/paging.ts'
import { defineStrictObject, defineText, setSchemaTitle } from '../../common/schema.ts'
import {
  CampaignSettings,
  CampaignView,
  CreatedCampaign,
  DELETION_RETENTION_DAYS,
  serializeCampaign,
} from '../../model/campaign.ts'
import { redactCampaign } from '../../model/visibility.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { attachExample } from '../body.ts'
import {
  configureCommandRoute,
  executeCommand,
  readIdempotencyKey,
  unwrapResult,
} from '../commands.ts'
import { registerCompressedRoutes } from '../compression.ts'
import { ETAG_HEADER, NOT_MODIFIED, sendWithEtag, setEtag } from '../etags.ts'
import { defineEmptyResponse, defineJsonResponse, prepareJsonText } from '../replies.ts'
import { setLocation } from '../location.ts'
import type { App } from '../server.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'

const OPTIONAL_SETTINGS = Type.Partial(CampaignSettings).properties
const NewCampaign = setSchemaTitle(
  'NewCampaign',
  defineStrictObject({ ...OPTIONAL_SETTINGS, name: CampaignSettings.properties.name }),
)
const CampaignChanges = setSchemaTitle('CampaignChanges', defineStrictObject(OPTIONAL_SETTINGS))

function computeEtag(campaign: CampaignView): string {
  return `${computeCampaignVersion(campaign)}-${campaign.lastSeq}`
}

export function registerCampaignRoutes(app: App, { store, executor }: Application): void {
  const sharedSchema = { tags: ['Campaigns'], params: defineCampaignParams({}) }

  app.post(
    '/v1/campaigns',
    {
      config: { access: 'operator', isDeduplicated: true },
      schema: {
        operationId: 'createCampaign',
        tags: ['Campaigns'],
        summary: 'Create a campaign',
        description:
          'The response has its first GM token, which only a retry with the same `Idempotency-Key` returns again.',
        body: attachExample(NewCampaign, { name: 'Seagate' }),
        response: {
          201: defineJsonResponse('The campaign and its token.', CreatedCampaign),
          ...defineErrorResponses(409),
        },
      },
    },
    async (request, reply) => {
      const { credentials } = request.authContext!
      const newCampaign = buildNewCampaign(request.body)
      const key = readIdempotencyKey(request, credentials)
      const campaign = key
        ? unwrapResult(
            reply,
            await createCampaignOnce(store, newCampaign, key, credentials.tokenHash),
          )
        : await publishCampaign(store, newCampaign)
      setLocation(reply.code(201), `/v1/campaigns/${campaign.id}`)
      return campaign
    },
  )

  registerCompressedRoutes(app, (scope) =>
    scope.get(
      '/v1/campaigns',
      {
        config: { access: 'operator' },
        schema: {
          operationId: 'listCampaigns',
          tags: ['Campaigns'],
          summary: 'List campaigns',
          description: 'Oldest first, or the one with an `externalId`.',
          querystring: defineStrictObject({
            externalId: Type.Optional(defineText()),
            limit: Limit,
            cursor: defineCursor(),
          }),
          response: {
            200: defineJsonResponse(
              'A page of campaigns.',
              definePage('CampaignPage', CampaignView),
            ),
          },
        },
      },
      ({ query }) => listCampaigns(store, query),
    ),
  )

  app.get(
    CAMPAIGN_PATH,
    {
      config: { access: 'public' },
      schema: {
        ...sharedSchema,
        operationId: 'getCampaign',
        summary: 'Read a campaign',
        description: 'Its settings and its game time.',
        response: {
          200: defineJsonResponse('The campaign.', CampaignView, ETAG_HEADER),
          304: NOT_MODIFIED,
        },
      },
    },
    (request, reply) => {
      const context = getCampaignContext(request)
      const campaign = redactCampaign(serializeCampaign(context.campaign), context.actor)
      sendWithEtag(
        request,
        reply,
        prepareJsonText(reply, JSON.stringify(campaign)),
        computeEtag(campaign),
      )
    },
  )

  app.patch(
    CAMPAIGN_PATH,
    {
      config: configureCommandRoute(updateCampaign),
      schema: {
        ...sharedSchema,
        operationId: 'updateCampaign',
        summary: "Change a campaign's settings",
        description: 'Omitted fields keep their values.',
        body: attachExample(CampaignChanges, { playersGiveDice: true }),
        response: {
          200: defineJsonResponse('The campaign.', CampaignView, ETAG_HEADER),
          ...defineErrorResponses(409),
        },
      },
    },
    async ({ body }, reply) => {
      const campaign = await executeCommand(executor, reply, updateCampaign, body)
      setEtag(reply, computeEtag(campaign))
      return campaign
    },
  )

  app.delete(
    CAMPAIGN_PATH,
    {
      config: configureCommandRoute(deleteCampaign),
      schema: {
        ...sharedSchema,
        operationId: 'deleteCampaign',
        summary: 'Delete a campaign',
        description: `Its tokens and webhooks stop working. For ${DELETION_RETENTION_DAYS} days, the operator can restore it.`,
        querystring: defineStrictObject({
          confirm: Type.With(defineText("The campaign's name."), { examples: ['Seagate'] }),
        }),
        response: { 204: defineEmptyResponse('The campaign is deleted.') },
      },
    },
    async (request, reply) => {
      await executeCommand(executor, reply, deleteCampaign, request.query)
      return reply.code(204).send()
    },
  )
}
