import assert from 'node:assert'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { createEmptyDatabase, createTemporaryDirectory } from './databases.ts'
import { spawnService } from './process.ts'

export function writeTemporaryFile(contents) {
  const path = join(createTemporaryDirectory(), 'backup')
  writeFileSync(path, contents)
  return path
}

/** Saves the response to `GET /v1/backup`, and returns the file's path. */
export async function downloadBackup({ url, operator }) {
  const headers = { authorization: `Bearer ${operator.token}` }
  const response = await fetch(`${url}/v1/backup`, { headers })
  const bytes = await response.bytes()
  assert.equal(response.status, 200, Buffer.from(bytes).toString('utf8', 0, 500))
  return writeTemporaryFile(bytes)
}

export const readBackupText = (path) => gunzipSync(readFileSync(path)).toString()

/** Returns the `values` of the rows in a backup file, by table. */
export function readBackupRows(path) {
  const lines = readBackupText(path).trim().split('\n')
  const rows = lines.slice(1, -1).map((line) => JSON.parse(line).data)
  const groups = Map.groupBy(rows, ({ table }) => table)
  return Object.fromEntries(
    groups.entries().map(([table, group]) => [table, group.map(({ values }) => values)]),
  )
}

/** Spawns `golemworks restore path` on the database that `settings` selects. */
export const spawnRestore = (t, settings, path) =>
  spawnService(t, settings, { args: ['restore', path] })

/** Restores `path`, by default to a new database, and returns the settings that select it. */
export async function restoreBackup(t, path, settings?) {
  const target = settings ?? (await createEmptyDatabase())
  const { code, stderr } = await spawnRestore(t, target, path).exited
  assert.equal(code, 0, stderr)
  return target
}
