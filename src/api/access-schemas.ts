/** The parameters, security and errors that follow from a route's `config`. */
import type { FastifySchema, RouteOptions } from 'fastify'
import { Type, type TProperties } from 'typebox'
import { defineStrictObject } from '../common/schema.ts'
import { isSharedRole } from '../model/actor.ts'
import { getMinimumRole, needsToken, type Access } from './access.ts'
import { MAX_IDEMPOTENCY_KEY_LENGTH } from './commands.ts'
import { PROBLEM_JSON, ProblemDetails } from './problem.ts'
import { CHECKED_BY_HANDLER } from './validation.ts'

const ERROR_DESCRIPTIONS = {
  400: 'The body does not parse.',
  401: 'The token is missing, unknown, expired or revoked.',
  403: "The token's role may not do this.",
  404: 'It does not exist, belongs to another campaign, or is hidden from this token.',
  409: 'The state of the construct or campaign forbids it. Nothing changed.',
  412: '`If-Match` is stale, or `If-None-Match` is current. Nothing changed.',
  413: 'The body is too large.',
  415: 'The body has the wrong media type.',
  422: 'The input is invalid, by its schema or by the rules.',
  429: 'Too many requests. Wait for `Retry-After` seconds.',
  503: 'The database cannot be reached. Retry a write with the same `Idempotency-Key`.',
}

export function defineErrorResponses(
  ...statuses: (keyof typeof ERROR_DESCRIPTIONS)[]
): Record<number, object> {
  const content = { [PROBLEM_JSON]: { schema: ProblemDetails } }
  return Object.fromEntries(
    statuses.map((status) => [status, { description: ERROR_DESCRIPTIONS[status], content }]),
  )
}

const ACCESS_DESCRIPTIONS: Record<Access, string> = {
  anyone: "Needs no token. With a viewer's, a player's or a GM's, it follows the house rules.",
  roller: "Needs no token. With a player's or a GM's, it follows the house rules and is logged.",
  public: 'Needs any token. The role `public` gets no notes, orders, injuries or names of people.',
  viewer: "Needs a viewer's, a player's or a GM's token.",
  player: "Needs a player's or a GM's token.",
  gm: "Needs a GM's token.",
  operator: "Needs the operator's token.",
}

const ActingAs = Type.Optional(
  Type.String({
    maxLength: 2400,
    description:
      "With a GM's or a bot's token: a percent-encoded name. The request becomes that player's.",
  }),
)

const ActingAsId = Type.Optional(
  Type.String({
    maxLength: 2400,
    description:
      'With `Acting-As`: your own id for the player, which identifies them whatever their name.',
  }),
)

const IdempotencyKey = Type.Optional(
  Type.String({
    minLength: 1,
    maxLength: MAX_IDEMPOTENCY_KEY_LENGTH,
    description:
      'A retry within 24 hours gets the first response, and has no further effect. A roll outside a campaign ignores it.',
  }),
)

const PRECONDITION_HEADERS = {
  'If-Match': Type.Optional(
    Type.String({
      description: "An ETag, or a construct's `version`. Rejects the write unless it is current.",
    }),
  ),
  'If-None-Match': Type.Optional(
    Type.String({ description: 'An ETag. Rejects the write if it is current.' }),
  ),
}

export const CampaignParameter = Type.Optional(
  Type.String({
    maxLength: 100,
    description: "With the operator's token: the campaign to act in.",
  }),
)

/** Not a security scheme, because generated clients send their token in every scheme that is listed. */
const AccessTokenParameter = Type.Optional(
  Type.String({
    description:
      "A public or a viewer's token, in place of `Authorization`, for `EventSource` and shared links. " +
      'Any other token is rejected.',
  }),
)

function getProperties(schema: unknown): TProperties {
  return Type.IsObject(schema) ? schema.properties : {}
}

export function addAccessSchemas(
  { method, schema = {}, config = {} }: RouteOptions,
  access: Access,
): FastifySchema {
  const isRead = method === 'GET' || method === 'HEAD'
  const acceptsUrlToken = isSharedRole(getMinimumRole(access))
  const responses: object = schema.response ?? {}
  return {
    ...schema,
    description: `${schema.description}\n\n${ACCESS_DESCRIPTIONS[access]}`,
    security: [...(needsToken(access) ? [] : [{}]), { token: [] }],
    querystring: defineStrictObject({
      ...getProperties(schema.querystring),
      ...(!needsToken(access) && { campaign: CampaignParameter }),
      ...(acceptsUrlToken && { access_token: AccessTokenParameter }),
    }),
    headers: Type.Object(
      {
        ...getProperties(schema.headers),
        ...(304 in responses && { 'If-None-Match': Type.Optional(Type.String()) }),
        ...(config.isConditional && PRECONDITION_HEADERS),
        ...(access !== 'gm' &&
          access !== 'operator' && { 'Acting-As': ActingAs, 'Acting-As-Id': ActingAsId }),
        ...((config.isCommand || config.isDeduplicated) && { 'Idempotency-Key': IdempotencyKey }),
      },
      CHECKED_BY_HANDLER,
    ),
    response: {
      ...defineErrorResponses(401, 403, 404, 422, 429, 503),
      ...(!isRead && defineErrorResponses(400, 413, 415)),
      ...(config.isCommand && defineErrorResponses(409)),
      ...(config.isConditional && defineErrorResponses(412)),
      ...responses,
    },
  }
}
