import type { FastifyRequest } from 'fastify'
import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import { createInvalidFieldError, DomainError } from '../../common/domain-error.ts'
import { Seq } from '../../common/scalars.ts'
import { defineStrictObject, describeSchema } from '../../common/schema.ts'
import { isSharedRole } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import { Event } from '../../model/event-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { sendEventStream } from '../event-stream.ts'
import { createClosingSignal } from '../lifecycle.ts'
import type { App } from '../server.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'

const MAX_STREAMS_PER_TOKEN = 50
const RECONNECT_DELAY_MS = 2000
const RELOAD_HINT = 'Read the campaign again, and follow it from its `lastSeq`.'

/** One clock step can be megabytes, so the streams that get the same batch share its bytes. */
const encodedBatches = new WeakMap<Event[], Buffer>()

/** The epoch distinguishes a `seq` from the same one before a restore of a backup. */
function formatEventId(seq: number, { epoch }: Campaign): string {
  return epoch === null ? String(seq) : `${seq}.${epoch}`
}

function encodeBatch(events: Event[], campaign: Campaign): Buffer {
  const messages = events.map(
    (event) => `id: ${formatEventId(event.seq, campaign)}\ndata: ${JSON.stringify(event)}\n\n`,
  )
  return Buffer.from(messages.join('') || ': heartbeat\n\n')
}

async function* generateMessages(
  campaign: Campaign,
  afterSeq: number,
  batches: AsyncIterable<Event[]>,
): AsyncGenerator<Buffer> {
  // An id without data lets EventSource resume from here before it has received any event.
  yield Buffer.from(`retry: ${RECONNECT_DELAY_MS}\nid: ${formatEventId(afterSeq, campaign)}\n\n`)
  for await (const events of batches) {
    yield encodedBatches.getOrInsertComputed(events, () => encodeBatch(events, campaign))
  }
}

/** Returns the `seq` in Last-Event-ID. */
function readLastEventId({ headers }: FastifyRequest, campaign: Campaign): number | undefined {
  const id = headers['last-event-id']
  if (!id) return undefined
  const [, seq, epoch = null] = /^(\d{1,9})(?:\.(\w+))?$/.exec(String(id)) ?? []
  if (seq !== undefined && epoch === campaign.epoch) return Number(seq)
  throw createInvalidFieldError(
    '/Last-Event-ID',
    seq === undefined
      ? 'Last-Event-ID must be the `id` of a message.'
      : `Last-Event-ID is from before a restore of a backup. ${RELOAD_HINT}`,
  )
}

export function registerStreamRoute(app: App, { eventFeed }: Application): void {
  const closingSignal = createClosingSignal(app)
  const streamCounts = new Map<string, number>()

  function adjustStreamCount(key: string, delta: 1 | -1): void {
    const streamCount = (streamCounts.get(key) ?? 0) + delta
    if (streamCount > MAX_STREAMS_PER_TOKEN) {
      throw new DomainError(
        'too-many-streams',
        `A token must not exceed ${MAX_STREAMS_PER_TOKEN} open streams. Close one first.`,
      )
    }
    if (streamCount > 0) streamCounts.set(key, streamCount)
    else streamCounts.delete(key)
  }

  app.get(
    `${CAMPAIGN_PATH}/events/stream`,
    {
      config: { access: 'public' },
      exposeHeadRoute: false,
      schema: {
        operationId: 'streamEvents',
        tags: ['History'],
        summary: 'Follow events live',
        description:
          "Server-sent events, for `EventSource`. Each message's `data` is an `Event`, and its " +
          '`id` the `seq`, with a suffix once a backup has been restored. A reconnection resumes with ' +
          'nothing lost or repeated. If a restore makes that impossible, it gets a 422: read the campaign again.',
        params: defineCampaignParams({}),
        querystring: defineStrictObject({
          after: Type.Optional(describeSchema(Seq, 'Starts after this `seq`. The default is now.')),
        }),
        headers: Type.Object({
          'Last-Event-ID': Type.Optional(Type.String({ description: 'Overrides `after`.' })),
        }),
        response: {
          200: {
            description:
              "The stream. The schema is that of each message's `data`. For the role `public`, each is a " +
              '`construct.updated` whose `constructs` are as they are now, with an empty `by`, `summary` and `dice`.',
            content: { 'text/event-stream': { schema: Event } },
          },
        },
      },
    },
    async (request, reply) => {
      const context = getCampaignContext(request)
      const { actor, campaign } = context
      const after = readLastEventId(request, campaign) ?? request.query.after ?? campaign.lastSeq
      if (after > campaign.lastSeq) {
        throw createInvalidFieldError(
          '/after',
          `\`after\` (${after}) must not exceed the campaign's \`lastSeq\` (${campaign.lastSeq}). ${RELOAD_HINT}`,
        )
      }
      const key = `${actor.tokenId ?? campaign.id} ${isSharedRole(actor.role) ? request.ip : ''}`
      adjustStreamCount(key, 1)
      await sendEventStream(reply, closingSignal, (signal) =>
        generateMessages(campaign, after, eventFeed.followEvents(context, after, signal)),
      )
      adjustStreamCount(key, -1)
    },
  )
}
