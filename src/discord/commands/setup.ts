/** Links a server to a campaign, through the campaign's `externalId` and `externalGmRole`. */
import { getData, type Golemworks, type Schemas } from '../../client/index.ts'
import { escapeLabel } from '../../render/markup.ts'
import { CAMPAIGN_PATH, createApi } from '../api.ts'
import { UserError } from '../bot.ts'
import { buildExternalId, formatGmTokenName, requireCampaign, type Caller } from '../caller.ts'
import type { Reply } from '../messages.ts'
import { stopNews } from '../news.ts'
import type { Option, Subcommand, Values } from '../subcommand.ts'

type Campaign = Schemas['Campaign']

const GM_ROLE: Option = {
  name: 'gm-role',
  description: 'Members with this role are GMs, and see every secret',
  type: 'role',
  isRequired: true,
}

/** The id of `@everyone` is the server's. */
function readGmRole({ serverId }: Caller, values: Values): string {
  if (values[GM_ROLE.name] !== serverId) return String(values[GM_ROLE.name])
  throw new UserError('gm-role must not be @everyone. Create a role for the GM, and name that.')
}

function buildLinkSettings(caller: Caller, values: Values): Schemas['CampaignChanges'] {
  if (caller.campaign) {
    const cause = `This server already has the campaign "${caller.campaign.name}"`
    throw new UserError(`${cause}. Run /golem-setup unlink first.`)
  }
  return {
    externalId: buildExternalId(caller.serverId),
    externalGmRole: readGmRole(caller, values),
  }
}

function updateCampaign(
  api: Golemworks,
  { id }: Campaign,
  body: Schemas['CampaignChanges'],
): Promise<Campaign> {
  return getData(api.PATCH(CAMPAIGN_PATH, { params: { path: { id } }, body }))
}

/** A server's manager controls its link, whether or not they have the GM's role. */
async function createManagerApi(caller: Caller): Promise<Golemworks> {
  const { gmTokens, settings } = caller.bot
  const token = await gmTokens.getToken(requireCampaign(caller).id, formatGmTokenName(caller.name))
  return createApi(settings.serviceUrl, token)
}

function buildLinkReply({ name, externalGmRole }: Campaign): Reply {
  return {
    content: `This server plays **${escapeLabel(name)}**, and members with <@&${externalGmRole}> are its GMs. Start with /golem ritual or /golem party.`,
  }
}

function assertCreationAllowed({ bot, serverId, userId }: Caller): void {
  const { allowedServerIds } = bot.settings
  if (userId === bot.ownerId || allowedServerIds.some((id) => id === serverId || id === '*')) return
  throw new UserError(
    `Only the bot's owner may create a campaign here. Ask them to run this command, to add ${serverId} to DISCORD_ALLOWED_SERVERS, or for a GM's token to use with /golem-setup link.`,
  )
}

/** `text` is a GM's token, or an invitation link that contains one. */
async function findTokenCampaign(
  { bot }: Caller,
  text: string,
): Promise<{ api: Golemworks; campaign: Campaign }> {
  const token = /[\w-]+(?=\W*$)/.exec(text)?.[0]
  const api = createApi(bot.settings.serviceUrl, token)
  const { data, error, response } = await api.GET('/v1/me')
  if (data?.role === 'gm' && data.campaign) return { api, campaign: data.campaign }
  if (response.status >= 429) await getData({ error, response })
  throw new UserError("That is not a GM's token. It may be incomplete, expired or revoked.")
}

export const SETUP_SUBCOMMANDS: Subcommand[] = [
  {
    path: 'golem-setup create',
    description: 'Create a campaign for this server',
    options: [GM_ROLE, { name: 'name', description: "The campaign's name", isRequired: true }],
    async run(caller, { values }) {
      assertCreationAllowed(caller)
      const body = { ...buildLinkSettings(caller, values), name: String(values.name) }
      return buildLinkReply(await getData(caller.bot.operatorApi.POST('/v1/campaigns', { body })))
    },
  },
  {
    path: 'golem-setup link',
    description: 'Play an existing campaign in this server',
    options: [GM_ROLE],
    secretOptions: [
      { name: 'token', description: "A GM's token or link. Nobody else sees it", isRequired: true },
    ],
    async run(caller, { values }) {
      const settings = buildLinkSettings(caller, values)
      const { api, campaign } = await findTokenCampaign(caller, String(values.token))
      if (campaign.externalId !== null) {
        throw new UserError(
          `"${campaign.name}" has the External ID "${campaign.externalId}", which a link would replace. First unlink its other server, or clear that ID in the campaign's settings.`,
        )
      }
      return buildLinkReply(await updateCampaign(api, campaign, settings))
    },
  },
  {
    path: 'golem-setup role',
    description: "Change the GM's role",
    options: [GM_ROLE],
    async run(caller, { values }) {
      const body = { externalGmRole: readGmRole(caller, values) }
      const api = await createManagerApi(caller)
      return buildLinkReply(await updateCampaign(api, requireCampaign(caller), body))
    },
  },
  {
    path: 'golem-setup unlink',
    description: 'Stop playing the campaign in this server. The campaign is kept',
    options: [],
    async run(caller) {
      const campaign = requireCampaign(caller)
      const { archived } = campaign
      const api = await createManagerApi(caller)
      // An archived campaign rejects every other change.
      if (archived) await updateCampaign(api, campaign, { archived: false })
      await stopNews(caller)
      await updateCampaign(api, campaign, { externalId: null, externalGmRole: null, archived })
      return { content: `This server no longer plays **${escapeLabel(campaign.name)}**.` }
    },
  },
]
