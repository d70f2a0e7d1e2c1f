import { Type, type Static } from 'typebox'
import { defineJsonResponse, prepareJsonText } from '../replies.ts'
import { ETAG_HEADER, NOT_MODIFIED } from '../etags.ts'
import type { App } from '../server.ts'
import { KINDS, SYSTEMS } from '../../rules/catalog.ts'
import { KIND_SUMMARIES, KindSummary } from '../../rules/kind-summaries.ts'
import { defineStrictObject, setSchemaTitle, toPascalCase } from '../../common/schema.ts'
import type { System } from '../../rules/system.ts'
import { createRuleContext, sendCacheable } from './rule-responses.ts'

const Credit = setSchemaTitle(
  'Credit',
  defineStrictObject(
    { work: Type.String(), by: Type.String(), url: Type.String() },
    'Whose rules these are.',
  ),
)

const Ruling = setSchemaTitle(
  'Ruling',
  defineStrictObject(
    { id: Type.String(), reading: Type.String(), reason: Type.String() },
    'Our reading of a passage that the text leaves unclear.',
  ),
)

const SystemSummary = setSchemaTitle(
  'SystemSummary',
  defineStrictObject({
    id: Type.String(),
    name: Type.String(),
    kinds: Type.Array(Type.String(), { description: 'Its kinds of construct.' }),
    credits: Type.Array(Credit),
  }),
)

function summarizeSystem(system: System): Static<typeof SystemSummary> {
  const { id, name, credits } = system
  const kinds = KINDS.filter((kind) => kind.system === system).map((kind) => kind.id)
  return { id, name, kinds, credits }
}

function registerSystemRoute(app: App, system: System): void {
  const name = toPascalCase(system.id)
  const Rules = defineStrictObject({
    ...SystemSummary.properties,
    tables: setSchemaTitle(`${name}Tables`, system.tablesSchema),
    rulings: Type.Array(Ruling),
  })
  const rulings = Object.entries(system.rulings).map(([id, ruling]) => ({ id, ...ruling }))

  app.get(
    `/v1/rules/${system.id}`,
    {
      config: { access: 'anyone' },
      schema: {
        operationId: `get${name}Rules`,
        tags: ['Rules'],
        summary: `Read the rules of ${system.name}`,
        description: 'Its credits, its tables, and each ruling with its reason.',
        response: {
          200: defineJsonResponse('The rules.', setSchemaTitle(`${name}Rules`, Rules), ETAG_HEADER),
          304: NOT_MODIFIED,
        },
      },
    },
    (request, reply) => {
      const rules = {
        ...summarizeSystem(system),
        tables: createRuleContext(request, system).tables,
        rulings,
      }
      sendCacheable(request, reply, prepareJsonText(reply, JSON.stringify(rules)))
    },
  )
}

export function registerRulesRoutes(app: App): void {
  const systems = JSON.stringify({ items: SYSTEMS.map(summarizeSystem), kinds: KIND_SUMMARIES })
  app.get(
    '/v1/rules',
    {
      config: { access: 'anyone' },
      schema: {
        operationId: 'listRules',
        tags: ['Rules'],
        summary: 'List the rule systems',
        description: 'Each system, with its kinds of construct and its credits.',
        response: {
          200: defineJsonResponse(
            'The systems.',
            defineStrictObject({
              items: Type.Array(SystemSummary),
              kinds: Type.Array(KindSummary),
            }),
            ETAG_HEADER,
          ),
          304: NOT_MODIFIED,
        },
      },
    },
    (request, reply) => sendCacheable(request, reply, prepareJsonText(reply, systems)),
  )
  for (const system of SYSTEMS) registerSystemRoute(app, system)
}
