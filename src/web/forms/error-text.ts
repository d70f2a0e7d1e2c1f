/** Rewrites the API's messages, which name parameters, for people who see labels. */
import type { FieldError } from '../../common/domain-error.ts'
import { formatLabel, formatValue } from '../format.ts'
import { isObject, parsePointer } from '../json.ts'

const MAX_QUOTED_LENGTH = 40

/** Formats `/weapons/0/name` as `Weapons › 1 › Name`. */
export function formatPointerLabel(pointer: string): string {
  return parsePointer(pointer).map(formatLabel).join(' › ')
}

/** Replaces a parameter's name by its label, and advice to API callers by advice for the page. */
export function formatApiText(text: string): string {
  return text
    .replace(/ (Import|Restore) with \?externalId=.*/, ' Enter another External ID, or none.')
    .replace(
      'Send seconds as a number, or text',
      'Enter a positive number and choose its unit, or text',
    )
    .replaceAll(/\b([Ss])end(?= `)/g, (_match, initial) => (initial === 'S' ? 'Enter' : 'enter'))
    .replaceAll(/ alongside `design`/g, '')
    .replace(/`[^`]+` in the (campaign's \S+ )?house rules/, 'it under House rules')
    .replaceAll(/`([^`]+)`/g, (_match, code: string) =>
      /^[a-z][\w.]*$/i.test(code) ? `“${formatLabel(code.split('.').at(-1)!)}”` : `“${code}”`,
    )
    .replace('must be an integer', 'must be a whole number')
    .replace(/ or null\b/, ', or empty')
    .replace(/\ba string\b/, 'text')
}

function formatSubject(label: string, value: unknown): string {
  const text = (value ?? '') === '' || isObject(value) ? '' : formatValue(value)
  return text && text.length <= MAX_QUOTED_LENGTH ? `${label} (“${text}”)` : label
}

/** `detail` begins with the field's dotted path or its name, unless a rule wrote its own sentence. */
export function formatFieldError(label: string, value: unknown, error: FieldError): string {
  const keys = error.pointer.split('/').slice(1)
  // A row's name in the path may have spaces.
  const name = `(${RegExp.escape(keys.join('.'))}|${RegExp.escape(keys.at(-1) ?? '')})`
  const subject = new RegExp(
    `^(\\S*\\.)?\`?${name}\`?( \\([^)]*\\))? (?=must|is |has |cannot|identifies )`,
  )
  if (subject.test(error.detail))
    return `${formatSubject(label, value)} ${formatApiText(error.detail.replace(subject, ''))}`
  const text = formatApiText(error.detail)
  return text.replace(/^“/, '').startsWith(label) ? text : `${formatSubject(label, value)}: ${text}`
}

export function removeConfirmHint(detail: string): string {
  return detail.replace(/(, or|\.? To accept that,) send `confirm: true`\.$/, '.')
}
