/** Reads the subcommand and its values from each type of interaction. */
import {
  ApplicationCommandOptionType,
  ComponentType,
  type APIApplicationCommandInteractionDataOption,
  type APIModalSubmission,
} from 'discord-api-types/v10'
import { UserError } from './bot.ts'
import type { CustomId } from './buttons.ts'
import { SUBCOMMANDS } from './commands/index.ts'
import type { Subcommand, Values } from './subcommand.ts'

export interface Invocation {
  subcommand: Subcommand
  values: Values
  /** The option that the user is typing. */
  focusedName?: string
  isConfirmed?: boolean
}

interface CommandData {
  name: string
  options?: APIApplicationCommandInteractionDataOption[]
}

/** A message keeps its buttons, and Discord its commands, from an earlier version of the bot. */
function getSubcommand(path: string): Subcommand {
  const subcommand = SUBCOMMANDS.find((each) => each.path === path)
  if (subcommand) return subcommand
  throw new UserError(`The command /${path} no longer exists.`)
}

export function readCommand({ name, options = [] }: CommandData): Invocation {
  const [first] = options
  const { Subcommand, SubcommandGroup } = ApplicationCommandOptionType
  if (first?.type === Subcommand || first?.type === SubcommandGroup)
    return readCommand({ name: `${name} ${first.name}`, options: first.options })
  const entries = options.flatMap((option) =>
    'value' in option ? [[option.name, option.value]] : [],
  )
  return {
    subcommand: getSubcommand(name),
    values: Object.fromEntries(entries),
    focusedName: options.find((option) => 'focused' in option && option.focused)?.name,
  }
}

/** `components` are the fields of a submitted modal. An empty one is an option that was not given. */
export function readComponent(
  { path, firstValue }: CustomId,
  components: APIModalSubmission['components'] = [],
): Invocation {
  const subcommand = getSubcommand(path)
  const entries = components.flatMap((field) => {
    const input = field.type === ComponentType.Label ? field.component : undefined
    const isFilled = input?.type === ComponentType.TextInput && input.value.trim() !== ''
    return isFilled ? [[input.custom_id, input.value.trim()]] : []
  })
  const values = { ...Object.fromEntries(entries), [subcommand.options[0]!.name]: firstValue }
  return { subcommand, values }
}
