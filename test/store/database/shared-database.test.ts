import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import t from 'tap'
import { NEEDS_POSTGRES } from '../../support/databases.ts'
import {
  checkReadsAndWrites,
  createCampaign,
  createDatabaseUrl,
  createRole,
  FORMAT_1_SQL,
  getStartupMessage,
  listCampaignNames,
  openTestDatabase,
  runSql,
} from './support/database.ts'

/** Returns a function that runs Prisma 8's command line for another project, with `models`. */
function createPrisma8Project(t, url) {
  // Prisma resolves its packages from the project's directory.
  mkdirSync('.tap', { recursive: true })
  const cwd = resolve(mkdtempSync('.tap/prisma-8-'))
  t.teardown(() => rmSync(cwd, { recursive: true }))
  mkdirSync(join(cwd, 'prisma'))
  writeFileSync(
    join(cwd, 'prisma/prisma.config.ts'),
    `import { definePrismaConfig } from '@prisma/cli-engine'
     import { defineConfig } from '@prisma/orm-postgres/config'
     export default definePrismaConfig({ orm: defineConfig({ contract: './contract.prisma' }) })`,
  )
  const runPrisma = (...args) =>
    execFileSync(process.execPath, [resolve('scripts/prisma.ts'), ...args], { cwd, stdio: 'pipe' })
  return function migrateProject(fields, from) {
    const header = '// use prisma-8\ncapabilities {\n+postgres15\n+postgresDriver\n}'
    writeFileSync(join(cwd, 'prisma/contract.prisma'), `${header}\nmodel Note {\n${fields}\n}\n`)
    runPrisma('contract', 'emit')
    runPrisma('migration', 'plan', `--name=from_${from.slice(1, 6)}`, `--from=${from}`)
    runPrisma('db', 'migrate', `--db=${url}`)
    runPrisma('db', 'verify', `--db=${url}`)
  }
}

t.test('two deployments use two schemas', NEEDS_POSTGRES, async (t) => {
  const url = await createDatabaseUrl()
  const schemas = ['public', 'second', 'Third "$&" schema']
  const databases = await Promise.all(
    schemas.map((schema) => openTestDatabase(t, `${url}?schema=${encodeURIComponent(schema)}`)),
  )
  for (const [index, database] of databases.entries()) {
    await createCampaign(database, { name: schemas[index] })
  }
  t.strictSame(
    await Promise.all(databases.map(listCampaignNames)),
    schemas.map((name) => [name]),
  )
  t.strictSame(await runSql(url, 'SELECT name FROM second.campaigns'), [{ name: 'second' }])
  await checkReadsAndWrites(t, databases[2])
})

t.test(
  'a role that owns only the schema on its search_path upgrades it',
  NEEDS_POSTGRES,
  async (t) => {
    const url = await createDatabaseUrl()
    const { role, roleUrl } = await createRole(url)
    await runSql(url, `CREATE SCHEMA AUTHORIZATION ${role}`)
    await runSql(roleUrl, FORMAT_1_SQL)
    const database = await openTestDatabase(t, roleUrl)
    t.strictSame(await listCampaignNames(database), ['Format 1'])
    await checkReadsAndWrites(t, database)
  },
)

t.test(
  '?schema= does not hide the data of version 0.1, which ignored it',
  NEEDS_POSTGRES,
  async (t) => {
    const url = await createDatabaseUrl()
    await runSql(url, FORMAT_1_SQL)
    t.match(await getStartupMessage(t, `${url}?schema=golems`), /its data in schema "public"/)
    await runSql(url, 'CREATE SCHEMA golems')
    t.match(await getStartupMessage(t, `${url}?schema=golems`), /its data in schema "public"/)
    await openTestDatabase(t, url)
    t.strictSame(await listCampaignNames(await openTestDatabase(t, `${url}?schema=golems`)), [])
  },
)

t.test(
  "another application's table with one of our names is reported",
  NEEDS_POSTGRES,
  async (t) => {
    const url = await createDatabaseUrl()
    await runSql(url, 'CREATE TABLE events (id int)')
    t.match(await getStartupMessage(t, url), /"events".*another application.*\?schema=/)
    await checkReadsAndWrites(t, await openTestDatabase(t, `${url}?schema=golems`))
  },
)

t.test("another application's Prisma 7 migrations are unchanged", NEEDS_POSTGRES, async (t) => {
  const insertForeignMigration = `
    INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('1', '', 'foreign');
    CREATE TABLE notes (id int)`
  const dropOurTables = `
    DROP TABLE campaigns, tokens, constructs, events, changes, receipts, webhooks;
    DELETE FROM _prisma_migrations`
  for (const setupSql of [FORMAT_1_SQL, `${FORMAT_1_SQL}; ${dropOurTables}`]) {
    const url = await createDatabaseUrl()
    await runSql(url, `${setupSql}; ${insertForeignMigration}`)
    await checkReadsAndWrites(t, await openTestDatabase(t, url))
    t.strictSame(await runSql(url, 'SELECT migration_name AS name FROM _prisma_migrations'), [
      { name: 'foreign' },
    ])
  }
})

t.test(
  "another application's Prisma 8 migrates before and after ours",
  NEEDS_POSTGRES,
  async (t) => {
    const url = await createDatabaseUrl()
    await runSql(url, FORMAT_1_SQL)
    const migrateProject = createPrisma8Project(t, url)
    const selectRecords = `
    SELECT to_json(s) FROM prisma.signatures s UNION ALL SELECT to_json(l) FROM prisma.ledger l`

    migrateProject('id Int @id', '@empty')
    const records = await runSql(url, selectRecords)
    await openTestDatabase(t, url)
    await openTestDatabase(t, `${url}?schema=second`)
    t.strictSame(await runSql(url, selectRecords), records)

    const [{ hash }] = await runSql(
      url,
      `SELECT core_hash AS hash FROM prisma.signatures WHERE space = 'app'`,
    )
    migrateProject('id Int @id\ntext String?', hash)
    await checkReadsAndWrites(t, await openTestDatabase(t, url))
  },
)
