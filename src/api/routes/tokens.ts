import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import { issueToken, listTokens, revokeToken } from '../../application/campaigns/tokens.ts'
import { Id, Timestamp } from '../../common/paging.ts'
import {
  defineEnum,
  defineNullable,
  defineStrictObject,
  defineText,
  setSchemaTitle,
} from '../../common/schema.ts'
import { ROLES, TOKEN_ROLES } from '../../model/actor.ts'
import { Creator } from '../../model/provenance.ts'
import { CampaignView, serializeCampaign } from '../../model/campaign.ts'
import { redactCampaign } from '../../model/visibility.ts'
import { CampaignParameter, defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { attachExample } from '../body.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import { registerCompressedRoutes } from '../compression.ts'
import { defineEmptyResponse, defineJsonResponse } from '../replies.ts'
import type { App } from '../server.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'

const TOKENS_PATH = `${CAMPAIGN_PATH}/tokens`

const HOLDER_FIELDS = {
  name: defineText("The holder's name. A player owns the constructs whose `owner` is this."),
  role: defineEnum(TOKEN_ROLES),
}

const Expiry = Type.String({ format: 'date-time', maxLength: 40 })
const NewToken = setSchemaTitle(
  'NewToken',
  defineStrictObject({
    ...HOLDER_FIELDS,
    expiresAt: Type.Optional(defineNullable(Expiry, 'The default is never.')),
  }),
)

const Token = setSchemaTitle(
  'Token',
  defineStrictObject({
    id: Id,
    ...HOLDER_FIELDS,
    expiresAt: defineNullable(Timestamp),
    createdAt: Timestamp,
    createdBy: Creator,
  }),
)
const IssuedToken = setSchemaTitle(
  'IssuedToken',
  defineStrictObject({
    ...Token.properties,
    token: Type.Optional(
      Type.String({ description: 'Returned once: a replayed response omits it.' }),
    ),
  }),
)

const Me = setSchemaTitle(
  'Me',
  defineStrictObject({
    name: Type.String(),
    role: defineEnum([...ROLES, 'operator']),
    tokenId: defineNullable(Id),
    expiresAt: defineNullable(Timestamp),
    campaign: defineNullable(CampaignView, 'Null for the operator.'),
  }),
)

export function registerTokenRoutes(app: App, { store, executor }: Application): void {
  const sharedSchema = { tags: ['Tokens'], params: defineCampaignParams({}) }

  app.post(
    TOKENS_PATH,
    {
      config: configureCommandRoute(issueToken),
      schema: {
        ...sharedSchema,
        operationId: 'issueToken',
        summary: 'Issue a token',
        description: 'The token is returned once, and stored only as a hash.',
        body: attachExample(NewToken, { name: 'Mira', role: 'player' }),
        response: {
          201: defineJsonResponse('The token.', IssuedToken),
          ...defineErrorResponses(409),
        },
      },
    },
    ({ body }, reply) => executeCommand(executor, reply.code(201), issueToken, body),
  )

  registerCompressedRoutes(app, (scope) =>
    scope.get(
      TOKENS_PATH,
      {
        config: { access: 'gm' },
        schema: {
          ...sharedSchema,
          operationId: 'listTokens',
          summary: 'List tokens',
          description: 'Who holds each, without the tokens themselves.',
          response: {
            200: defineJsonResponse(
              'Every token.',
              defineStrictObject({ items: Type.Array(Token) }),
            ),
          },
        },
      },
      (request) => listTokens(store, getCampaignContext(request)),
    ),
  )

  app.delete(
    `${TOKENS_PATH}/:tokenId`,
    {
      config: configureCommandRoute(revokeToken),
      schema: {
        ...sharedSchema,
        operationId: 'revokeToken',
        summary: 'Revoke a token',
        description:
          'It stops working at once, and its open streams end. Only the operator may revoke the last GM token.',
        params: defineCampaignParams({ tokenId: Type.String({ description: "The token's id." }) }),
        querystring: defineStrictObject({
          cascade: Type.Optional(
            Type.Boolean({
              description:
                'Also revokes the tokens and deletes the webhooks that it created, directly or through other tokens. Your own token is spared.',
            }),
          ),
        }),
        response: { 204: defineEmptyResponse('It is revoked.'), ...defineErrorResponses(409) },
      },
    },
    async ({ params, query }, reply) => {
      await executeCommand(executor, reply, revokeToken, { ...params, ...query })
      return reply.code(204).send()
    },
  )

  app.get(
    '/v1/me',
    {
      config: { access: 'public' },
      schema: {
        operationId: 'getMe',
        tags: ['Tokens'],
        summary: 'Identify a token',
        description: 'Its name, its role and its campaign.',
        querystring: defineStrictObject({ campaign: CampaignParameter }),
        response: { 200: defineJsonResponse('The caller.', Me) },
      },
    },
    ({ authContext }) => {
      const { actor, token, campaign } = authContext!
      return {
        name: actor.name,
        role: !token && actor.role === 'gm' ? 'operator' : actor.role,
        tokenId: actor.tokenId,
        expiresAt: token?.expiresAt ?? null,
        campaign: campaign ? redactCampaign(serializeCampaign(campaign), actor) : null,
      }
    },
  )
}
