/** Keeps a text unchanged, and inert, on its way through a spreadsheet. `unescapeText` inverts `escapeText`. */

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}'

/** Every pattern also matches after apostrophes, so that a text that looks escaped is escaped again. */
const INTERPRETED_TEXT = new RegExp(
  `^'*(?:${[
    '[=+@＝＋＠－-]',
    String.raw`[$€£(.]?\d[\d\s.,:/%e()+-]*(?:[ap]m)?$`,
    String.raw`(?:\d{1,2}[ -]${MONTH}(?:[ -]\d+)?|${MONTH}[ -]\d+)$`,
    '(?:true|false|null|n/a|[–—][–—-]*)$',
  ].join('|')})`,
  'i',
)

const PADDED_TEXT = /^'*\s|\s'*$/

/** Excel splits an unquoted run at the list separator of its locale, whatever the file's delimiter is. */
const INNER_FORMULA = /([;\t] ?"?)('*[=+@-])/g
const ESCAPED_INNER_FORMULA = /([;\t] ?"?)'('*[=+@-])/g

export function escapeText(text: string): string {
  const escaped = text.replace(INNER_FORMULA, "$1'$2")
  if (PADDED_TEXT.test(escaped)) return `'${escaped}'`
  return INTERPRETED_TEXT.test(escaped) ? `'${escaped}` : escaped
}

function removeApostrophes(cell: string): string {
  if (!cell.startsWith("'")) return cell
  if (cell.endsWith("'") && PADDED_TEXT.test(cell)) return cell.slice(1, -1)
  return INTERPRETED_TEXT.test(cell) ? cell.slice(1) : cell
}

export function unescapeText(cell: string): string {
  return removeApostrophes(cell).replace(ESCAPED_INNER_FORMULA, '$1$2')
}
