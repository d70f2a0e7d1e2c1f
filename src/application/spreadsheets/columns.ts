/** Decides which field each column of a file holds, for one kind. */
import { MAX_METADATA_KEY_LENGTH } from '../../model/metadata.ts'
import type { Kind } from '../../rules/kind.ts'
import { unescapeText } from './escaping.ts'
import { buildField, isNumeric, type Field } from './fields.ts'
import { matchHeader, PRECEDENCE, type Candidate, type HeaderMatch } from './headers.ts'
import { findUnitSize } from './units.ts'

export interface Column {
  index: number
  header: string
  field: Field
  unit?: string
  /** Another meaning that the header could have. */
  note?: string
  /** Why the header cannot be used. */
  error?: string
}

/** Formats 0 as `A` and 26 as `AA`. */
export function formatColumnLetter(index: number): string {
  const prefix = index < 26 ? '' : formatColumnLetter(Math.floor(index / 26) - 1)
  return prefix + String.fromCharCode(65 + (index % 26))
}

function selectFirstCandidates(candidates: Candidate[]): Candidate[] {
  const precedence = Math.min(...candidates.map((candidate) => candidate.precedence))
  return candidates.filter((candidate) => candidate.precedence === precedence)
}

function getGroupName({ path }: Field): string {
  return path.slice(0, -1).join('.')
}

/** `EN` is the current value, unless a figure such as `PS` shows that the file lists the sheet's group. */
function selectCandidates(candidates: Candidate[], otherCandidates: Candidate[]): Candidate[] {
  const isTaken = ({ field }: Candidate): boolean =>
    otherCandidates.some(
      (other) => other.field === field && other.precedence === PRECEDENCE.qualified,
    )
  const available = candidates.every(isTaken)
    ? candidates
    : candidates.filter((candidate) => !isTaken(candidate))
  const selected = selectFirstCandidates(available)
  const groupMember = available.find(({ field }) =>
    otherCandidates.some(
      (other) =>
        other.precedence === PRECEDENCE.sheetGroup &&
        getGroupName(other.field) === getGroupName(field),
    ),
  )
  return groupMember && selected.every(({ field }) => field.use === 'state')
    ? [groupMember]
    : selected
}

function formatFieldNames(candidates: Candidate[]): string {
  return candidates.map(({ field }) => `\`${field.name}\``).join(' or ')
}

/** An export of several kinds has a column for each field of any of them. */
const FIELD_PATH = /^(?:design|state|sheet)\.\w[\w.]{0,80}$/

function buildUnmatchedColumn(index: number, header: string): Column {
  if (FIELD_PATH.test(header))
    return { index, header, field: buildField('ignored', header.split('.'), {}) }
  const key =
    unescapeText(header).replace(/^metadata\.(?=.)/i, '') || `Column ${formatColumnLetter(index)}`
  const field = buildField('metadata', ['metadata', key], { type: 'string' })
  const error =
    key.length > MAX_METADATA_KEY_LENGTH
      ? `A header (${key.length} characters) must not exceed ${MAX_METADATA_KEY_LENGTH} characters.`
      : undefined
  return { index, header: header.slice(0, MAX_METADATA_KEY_LENGTH), field, error }
}

function findUnitError(header: string, field: Field, unit: string | undefined): string | undefined {
  const readsUnit = field.use === 'computed' || (isNumeric(field) && field.types.has('string'))
  if (unit === undefined || readsUnit || findUnitSize(unit) === 1) return undefined
  return `The header "${header}" states a unit (${unit}), but \`${field.name}\` takes none. Convert the column, and remove the unit.`
}

function formatRemarkNote(field: Field, remark: string | undefined): string | undefined {
  if (!remark || field.use === 'computed' || !isNumeric(field)) return undefined
  return `"${remark}" is not a known unit, so the numbers in this column are not converted.`
}

function buildColumn(index: number, header: string, matches: HeaderMatch[]): Column {
  const { candidates, unit, remark } = matches[index]!
  const otherCandidates = matches.flatMap((other, otherIndex) =>
    otherIndex === index || other.remark !== undefined
      ? []
      : selectFirstCandidates(other.candidates),
  )
  const selected = selectCandidates(candidates, otherCandidates)
  const field = selected[0]?.field
  if (!field || (remark !== undefined && otherCandidates.some((other) => other.field === field)))
    return buildUnmatchedColumn(index, header)

  const alternatives = candidates.filter(
    (other) => other.field.path[0] !== field.path[0] && other.field.use === 'state',
  )
  if (field.use === 'state')
    alternatives.push(...candidates.filter((other) => other.field.use === 'computed'))
  const note =
    alternatives.length > 0
      ? `If it holds ${formatFieldNames(alternatives)}, make that the header.`
      : formatRemarkNote(field, remark)
  const error =
    selected.length > 1
      ? `The header "${header}" is ambiguous: it could mean ${formatFieldNames(candidates)}. Make one of those the header.`
      : findUnitError(header, field, unit)
  return { index, header, field, unit, note, error }
}

/** Without a `kind`, every column but those of the record is mapped to `metadata`. */
export function mapColumns(headers: string[], kind?: Kind): Column[] {
  const matches = headers.map((header) => matchHeader(header, kind))
  const columnsByField = new Map<string, Column>()
  return headers.map((header, index) => {
    const column = buildColumn(index, header, matches)
    const first = columnsByField.getOrInsert(column.field.name, column)
    const isSaved = column.field.use !== 'computed' && column.field.use !== 'ignored'
    if (first === column || !isSaved || column.error) return column
    const error = `Columns ${formatColumnLetter(first.index)} ("${first.header}") and ${formatColumnLetter(index)} ("${header}") both hold \`${column.field.name}\`. Rename or remove one.`
    return { ...column, error }
  })
}
