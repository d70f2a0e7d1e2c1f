import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import t from 'tap'
import { NEEDS_POSTGRES } from '../../support/databases.ts'
import { waitUntil } from '../../support/streams.ts'
import {
  checkReadsAndWrites,
  connectClient,
  createDatabaseUrl,
  FORMAT_1_SQL,
  getStartupMessage,
  listCampaignNames,
  openTestDatabase,
  runSql,
} from './support/database.ts'

const SELECT_DEFINITIONS = `
  SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable,
    replace(column_default, '''0''::bigint', '0')) AS text
  FROM information_schema.columns WHERE table_schema = 'public'
  UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
  UNION SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint
  WHERE connamespace = 'public'::regnamespace AND contype <> 'n'
  UNION SELECT unnest(reloptions) FROM pg_class WHERE relnamespace = 'public'::regnamespace
  ORDER BY 1`

async function listDefinitions(url) {
  return (await runSql(url, SELECT_DEFINITIONS)).map(({ text }) => text)
}

async function createFormat1Database() {
  const url = await createDatabaseUrl()
  await runSql(url, FORMAT_1_SQL)
  return url
}

function openInChildProcess(url) {
  return promisify(execFile)(process.execPath, [
    `${import.meta.dirname}/support/open-database.ts`,
    url,
  ])
}

/** Blocks the migration after its first statements, which do not alter `events`. */
async function lockEvents(t, url) {
  const client = await connectClient(t, url)
  await client.query('BEGIN; LOCK events IN ACCESS SHARE MODE')
  const selectBlocked = `SELECT FROM pg_locks WHERE NOT granted AND relation = 'events'::regclass`
  return {
    waitForMigration: () => waitUntil(async () => (await client.query(selectBlocked)).rowCount),
    client,
  }
}

t.test('a format 1 database keeps its rows, and matches a new one', NEEDS_POSTGRES, async (t) => {
  const [upgradedUrl, newUrl] = [await createFormat1Database(), await createDatabaseUrl()]
  const { models } = await openTestDatabase(t, upgradedUrl)
  await openTestDatabase(t, newUrl)

  const entityId = '00000000-0000-7000-8000-000000000002'
  t.match(await models.Campaign.first(), { name: 'Format 1', format: 1 })
  t.match(await models.Event.first(), { summary: 'Created', format: 1 })
  t.match(await models.Change.first(), { entityId, entityType: 'construct' })
  t.match(await models.IdempotencyRecord.first(), { result: { seq: 1 }, entityIds: [entityId] })

  const definitions = await listDefinitions(upgradedUrl)
  t.strictSame(definitions, await listDefinitions(newUrl))
  t.ok(definitions.includes('toast_tuple_target=8160'))
  t.ok(definitions.includes('gin_pending_list_limit=64'))
  // With no record of its migration, version 0.1 runs it again at start-up.
  await t.rejects(runSql(upgradedUrl, 'SELECT FROM _prisma_migrations'), /does not exist/)
  await t.rejects(runSql(upgradedUrl, FORMAT_1_SQL), /"campaigns" already exists/)
})

t.test('of concurrent starts, one migrates', NEEDS_POSTGRES, async (t) => {
  for (const url of [await createDatabaseUrl(), await createFormat1Database()]) {
    const name = new URL(url).pathname.slice(1)
    await runSql(
      url,
      `ALTER DATABASE ${name} SET default_transaction_isolation = 'repeatable read'`,
    )
    const databases = await Promise.all([1, 2, 3, 4].map(() => openTestDatabase(t, url)))
    t.equal(databases.flatMap(({ logs }) => logs).filter(({ level }) => level === 30).length, 1)
  }
})

t.test('a kill during the migration changes nothing', NEEDS_POSTGRES, async (t) => {
  const url = await createFormat1Database()
  const definitions = await listDefinitions(url)
  const lock = await lockEvents(t, url)
  const startPromise = openInChildProcess(url)
  await lock.waitForMigration()
  startPromise.child.kill('SIGKILL')
  await t.rejects(startPromise, { signal: 'SIGKILL' })
  await lock.client.query('COMMIT')

  t.strictSame(await listDefinitions(url), definitions)
  t.strictSame(await listCampaignNames(await openTestDatabase(t, url)), ['Format 1'])
})

t.test('a connection lost during the migration is reported', NEEDS_POSTGRES, async (t) => {
  const url = await createFormat1Database()
  const lock = await lockEvents(t, url)
  const messagePromise = getStartupMessage(t, url)
  await lock.waitForMigration()
  await lock.client.query(`
    SELECT pg_terminate_backend(pid) FROM pg_locks
    WHERE NOT granted AND relation = 'events'::regclass
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`)
  t.match(await messagePromise, /terminat/)
})

t.test('a migration has no timeout', NEEDS_POSTGRES, async (t) => {
  const url = await createFormat1Database()
  const lock = await lockEvents(t, url)
  const databasePromise = openTestDatabase(t, url)
  await lock.waitForMigration()
  await lock.client.query('SELECT pg_sleep(5.5); COMMIT')
  await checkReadsAndWrites(t, await databasePromise)
})

t.test('a newer database is rejected', NEEDS_POSTGRES, async (t) => {
  const url = await createDatabaseUrl()
  await openTestDatabase(t, url)
  await runSql(url, `UPDATE golemworks_schema SET hash = repeat('f', 64)`)
  t.match(await getStartupMessage(t, url), /newer than this program.*Upgrade Golemworks/)
})

t.test(
  "an operator's own index is kept, but a missing column is reported",
  NEEDS_POSTGRES,
  async (t) => {
    const indexedUrl = await createFormat1Database()
    await runSql(indexedUrl, 'CREATE INDEX operator_index ON constructs (name)')
    await openTestDatabase(t, indexedUrl)
    t.match((await listDefinitions(indexedUrl)).join(), 'operator_index')

    const alteredUrl = await createFormat1Database()
    await runSql(alteredUrl, 'ALTER TABLE constructs DROP notes')
    t.match(await getStartupMessage(t, alteredUrl), /altered outside Golemworks/)
  },
)

t.test('only the modules that are needed are loaded', NEEDS_POSTGRES, async (t) => {
  const url = await createDatabaseUrl()
  const { stdout: firstModules } = await openInChildProcess(url)
  t.ok(firstModules.includes('orm-toolchain'))
  t.notOk(/store\/embedded|pglite|fs-native-extensions/.test(firstModules))
  t.notOk((await openInChildProcess(url)).stdout.includes('orm-toolchain'))
})
