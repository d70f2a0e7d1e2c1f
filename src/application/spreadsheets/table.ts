/** Turns an uploaded file into a header and numbered rows. */
import { isUtf8 } from 'node:buffer'
import { Readable } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { CsvError, parse } from 'csv-parse'
import { DomainError } from '../../common/domain-error.ts'
import { formatNumber } from '../../common/format.ts'
import { KINDS } from '../../rules/catalog.ts'
import { matchHeader } from './headers.ts'

export const MAX_FILE_MB = 20
export const MAX_ROWS = 20_000
export const MAX_COLUMNS = 250
const MAX_ROW_NUMBER = 100_000
const MAX_ROW_KB = 256
const MAX_HEADER_ROW_NUMBER = 20

/** Other requests are served between two chunks. */
const CHUNK_BYTES = 16 * 1024

const DELIMITERS = [',', ';', '\t']
const KEY_FIELDS = new Set(['name', 'externalId', 'id'])
const DELIMITERS_ONLY = /^[\s,;]*$/

export interface Row {
  /** As a spreadsheet shows it: empty rows count, and a line break in a cell does not. */
  number: number
  /** Trimmed, and without the empty cells at the end. */
  cells: string[]
}

export interface Table {
  delimiter: string
  header: Row
  rows: Row[]
}

function createRowError(row: number, cause: string): DomainError {
  const detail = `Row ${row} ${cause}`
  return new DomainError('invalid-input', detail, [{ pointer: '', row, detail }])
}

async function* iterateChunks(utf8: Buffer): AsyncGenerator<Buffer> {
  for (let offset = 0; offset < utf8.length; offset += CHUNK_BYTES) {
    yield utf8.subarray(offset, offset + CHUNK_BYTES)
    await setImmediate()
  }
}

/** Calls `onRow` for each of the first `rowCount` rows that is not empty. */
async function parseRows(
  utf8: Buffer,
  delimiter: string,
  rowCount: number,
  onRow: (row: Row) => void,
): Promise<void> {
  let number = 0
  const parser = parse({
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    trim: true,
    relax_quotes: true,
    relax_column_count: true,
    ignore_last_delimiters: MAX_COLUMNS + 1,
    max_record_size: MAX_ROW_KB * 1024,
    to: rowCount,
    on_record(record) {
      number++
      const cells = record.map((cell) => cell.trim())
      if (DELIMITERS_ONLY.test(cells[MAX_COLUMNS] ?? '')) cells.splice(MAX_COLUMNS)
      const cellCount = cells.findLastIndex(Boolean) + 1
      if (cellCount > 0) onRow({ number, cells: cells.slice(0, cellCount) })
      if (number <= MAX_ROW_NUMBER) return null
      throw createLimitError(`${formatNumber(MAX_ROW_NUMBER)} rows, including empty ones`)
    },
  })
  await Readable.from(iterateChunks(utf8)).pipe(parser).toArray()
}

function createLimitError(limit: string): DomainError {
  return new DomainError('too-large', `A CSV file must not exceed ${limit}.`)
}

function isKnownHeader(cell: string): boolean {
  return KINDS.some((kind) => matchHeader(cell, kind).candidates.length > 0)
}

/** Returns 0 unless one of `cells` identifies a construct. */
function countKnownHeaders({ cells }: Row): number {
  const hasKey = cells.some((cell) =>
    matchHeader(cell).candidates.some(({ field }) => KEY_FIELDS.has(field.name)),
  )
  return hasKey ? cells.filter(isKnownHeader).length : 0
}

/** The header is the row that names the most fields, and the delimiter is the one that splits it so. */
async function findHeader(utf8: Buffer): Promise<Omit<Table, 'rows'>> {
  let best: (Omit<Table, 'rows'> & { knownCount: number }) | undefined
  for (const delimiter of DELIMITERS) {
    await parseRows(utf8, delimiter, MAX_HEADER_ROW_NUMBER, (header) => {
      const knownCount = countKnownHeaders(header)
      if (knownCount > (best?.knownCount ?? 0)) best = { delimiter, header, knownCount }
    }).catch((error: unknown) => {
      // A wrong delimiter can unbalance the quotes. `readTable` reports an error of the right one.
      if (!(error instanceof CsvError)) throw error
    })
  }
  if (best) return best
  throw new DomainError(
    'invalid-input',
    `The file has no header: none of its first ${MAX_HEADER_ROW_NUMBER} rows has a cell "Name", "External ID" or "id". ` +
      'Save the sheet as CSV, with commas, semicolons or tabs between its cells.',
  )
}

function convertParserError({ code, records }: CsvError): DomainError {
  const limit = code === 'CSV_MAX_RECORD_SIZE' ? `exceeds ${MAX_ROW_KB} KB, or ` : ''
  return createRowError(
    Number(records) + 1,
    `${limit}has a cell whose opening quote (") is not closed at its end. Put quotes around the whole cell, and double each quote inside it.`,
  )
}

export async function readTable(file: Uint8Array): Promise<Table> {
  // A byte order mark, which a spreadsheet's UTF-16 has, takes precedence over the label.
  const utf8 = Buffer.from(legacyHookDecode(file, isUtf8(file) ? 'utf-8' : 'windows-1252'))
  const { delimiter, header } = await findHeader(utf8)
  const rows: Row[] = []
  const isHeader = ({ cells }: Row): boolean =>
    header.cells.every((cell, index) => cell === cells[index])
  await parseRows(utf8, delimiter, MAX_ROW_NUMBER + 1, (row) => {
    if (row.cells.length > MAX_COLUMNS) throw createLimitError(`${MAX_COLUMNS} columns`)
    if (row.number > header.number && !isHeader(row)) rows.push(row)
    if (rows.length > MAX_ROWS) throw createLimitError(`${formatNumber(MAX_ROWS)} rows of data`)
  }).catch((error: unknown) => {
    throw error instanceof CsvError ? convertParserError(error) : error
  })
  return { delimiter, header, rows }
}
