/**
 * Writes test/fixtures/format-1 with a built checkout of the last release that stored format 1
 * (commit 4192c3b). Run it once for each database, with Postgres 15 so that every supported version
 * can restore the dump:
 *
 *     node test/upgrade/write-fixtures.ts <checkout>
 *     node scripts/with-postgres.ts node test/upgrade/write-fixtures.ts <checkout>
 */
import assert from 'node:assert'
import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { constants, zstdCompressSync } from 'node:zlib'
import {
  createPostgresDatabase,
  createTemporaryDirectory,
  POSTGRES_URL,
} from '../support/databases.ts'
import { waitUntil } from '../support/streams.ts'
import { recordChanges, recordReadsAndUndos } from './recording/record-exchanges.ts'
import { startRelease } from './recording/release.ts'
import { playScenario } from './recording/scenario.ts'
import { startEndpoint } from './support/endpoint.ts'
import { buildWebhookRedirect, FIXTURE_DIRECTORY, restoreDatabase } from './support/fixtures.ts'

const ALLOW_PRIVATE = { WEBHOOKS_ALLOW_PRIVATE: 'on' }
const WEBHOOK_STATUSES = { '/delivered': 204, '/gone': 410 }
const ZSTD_PARAMS = { [constants.ZSTD_c_compressionLevel]: 15, [constants.ZSTD_c_windowLog]: 26 }

const checkout = process.argv[2]
assert(checkout, 'Usage: node test/upgrade/write-fixtures.ts <path of a built release checkout>')

function writeFixture(name, contents) {
  mkdirSync(FIXTURE_DIRECTORY, { recursive: true })
  const compressed = zstdCompressSync(contents, { params: ZSTD_PARAMS })
  writeFileSync(join(FIXTURE_DIRECTORY, `${name}.zst`), compressed)
}

async function runRelease(settings, callback) {
  await using release = await startRelease(checkout, settings)
  return await callback(release)
}

async function writeDatabase() {
  const settings = POSTGRES_URL
    ? await createPostgresDatabase()
    : { DATA_DIR: createTemporaryDirectory() }
  const endpoint = await startEndpoint((path) => WEBHOOK_STATUSES[path] ?? 503)
  const campaigns = await runRelease({ ...settings, ...ALLOW_PRIVATE }, (release) =>
    playScenario(release, endpoint.origin),
  ).finally(endpoint.close)
  const [name, command, ...args] = POSTGRES_URL
    ? ['dump.sql', 'pg_dump', '--inserts', '--no-owner', '--no-privileges', settings.DATABASE_URL]
    : ['data-dir.tar', 'tar', '--owner=0', '--group=0', '-cf', '-', '-C', settings.DATA_DIR, '.']
  writeFixture(name, execFileSync(command, args, { maxBuffer: Infinity }))
  return campaigns
}

async function recordDeliveries({ path, tokens }) {
  const endpoint = await startEndpoint()
  const settings = await restoreDatabase(buildWebhookRedirect(endpoint.origin))
  await runRelease({ ...settings, ...ALLOW_PRIVATE }, async ({ send }) => {
    const getNewestSeq = async (query) =>
      (await send(tokens.viewer, 'GET', `${path}/events?order=desc&${query}`)).items[0].seq
    const seqs = [await getNewestSeq(''), await getNewestSeq('type=clock.advanced')]
    await waitUntil(async () => {
      const { items } = await send(tokens.gm, 'GET', `${path}/webhooks`)
      return items.every(
        ({ url, types, lastDelivery: { succeeded, seq } }) =>
          url.endsWith('/gone') || (succeeded && seq === seqs[types.length]),
      )
    })
  }).finally(endpoint.close)
  return endpoint.deliveries
}

const campaigns = await writeDatabase()
const stages = {}
for (const recordStages of [recordReadsAndUndos, recordChanges]) {
  const settings = await restoreDatabase()
  Object.assign(
    stages,
    await runRelease(settings, ({ baseUrl }) => recordStages(baseUrl, campaigns)),
  )
}
const deliveries = await recordDeliveries(campaigns.main)
writeFixture('recording.json', JSON.stringify({ campaigns, stages, deliveries }))
