import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import { deleteConstruct, updateConstruct } from '../../application/constructs/edit.ts'
import {
  buildConstructCard,
  explainVisibleConstruct,
  getVisibleConstruct,
} from '../../application/constructs/queries.ts'
import { listTargetKeys } from '../../application/constructs/target.ts'
import { defineStrictObject } from '../../common/schema.ts'
import { MaskedConstruct } from '../../model/construct-schemas.ts'
import { formatVersionTag } from '../../model/construct.ts'
import {
  canReadSecrets,
  getOwnerName,
  isPublic,
  serializeStoredConstruct,
  isMaskedFor,
} from '../../model/visibility.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { attachExample } from '../body.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import { ETAG_HEADER, hashBody, NOT_MODIFIED, sendWithEtag, setEtag } from '../etags.ts'
import {
  defineEmptyResponse,
  defineRenderableResponse,
  FormatQuery,
  isRendering,
  prepareJsonText,
  renderCard,
  renderResult,
} from '../replies.ts'
import type { App } from '../server.ts'
import {
  CONSTRUCT_PATH,
  CONSTRUCT_RESPONSE,
  computeEtag,
  ConstructParams,
  readTarget,
} from './construct-resource.ts'
import { ConstructChanges, ExplainedConstruct } from './construct-schemas.ts'
import { addBreakdownSection, VIEW_PARAMETERS } from './rule-responses.ts'

export function registerConstructRoutes(app: App, { executor }: Application): void {
  const sharedSchema = {
    tags: ['Constructs'],
    params: ConstructParams,
  }

  app.get(
    CONSTRUCT_PATH,
    {
      config: { access: 'public', listKeys: (params) => listTargetKeys(readTarget(params)) },
      schema: {
        ...sharedSchema,
        operationId: 'getConstruct',
        summary: 'Read a construct',
        description: 'Its design, sheet and state. A rendering never includes `gmNotes`.',
        querystring: defineStrictObject(VIEW_PARAMETERS),
        response: {
          200: defineRenderableResponse(
            'The construct.',
            Type.Union([ExplainedConstruct, MaskedConstruct]),
            ETAG_HEADER,
          ),
          304: NOT_MODIFIED,
        },
      },
    },
    (request, reply) => {
      const context = getCampaignContext(request)
      const { actor, campaign } = context
      const construct = getVisibleConstruct(context, readTarget(request.params))
      const { format, explain } = request.query
      const json = serializeStoredConstruct(construct, actor, campaign.players).join('')
      const explanation = explain ? explainVisibleConstruct(context, construct) : undefined
      const isRecord = !isRendering(format) && !explanation
      const body = isRendering(format)
        ? renderCard(
            reply,
            format,
            addBreakdownSection(buildConstructCard(JSON.parse(json)), explanation?.breakdown),
          )
        : prepareJsonText(
            reply,
            explanation ? JSON.stringify({ ...JSON.parse(json), ...explanation }) : json,
          )
      const etag =
        isRecord && !isPublic(actor) && !isMaskedFor(construct, actor)
          ? computeEtag({
              version: construct.version,
              updatedAt: construct.updatedAt,
              gmNotes: canReadSecrets(actor) ? construct.gmNotes : null,
              owner: getOwnerName(campaign.players, construct.ownerId),
            })
          : `${formatVersionTag(construct)}-${hashBody(body)}`
      sendWithEtag(request, reply, body, etag)
    },
  )

  app.patch(
    CONSTRUCT_PATH,
    {
      config: configureCommandRoute(updateConstruct),
      schema: {
        ...sharedSchema,
        operationId: 'updateConstruct',
        summary: 'Edit a construct',
        description:
          'A player may change the name, notes, tags, owner, image, location and metadata of their own.',
        querystring: FormatQuery,
        body: attachExample(ConstructChanges, { notes: 'Creaks on the stairs.' }),
        response: { 200: CONSTRUCT_RESPONSE, ...defineErrorResponses(409) },
      },
    },
    async ({ params, body, query }, reply) => {
      const construct = await executeCommand(executor, reply, updateConstruct, {
        ...readTarget(params),
        changes: body,
      })
      setEtag(reply, computeEtag(construct))
      return renderResult(reply, query.format, construct, buildConstructCard)
    },
  )

  app.delete(
    CONSTRUCT_PATH,
    {
      config: configureCommandRoute(deleteConstruct),
      schema: {
        ...sharedSchema,
        operationId: 'deleteConstruct',
        summary: 'Delete a construct',
        description: 'A GM can restore it by undoing the event.',
        response: { 204: defineEmptyResponse('The construct is deleted.') },
      },
    },
    async ({ params }, reply) => {
      await executeCommand(executor, reply, deleteConstruct, readTarget(params))
      return reply.code(204).send()
    },
  )
}
