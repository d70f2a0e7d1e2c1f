/** A button or a modal runs a subcommand, whose path and first option are in its `custom_id`. */
import {
  ButtonStyle,
  ComponentType,
  TextInputStyle,
  type APIModalInteractionResponseCallbackData,
} from 'discord-api-types/v10'
import { getData, isActionAvailable } from '../client/index.ts'
import { CONSTRUCT_PATH } from './api.ts'
import type { Bot } from './bot.ts'
import { getCampaignPath, type Caller } from './caller.ts'
import { ACTIONS } from './commands/action-definitions.ts'
import { getKind } from './lookups.ts'
import type { Message } from './messages.ts'
import type { Option } from './subcommand.ts'

const MAX_BUTTONS_PER_ROW = 5

export interface CustomId {
  path: string
  firstValue: string
  /** For an action's button, which must open its modal without waiting for the database. */
  kindId?: string
}

function formatCustomId({ path, firstValue, kindId = '' }: CustomId): string {
  return [path, firstValue, kindId].join('|')
}

export function parseCustomId(text: string): CustomId {
  const [path = '', firstValue = '', kindId] = text.split('|')
  return { path, firstValue, kindId }
}

function formatLabel(name: string): string {
  return name.length <= 2
    ? name.toUpperCase()
    : name[0]!.toUpperCase() + name.slice(1).replaceAll('-', ' ')
}

export function buildButtonRow(
  buttons: (CustomId & { label: string })[],
  style: ButtonStyle.Secondary | ButtonStyle.Danger = ButtonStyle.Secondary,
): Message['components'] {
  const components = buttons.slice(0, MAX_BUTTONS_PER_ROW).map((button) => ({
    type: ComponentType.Button as const,
    style,
    label: button.label,
    custom_id: formatCustomId(button),
  }))
  return components.length > 0 ? [{ type: ComponentType.ActionRow, components }] : []
}

/** The usual actions that the construct's state allows. The API checks the rights of each presser. */
export async function loadActionButtons(
  caller: Caller,
  constructId: string,
): Promise<Message['components']> {
  const params = { path: { ...getCampaignPath(caller), constructId } }
  const construct = await getData(caller.api.GET(CONSTRUCT_PATH, { params }))
  if (!('sheet' in construct)) return []
  const { quickActions, actions } = getKind(caller.bot, construct.kind).layout
  const types = [...quickActions, 'instruct'].filter(
    (type) =>
      ACTIONS.some((action) => action.type === type) &&
      actions.some((action) => action.type === type && isActionAvailable(action, construct)),
  )
  return buildButtonRow(
    types.map((type) => ({
      label: formatLabel(type),
      path: `golem ${type}`,
      firstValue: constructId,
      kindId: construct.kind,
    })),
  )
}

/** Empty if the button acts at once. */
export function listButtonOptions(bot: Bot, { path, kindId }: CustomId): Option[] {
  const definition = ACTIONS.find(({ type }) => `golem ${type}` === path)
  if (!definition || !kindId) return []
  const layout = getKind(bot, kindId).layout.actions.find(({ type }) => type === definition.type)
  return definition.options.filter(({ pointer }) => layout?.fields.includes(pointer!))
}

export function buildModal(
  customId: CustomId,
  options: Option[],
): APIModalInteractionResponseCallbackData {
  return {
    custom_id: formatCustomId(customId),
    title: formatLabel(customId.path.split(' ').at(-1)!),
    components: options.map(({ name, description, isRequired = false }) => ({
      type: ComponentType.Label,
      label: formatLabel(name),
      description,
      component: {
        type: ComponentType.TextInput,
        custom_id: name,
        style: TextInputStyle.Short,
        required: isRequired,
      },
    })),
  }
}
