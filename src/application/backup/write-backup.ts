import type { FileHandle } from 'node:fs/promises'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import { FORMAT_VERSION } from '../../model/upgrades.ts'
import { VERSION } from '../../package.ts'
import type { BackupReader } from '../../store/backup/reader.ts'
import { encodeLine } from '../import-export/format.ts'
import type { BackupHeader } from './format.ts'

export interface BackupSource {
  reader: BackupReader
  adminTokenHash: string
}

async function* generateChunks({ reader, adminTokenHash }: BackupSource): AsyncGenerator<string> {
  yield encodeLine('backup', {
    version: VERSION,
    format: FORMAT_VERSION,
    schema: reader.contractHash,
    createdAt: new Date().toISOString(),
    adminTokenHash,
  } satisfies BackupHeader)
  let rowCount = 0
  for await (const { table, rows } of reader.readRows()) {
    rowCount += rows.length
    yield rows.map((values) => encodeLine('row', { table, values })).join('')
  }
  yield encodeLine('end', { rowCount })
}

/** Appends a backup to `file`. A client must read it from there, so that no transaction waits for one. */
export function writeBackup(
  source: BackupSource,
  file: Pick<FileHandle, 'appendFile'>,
  signal?: AbortSignal,
): Promise<void> {
  async function appendChunks(chunks: AsyncIterable<Buffer>): Promise<void> {
    for await (const chunk of chunks) await file.appendFile(chunk)
  }
  return pipeline(generateChunks(source), createGzip(), appendChunks, { signal })
}
