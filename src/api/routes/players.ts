import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import {
  listPlayers,
  mergePlayer,
  removePlayer,
  updatePlayer,
} from '../../application/players/players.ts'
import { Id } from '../../common/scalars.ts'
import {
  defineNullable,
  defineStrictObject,
  defineText,
  setSchemaTitle,
} from '../../common/schema.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { attachExample } from '../body.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import { registerCompressedRoutes } from '../compression.ts'
import { defineEmptyResponse, defineJsonResponse } from '../replies.ts'
import type { App } from '../server.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'

const PLAYERS_PATH = `${CAMPAIGN_PATH}/players`
const PLAYER_PATH = `${PLAYERS_PATH}/:playerId`

const Name = defineText(
  'Unique in the campaign, whatever its case, accents, spacing or apostrophes.',
)
const ExternalId = Type.Optional(
  defineNullable(defineText(), "GM only. The player's `Acting-As-Id`."),
)

const Player = setSchemaTitle(
  'Player',
  defineStrictObject({
    id: Id,
    name: Name,
    externalId: ExternalId,
    hidden: Type.Boolean({
      description:
        "Only a GM sees this record. It has only been a creator, a master, a hidden construct's owner or the sender of secret rolls through a GM's token.",
    }),
  }),
)
const PlayerChanges = setSchemaTitle(
  'PlayerChanges',
  defineStrictObject({ name: Type.Optional(Name), externalId: ExternalId }),
)
const PlayerMerge = setSchemaTitle(
  'PlayerMerge',
  defineStrictObject({ into: defineText('The id or name of the player who remains.') }),
)

export function registerPlayerRoutes(app: App, { executor }: Application): void {
  const sharedSchema = {
    tags: ['Players'],
    params: defineCampaignParams({ playerId: Type.String({ description: "The player's id." }) }),
  }

  registerCompressedRoutes(app, (scope) =>
    scope.get(
      PLAYERS_PATH,
      {
        config: { access: 'viewer' },
        schema: {
          ...sharedSchema,
          operationId: 'listPlayers',
          summary: 'List players',
          description:
            'In order of name. A player is created by the first request that names them.',
          params: defineCampaignParams({}),
          response: {
            200: defineJsonResponse(
              'Every player.',
              defineStrictObject({ items: Type.Array(Player) }),
            ),
          },
        },
      },
      (request) => listPlayers(getCampaignContext(request)),
    ),
  )

  app.patch(
    PLAYER_PATH,
    {
      config: configureCommandRoute(updatePlayer),
      schema: {
        ...sharedSchema,
        operationId: 'updatePlayer',
        summary: 'Rename a player',
        description: 'Their tokens, constructs and secret rolls stay theirs.',
        body: attachExample(PlayerChanges, { name: 'Mira Vane' }),
        response: { 200: defineJsonResponse('The player.', Player), ...defineErrorResponses(409) },
      },
    },
    ({ params, body }, reply) =>
      executeCommand(executor, reply, updatePlayer, { ...params, changes: body }),
  )

  app.post(
    `${PLAYER_PATH}/merge`,
    {
      config: configureCommandRoute(mergePlayer),
      schema: {
        ...sharedSchema,
        operationId: 'mergePlayer',
        summary: 'Merge a player into another',
        description:
          "The other gains this player's tokens, constructs, secret rolls, name and `Acting-As-Id`.",
        body: attachExample(PlayerMerge, { into: 'Mira' }),
        response: { 200: defineJsonResponse('The player who remains.', Player) },
      },
    },
    ({ params, body }, reply) =>
      executeCommand(executor, reply, mergePlayer, { ...params, ...body }),
  )

  app.delete(
    PLAYER_PATH,
    {
      config: configureCommandRoute(removePlayer),
      schema: {
        ...sharedSchema,
        operationId: 'removePlayer',
        summary: 'Remove a player',
        description:
          'Revokes their tokens, and leaves their constructs with no owner. A newcomer with their name is another player.',
        response: { 204: defineEmptyResponse('The player is removed.') },
      },
    },
    async ({ params }, reply) => {
      await executeCommand(executor, reply, removePlayer, params)
      return reply.code(204).send()
    },
  )
}
