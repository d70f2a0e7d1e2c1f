/** Who sent an interaction, and the API client that has their rights. */
import type { APIInteraction } from 'discord-api-types/v10'
import { getData, type Golemworks, type Schemas } from '../client/index.ts'
import { normalizeName } from '../common/normalize.ts'
import { buildPlayerHeaders, createApi } from './api.ts'
import { UserError, type Bot } from './bot.ts'

const ADMINISTRATOR = 8n
export const MANAGE_SERVER = 32n

export interface Caller {
  bot: Bot
  serverId: string
  userId: string
  name: string
  /** Undefined if the server has none. `api` then has no token. */
  campaign?: Schemas['Campaign']
  isGm: boolean
  /** Its write uses the interaction's id as the idempotency key, so it can send only one. */
  api: Golemworks
}

export function buildExternalId(serverId: string): string {
  return `discord:${serverId}`
}

export function isManager({ member }: APIInteraction): boolean {
  return (BigInt(member?.permissions ?? 0) & (ADMINISTRATOR | MANAGE_SERVER)) !== 0n
}

export function formatGmTokenName(name: string): string {
  return `${name} (Discord)`
}

/** Reads the server's campaign anew, so that a changed link or role applies at once. */
export async function identifyCaller(bot: Bot, interaction: APIInteraction): Promise<Caller> {
  const { member, guild_id: serverId } = interaction
  if (!member || !serverId) throw new UserError('Use this command in a server.')
  const { id: userId, global_name: globalName, username } = member.user
  const visibleName = [member.nick, globalName].find((text) => text && normalizeName(text))
  const name = (visibleName ?? username).toWellFormed()

  const query = { externalId: buildExternalId(serverId) }
  const { items } = await getData(bot.operatorApi.GET('/v1/campaigns', { params: { query } }))
  const [campaign] = items
  const isGm = member.roles.some((roleId) => roleId === campaign?.externalGmRole)

  async function createCallerApi(): Promise<Golemworks> {
    const { serviceUrl, operatorToken } = bot.settings
    if (!campaign) return createApi(serviceUrl)
    const headers = { 'Idempotency-Key': interaction.id }
    if (!isGm)
      return createApi(serviceUrl, operatorToken, {
        ...headers,
        ...buildPlayerHeaders(userId, name),
      })
    const token = await bot.gmTokens.getToken(campaign.id, formatGmTokenName(name))
    return createApi(serviceUrl, token, headers)
  }

  return { bot, serverId, userId, name, campaign, isGm, api: await createCallerApi() }
}

export function requireCampaign({ campaign }: Caller): Schemas['Campaign'] {
  if (campaign) return campaign
  throw new UserError(
    'This server has no campaign. A manager of the server can run /golem-setup create or /golem-setup link.',
  )
}

export function getCampaignPath(caller: Caller): { id: string } {
  return { id: requireCampaign(caller).id }
}

/** Makes a calculation or a roll follow the house rules of the server's campaign, if it has one. */
export function getCampaignQuery({ campaign }: Caller): { query: { campaign?: string } } {
  return { query: { campaign: campaign?.id } }
}
