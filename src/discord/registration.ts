/** Converts the subcommands to the tree that Discord registers. */
import { ApplicationCommandOptionType, ChannelType } from 'discord-api-types/v10'
import { MANAGE_SERVER } from './caller.ts'
import { PARENT_DESCRIPTIONS, SUBCOMMANDS } from './commands/index.ts'
import type { Option } from './subcommand.ts'

const OPTION_TYPES = {
  string: ApplicationCommandOptionType.String,
  integer: ApplicationCommandOptionType.Integer,
  number: ApplicationCommandOptionType.Number,
  boolean: ApplicationCommandOptionType.Boolean,
  role: ApplicationCommandOptionType.Role,
  channel: ApplicationCommandOptionType.Channel,
}
/** The commands are installed in, and used in, servers only. */
const SERVERS_ONLY = { integration_types: [0], contexts: [0] }

function buildOption(option: Option): object {
  const {
    name,
    description,
    type = 'string',
    isRequired = false,
    choices,
    listSuggestions,
  } = option
  return {
    name,
    description,
    type: OPTION_TYPES[type],
    required: isRequired,
    choices: choices?.map((value) => ({ name: value, value })),
    autocomplete: listSuggestions && true,
    channel_types:
      type === 'channel' ? [ChannelType.GuildText, ChannelType.GuildAnnouncement] : undefined,
  }
}

function listChildNames(parentNames: string[]): string[] {
  const paths = SUBCOMMANDS.map(({ path }) => path.split(' '))
  const descendants = paths.filter((names) =>
    parentNames.every((name, index) => names[index] === name),
  )
  return [...new Set(descendants.map((names) => names[parentNames.length]!))]
}

function buildNode(names: string[]): object {
  const path = names.join(' ')
  const name = names.at(-1)
  const subcommand = SUBCOMMANDS.find((each) => each.path === path)
  if (!subcommand) {
    const options = listChildNames(names).map((child) => buildNode([...names, child]))
    const type = names.length > 1 ? ApplicationCommandOptionType.SubcommandGroup : undefined
    return { name, description: PARENT_DESCRIPTIONS[path], type, options }
  }
  // Discord requires this order.
  const options = subcommand.options.toSorted(
    (a, b) => Number(!a.isRequired) - Number(!b.isRequired),
  )
  return {
    name,
    description: subcommand.description,
    type: ApplicationCommandOptionType.Subcommand,
    options: options.map(buildOption),
  }
}

/** `default_member_permissions` only hides a command, so each interaction is checked too. */
export function buildCommandTree(): object[] {
  return listChildNames([]).map((name) => ({
    ...buildNode([name]),
    ...SERVERS_ONLY,
    default_member_permissions: name === 'golem-setup' ? String(MANAGE_SERVER) : null,
  }))
}
