import type { CardField, CardSection } from '../rules/card.ts'

/** Characters that are syntax anywhere in a line, in CommonMark, GitHub or Discord Markdown. */
const INLINE_SYNTAX = /[\\`*_~|#$<>[\]]|&(?=[\w#])|:(?=\S)/g
/** Syntax at the start of a line: a list marker, a thematic break or a setext underline. */
const BLOCK_SYNTAX = /^[-+=](?!\d)|(?<=^\d+)[.)](?!\S)/
/** A backslash does not disable these mentions, but a zero-width space does. */
const MASS_MENTION = /@(?=everyone|here)/g
const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/

function escapeLine(line: string): string {
  return line
    .replace(/\p{Cc}/gu, ' ')
    .trim()
    .replace(INLINE_SYNTAX, '\\$&')
    .replace(BLOCK_SYNTAX, '\\$&')
    .replace(MASS_MENTION, '@\u200b')
}

/**
 * Escapes `text` so that Markdown renders it literally. Every backslash in the result is part of an
 * escape.
 */
export function escapeText(text: string): string {
  return text.toWellFormed().split(LINE_BREAK).map(escapeLine).join('\n').trim()
}

/** Like `escapeText`, for a heading or label: one line, and never empty. */
export function escapeLabel(text: string): string {
  return escapeText(text.replace(/[\s\p{Cc}]+/gu, ' ')) || '—'
}

function renderField({ name, value }: CardField): string {
  return `**${escapeLabel(name)}:** ${escapeText(value) || '—'}`
}

/** Joins `fields` on one line, because mobile clients render each list or grid item on its own. */
export function renderHeadline(fields: CardField[]): string {
  return fields.map(renderField).join(' · ')
}

export interface SectionMarkup {
  title: string
  fields: string[]
  lines: string[]
}

/** Omits empty sections. */
export function renderSections(sections: CardSection[]): SectionMarkup[] {
  return sections
    .map(({ title, fields = [], lines = [] }) => ({
      title: escapeLabel(title),
      fields: fields.map(renderField),
      lines: lines.map(escapeText).filter(Boolean),
    }))
    .filter((section) => section.fields.length + section.lines.length > 0)
}
