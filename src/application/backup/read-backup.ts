import type { FileHandle } from 'node:fs/promises'
import { pipeline, type Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import type { Static, TSchema } from 'typebox'
import { validateStoredDocument } from '../../common/validation.ts'
import { FORMAT_VERSION } from '../../model/upgrades.ts'
import { VERSION } from '../../package.ts'
import { listTables, type RowBatch, type Table } from '../../store/backup/tables.ts'
import { isKnownContract } from '../../store/database/contracts.ts'
import {
  attributeErrorsToLine,
  createLineError,
  defineEnvelope,
  readLines,
  type Line,
} from '../import-export/read-lines.ts'
import { BackupEnd, BackupHeader, BackupRow } from './format.ts'

const GZIP_MAGIC_NUMBER = 0x1f8b
/** Nearly V8's longest string, so that any row which could be backed up can be restored. */
const MAX_LINE_MB = 500
const PREFIX_BYTES = 1024
const CHARACTERS_PER_BATCH = 256 * 1024

/** `campaign` begins an export, which gets an error of its own. */
const BackupEnvelope = defineEnvelope(['backup', 'row', 'end', 'campaign'])
type BackupLine = Line<Static<typeof BackupEnvelope>['type']>

export interface Backup {
  header: BackupHeader
  /** Throws at the first line that is corrupt, and at the end of a truncated file. */
  batches: AsyncIterable<RowBatch>
  getBytesRead(): number
}

function validateLine<Schema extends TSchema>(schema: Schema, line: BackupLine): Static<Schema> {
  return attributeErrorsToLine(line.lineNumber, () => validateStoredDocument(schema, line.data))
}

function createNewerBackupError({ version, format, schema }: BackupHeader): Error {
  return new Error(
    `The backup is from Golemworks ${version} (format ${format}, schema ${schema.slice(0, 12)}), ` +
      `which is newer than this program (${VERSION}). Upgrade Golemworks.`,
  )
}

function parseHeader(line: BackupLine | undefined): BackupHeader {
  if (!line) throw new Error('The file is empty.')
  if (line.type === 'campaign') {
    throw new Error('The file is an export of one campaign. Send it to POST /v1/campaigns/import.')
  }
  if (line.type !== 'backup')
    throw createLineError(line.lineNumber, 'The `backup` line is missing.')
  const header = validateLine(BackupHeader, line)
  if (!isKnownContract(header.schema)) throw createNewerBackupError(header)
  return header
}

function parseRow(
  line: BackupLine,
  header: BackupHeader,
  tables: Table[],
): Static<typeof BackupRow> {
  const { type, lineNumber } = line
  if (type !== 'row') throw createLineError(lineNumber, `\`type\` (${type}) must be row or end.`)
  const { table, values } = validateLine(BackupRow, line)
  const columns = tables.find(({ name }) => name === table)?.columns
  if (!columns) throw createLineError(lineNumber, `The backup's schema has no table "${table}".`)
  // The header's format cannot decide this: a release backs up older data before it migrates.
  if (table === 'campaigns' && Number(values.format) > FORMAT_VERSION)
    throw createNewerBackupError(header)
  const missing = columns.find(({ name }) => !Object.hasOwn(values, name))
  if (!missing) return { table, values }
  throw createLineError(lineNumber, `\`values\` must have the column "${missing.name}".`)
}

async function* generateBatches(
  lines: AsyncIterable<BackupLine>,
  header: BackupHeader,
): AsyncGenerator<RowBatch> {
  const tables = listTables(header.schema)
  let batch: RowBatch | undefined
  let batchLength = 0
  let rowCount = 0
  let hasEnded = false
  for await (const line of lines) {
    const { type, lineNumber } = line
    if (hasEnded) throw createLineError(lineNumber, 'No line may follow the `end` line.')
    if (type === 'end') {
      const expected = validateLine(BackupEnd, line).rowCount
      if (expected !== rowCount)
        throw createLineError(
          lineNumber,
          `The file must have ${expected} rows, but has ${rowCount}.`,
        )
      hasEnded = true
      continue
    }
    const { table, values } = parseRow(line, header, tables)
    if (batch?.table !== table || batchLength >= CHARACTERS_PER_BATCH) {
      if (batch) yield batch
      batch = { table, rows: [] }
      batchLength = 0
    }
    batch.rows.push(values)
    batchLength += line.length
    rowCount++
  }
  if (!hasEnded) throw new Error('The file is truncated: its `end` line is missing.')
  if (batch) yield batch
}

async function* readBackupLines(stream: Readable): AsyncGenerator<BackupLine> {
  try {
    yield* readLines(stream, BackupEnvelope, { maxLineMb: MAX_LINE_MB })
  } catch (error) {
    const isZlibError =
      error instanceof Error && 'code' in error && String(error.code).startsWith('Z_')
    if (!isZlibError) throw error
    throw new Error(`The file is truncated or corrupt (gzip: ${error.message}).`, { cause: error })
  }
}

/** Reads `file` from its start. It may have been decompressed. */
export async function readBackup(file: FileHandle): Promise<Backup> {
  const { buffer } = await file.read({ buffer: Buffer.alloc(PREFIX_BYTES), position: 0 })
  // Without --fail, curl saves an error as if it were the backup.
  const detail = /^\{.*"status":\d+.*"detail":("(?:[^"\\]|\\.)*")/.exec(buffer.toString())?.[1]
  if (detail) throw new Error(`The file is an error response of the service: ${JSON.parse(detail)}`)
  const bytes = file.createReadStream({ start: 0, autoClose: false })
  const lines = readBackupLines(
    buffer.readUint16BE() === GZIP_MAGIC_NUMBER
      ? pipeline(bytes, createGunzip({ chunkSize: CHARACTERS_PER_BATCH }), () => {})
      : bytes,
  )
  const header = parseHeader((await lines.next()).value)
  return { header, batches: generateBatches(lines, header), getBytesRead: () => bytes.bytesRead }
}
