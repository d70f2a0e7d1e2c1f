import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import { buildBatchCard } from '../../application/cards.ts'
import { createCopies, createCopiesInBatch } from '../../application/constructs/copies.ts'
import { createConstruct, createConstructs } from '../../application/constructs/create.ts'
import { listConstructs } from '../../application/constructs/list.ts'
import { buildConstructCard } from '../../application/constructs/queries.ts'
import { defineStrictObject } from '../../common/schema.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { attachExample } from '../body.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import { registerCompressedRoutes } from '../compression.ts'
import { ETAG_HEADER, setEtag } from '../etags.ts'
import { defineRenderableResponse, FormatQuery, prepareJsonText, renderResult } from '../replies.ts'
import { setLocation } from '../location.ts'
import type { App } from '../server.ts'
import { defineCampaignParams } from './campaign-params.ts'
import {
  ConstructPage,
  ConstructQuery,
  Draft,
  DraftBatch,
  EXAMPLE_DRAFTS,
  normalizeListQuery,
  SavedConstruct,
} from './construct-schemas.ts'
import { CONSTRUCTS_PATH, computeEtag } from './construct-resource.ts'
import { defineExportableResponse, prepareCsvExport } from './spreadsheets.ts'

export function registerConstructCollectionRoutes(
  app: App,
  { store, executor }: Application,
): void {
  const sharedSchema = { tags: ['Constructs'], params: defineCampaignParams({}) }

  app.post(
    CONSTRUCTS_PATH,
    {
      config: configureCommandRoute(createConstruct),
      schema: {
        ...sharedSchema,
        operationId: 'createConstruct',
        summary: 'Save a construct',
        description: "It keeps the sheet that it is saved with. A player's construct is their own.",
        querystring: FormatQuery,
        body: attachExample(Draft, EXAMPLE_DRAFTS[0]!),
        response: {
          201: defineRenderableResponse('The construct.', SavedConstruct, ETAG_HEADER),
          ...defineErrorResponses(409),
        },
      },
    },
    async ({ body, params, query }, reply) => {
      const command = body.count ? createCopies : createConstruct
      const construct = await executeCommand(executor, reply, command, body)
      setEtag(reply, computeEtag(construct))
      setLocation(reply.code(201), `/v1/campaigns/${params.id}/constructs/${construct.id}`)
      return renderResult(reply, query.format, construct, ({ items }) =>
        items ? buildBatchCard({ items }) : buildConstructCard(construct),
      )
    },
  )

  app.post(
    `${CONSTRUCTS_PATH}/batch`,
    {
      config: configureCommandRoute(createConstructs),
      schema: {
        ...sharedSchema,
        operationId: 'createConstructs',
        summary: 'Save several constructs',
        description: 'Saves all of them as one event, or none.',
        querystring: FormatQuery,
        body: attachExample(DraftBatch, { items: EXAMPLE_DRAFTS }),
        response: {
          201: defineRenderableResponse(
            'The constructs, in order.',
            defineStrictObject({ items: Type.Array(SavedConstruct) }),
          ),
          ...defineErrorResponses(409),
        },
      },
    },
    async ({ body, query }, reply) => {
      const command = body.items.some(({ count }) => count) ? createCopiesInBatch : createConstructs
      const result = await executeCommand(executor, reply.code(201), command, body)
      return renderResult(reply, query.format, result, buildBatchCard)
    },
  )

  registerCompressedRoutes(app, (scope) =>
    scope.get(
      CONSTRUCTS_PATH,
      {
        config: { access: 'public' },
        preValidation({ query }, _reply, done) {
          normalizeListQuery(query)
          done()
        },
        schema: {
          ...sharedSchema,
          operationId: 'listConstructs',
          summary: 'List constructs',
          description: 'Oldest first, unless it has `sort`. Every filter that is given must match.',
          querystring: ConstructQuery,
          response: {
            200: defineExportableResponse(
              'A page of constructs, or with `format=csv` every match.',
              ConstructPage,
            ),
          },
        },
      },
      async (request, reply) =>
        request.query.format === 'csv'
          ? prepareCsvExport(reply, store, request.query)
          : prepareJsonText(
              reply,
              await listConstructs(store, getCampaignContext(request), request.query),
            ),
    ),
  )
}
