import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import { buildClockCard } from '../../application/cards.ts'
import { advanceClock } from '../../application/clock.ts'
import { listViewerSummaries, readViewerEvent } from '../../application/history/viewer-event.ts'
import { Id, Counter } from '../../common/scalars.ts'
import {
  defineEnum,
  defineStrictObject,
  describeSchema,
  setSchemaTitle,
} from '../../common/schema.ts'
import { State } from '../../model/construct-schemas.ts'
import { Event } from '../../model/event-schemas.ts'
import { GivenRolls, UnusedRolls } from '../../rules/dice.ts'
import { Duration, DurationInput } from '../../rules/units/duration.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { attachExample } from '../body.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import { defineRenderableResponse, FormatQuery, isRendering, renderCard } from '../replies.ts'
import type { App } from '../server.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'

const ClockStep = setSchemaTitle(
  'ClockStep',
  defineStrictObject({
    by: Type.Optional(DurationInput),
    until: Type.Optional(
      defineEnum(['next'], 'In place of `by`: moves to the first item of the schedule.'),
    ),
    rolls: GivenRolls,
    confirm: Type.Optional(
      Type.Boolean({ description: 'Proceeds even if a construct is permanently ruined.' }),
    ),
  }),
)

const ClockResult = setSchemaTitle(
  'ClockResult',
  defineStrictObject({
    seq: describeSchema(Counter, 'The event of this step, which lists every construct it changed.'),
    by: Duration,
    gameTime: Duration,
    changed: Type.Integer({ description: 'How many constructs the step changed.' }),
    statusChanged: Type.Integer({ description: 'How many of those have a new status.' }),
    constructs: Type.Array(
      defineStrictObject({ id: Id, name: Type.String(), version: Counter, state: State }),
      {
        description: 'Up to 100 of them, those with a new status first.',
      },
    ),
    events: Type.Optional(
      Type.Array(Event, {
        description: 'The first 100 events of the projects that fell due, if any did.',
      }),
    ),
    lastSeq: Type.Optional(describeSchema(Counter, 'The last such event.')),
    unusedRolls: Type.Optional(UnusedRolls),
  }),
)

export function registerClockRoute(app: App, { store, executor }: Application): void {
  app.post(
    `${CAMPAIGN_PATH}/clock`,
    {
      config: configureCommandRoute(advanceClock),
      schema: {
        operationId: 'advanceClock',
        tags: ['Constructs'],
        summary: 'Advance the game clock',
        description:
          'Constructs run down, recover, rest and dry out, all as one event, and projects fall due. ' +
          "A step that would permanently ruin one is a 409 until it is confirmed. `If-Match` takes the campaign's ETag.",
        params: defineCampaignParams({}),
        querystring: FormatQuery,
        body: attachExample(ClockStep, { by: '3 hours' }),
        response: {
          200: defineRenderableResponse('What the step did.', ClockResult),
          ...defineErrorResponses(409),
        },
      },
    },
    async ({ body, params, query }, reply) => {
      const result = await executeCommand(executor, reply, advanceClock, body)
      if (!isRendering(query.format)) return result
      const viewerEvent = await readViewerEvent(store, params.id, result.seq)
      const projectSummaries = await listViewerSummaries(
        store,
        params.id,
        result.seq,
        result.lastSeq,
      )
      return renderCard(reply, query.format, buildClockCard(result, viewerEvent, projectSummaries))
    },
  )
}
