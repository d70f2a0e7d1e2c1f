/**
 * The backup format: gzipped JSON Lines, each `{ type, data, crc }`. The `backup` line comes first,
 * then each `row` of each table, and last a line that counts the rows.
 */
import { Type, type Static } from 'typebox'
import { Timestamp } from '../../common/scalars.ts'
import { defineStrictObject } from '../../common/schema.ts'

const Sha256 = Type.String({ pattern: '^[0-9a-f]{64}$' })

/** A later release may add fields, and must still be recognized as newer. */
export const BackupHeader = Type.Object({
  /** The release that wrote the file. */
  version: Type.String({ maxLength: 100 }),
  /** That release's `FORMAT_VERSION`. Each campaign and event also records its own. */
  format: Type.Integer(),
  /** The hash of the contract that the rows match. */
  schema: Sha256,
  createdAt: Timestamp,
  adminTokenHash: Sha256,
})
export type BackupHeader = Static<typeof BackupHeader>

export const BackupRow = defineStrictObject({
  table: Type.String(),
  values: Type.Unsafe<Record<string, unknown>>({ type: 'object' }),
})

export const BackupEnd = defineStrictObject({ rowCount: Type.Integer() })

export const BACKUP_EXTENSION = '.jsonl.gz'
