/** The news is an ordinary webhook of the campaign, which the service delivers in order and retries. */
import { DiscordAPIError } from '@discordjs/rest'
import type { APIWebhook } from 'discord-api-types/v10'
import { getData, type Golemworks } from '../client/index.ts'
import { CAMPAIGN_PATH, createApi } from './api.ts'
import { formatError, UserError } from './bot.ts'
import { getCampaignPath, type Caller } from './caller.ts'

/** The API does not return a Discord webhook's URL, so its `createdBy` identifies it. */
const NEWS_TOKEN_NAME = 'Discord news'

/** Two concurrent changes would each delete the other's webhook. */
const busyServerIds = new Set<string>()

function lockNews({ serverId }: Caller): Disposable {
  if (busyServerIds.has(serverId))
    throw new UserError('Another command is changing the news. Try again when it has finished.')
  busyServerIds.add(serverId)
  return { [Symbol.dispose]: () => void busyServerIds.delete(serverId) }
}

async function createNewsApi(caller: Caller): Promise<Golemworks> {
  const { gmTokens, settings } = caller.bot
  const token = await gmTokens.getToken(getCampaignPath(caller).id, NEWS_TOKEN_NAME)
  return createApi(settings.serviceUrl, token)
}

async function createChannelWebhook({ bot }: Caller, channelId: string): Promise<APIWebhook> {
  try {
    const body = { name: 'Golemworks' }
    return (await bot.rest.post(`/channels/${channelId}/webhooks`, { body })) as APIWebhook
  } catch (error) {
    if (!(error instanceof DiscordAPIError)) throw error
    throw new UserError(
      `Discord rejected the webhook (${error.message}). The bot needs the permissions View Channel and Manage Webhooks in that channel.`,
    )
  }
}

async function deleteCampaignWebhooks(caller: Caller, keptId?: string): Promise<void> {
  const api = await createNewsApi(caller)
  const path = getCampaignPath(caller)
  const { items } = await getData(api.GET(`${CAMPAIGN_PATH}/webhooks`, { params: { path } }))
  for (const { id: webhookId, createdBy } of items) {
    if (createdBy?.name !== NEWS_TOKEN_NAME || webhookId === keptId) continue
    const params = { path: { ...path, webhookId } }
    await getData(api.DELETE(`${CAMPAIGN_PATH}/webhooks/{webhookId}`, { params }))
  }
}

/** A failure is only logged, because nothing is sent to these webhooks any more. */
async function deleteChannelWebhooks({ bot, serverId }: Caller, keptId?: string): Promise<void> {
  try {
    const webhooks = (await bot.rest.get(`/guilds/${serverId}/webhooks`)) as APIWebhook[]
    for (const { id, application_id: applicationId } of webhooks) {
      if (applicationId === bot.applicationId && id !== keptId)
        await bot.rest.delete(`/webhooks/${id}`)
    }
  } catch (error) {
    bot.postLogEntry(
      'warn',
      `Cannot delete the unused webhooks of server ${serverId}. ${formatError(error)}`,
    )
  }
}

/** The earlier channel keeps its news until the new one has been set up. */
export async function startNews(caller: Caller, channelId: string): Promise<void> {
  using _ = lockNews(caller)
  const { rest, settings } = caller.bot
  const api = await createNewsApi(caller)
  const { id, token } = await createChannelWebhook(caller, channelId)
  const body = {
    url: `${settings.discordApiUrl}/webhooks/${id}/${token}`,
    format: 'discord',
  } as const
  const params = { path: getCampaignPath(caller) }
  const webhook = await getData(api.POST(`${CAMPAIGN_PATH}/webhooks`, { params, body })).catch(
    async (error: unknown) => {
      await rest.delete(`/webhooks/${id}`)
      throw error
    },
  )
  await deleteCampaignWebhooks(caller, webhook.id)
  await deleteChannelWebhooks(caller, id)
}

export async function stopNews(caller: Caller): Promise<void> {
  using _ = lockNews(caller)
  await deleteCampaignWebhooks(caller)
  await deleteChannelWebhooks(caller)
}
