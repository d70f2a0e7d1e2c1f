import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import {
  createCrafter,
  deleteCrafter,
  getVisibleCrafter,
  updateCrafter,
} from '../../application/crafters/crafters.ts'
import { CrafterChanges } from '../../application/crafters/edits.ts'
import { buildCrafterCard } from '../../application/crafting-cards.ts'
import type { JsonObject } from '../../common/merge-patch.ts'
import { defineStrictObject, setSchemaTitle } from '../../common/schema.ts'
import { formatVersionTag } from '../../model/construct.ts'
import {
  CRAFTER_LABELS,
  CRAFTER_SYSTEMS,
  CrafterView,
  defineCrafterUnion,
} from '../../model/crafter.ts'
import { serializeCrafter } from '../../model/crafting-visibility.ts'
import { isVisible } from '../../model/visibility.ts'
import { pickProperties } from '../../common/records.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { attachExample } from '../body.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import { ETAG_HEADER, hashBody, NOT_MODIFIED, sendWithEtag, setEtag } from '../etags.ts'
import { setLocation } from '../location.ts'
import {
  defineEmptyResponse,
  defineJsonResponse,
  defineRenderableResponse,
  FormatQuery,
  isRendering,
  prepareJsonText,
  renderCard,
  renderResult,
} from '../replies.ts'
import type { App } from '../server.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'
import { Ignored } from './construct-schemas.ts'

const CRAFTERS_PATH = `${CAMPAIGN_PATH}/crafters`
const CRAFTER_PATH = `${CRAFTERS_PATH}/:crafterId`

const CrafterDraft = defineCrafterUnion<JsonObject & { system: string; name: string }>(
  'CrafterDraft',
  ({ figures, state, stocks }) => ({
    ...Type.Partial(Type.Object(CRAFTER_LABELS)).properties,
    name: CRAFTER_LABELS.name,
    ...figures.properties,
    ...pickProperties(state.properties, stocks),
    state: Type.Optional(state),
    id: Ignored,
    version: Ignored,
    createdAt: Ignored,
    updatedAt: Ignored,
  }),
)

const CRAFTER_RESPONSE = defineRenderableResponse('The crafter.', CrafterView, ETAG_HEADER)

/** Renaming a player changes `player`, and no crafter's version. */
function computeEtag(crafter: CrafterView, body = JSON.stringify(crafter)): string {
  return `${formatVersionTag(crafter)}-${hashBody(body)}`
}

export function registerCrafterRoutes(app: App, { executor }: Application): void {
  const tags = ['Crafters']
  const params = defineCampaignParams({
    crafterId: Type.String({ description: "The crafter's id or name." }),
  })
  const { id: system, crafters } = CRAFTER_SYSTEMS[0]!

  app.post(
    CRAFTERS_PATH,
    {
      config: configureCommandRoute(createCrafter),
      schema: {
        tags,
        operationId: 'createCrafter',
        summary: 'Create a crafter',
        description:
          'Only `system` and `name` are required. What is not given is neither tracked nor checked.',
        params: defineCampaignParams({}),
        querystring: FormatQuery,
        body: attachExample(CrafterDraft, { system, name: 'Aldous', ...crafters.example }),
        response: { 201: CRAFTER_RESPONSE, ...defineErrorResponses(409) },
      },
    },
    async (request, reply) => {
      const crafter = await executeCommand(executor, reply, createCrafter, request.body)
      setEtag(reply, computeEtag(crafter))
      setLocation(reply.code(201), `/v1/campaigns/${request.params.id}/crafters/${crafter.id}`)
      return renderResult(reply, request.query.format, crafter, buildCrafterCard)
    },
  )

  app.get(
    CRAFTERS_PATH,
    {
      config: { access: 'viewer' },
      schema: {
        tags,
        operationId: 'listCrafters',
        summary: 'List crafters',
        description: 'Oldest first.',
        params: defineCampaignParams({}),
        response: {
          200: defineJsonResponse(
            'Every crafter.',
            defineStrictObject({ items: Type.Array(CrafterView) }),
          ),
        },
      },
    },
    (request) => {
      const { campaign, actor } = getCampaignContext(request)
      const visible = [...campaign.crafters.values()].filter((crafter) => isVisible(crafter, actor))
      return { items: visible.map((crafter) => serializeCrafter(crafter, campaign)) }
    },
  )

  app.get(
    CRAFTER_PATH,
    {
      config: { access: 'viewer' },
      schema: {
        tags,
        operationId: 'getCrafter',
        summary: 'Read a crafter',
        description: 'Its figures, and in `state` what it has left.',
        params,
        querystring: FormatQuery,
        response: { 200: CRAFTER_RESPONSE, 304: NOT_MODIFIED },
      },
    },
    (request, reply) => {
      const { campaign, actor } = getCampaignContext(request)
      const crafter = serializeCrafter(getVisibleCrafter(campaign, actor, request.params), campaign)
      const { format } = request.query
      const body = isRendering(format)
        ? renderCard(reply, format, buildCrafterCard(crafter))
        : prepareJsonText(reply, JSON.stringify(crafter))
      sendWithEtag(request, reply, body, computeEtag(crafter, body))
    },
  )

  app.patch(
    CRAFTER_PATH,
    {
      config: configureCommandRoute(updateCrafter),
      schema: {
        tags,
        operationId: 'updateCrafter',
        summary: 'Edit a crafter',
        description:
          'Any other field is a JSON Merge Patch over its figures and stocks. A blocked project starts if it now can.',
        params,
        querystring: FormatQuery,
        body: attachExample(setSchemaTitle('CrafterChanges', CrafterChanges), {
          add: { silver: 500 },
          reason: 'Sold a golem',
        }),
        response: { 200: CRAFTER_RESPONSE, ...defineErrorResponses(409) },
      },
    },
    async (request, reply) => {
      const crafter = await executeCommand(executor, reply, updateCrafter, {
        ...request.params,
        changes: request.body,
      })
      setEtag(reply, computeEtag(crafter))
      return renderResult(reply, request.query.format, crafter, buildCrafterCard)
    },
  )

  app.delete(
    CRAFTER_PATH,
    {
      config: configureCommandRoute(deleteCrafter),
      schema: {
        tags,
        operationId: 'deleteCrafter',
        summary: 'Delete a crafter',
        description: 'It must have no open project. A GM can restore it by undoing the event.',
        params,
        response: {
          204: defineEmptyResponse('The crafter is deleted.'),
          ...defineErrorResponses(409),
        },
      },
    },
    async (request, reply) => {
      await executeCommand(executor, reply, deleteCrafter, request.params)
      return reply.code(204).send()
    },
  )
}
