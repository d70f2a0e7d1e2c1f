import { Type } from 'typebox'
import {
  applyPendingHit,
  listPendingHits,
  MAX_LISTED_HITS,
  PendingHit,
  SEARCHED_EVENT_COUNT,
} from '../../application/actions/pending-hits.ts'
import type { Application } from '../../application/application.ts'
import { buildActionCard } from '../../application/cards.ts'
import { defineStrictObject, setSchemaTitle } from '../../common/schema.ts'
import { HitId } from '../../model/event-results.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import {
  defineJsonResponse,
  defineRenderableResponse,
  FormatQuery,
  renderResult,
} from '../replies.ts'
import type { App } from '../server.ts'
import { ActionResult } from './action-schemas.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'

const PENDING_HITS_PATH = `${CAMPAIGN_PATH}/pending-hits`

const PendingHitList = setSchemaTitle(
  'PendingHitList',
  defineStrictObject({ items: Type.Array(PendingHit) }),
)

export function registerPendingHitRoutes(app: App, { store, executor }: Application): void {
  app.get(
    PENDING_HITS_PATH,
    {
      config: { access: 'gm' },
      schema: {
        operationId: 'listPendingHits',
        tags: ['Constructs'],
        summary: 'List the hits that wait for the GM',
        description:
          "A player's hit on a construct that they do not control is logged and not applied. This lists " +
          `the last ${MAX_LISTED_HITS} such hits in the last ${SEARCHED_EVENT_COUNT} events, oldest first. ` +
          'It omits those whose target is deleted or archived.',
        params: defineCampaignParams({}),
        response: { 200: defineJsonResponse('The pending hits.', PendingHitList) },
      },
    },
    async (request) => ({
      items: await listPendingHits(store, getCampaignContext(request).campaign),
    }),
  )

  app.post(
    `${PENDING_HITS_PATH}/:hitId/apply`,
    {
      config: configureCommandRoute(applyPendingHit),
      schema: {
        operationId: 'applyPendingHit',
        tags: ['Constructs'],
        summary: 'Apply a pending hit',
        description:
          'Sends the hit to its target as a `damage` action. A second request is a 409, until that event is undone.',
        params: defineCampaignParams({ hitId: HitId }),
        querystring: FormatQuery,
        response: {
          200: defineRenderableResponse('The target afterwards, and the event.', ActionResult),
          ...defineErrorResponses(409),
        },
      },
    },
    async ({ params, query }, reply) => {
      const result = await executeCommand(executor, reply, applyPendingHit, params)
      return renderResult(reply, query.format, result, buildActionCard)
    },
  )
}
