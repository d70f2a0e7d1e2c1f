import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import { getHouseRules, updateHouseRules } from '../../application/campaigns/house-rules.ts'
import { computeContentVersion } from '../../application/command.ts'
import {
  defineStrictObject,
  setSchemaTitle,
  toPascalCase,
  defineOpenObject,
} from '../../common/schema.ts'
import type { System } from '../../rules/system.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { attachExample } from '../body.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import { ETAG_HEADER, NOT_MODIFIED, sendWithEtag, setEtag } from '../etags.ts'
import { defineJsonResponse, prepareJsonText } from '../replies.ts'
import type { App } from '../server.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'

const Patch = setSchemaTitle(
  'HouseRules',
  defineOpenObject(
    "A JSON Merge Patch over the `tables` of the system's rules: any cell, or a new row. " +
      'A null removes a house rule, and leaves the printed value.',
  ),
)
const PATCH_RESPONSE = defineJsonResponse("The campaign's whole patch.", Patch, ETAG_HEADER)

const WriteQuery = defineStrictObject({
  confirm: Type.Optional(
    Type.Boolean({
      description:
        'With `false`, removing a rule that a construct, an open project or a crafter uses is a 409 that names them.',
    }),
  ),
})

const WRITE_ROUTES = [
  { method: 'PUT', verb: 'replace', summary: 'Replace the house rules' },
  { method: 'PATCH', verb: 'amend', summary: 'Add to the house rules' },
] as const

export function registerHouseRuleRoutes(app: App, { executor }: Application, system: System): void {
  const url = `${CAMPAIGN_PATH}/house-rules/${system.id}`
  const resourceName = `${toPascalCase(system.id)}HouseRules`
  const sharedSchema = { tags: ['Campaigns'], params: defineCampaignParams({}) }

  app.get(
    url,
    {
      config: { access: 'viewer' },
      schema: {
        ...sharedSchema,
        operationId: `get${resourceName}`,
        summary: `Read the house rules for ${system.name}`,
        description: `For the patched tables, read \`/v1/rules/${system.id}\` with the same token.`,
        response: { 200: PATCH_RESPONSE, 304: NOT_MODIFIED },
      },
    },
    (request, reply) => {
      const patch = getHouseRules(getCampaignContext(request).campaign, system)
      sendWithEtag(
        request,
        reply,
        prepareJsonText(reply, JSON.stringify(patch)),
        computeContentVersion(patch),
      )
    },
  )

  for (const { method, verb, summary } of WRITE_ROUTES) {
    app.route({
      method,
      url,
      config: configureCommandRoute(updateHouseRules),
      schema: {
        ...sharedSchema,
        operationId: verb + resourceName,
        summary: `${summary} for ${system.name}`,
        description: 'Saved constructs keep their sheets until a GM sends `recompute`.',
        querystring: WriteQuery,
        body: attachExample(Patch, system.exampleHouseRules),
        response: { 200: PATCH_RESPONSE, ...defineErrorResponses(409) },
      },
      async handler({ body, query }, reply) {
        const patch = await executeCommand(executor, reply, updateHouseRules, {
          system,
          patch: body,
          isReplacement: method === 'PUT',
          confirm: query.confirm,
        })
        setEtag(reply, computeContentVersion(patch))
        return patch
      },
    })
  }
}
