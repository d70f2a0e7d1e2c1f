/** Sends the one response that Discord allows an interaction, within its 3 seconds. */
import { setTimeout as sleep } from 'node:timers/promises'
import { InteractionResponseType, MessageFlags, type APIInteraction } from 'discord-api-types/v10'
import type { Bot } from './bot.ts'
import type { Message, Reply } from './messages.ts'

/** Leaves time for the response to reach Discord. */
const RESPONSE_TIMEOUT_MS = 2000

export async function sendCallback(
  { rest }: Bot,
  { id, token }: APIInteraction,
  type: InteractionResponseType,
  data?: object,
): Promise<void> {
  await rest.post(`/interactions/${id}/${token}/callback`, { auth: false, body: { type, data } })
}

/** Resolves to undefined if `promise` is too slow for the first response. */
export async function limitToResponseTime<Value>(
  promise: Promise<Value>,
): Promise<Value | undefined> {
  return Promise.race([promise, sleep(RESPONSE_TIMEOUT_MS, undefined, { ref: false })])
}

function buildBody({ content, embeds, components }: Message, flags?: MessageFlags): object {
  return { content, embeds, components, flags, allowed_mentions: { parse: [] } }
}

/**
 * A deferral fixes its visibility before the reply is known, so it is always ephemeral. A public reply
 * then follows as a message of its own.
 */
export async function sendReply(
  bot: Bot,
  interaction: APIInteraction,
  pendingReply: Promise<Reply>,
): Promise<void> {
  const { rest, applicationId } = bot
  const webhookPath = `/webhooks/${applicationId}/${interaction.token}` as const
  const originalPath = `${webhookPath}/messages/@original` as const
  const isDeferred = !(await limitToResponseTime(pendingReply))
  if (isDeferred) {
    const type = InteractionResponseType.DeferredChannelMessageWithSource
    await sendCallback(bot, interaction, type, { flags: MessageFlags.Ephemeral })
  }
  const reply = await pendingReply
  if (!isDeferred) {
    const data = buildBody(reply, reply.isPublic ? undefined : MessageFlags.Ephemeral)
    await sendCallback(bot, interaction, InteractionResponseType.ChannelMessageWithSource, data)
  } else if (reply.isPublic) {
    await rest.patch(originalPath, {
      auth: false,
      body: buildBody({ content: 'The result follows.' }),
    })
    // If Discord rejects the public message, the caller must still get the result.
    await rest.post(webhookPath, { auth: false, body: buildBody(reply) }).then(
      () => rest.delete(originalPath, { auth: false }),
      () =>
        rest.patch(originalPath, {
          auth: false,
          body: buildBody({ content: 'The channel did not get this reply.', ...reply }),
        }),
    )
  } else await rest.patch(originalPath, { auth: false, body: buildBody(reply) })
  if (!reply.ephemeralFollowUp) return
  const body = buildBody(reply.ephemeralFollowUp, MessageFlags.Ephemeral)
  await rest.post(webhookPath, { auth: false, body })
}
