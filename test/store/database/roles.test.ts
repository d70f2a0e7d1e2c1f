import t from 'tap'
import { NEEDS_POSTGRES } from '../../support/databases.ts'
import {
  checkReadsAndWrites,
  createDatabaseUrl,
  createRole,
  FORMAT_1_SQL,
  getStartupMessage,
  openTestDatabase,
  runSql,
} from './support/database.ts'

const SELECT_ANON_TABLES = `
  SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND has_table_privilege(
    'anon', format('%I.%I', schemaname, tablename), 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE, REFERENCES, TRIGGER')`

/** Like Supabase, the database grants every new table to `anon`. */
async function createDatabaseWithDefaultGrants() {
  const url = await createDatabaseUrl()
  const { role, roleUrl } = await createRole(url)
  await runSql(
    url,
    `DO 'BEGIN CREATE ROLE anon; EXCEPTION WHEN duplicate_object THEN END';
     ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO anon;
     ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC;
     ALTER DEFAULT PRIVILEGES GRANT SELECT, INSERT, UPDATE, DELETE ON TABLES TO ${role};
     CREATE TABLE notes (id int)`,
  )
  return { url, roleUrl }
}

for (const [name, setUp] of Object.entries({ new: '', upgraded: FORMAT_1_SQL })) {
  t.test(
    `anon has no access to the ${name} database, and a read/write role does`,
    NEEDS_POSTGRES,
    async (t) => {
      const { url, roleUrl } = await createDatabaseWithDefaultGrants()
      await runSql(url, setUp)
      await openTestDatabase(t, url)
      t.strictSame(await runSql(url, SELECT_ANON_TABLES), [{ tablename: 'notes' }])
      await t.rejects(runSql(url, 'SET ROLE anon; SELECT FROM tokens'), /permission denied/)
      await checkReadsAndWrites(t, await openTestDatabase(t, roleUrl))
    },
  )
}

t.test(
  'privileges that a restore grants are revoked at the next start',
  NEEDS_POSTGRES,
  async (t) => {
    const { url, roleUrl } = await createDatabaseWithDefaultGrants()
    await openTestDatabase(t, url)
    await runSql(url, 'GRANT ALL ON tokens TO anon')
    const { logs } = await openTestDatabase(t, roleUrl)
    t.match(logs.at(-1), { level: 40, table: 'tokens', role: 'anon' })
    await openTestDatabase(t, url)
    t.strictSame(await runSql(url, SELECT_ANON_TABLES), [{ tablename: 'notes' }])
  },
)

t.test('a read/write role cannot migrate', NEEDS_POSTGRES, async (t) => {
  const { url, roleUrl } = await createDatabaseWithDefaultGrants()
  t.match(await getStartupMessage(t, roleUrl), /permission denied for schema public/)
  await runSql(url, FORMAT_1_SQL)
  t.match(await getStartupMessage(t, roleUrl), /must be owner/)
})
