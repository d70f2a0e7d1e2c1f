import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import {
  listDeletedCampaigns,
  purgeCampaign,
  restoreCampaign,
} from '../../application/campaigns/deleted-campaigns.ts'
import { defineCursor, definePage, Limit } from '../../common/paging.ts'
import { defineStrictObject, MAX_NAME_LENGTH } from '../../common/schema.ts'
import { CampaignView, DeletedCampaign, DELETION_RETENTION_DAYS } from '../../model/campaign.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { defineEmptyResponse, defineJsonResponse } from '../replies.ts'
import type { App } from '../server.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'

export function registerDeletedCampaignRoutes(app: App, application: Application): void {
  const { store } = application
  const config = { access: 'operator' } as const
  const sharedSchema = { tags: ['Campaigns'], params: defineCampaignParams({}) }

  app.get(
    '/v1/deleted-campaigns',
    {
      config,
      schema: {
        operationId: 'listDeletedCampaigns',
        tags: ['Campaigns'],
        summary: 'List deleted campaigns',
        description: `Oldest first. Each is kept for ${DELETION_RETENTION_DAYS} days.`,
        querystring: defineStrictObject({ limit: Limit, cursor: defineCursor() }),
        response: {
          200: defineJsonResponse(
            'A page of deleted campaigns.',
            definePage('DeletedCampaignPage', DeletedCampaign),
          ),
        },
      },
    },
    ({ query }) => listDeletedCampaigns(store, query),
  )

  app.post(
    `${CAMPAIGN_PATH}/restore`,
    {
      config,
      schema: {
        ...sharedSchema,
        operationId: 'restoreCampaign',
        summary: 'Restore a deleted campaign',
        description: 'Its tokens and webhooks work again.',
        querystring: defineStrictObject({
          externalId: Type.Optional(
            Type.String({
              maxLength: MAX_NAME_LENGTH,
              description:
                'Replaces its former one, which may be taken. An empty value means none.',
            }),
          ),
        }),
        response: {
          200: defineJsonResponse('The campaign.', CampaignView),
          ...defineErrorResponses(409),
        },
      },
    },
    ({ params, query }) =>
      restoreCampaign(application, params.id.toLowerCase(), query.externalId?.trim()),
  )

  app.post(
    `${CAMPAIGN_PATH}/purge`,
    {
      config,
      schema: {
        ...sharedSchema,
        operationId: 'purgeCampaign',
        summary: 'Purge a deleted campaign',
        description: 'Deletes its records permanently. Earlier backups still have them.',
        response: { 204: defineEmptyResponse('The campaign is purged.') },
      },
    },
    async ({ params }, reply) => {
      await purgeCampaign(store, params.id.toLowerCase())
      return reply.code(204).send()
    },
  )
}
