import type { FastifyReply } from 'fastify'
import { Type, type TSchema } from 'typebox'
import { defineEnum, defineStrictObject } from '../common/schema.ts'
import { Card } from '../rules/card.ts'
import { DiscordMessage, renderDiscordMessage } from '../render/discord.ts'
import { HTML_POLICY, renderHtml } from '../render/html.ts'
import { renderMarkdown } from '../render/markdown.ts'

const FORMATS = ['json', 'markdown', 'discord', 'html', 'card'] as const
export type Format = (typeof FORMATS)[number]

interface Rendering {
  mediaType: string
  schema: TSchema
  render: (card: Card) => string
}

type RenderingFormat = Exclude<Format, 'json'>

/** Each rendering has its own media type, so that `application/json` has the plain schema alone. */
const RENDERINGS: Record<RenderingFormat, Rendering> = {
  markdown: { mediaType: 'text/markdown', schema: Type.String(), render: renderMarkdown },
  html: { mediaType: 'text/html', schema: Type.String(), render: renderHtml },
  discord: {
    mediaType: 'application/json; format=discord',
    schema: DiscordMessage,
    render: (card) => JSON.stringify(renderDiscordMessage(card)),
  },
  card: {
    mediaType: 'application/json; format=card',
    schema: Card,
    render: (card) => JSON.stringify(card),
  },
}

export const FormatParameter = Type.Optional(
  defineEnum(
    FORMATS,
    'Renders the response as Markdown, a `DiscordMessage`, a printable page, or the `Card` that ' +
      'those are rendered from. The default is `json`.',
  ),
)

export const FormatQuery = defineStrictObject({ format: FormatParameter })

/** Defines the OpenAPI schema of a JSON response. */
export function defineJsonResponse(description: string, schema: TSchema, headers?: object): object {
  return { description, headers, content: { 'application/json': { schema } } }
}

/** Defines the OpenAPI schema of a response with no body. */
export function defineEmptyResponse(description: string): object {
  return { description, type: 'null' }
}

/** Defines the OpenAPI schema of a response that `format` can render. */
export function defineRenderableResponse(
  description: string,
  schema: TSchema,
  headers?: object,
): object {
  const renderings = Object.values(RENDERINGS).map((rendering) => [
    rendering.mediaType,
    { schema: rendering.schema },
  ])
  // Code generators type a call by its first JSON media type.
  const content = { 'application/json': { schema }, ...Object.fromEntries(renderings) }
  return { description, headers, content }
}

/** Sets the JSON content type on `reply` and returns `text`, which is already serialized. */
export function prepareJsonText<Text extends string | Buffer>(
  reply: FastifyReply,
  text: Text,
): Text {
  reply.type('application/json; charset=utf-8')
  return text
}

export function isRendering(format: Format | undefined): format is RenderingFormat {
  return format !== undefined && format !== 'json'
}

/** Renders `card` in `format` and sets the matching content type on `reply`. */
export function renderCard(reply: FastifyReply, format: RenderingFormat, card: Card): string {
  const { mediaType, render } = RENDERINGS[format]
  reply.type(`${mediaType}; charset=utf-8`)
  if (format === 'html') reply.header('content-security-policy', HTML_POLICY)
  return render(card)
}

/** Returns `result`, or its rendering if `format` requests one. Only then is `buildCard` called. */
export function renderResult<Result>(
  reply: FastifyReply,
  format: Format | undefined,
  result: Result,
  buildCard: (result: Result) => Card,
): Result | string {
  return isRendering(format) ? renderCard(reply, format, buildCard(result)) : result
}
