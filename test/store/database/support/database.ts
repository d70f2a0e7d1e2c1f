import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { Client } from 'pg'
import { pino } from 'pino'
import sql from 'sql-template-tag'
import { openDatabase } from '../../../../src/store/database/database.ts'
import { createPostgresDatabase } from '../../../support/databases.ts'

export const FORMAT_1_SQL = readFileSync(new URL('format-1.sql', import.meta.url), 'utf8')

export async function createDatabaseUrl() {
  return (await createPostgresDatabase()).DATABASE_URL
}

/** Opens the database until the teardown of `t`. */
export async function openTestDatabase(t, databaseUrl, settings = {}) {
  const logs = []
  const log = pino({ level: 'debug' }, { write: (line) => logs.push(JSON.parse(line)) })
  const database = await openDatabase({ databaseUrl, dataDir: '', ...settings }, log)
  let closePromise
  const close = () => (closePromise ??= database.close())
  t.teardown(close)
  return { ...database, close, logs }
}

/** Returns the message of the one-line StartupError that opening the database must fail with. */
export async function getStartupMessage(t, databaseUrl) {
  const error = await openTestDatabase(t, databaseUrl).then(
    () => new Error('The database opened'),
    (cause) => cause,
  )
  t.equal(error.constructor.name, 'StartupError')
  t.match(error.message, /^.*DATABASE_URL.*$/)
  return error.message
}

export async function connectClient(t, url) {
  const client = new Client(url)
  await client.connect()
  t.teardown(() => client.end())
  return client
}

/** Returns the rows of the last statement in `text`. */
export async function runSql(url, text) {
  const client = new Client(url)
  await client.connect()
  try {
    return [await client.query(text)].flat().at(-1).rows
  } finally {
    await client.end()
  }
}

/** Creates a login role with no privileges, and returns it with its URL for the same database. */
export async function createRole(databaseUrl) {
  const role = `role_${randomUUID().replaceAll('-', '')}`
  await runSql(databaseUrl, `CREATE ROLE ${role} LOGIN`)
  const url = new URL(databaseUrl)
  url.username = role
  return { role, roleUrl: url.href }
}

export function createCampaign(connection, fields = {}) {
  const defaults = { id: randomUUID(), name: 'Campaign', format: 2, createdAt: new Date() }
  return connection.models.Campaign.create({ ...defaults, ...fields })
}

export function listCampaignNames(connection) {
  return connection.queryText(sql`SELECT name AS json FROM public.campaigns ORDER BY name`)
}

/** Writes and reads through models, raw SQL and transactions, on several connections at once. */
export async function checkReadsAndWrites(t, database) {
  const createdAt = new Date('2027-03-04T05:06:07.089Z')
  async function writeAndRead(_, index) {
    const { id } = await createCampaign(database, { createdAt })
    const update = sql`UPDATE public.campaigns SET revision = revision + ${index}::int WHERE id = ${id}::uuid`
    await database.execute(update)
    await database.runTransaction((transaction) => transaction.execute(update))
    const [revision] = await database.queryJson(
      sql`SELECT revision::text AS json FROM public.campaigns WHERE id = ${id}::uuid`,
    )
    const campaign = await database.models.Campaign.where({ id }).first()
    return [revision, campaign.createdAt.toISOString()]
  }
  t.strictSame(
    await Promise.all(Array.from({ length: 30 }, writeAndRead)),
    Array.from({ length: 30 }, (_, index) => [index * 2, createdAt.toISOString()]),
  )
}
