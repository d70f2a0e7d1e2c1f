import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import { buildUndoCard } from '../../application/cards.ts'
import { listEvents } from '../../application/history/list.ts'
import { readViewerEvent } from '../../application/history/viewer-event.ts'
import { undoEvent } from '../../application/undo/undo.ts'
import { defineCursor, definePage, Limit } from '../../common/paging.ts'
import { Id, Counter, Seq } from '../../common/scalars.ts'
import {
  defineEnum,
  defineList,
  defineStrictObject,
  defineText,
  describeSchema,
  setSchemaTitle,
} from '../../common/schema.ts'
import { EventTypeFilter } from '../../model/event-types.ts'
import { Event, UndoEvent } from '../../model/event-schemas.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { attachExample, markBodyOptional } from '../body.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import { registerCompressedRoutes } from '../compression.ts'
import {
  defineJsonResponse,
  defineRenderableResponse,
  FormatQuery,
  isRendering,
  prepareJsonText,
  renderCard,
} from '../replies.ts'
import type { App } from '../server.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'

const EventQuery = defineStrictObject({
  after: Type.Optional(describeSchema(Seq, 'Only events after this `seq`.')),
  order: Type.Optional(defineEnum(['asc', 'desc'], '`desc` puts the newest first.')),
  construct: Type.Optional(
    describeSchema(Id, 'Only the events that changed this construct, and only their change to it.'),
  ),
  crafter: Type.Optional(defineText('Only the events of the crafter with this id or name.')),
  type: Type.Optional(defineList(EventTypeFilter, 'Only these types. It may be repeated.')),
  by: Type.Optional(
    defineText(
      "Only the events of this actor: a player's id, a token's id (for a GM), or a name. A name matches both a player and a GM's token.",
    ),
  ),
  limit: Limit,
  cursor: defineCursor(String.raw`^\d{1,9}$`),
})

const UndoOptions = setSchemaTitle(
  'UndoOptions',
  defineStrictObject({
    confirm: Type.Optional(
      Type.Boolean({
        description:
          'Proceeds even if the game time since then ruins a construct. With `false`, removing a house rule that is in use is a 409 too.',
      }),
    ),
  }),
)

const EventPage = definePage('EventPage', Event, {
  undoableSeqs: Type.Optional(
    Type.Array(Seq, {
      description: 'GM only. The items that can be undone, unless a later event conflicts.',
    }),
  ),
})

const UndoResult = setSchemaTitle('UndoResult', defineStrictObject({ event: UndoEvent }))

export function registerHistoryRoutes(app: App, { store, executor }: Application): void {
  registerCompressedRoutes(app, (scope) =>
    scope.get(
      `${CAMPAIGN_PATH}/events`,
      {
        config: { access: 'viewer' },
        schema: {
          operationId: 'listEvents',
          tags: ['History'],
          summary: 'List events',
          description: 'Oldest first. A page ends early, after the event that takes it past 1 MB.',
          params: defineCampaignParams({}),
          querystring: EventQuery,
          response: {
            200: defineJsonResponse('A page of events.', EventPage),
          },
        },
      },
      async (request, reply) =>
        prepareJsonText(reply, await listEvents(store, getCampaignContext(request), request.query)),
    ),
  )

  app.post(
    `${CAMPAIGN_PATH}/events/:seq/undo`,
    {
      config: configureCommandRoute(undoEvent),
      schema: {
        operationId: 'undoEvent',
        tags: ['History'],
        summary: 'Undo an event',
        description:
          'Reverts what it changed, by a new event, and reapplies the game time since. Undoing an ' +
          'undo is a redo. If a later event changed the same fields, the 409 names it.',
        params: defineCampaignParams({
          seq: Type.With(Counter, { description: "The event's `seq`." }),
        }),
        querystring: FormatQuery,
        body: attachExample(markBodyOptional(UndoOptions), { confirm: true }),
        response: {
          200: defineRenderableResponse('The event that undid it.', UndoResult),
          ...defineErrorResponses(409),
        },
      },
    },
    async ({ params, body, query }, reply) => {
      const result = await executeCommand(executor, reply, undoEvent, { ...params, ...body })
      if (!isRendering(query.format)) return result
      const viewerEvent = await readViewerEvent(store, params.id, result.event.seq)
      return renderCard(reply, query.format, buildUndoCard(result.event, viewerEvent))
    },
  )
}
