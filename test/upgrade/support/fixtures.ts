/** Reads and restores the files that `write-fixtures.ts` writes. */
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdDecompressSync } from 'node:zlib'
import { PGlite } from '@electric-sql/pglite'
import { Client } from 'pg'
import {
  createPostgresDatabase,
  createTemporaryDirectory,
  POSTGRES_URL,
} from '../../support/databases.ts'

export const FIXTURE_DIRECTORY = `test/fixtures/format-1/${POSTGRES_URL ? 'postgres' : 'embedded'}`

export const EVENT_FIXTURE = 'test/fixtures/format-1/every-event.jsonl.zst'

/** Makes a restored database independent of today's date. No webhook is due. */
const EXTEND_DEADLINES = `
  UPDATE receipts SET "expiresAt" = '2999-01-01';
  UPDATE webhooks SET "dueAt" = now() AT TIME ZONE 'UTC' + interval '1 hour';`

/** Returns SQL that points every webhook at `origin`, and ends its back-off. */
export function buildWebhookRedirect(origin) {
  return `UPDATE webhooks SET "dueAt" = '2000-01-01', url = regexp_replace(url, '^http://[^/]+', '${origin}');`
}

export function readFixture(name) {
  return zstdDecompressSync(readFileSync(join(FIXTURE_DIRECTORY, `${name}.zst`)))
}

export function readRecording() {
  return JSON.parse(readFixture('recording.json').toString())
}

/** Runs `statements` and returns the rows of the last. No service may be using `DATA_DIR`. */
export async function runSql({ DATABASE_URL, DATA_DIR }, statements) {
  if (DATABASE_URL) {
    const client = new Client(DATABASE_URL)
    await client.connect()
    return [await client.query(statements).finally(() => client.end())].flat().at(-1).rows
  }
  const postgres = await PGlite.create(join(DATA_DIR, 'postgres'))
  return (await postgres.exec(statements).finally(() => postgres.close())).at(-1).rows
}

async function restoreDump() {
  const settings = await createPostgresDatabase()
  // Only psql accepts these two meta-commands.
  const dump = readFixture('dump.sql')
    .toString()
    .replaceAll(/^\\(un)?restrict .*$/gm, '')
  await runSql(settings, dump)
  return settings
}

function restoreDataDirectory() {
  const DATA_DIR = createTemporaryDirectory()
  execFileSync('tar', ['-xf', '-', '-C', DATA_DIR], { input: readFixture('data-dir.tar') })
  return { DATA_DIR }
}

/** Restores the format 1 database, runs `statements` in it, and returns the settings that select it. */
export async function restoreDatabase(statements = '') {
  const settings = POSTGRES_URL ? await restoreDump() : restoreDataDirectory()
  await runSql(settings, EXTEND_DEADLINES + statements)
  return settings
}
