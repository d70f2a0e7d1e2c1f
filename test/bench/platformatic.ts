/** The peer of `records`: Platformatic DB with its default settings. */
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { startServer } from './servers.ts'
import { PAGE_SIZE, STATE_CHANGE } from './workloads.ts'

const VERSION = '3.67'
const INSTALL_DIRECTORY = join(tmpdir(), `golemworks-bench-platformatic-${VERSION}`)

const SCHEMA = `
  CREATE TABLE constructs (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(), "campaignId" uuid NOT NULL, kind text, name text,
    design json, sheet json, state json, owner text, notes text, "gmNotes" text, hidden boolean,
    tags json, version int, "createdAt" text, "updatedAt" text
  );
  CREATE INDEX ON constructs ("campaignId", id)`

const ENTRY_POINT = `
  import { create } from '@platformatic/db'
  const server = await create(import.meta.dirname + '/platformatic.json')
  await server.start({ listen: true })`

export const PEER_REQUEST_BUILDERS = {
  read: (_campaign, { id }) => ({ path: `/constructs/${id}` }),
  page: ({ id }) => ({ path: `/constructs/?where.campaignId.eq=${id}&limit=${PAGE_SIZE}` }),
  action: ({ id: campaignId }, { id, state }) => ({
    method: 'PUT',
    path: `/constructs/${id}`,
    body: { campaignId, state: { ...state, ...STATE_CHANGE } },
  }),
  create: ({ id }, { kind, name, design, sheet, state }) => ({
    path: '/constructs/',
    body: { campaignId: id, kind, name, design, sheet, state },
  }),
}

function ensureInstalled() {
  // npm writes this file last, so an interrupted installation is repeated.
  if (existsSync(join(INSTALL_DIRECTORY, 'node_modules/.package-lock.json'))) return
  mkdirSync(INSTALL_DIRECTORY, { recursive: true })
  writeFileSync(join(INSTALL_DIRECTORY, 'package.json'), '{}')
  const args = ['install', '--ignore-scripts', '--loglevel=error', `@platformatic/db@${VERSION}`]
  execFileSync('npm', args, { cwd: INSTALL_DIRECTORY, timeout: 600_000 })
}

/** Copies the constructs of `campaigns` into the empty `database`, and serves them. */
export async function startPlatformatic(database, campaigns) {
  ensureInstalled()
  const rows = campaigns.flatMap(({ id, items }) =>
    items.map((item) => ({ ...item, campaignId: id })),
  )
  await database.client.query(SCHEMA)
  await database.client.query(
    'INSERT INTO constructs SELECT * FROM json_populate_recordset(null::constructs, $1)',
    [JSON.stringify(rows)],
  )
  const config = {
    server: { hostname: '127.0.0.1', port: '{PORT}' },
    db: { connectionString: '{DATABASE_URL}' },
    watch: false,
  }
  writeFileSync(join(INSTALL_DIRECTORY, 'platformatic.json'), JSON.stringify(config))
  writeFileSync(join(INSTALL_DIRECTORY, 'server.mjs'), ENTRY_POINT)
  return startServer('exec node server.mjs', database.settings, { cwd: INSTALL_DIRECTORY })
}
