import type { Readable } from 'node:stream'
import { v7 as generateId } from 'uuid'
import { DomainError } from '../../common/domain-error.ts'
import type { CreatedCampaign } from '../../model/campaign.ts'
import type { Store } from '../../store/store.ts'
import { buildNewCampaign, publishCampaign } from '../campaigns/campaigns.ts'
import { ExportParser } from './export-parser.ts'
import { LINE_TYPES } from './format.ts'
import { assertValid, createLineError, defineEnvelope, readLines } from './read-lines.ts'

/** The magic number of gzip, decoded as UTF-8. */
const GZIP_PREFIX = '\x1f\ufffd'

function assertNotBackup(firstLine: string): void {
  const hint = 'Restore a backup with `golemworks restore FILE`.'
  assertValid(
    !firstLine.startsWith(GZIP_PREFIX),
    `The file is gzipped, as a backup is. ${hint} Decompress an export first.`,
  )
  assertValid(
    !firstLine.startsWith('{"type":"backup"'),
    `The file is a backup, not an export of one campaign. ${hint}`,
  )
}

const ExportEnvelope = defineEnvelope(LINE_TYPES)

/** Small enough that other requests can use the database between two statements. */
const CHARACTERS_PER_FLUSH = 256 * 1024

async function importLines(
  store: Store,
  campaignId: string,
  file: Readable,
): Promise<ExportParser> {
  const parser = new ExportParser()
  const flushRows = (): Promise<void> =>
    store.importRows(
      campaignId,
      parser.constructs.splice(0),
      parser.projects.splice(0),
      parser.events.splice(0),
    )
  let bufferedLength = 0
  let lastLineNumber = 0
  for await (const line of readLines(file, ExportEnvelope, { assertFirstLine: assertNotBackup })) {
    lastLineNumber = line.lineNumber
    parser.addLine(line)
    bufferedLength += line.length
    if (bufferedLength < CHARACTERS_PER_FLUSH) continue
    await flushRows()
    bufferedLength = 0
  }
  if (!parser.hasEnded)
    throw createLineError(lastLineNumber + 1, 'The file is truncated: its closing line is missing.')
  await flushRows()
  return parser
}

/**
 * Loads an export into a campaign that no request can read until it is complete. `externalId`
 * replaces the export's own, and an empty one means none.
 */
export async function importCampaign(
  store: Store,
  file: Readable,
  externalId?: string,
): Promise<CreatedCampaign> {
  const draft = buildNewCampaign({ name: '' })
  await store.startImport(draft)
  try {
    const {
      campaign: exported,
      lastSeq,
      constructIds,
      players,
      crafters,
    } = await importLines(store, draft.id, file)
    return await publishCampaign(
      store,
      {
        ...draft,
        ...exported!,
        format: draft.format,
        externalId: externalId === undefined ? exported!.externalId : externalId || null,
        houseRules: JSON.stringify(exported!.houseRules),
        lastSeq,
        importedSeq: lastSeq,
        constructCount: constructIds.size,
        players: players.buildDirectory(),
        crafters,
        craftersRevision: crafters.size > 0 ? generateId() : null,
      },
      exported!.format,
    )
  } catch (error) {
    // If this also fails, the periodic cleanup deletes the rows.
    await store.campaigns.purge(draft.id).catch(() => {})
    if (error instanceof DomainError && error.code === 'external-id-taken') {
      error.message += ' Import with ?externalId= set to it, or left empty for none.'
    }
    if (error instanceof DomainError && error.code === 'invalid-import') {
      error.message += ' Nothing was imported.'
    }
    throw error
  }
}
