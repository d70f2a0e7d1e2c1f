import type { Card } from '../rules/card.ts'
import {
  escapeLabel,
  escapeText,
  renderHeadline,
  renderSections,
  type SectionMarkup,
} from './markup.ts'

/** Two trailing spaces force a hard line break; Markdown renders a soft one as a space. */
function renderParagraph(markup: string): string {
  return markup.replace(/(?<=.)\n(?=.)/g, '  \n')
}

function renderListItem(markup: string): string {
  return `- ${renderParagraph(markup).replace(/\n(?=.)/g, '\n  ')}`
}

function renderSectionBlocks({ title, fields, lines }: SectionMarkup): string[] {
  const items = [...fields, ...lines]
  const body = items.length === 1 ? items.map(renderParagraph) : items.map(renderListItem)
  return [`## ${title}`, body.join('\n')]
}

/** CommonMark without tables, so that it is also readable in a chat message. */
export function renderMarkdown(card: Card): string {
  const blocks = [
    `# ${escapeLabel(card.title)}`,
    renderParagraph(escapeText(card.subtitle)),
    renderParagraph(renderHeadline(card.fields)),
    ...renderSections(card.sections).flatMap(renderSectionBlocks),
  ]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}
