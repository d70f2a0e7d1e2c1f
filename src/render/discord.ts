import { isDeepStrictEqual } from 'node:util'
import { Type, type Static } from 'typebox'
import type { Card } from '../rules/card.ts'
import { defineStrictObject, setSchemaTitle } from '../common/schema.ts'
import {
  escapeLabel,
  escapeText,
  renderHeadline,
  renderSections,
  type SectionMarkup,
} from './markup.ts'
import { computeLengthCap, truncateMarkup } from './truncate.ts'

/** Discord rejects a message that exceeds any of these limits. */
const LIMITS = {
  title: 256,
  description: 4096,
  fieldValue: 1024,
  footer: 2048,
  fields: 25,
  embeds: 10,
  characters: 6000,
}

const EMBED_COLOR = 0x9a5b22
const TRUNCATION_NOTICE = 'Cut to fit Discord. The Markdown and HTML sheets hold the full text.'

const defineBoundedString = (maxLength: number): Type.TString =>
  Type.String({ minLength: 1, maxLength })

const DiscordEmbed = setSchemaTitle(
  'DiscordEmbed',
  defineStrictObject({
    title: defineBoundedString(LIMITS.title),
    description: Type.Optional(defineBoundedString(LIMITS.description)),
    color: Type.Integer(),
    fields: Type.Array(
      defineStrictObject({
        name: defineBoundedString(LIMITS.title),
        value: defineBoundedString(LIMITS.fieldValue),
      }),
      {
        maxItems: LIMITS.fields,
      },
    ),
    footer: Type.Optional(
      defineStrictObject(
        { text: defineBoundedString(LIMITS.footer) },
        'Present if any text was truncated.',
      ),
    ),
  }),
)
type DiscordEmbed = Static<typeof DiscordEmbed>

export const DiscordMessage = setSchemaTitle(
  'DiscordMessage',
  defineStrictObject(
    {
      embeds: Type.Array(DiscordEmbed, { minItems: 1, maxItems: LIMITS.embeds }),
      allowed_mentions: defineStrictObject({
        parse: Type.Unsafe<never[]>(Type.Array(Type.String(), { maxItems: 0 })),
      }),
    },
    "A complete message, to send to Discord unmodified. It is within Discord's limits, and triggers no mentions.",
  ),
)
export type DiscordMessage = Static<typeof DiscordMessage>

interface MessagePart {
  title: string
  body: string
}

function buildSectionPart({ title, fields, lines }: SectionMarkup): MessagePart {
  const items = lines.length > 1 ? lines.map((line) => `• ${line}`) : lines
  return { title, body: [...fields, ...items].join('\n') }
}

function buildParts(card: Card): MessagePart[] {
  const body = [escapeText(card.subtitle), renderHeadline(card.fields)].filter(Boolean).join('\n\n')
  return [
    { title: escapeLabel(card.title), body },
    ...renderSections(card.sections).map(buildSectionPart),
  ]
}

/** Truncates the longest strings first, so that a long note cannot displace the statistics. */
function truncateParts(parts: MessagePart[]): MessagePart[] {
  const retainedParts = parts.slice(0, 1 + LIMITS.fields)
  const lengths = retainedParts.flatMap(({ title, body }) => [
    Math.min(title.length, LIMITS.title),
    Math.min(body.length, LIMITS.description),
  ])
  const lengthCap = computeLengthCap(lengths, LIMITS.characters - TRUNCATION_NOTICE.length)
  return retainedParts.map(({ title, body }) => ({
    title: truncateMarkup(title, Math.min(lengthCap, LIMITS.title)),
    body: truncateMarkup(body, Math.min(lengthCap, LIMITS.description)),
  }))
}

/**
 * A section becomes a field, or starts a new embed if it exceeds `LIMITS.fieldValue`. At most five
 * can exceed it within `LIMITS.characters`, so `LIMITS.embeds` is never reached.
 */
function buildEmbeds(parts: MessagePart[]): DiscordEmbed[] {
  const embeds: DiscordEmbed[] = []
  for (const { title, body } of parts) {
    const lastEmbed = embeds.at(-1)
    if (lastEmbed && body.length <= LIMITS.fieldValue)
      lastEmbed.fields.push({ name: title, value: body })
    else embeds.push({ title, ...(body && { description: body }), color: EMBED_COLOR, fields: [] })
  }
  return embeds
}

export function fitsDiscordTitle(text: string): boolean {
  return escapeLabel(text).length <= LIMITS.title
}

export function renderDiscordMessage(card: Card): DiscordMessage {
  const parts = buildParts(card)
  const truncatedParts = truncateParts(parts)
  const embeds = buildEmbeds(truncatedParts)
  if (!isDeepStrictEqual(truncatedParts, parts)) embeds.at(-1)!.footer = { text: TRUNCATION_NOTICE }
  return { embeds, allowed_mentions: { parse: [] } }
}
