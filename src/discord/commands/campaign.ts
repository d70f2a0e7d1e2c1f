/** The subcommands that read the server's campaign. */
import { getData, listGauges, type Golemworks, type Schemas } from '../../client/index.ts'
import { formatCount } from '../../common/format.ts'
import { escapeLabel } from '../../render/markup.ts'
import { CAMPAIGN_PATH, CONSTRUCT_PATH } from '../api.ts'
import { replyWithRead } from '../audience.ts'
import { UserError } from '../bot.ts'
import { loadActionButtons } from '../buttons.ts'
import { getCampaignPath, requireCampaign, type Caller } from '../caller.ts'
import { findConstructId, getKind, suggestCollection, suggestTags } from '../lookups.ts'
import { buildEmbedMessage, type Message } from '../messages.ts'
import type { Subcommand, Values } from '../subcommand.ts'
import { CONSTRUCT, CRAFTER } from './options.ts'

const MAX_PARTY_SIZE = 25

function formatConstruct(
  { bot }: Caller,
  construct: Schemas['ConstructPage']['items'][number],
): string {
  const { name, owner, state, kind } = construct
  const gauges = listGauges(getKind(bot, kind).layout, construct)
  const details = [state.status, ...gauges.map((gauge) => `${gauge.name} ${gauge.text}`), owner]
  return `**${escapeLabel(name)}** · ${escapeLabel(details.filter(Boolean).join(' · '))}`
}

async function readParty(caller: Caller, api: Golemworks, values: Values): Promise<Message> {
  const { id, name, gameTime } = requireCampaign(caller)
  const query = { ...values, sort: 'name', limit: MAX_PARTY_SIZE, includeTotal: true } as const
  const params = { path: { id }, query }
  const { items, total = 0 } = await getData(api.GET(`${CAMPAIGN_PATH}/constructs`, { params }))
  const omittedCount = total - items.length
  const lines = [
    `Game time: ${gameTime.text} · ${formatCount(total, 'construct')}`,
    ...items.map((construct) => formatConstruct(caller, construct)),
    ...(omittedCount > 0 ? [`And ${omittedCount} more. Select them by tag or owner.`] : []),
  ]
  return buildEmbedMessage(name, lines.join('\n'))
}

/** The player's name in the campaign can differ from their name in Discord. */
async function findOwnCrafterId(caller: Caller): Promise<string> {
  const { api } = caller
  const path = getCampaignPath(caller)
  const me = await getData(api.GET('/v1/me', { params: { query: { campaign: path.id } } }))
  const { items } = await getData(api.GET(`${CAMPAIGN_PATH}/crafters`, { params: { path } }))
  const [crafter, ...others] = items.filter(({ player }) => player === me.name)
  if (crafter && others.length === 0) return crafter.id
  throw new UserError(
    crafter
      ? 'You have several crafters. Choose one with the option crafter.'
      : "You have no crafter. A GM can create one on the GM's page. To see another, use the option crafter.",
  )
}

export const CAMPAIGN_READS: Subcommand[] = [
  {
    path: 'golem party',
    description: "List the campaign's constructs",
    options: [
      { name: 'tag', description: 'Only those with this tag', listSuggestions: suggestTags },
      {
        name: 'owner',
        description: "Only this player's",
        listSuggestions: suggestCollection('players'),
      },
    ],
    run: (caller, { values }) => replyWithRead(caller, (api) => readParty(caller, api, values)),
  },
  {
    path: 'golem sheet',
    description: "Show a construct's sheet, with buttons for its usual actions",
    options: [CONSTRUCT],
    async run(caller, { values }) {
      const constructId = await findConstructId(String(values.construct), caller)
      const params = { path: { ...getCampaignPath(caller), constructId } }
      const reply = await replyWithRead(caller, (api) =>
        getData(api.as('discord').GET(CONSTRUCT_PATH, { params })),
      )
      return { ...reply, components: await loadActionButtons(caller, constructId) }
    },
  },
  {
    path: 'golem crafter',
    description: "Show a crafter's figures and stocks",
    options: [{ ...CRAFTER, description: 'The default is your own' }],
    async run(caller, { values }) {
      const crafterId = String(values.crafter ?? (await findOwnCrafterId(caller)))
      const params = { path: { ...getCampaignPath(caller), crafterId } }
      return replyWithRead(caller, (api) =>
        getData(api.as('discord').GET(`${CAMPAIGN_PATH}/crafters/{crafterId}`, { params })),
      )
    },
  },
  {
    path: 'golem schedule',
    description: 'List what falls due next',
    options: [],
    async run(caller) {
      const params = { path: getCampaignPath(caller) }
      // The API renders the schedule with only what a viewer may see.
      const call = caller.api.as('discord').GET(`${CAMPAIGN_PATH}/schedule`, { params })
      return { ...(await getData(call)), isPublic: true }
    },
  },
]
