import type {
  APIActionRowComponent,
  APIButtonComponentWithCustomId,
  APIEmbed,
} from 'discord-api-types/v10'
import { escapeLabel, escapeText } from '../render/markup.ts'
import { truncateMarkup } from '../render/truncate.ts'

const MAX_CONTENT_LENGTH = 2000
const MAX_TITLE_LENGTH = 256
const MAX_DESCRIPTION_LENGTH = 4096

export interface Message {
  content?: string
  embeds?: APIEmbed[]
  components?: APIActionRowComponent<APIButtonComponentWithCustomId>[]
}

export interface Reply extends Message {
  /** Otherwise it is ephemeral, which means that only the caller sees it. */
  isPublic?: boolean
  /** Sent after the reply, to the caller only. */
  ephemeralFollowUp?: Message
}

/** `text` is shown literally. */
export function buildTextMessage(text: string): Message {
  return { content: truncateMarkup(escapeText(text), MAX_CONTENT_LENGTH) }
}

/** `title` is shown literally, and `markup` must already be escaped. */
export function buildEmbedMessage(title: string, markup: string): Message {
  const embed = {
    title: truncateMarkup(escapeLabel(title), MAX_TITLE_LENGTH),
    description: truncateMarkup(markup, MAX_DESCRIPTION_LENGTH),
  }
  return { embeds: [embed] }
}
