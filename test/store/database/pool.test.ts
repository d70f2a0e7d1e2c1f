import { setTimeout as sleep } from 'node:timers/promises'
import sql from 'sql-template-tag'
import t from 'tap'
import { isRejectedStatement, isUnavailable } from '../../../src/store/database/errors.ts'
import { NEEDS_POSTGRES } from '../../support/databases.ts'
import {
  checkReadsAndWrites,
  createCampaign,
  createDatabaseUrl,
  FORMAT_1_SQL,
  listCampaignNames,
  openTestDatabase,
  runSql,
} from './support/database.ts'
import { startPgBouncer } from './support/servers.ts'

const SELECT_PROCESS_ID = sql`SELECT pg_backend_pid()::text AS json`
const ROUTES = {
  'a direct connection': async (_t, url) => url,
  'PgBouncer in session mode': (t, url) => startPgBouncer(t, url, 'session'),
  'PgBouncer in transaction mode': (t, url) => startPgBouncer(t, url, 'transaction'),
}

for (const [name, startRoute] of Object.entries(ROUTES)) {
  t.test(`${name}: migration, schemas, DateStyle and time zone`, NEEDS_POSTGRES, async (t) => {
    const directUrl = await createDatabaseUrl()
    const alterDatabase = `ALTER DATABASE ${new URL(directUrl).pathname.slice(1)}`
    await runSql(
      directUrl,
      `${FORMAT_1_SQL}; CREATE SCHEMA second;
       ${alterDatabase} SET DateStyle = 'SQL, DMY'; ${alterDatabase} SET TimeZone = 'Asia/Kathmandu'`,
    )
    const url = await startRoute(t, directUrl)
    const settings = { databasePoolSize: 5 }
    const databases = await Promise.all(
      [url, url].map((each) => openTestDatabase(t, each, settings)),
    )
    // This would be rejected if it started before the migration of `public`.
    databases.push(await openTestDatabase(t, `${url}?schema=second`, settings))
    const { createdAt } = await databases[0].models.Campaign.first()
    t.equal(createdAt.toISOString(), '2027-01-02T03:04:05.678Z')
    await Promise.all(databases.map((database) => checkReadsAndWrites(t, database)))
    t.equal((await listCampaignNames(databases[0])).length, 61)
    t.equal((await listCampaignNames(databases[2])).length, 30)
    if (url === directUrl) return

    const [session] = await runSql(
      url,
      `SELECT current_setting('statement_timeout') AS timeout, current_setting('DateStyle') AS style,
         (SELECT count(*)::int FROM pg_prepared_statements) AS "statementCount"`,
    )
    t.strictSame(session, { timeout: '0', style: 'SQL, DMY', statementCount: 0 })
  })

  t.test(`${name}: timeouts`, NEEDS_POSTGRES, async (t) => {
    const directUrl = await createDatabaseUrl()
    const database = await openTestDatabase(t, await startRoute(t, directUrl))
    const sleepInTransaction = (campaignName, seconds, options) =>
      database.runTransaction(async (transaction) => {
        await createCampaign(transaction, { name: campaignName })
        await transaction.execute(sql`SELECT pg_sleep(${seconds}::float8)`)
      }, options)

    const [extended, ...timedOut] = await Promise.allSettled([
      sleepInTransaction('extended', 5.5, { timeoutMs: 60_000 }),
      sleepInTransaction('default', 60),
      sleepInTransaction('shortened', 3, { timeoutMs: 200 }),
      database.execute(sql`SELECT pg_sleep(60)`),
    ])
    t.equal(extended.status, 'fulfilled')
    for (const { reason } of timedOut) {
      t.strictSame(
        [isUnavailable(reason), isRejectedStatement(reason)],
        [true, false],
        reason.message,
      )
    }

    // A write on a connection with its transaction still open would not be visible to another.
    await Promise.all(Array.from({ length: 10 }, () => createCampaign(database, { name: 'later' })))
    t.strictSame(
      await runSql(directUrl, 'SELECT name, count(*)::int FROM campaigns GROUP BY 1 ORDER BY 1'),
      [
        { name: 'extended', count: 1 },
        { name: 'later', count: 10 },
      ],
    )
  })
}

t.test('DATABASE_POOL_SIZE overrides connection_limit', NEEDS_POSTGRES, async (t) => {
  const url = `${await createDatabaseUrl()}?connection_limit=2`
  for (const [databasePoolSize, expectedCount] of [
    [undefined, 2],
    [3, 3],
    [1, 1],
  ]) {
    const database = await openTestDatabase(t, url, { databasePoolSize })
    const query = sql`SELECT pg_backend_pid()::text AS json FROM pg_sleep(0.05)`
    const processIds = await Promise.all(
      Array.from({ length: 12 }, () => database.queryText(query)),
    )
    t.equal(new Set(processIds.flat()).size, expectedCount)
  }
})

t.test('a connection is replaced after many uses, with its plans', NEEDS_POSTGRES, async (t) => {
  const database = await openTestDatabase(t, await createDatabaseUrl(), { databasePoolSize: 1 })
  const processIds = new Set()
  for (let count = 0; count < 5001; count++) {
    processIds.add((await database.queryText(SELECT_PROCESS_ID))[0])
  }
  t.equal(processIds.size, 2)
})

t.test('a terminated connection is unavailable, and is replaced', NEEDS_POSTGRES, async (t) => {
  const database = await openTestDatabase(t, await createDatabaseUrl())
  const terminate = sql`SELECT pg_terminate_backend(pg_backend_pid())`
  t.equal(await database.execute(terminate).catch(isUnavailable), true)
  t.equal(
    await database.runTransaction(({ execute }) => execute(terminate)).catch(isUnavailable),
    true,
  )
  await checkReadsAndWrites(t, database)
})

t.test('an idle pool sends no query', NEEDS_POSTGRES, async (t) => {
  const url = await createDatabaseUrl()
  await (await openTestDatabase(t, url)).queryText(SELECT_PROCESS_ID)
  const selectActivity = `
    SELECT pid, query_start FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = 'golemworks'`
  const activity = await runSql(url, selectActivity)
  t.equal(activity.length, 1)
  await sleep(3000)
  t.strictSame(await runSql(url, selectActivity), activity)
})
