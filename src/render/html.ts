import { hash } from 'node:crypto'
import escapeHtml from 'escape-html'
import type { Card, CardField, CardSection } from '../rules/card.ts'
import { SHEET_STYLE } from './sheet-style.ts'

/** The Content-Security-Policy of a record sheet: allows only its inline stylesheet. */
export const HTML_POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${hash('sha256', SHEET_STYLE, 'base64')}'`,
  "base-uri 'none'",
  "form-action 'none'",
].join('; ')

/** Layout thresholds, in characters. */
const MAX_SHORT_VALUE_LENGTH = 12
const COLUMN_WIDTH = 52
const MAX_UNSPLIT_SECTION_LENGTH = 700
const HEADING_LENGTH = 2 * COLUMN_WIDTH
const PAGE_CAPACITY = 3150

function renderFieldList(
  fields: CardField[],
  className: string,
  isLong: (f: CardField) => boolean,
): string {
  if (fields.length === 0) return ''
  const rows = fields.map(
    (field) =>
      `<div${isLong(field) ? ' class="long"' : ''}>` +
      `<dt>${escapeHtml(field.name)}</dt><dd>${escapeHtml(field.value)}</dd></div>`,
  )
  return `<dl class="${className}">${rows.join('')}</dl>`
}

function estimateSectionLength({ fields = [], lines = [] }: CardSection): number {
  const texts = [...fields.map(({ name, value }) => name + value), ...lines]
  // A short line still occupies a full COLUMN_WIDTH.
  const rows = texts.flatMap((text) => text.split('\n'))
  return rows.reduce((sum, row) => sum + Math.max(row.length, COLUMN_WIDTH), 0)
}

function renderSection(section: CardSection): string {
  const { title, fields = [], lines = [] } = section
  return [
    `<section${estimateSectionLength(section) > MAX_UNSPLIT_SECTION_LENGTH ? ' class="long"' : ''}>`,
    `<h2>${escapeHtml(title)}</h2>`,
    renderFieldList(fields, 'rows', ({ name, value }) => (name + value).length > COLUMN_WIDTH),
    ...lines.map((line) => `<p dir="auto">${escapeHtml(line)}</p>`),
    '</section>',
  ].join('')
}

/**
 * A self-contained record sheet. Above PAGE_CAPACITY it uses a smaller font, to print on one page.
 */
export function renderHtml(card: Card): string {
  const sections = card.sections.filter((section) => estimateSectionLength(section) > 0)
  const exceedsPage =
    sections.reduce((sum, section) => sum + HEADING_LENGTH + estimateSectionLength(section), 0) >
    PAGE_CAPACITY
  return `<!doctype html>
<html lang="en"${exceedsPage ? ' class="full"' : ''}>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${HTML_POLICY}">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(card.title)}</title>
<style>${SHEET_STYLE}</style>
</head>
<body>
<main>
<header><h1 dir="auto">${escapeHtml(card.title)}</h1><p>${escapeHtml(card.subtitle)}</p></header>
${renderFieldList(card.fields, 'figures', ({ value }) => value.length > MAX_SHORT_VALUE_LENGTH)}
<div class="sections">
${sections.map(renderSection).join('\n')}
</div>
<footer>Golemworks</footer>
</main>
</body>
</html>
`
}
