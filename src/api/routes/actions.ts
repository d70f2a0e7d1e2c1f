import type { Application } from '../../application/application.ts'
import { applyAction } from '../../application/actions/apply-action.ts'
import { applyGroupAction } from '../../application/actions/apply-group-action.ts'
import { computeSavedOdds } from '../../application/actions/attack-odds.ts'
import {
  buildActionCard,
  buildAttackCard,
  buildGroupCard,
  getSavedTargetId,
} from '../../application/cards.ts'
import { listTargetKeys } from '../../application/constructs/target.ts'
import { readViewerEvent } from '../../application/history/viewer-event.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { attachExample } from '../body.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import { ETAG_HEADER, setEtag } from '../etags.ts'
import {
  defineRenderableResponse,
  FormatQuery,
  isRendering,
  renderCard,
  renderResult,
} from '../replies.ts'
import type { App } from '../server.ts'
import {
  ActionRequest,
  ActionResult,
  AttackOdds,
  AttackOddsRequest,
  GroupActionRequest,
  GroupActionResult,
} from './action-schemas.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'
import { computeEtag, CONSTRUCT_PATH, ConstructParams, readTarget } from './construct-resource.ts'

export function registerActionRoutes(app: App, { store, executor }: Application): void {
  const sharedSchema = { tags: ['Constructs'], querystring: FormatQuery }

  app.post(
    `${CONSTRUCT_PATH}/actions`,
    {
      config: configureCommandRoute(applyAction),
      schema: {
        ...sharedSchema,
        operationId: 'act',
        summary: 'Act on a construct',
        description:
          'Each kind has its own actions. One that the state forbids is a 409 that says what ' +
          'would allow it. A player may act only on their own constructs.',
        params: ConstructParams,
        body: attachExample(ActionRequest, { type: 'damage', amount: 12 }),
        response: {
          200: defineRenderableResponse(
            'The construct afterwards, and the event.',
            ActionResult,
            ETAG_HEADER,
          ),
          ...defineErrorResponses(409),
        },
      },
    },
    async ({ params, body, query }, reply) => {
      const result = await executeCommand(executor, reply, applyAction, {
        ...readTarget(params),
        request: body,
      })
      setEtag(reply, computeEtag(result.construct))
      if (!isRendering(query.format) || !getSavedTargetId(result.event))
        return renderResult(reply, query.format, result, buildActionCard)
      const viewerEvent = await readViewerEvent(store, params.id, result.event.seq)
      return renderCard(reply, query.format, buildAttackCard(result, viewerEvent))
    },
  )

  app.post(
    `${CAMPAIGN_PATH}/actions`,
    {
      config: configureCommandRoute(applyGroupAction),
      schema: {
        ...sharedSchema,
        operationId: 'actOnGroup',
        summary: 'Act on a group of constructs',
        description:
          'Applies one action to each member, as one event. If any member rejects it, nothing ' +
          'changes and the error names each, unless `continueOnError` is set.',
        params: defineCampaignParams({}),
        body: attachExample(GroupActionRequest, {
          targets: { tag: 'gate' },
          action: { type: 'damage', amount: 9 },
        }),
        response: {
          200: defineRenderableResponse(
            'The event, with the result for each member.',
            GroupActionResult,
          ),
          ...defineErrorResponses(409),
        },
      },
    },
    async ({ params, body, query }, reply) => {
      const result = await executeCommand(executor, reply, applyGroupAction, body)
      if (!isRendering(query.format)) return result
      const viewerEvent = await readViewerEvent(store, params.id, result.event.seq)
      return renderCard(reply, query.format, buildGroupCard(result, viewerEvent))
    },
  )

  app.post(
    `${CONSTRUCT_PATH}/odds`,
    {
      config: { access: 'viewer', listKeys: (params) => listTargetKeys(readTarget(params)) },
      schema: {
        ...sharedSchema,
        operationId: 'computeAttackOdds',
        summary: "Compute the exact odds of a construct's attack",
        description:
          'It takes the body of an attack, uses the figures that apply now, and rolls and logs nothing.',
        params: ConstructParams,
        body: attachExample(AttackOddsRequest, { type: 'attack', target: { defence: 16 } }),
        response: {
          200: defineRenderableResponse('The odds.', AttackOdds),
          ...defineErrorResponses(409),
        },
      },
    },
    async (request, reply) => {
      const { params, body, query } = request
      const context = getCampaignContext(request)
      const { odds, buildCard } = await computeSavedOdds(store, context, readTarget(params), body)
      return renderResult(reply, query.format, odds, buildCard)
    },
  )
}
