import type { FastifyReply, FastifyRequest } from 'fastify'
import { Type, type TProperties, type TSchema } from 'typebox'
import { getOwnProperty } from '../../common/merge-patch.ts'
import { defineStrictObject, toPascalCase } from '../../common/schema.ts'
import { getKindSchema } from '../../model/construct-schemas.ts'
import { buildDesignAndSheet, type Kind } from '../../rules/kind.ts'
import { attachExample } from '../body.ts'
import { ETAG_HEADER, NOT_MODIFIED } from '../etags.ts'
import { isRendering, prepareJsonText, defineRenderableResponse, renderCard } from '../replies.ts'
import type { App } from '../server.ts'
import {
  createRuleContext,
  defineExplainable,
  addBreakdownSection,
  sendCacheable,
  VIEW_PARAMETERS,
  type ViewQuery,
} from './rule-responses.ts'

function isScalar(schema: TSchema): boolean {
  const { type, anyOf, allOf } = schema as { type?: string; anyOf?: TSchema[]; allOf?: TSchema[] }
  return (anyOf ?? allOf)?.every(isScalar) ?? (type !== 'object' && type !== 'array')
}

function defineQueryParameter(schema: TSchema, example: unknown): TSchema {
  const { type } = schema as { type?: string | string[] }
  // Swagger UI will not send a parameter that has a list of types. `string` is first, since a query is text.
  const types = Array.isArray(type) && {
    type: undefined,
    anyOf: [{ type: 'string' }, { type: 'number' }],
  }
  return Type.With(schema, { ...types, examples: example === undefined ? undefined : [example] })
}

/** Returns the scalar fields of a design, or undefined if it requires a field that is not scalar. */
function getQueryFields({ schemas: { design }, example }: Kind): TProperties | undefined {
  const scalars = Object.entries(design.properties).filter(([, schema]) => isScalar(schema))
  if (!design.required.every((key) => scalars.some(([scalar]) => scalar === key))) return undefined
  return Object.fromEntries(
    scalars.map(([key, schema]) => [
      key,
      defineQueryParameter(schema, getOwnProperty(example, key)),
    ]),
  )
}

function renderSheet(
  kind: Kind,
  design: object,
  request: FastifyRequest,
  reply: FastifyReply,
): string {
  const context = createRuleContext(request, kind.system)
  const { sheet } = buildDesignAndSheet(kind, design, context)
  const { breakdown } = context.trace
  const { format } = request.query as ViewQuery
  if (isRendering(format))
    return renderCard(reply, format, addBreakdownSection(kind.buildCard(sheet), breakdown))
  return prepareJsonText(reply, JSON.stringify(breakdown ? { ...sheet, breakdown } : sheet))
}

export function registerStatsRoutes(app: App, kind: Kind): void {
  const path = `/v1/stats/${kind.id}`
  const Stats = defineExplainable(`${kind.id}-explained-sheet`, kind.schemas.sheet.properties)
  const sharedSchema = { tags: ['Statistics'], summary: `${kind.name}: compute its sheet` }

  app.post(
    path,
    {
      config: { access: 'anyone' },
      schema: {
        ...sharedSchema,
        operationId: `compute${toPascalCase(kind.id)}Stats`,
        description: `Computes the sheet of a design, by the rules of ${kind.system.name}.`,
        querystring: defineStrictObject(VIEW_PARAMETERS),
        body: attachExample(getKindSchema(kind, 'design'), kind.example),
        response: { 200: defineRenderableResponse('The sheet.', Stats) },
      },
    },
    (request, reply) => void reply.send(renderSheet(kind, request.body as object, request, reply)),
  )

  const fields = getQueryFields(kind)
  if (!fields) return
  app.get(
    path,
    {
      config: { access: 'anyone' },
      schema: {
        ...sharedSchema,
        operationId: `get${toPascalCase(kind.id)}Stats`,
        description: "As the POST, from a design's simple fields, in a link that can be cached.",
        querystring: defineStrictObject({ ...fields, ...VIEW_PARAMETERS }),
        response: {
          200: defineRenderableResponse('The sheet.', Stats, ETAG_HEADER),
          304: NOT_MODIFIED,
        },
      },
    },
    (request, reply) => {
      const query = request.query as ViewQuery & { campaign?: string }
      const { explain: _explain, format: _format, campaign: _campaign, ...design } = query
      sendCacheable(request, reply, renderSheet(kind, design, request, reply))
    },
  )
}
