/**
 * Decides whether the whole channel may see a reply. The bot knows nothing of secrets: a reply is
 * public only if the API tells a player who has never played exactly what it tells the caller.
 */
import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { getData, type Golemworks, type Schemas } from '../client/index.ts'
import { buildPlayerHeaders, CAMPAIGN_PATH, createApi } from './api.ts'
import { requireCampaign, type Caller } from './caller.ts'
import { buildTextMessage, type Message, type Reply } from './messages.ts'

const NEWCOMER_ID = randomUUID()
const MAX_COMPARED_EVENTS = 200

/** It must only read, because a write would add the player to the campaign. */
function createNewcomerApi({ bot: { settings } }: Caller): Golemworks {
  const headers = buildPlayerHeaders(NEWCOMER_ID, NEWCOMER_ID)
  return createApi(settings.serviceUrl, settings.operatorToken, headers)
}

/** `read` is also called for the newcomer, so it must not write. */
export async function replyWithRead(
  caller: Caller,
  read: (api: Golemworks) => Promise<Message>,
): Promise<Reply> {
  if (!caller.campaign) return { ...(await read(caller.api)), isPublic: true }
  const [message, newcomerMessage] = await Promise.all([
    read(caller.api),
    read(createNewcomerApi(caller)).catch(() => undefined),
  ])
  return { ...message, isPublic: isDeepStrictEqual(message, newcomerMessage) }
}

export async function listEventsSince(
  api: Golemworks,
  { id, lastSeq }: Schemas['Campaign'],
): Promise<Schemas['Event'][]> {
  const params = { path: { id }, query: { after: lastSeq, limit: MAX_COMPARED_EVENTS } }
  const { items, nextCursor } = await getData(api.GET(`${CAMPAIGN_PATH}/events`, { params }))
  if (nextCursor !== null) throw new RangeError(`More than ${MAX_COMPARED_EVENTS} events are new.`)
  // Only a GM is told which token sent an event.
  return items.map((event) => ({ ...event, tokenId: undefined }))
}

function buildSecretsMessage(events: Schemas['Event'][]): Message {
  const summaries = events.map(({ summary }) => summary).join('\n')
  return buildTextMessage(`Kept from the channel: ${summaries}`)
}

/** The events since the interaction began that players cannot read at all. Undefined if there are none. */
export async function loadSecretsMessage(caller: Caller): Promise<Message | undefined> {
  const campaign = requireCampaign(caller)
  const events = await listEventsSince(caller.api, campaign)
  const newcomerEvents = await listEventsSince(createNewcomerApi(caller), campaign)
  const secretEvents = events.filter(
    ({ seq }) => !newcomerEvents.some((other) => other.seq === seq),
  )
  return secretEvents.length > 0 ? buildSecretsMessage(secretEvents) : undefined
}

/**
 * `message` is the response to the caller's write. Every event since the interaction began is compared,
 * so a concurrent write can make a reply ephemeral, but never public.
 */
export async function replyToWrite(caller: Caller, message: Message): Promise<Reply> {
  const { campaign, api } = caller
  if (!campaign) return { ...message, isPublic: true }
  try {
    const events = await listEventsSince(api, campaign)
    const newcomerEvents = await listEventsSince(createNewcomerApi(caller), campaign)
    const secretEvents = events.filter(
      (event) => !newcomerEvents.some((other) => isDeepStrictEqual(other, event)),
    )
    if (secretEvents.length === 0) return { ...message, isPublic: events.length > 0 }
    // The rendering of a group, an attack or an undo omits the secrets, even for a GM.
    return { ...message, ...buildSecretsMessage(secretEvents) }
  } catch {
    // The write has succeeded, so it must not be reported as a failure.
    return message
  }
}
