/** Checks the sender's rights, runs the subcommand, and responds. */
import {
  ApplicationCommandType,
  ButtonStyle,
  InteractionResponseType,
  InteractionType,
  type APIInteraction,
  type APIMessageComponentInteraction,
  type APIModalSubmitInteraction,
} from 'discord-api-types/v10'
import { LRUCache } from 'lru-cache'
import { ProblemError } from '../client/index.ts'
import { UserError, type Bot } from './bot.ts'
import { buildButtonRow, buildModal, listButtonOptions, parseCustomId } from './buttons.ts'
import { identifyCaller, isManager, requireCampaign, type Caller } from './caller.ts'
import { buildErrorMessage } from './errors.ts'
import { readCommand, readComponent, type Invocation } from './invocation.ts'
import { MAX_SUGGESTIONS } from './lookups.ts'
import type { Reply } from './messages.ts'
import { limitToResponseTime, sendCallback, sendReply } from './responses.ts'
import { buildInput, listOptions, type Suggestion } from './subcommand.ts'

const CONFIRMATION_PATH = 'confirm'
const CONFIRMATION_LIFETIME_MS = 15 * 60_000
/** A double click is two interactions, and the second can arrive after the first has finished. */
const DOUBLE_CLICK_MS = 1500
const MAX_SUGGESTION_LENGTH = 100

/** By the id of the interaction that got the warning. Only one instance receives interactions. */
const unconfirmedInvocations = new LRUCache<string, Invocation>({
  max: 1000,
  ttl: CONFIRMATION_LIFETIME_MS,
})
const recentPresses = new Set<string>()

function assertManager(interaction: APIInteraction, { subcommand }: Invocation): void {
  if (subcommand.path.startsWith('golem-setup ') && !isManager(interaction))
    throw new UserError('Only a member with the permission Manage Server may use /golem-setup.')
}

async function authorizeCaller(
  bot: Bot,
  interaction: APIInteraction,
  invocation: Invocation,
): Promise<Caller> {
  assertManager(interaction, invocation)
  const caller = await identifyCaller(bot, interaction)
  if (!invocation.subcommand.path.startsWith('golem-gm ') || caller.isGm) return caller
  requireCampaign(caller)
  throw new UserError("Only a member with the GM's role may use /golem-gm.")
}

async function runSubcommand(
  bot: Bot,
  interaction: APIInteraction,
  invocation: Invocation,
): Promise<Reply> {
  const { subcommand, values, isConfirmed = false } = invocation
  try {
    const caller = await authorizeCaller(bot, interaction, invocation)
    return await subcommand.run(caller, await buildInput(subcommand, values, caller, isConfirmed))
  } catch (error) {
    const message = buildErrorMessage(bot, error, listOptions(subcommand))
    if (!(error instanceof ProblemError) || error.code !== 'confirmation-required') return message
    unconfirmedInvocations.set(interaction.id, invocation)
    const button = { label: 'Continue anyway', path: CONFIRMATION_PATH, firstValue: interaction.id }
    return { ...message, components: buildButtonRow([button], ButtonStyle.Danger) }
  }
}

async function listSuggestions(
  bot: Bot,
  interaction: APIInteraction,
  invocation: Invocation,
): Promise<Suggestion[]> {
  const { subcommand, values, focusedName = '' } = invocation
  const caller = await authorizeCaller(bot, interaction, invocation)
  const option = subcommand.options.find(({ name }) => name === focusedName)
  const suggestions = await option?.listSuggestions?.(caller, String(values[focusedName]), values)
  return (suggestions ?? [])
    .filter(({ value }) => String(value).length <= MAX_SUGGESTION_LENGTH)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ name, value }) => ({
      name: name.slice(0, MAX_SUGGESTION_LENGTH).toWellFormed(),
      value,
    }))
}

function takeConfirmedInvocation(interactionId: string): Invocation {
  const invocation = unconfirmedInvocations.get(interactionId)
  unconfirmedInvocations.delete(interactionId)
  if (invocation) return { ...invocation, isConfirmed: true }
  throw new UserError('This button has been used or has expired. Run the command again.')
}

async function handlePress(
  bot: Bot,
  interaction: APIMessageComponentInteraction | APIModalSubmitInteraction,
): Promise<void> {
  const { data, member, message } = interaction
  const customId = parseCustomId(data.custom_id)
  const fields = 'components' in data ? data.components : undefined
  const modalOptions = fields ? [] : listButtonOptions(bot, customId)
  if (modalOptions.length > 0)
    return sendCallback(
      bot,
      interaction,
      InteractionResponseType.Modal,
      buildModal(customId, modalOptions),
    )

  const pressKey = JSON.stringify([member?.user.id, message?.id, data.custom_id, fields])
  if (message && recentPresses.has(pressKey))
    return sendCallback(bot, interaction, InteractionResponseType.DeferredMessageUpdate)
  const invocation =
    customId.path === CONFIRMATION_PATH
      ? takeConfirmedInvocation(customId.firstValue)
      : readComponent(customId, fields)
  recentPresses.add(pressKey)
  const reply = runSubcommand(bot, interaction, invocation).finally(() =>
    setTimeout(() => recentPresses.delete(pressKey), DOUBLE_CLICK_MS).unref(),
  )
  return sendReply(bot, interaction, reply)
}

async function routeInteraction(bot: Bot, interaction: APIInteraction): Promise<void> {
  switch (interaction.type) {
    case InteractionType.ApplicationCommandAutocomplete: {
      // Discord can neither defer suggestions nor show an error in their place.
      const suggest = async (): Promise<Suggestion[]> =>
        listSuggestions(bot, interaction, readCommand(interaction.data))
      const choices = (await limitToResponseTime(suggest().catch(() => []))) ?? []
      const type = InteractionResponseType.ApplicationCommandAutocompleteResult
      return sendCallback(bot, interaction, type, { choices })
    }
    case InteractionType.ApplicationCommand: {
      if (interaction.data.type !== ApplicationCommandType.ChatInput) return undefined
      const invocation = readCommand(interaction.data)
      const { path, options, secretOptions } = invocation.subcommand
      if (!secretOptions)
        return sendReply(bot, interaction, runSubcommand(bot, interaction, invocation))
      assertManager(interaction, invocation)
      const firstValue = String(invocation.values[options[0]!.name])
      const modal = buildModal({ path, firstValue }, secretOptions)
      return sendCallback(bot, interaction, InteractionResponseType.Modal, modal)
    }
    case InteractionType.MessageComponent:
    case InteractionType.ModalSubmit:
      return handlePress(bot, interaction)
    default:
      return undefined
  }
}

/** Rejects only if the response cannot be sent. */
export async function handleInteraction(bot: Bot, interaction: APIInteraction): Promise<void> {
  try {
    await routeInteraction(bot, interaction)
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    await sendReply(bot, interaction, Promise.resolve(buildErrorMessage(bot, error)))
  }
}

/** Discord may have told the user that it failed, so running it could duplicate their retry. */
export async function handleReplayedInteraction(
  bot: Bot,
  interaction: APIInteraction,
): Promise<void> {
  if (interaction.type === InteractionType.ApplicationCommandAutocomplete) return
  const content = 'The bot was reconnecting, so nothing was done. Try again.'
  await sendReply(bot, interaction, Promise.resolve({ content }))
}
