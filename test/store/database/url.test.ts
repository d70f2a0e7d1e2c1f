import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import sql from 'sql-template-tag'
import t from 'tap'
import { NEEDS_POSTGRES, POSTGRES_URL } from '../../support/databases.ts'
import { getStartupMessage, openTestDatabase, runSql } from './support/database.ts'
import { startTlsPostgres } from './support/servers.ts'

const SSL_MODES = ['', 'disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full']
const SELECT_IS_ENCRYPTED = sql`SELECT ssl::text AS json FROM pg_stat_ssl WHERE pid = pg_backend_pid()`

function connectWithPsql(url) {
  const args = ['-XAtw', '-c', SELECT_IS_ENCRYPTED.text, url]
  return spawnSync('psql', args, { encoding: 'utf8' }).stdout.trim() || 'failed'
}

async function connectWithService(t, url) {
  try {
    const database = await openTestDatabase(t, url)
    return (await database.queryText(SELECT_IS_ENCRYPTED).finally(database.close))[0]
  } catch (error) {
    if (error.constructor.name !== 'StartupError') throw error
    return 'failed'
  }
}

async function compareWithPsql(t, address, parameters) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))
  const url = `${address}?${query.toString()}`
  t.equal(await connectWithService(t, url), connectWithPsql(url), url)
}

t.test('a URL means what it means to psql', NEEDS_POSTGRES, async (t) => {
  const { port, certificatePath, otherCertificatePath, socketDirectory } = await startTlsPostgres(
    t,
    [
      'local all all trust',
      'host all golemworks all trust',
      'hostssl all encrypted all trust',
      'hostnossl all unencrypted all trust',
      'hostssl all authenticated all scram-sha-256',
    ],
  )
  await runSql(
    `postgres://golemworks@127.0.0.1:${port}/postgres`,
    `CREATE USER encrypted SUPERUSER; CREATE USER unencrypted SUPERUSER;
     CREATE USER authenticated SUPERUSER PASSWORD 'p@ss+w/rd'`,
  )

  const servers = [
    'golemworks@localhost',
    'golemworks@127.0.0.1',
    'encrypted@localhost',
    'unencrypted@localhost',
  ]
  for (const server of servers) {
    for (const sslmode of SSL_MODES) {
      for (const sslrootcert of ['', certificatePath, otherCertificatePath]) {
        await compareWithPsql(t, `postgres://${server}:${port}/postgres`, { sslmode, sslrootcert })
      }
    }
  }

  for (const url of [
    `postgres://authenticated:p%40ss+w%2Frd@localhost:${port}/postgres?channel_binding=require`,
    `postgres://localhost/?port=${port}&dbname=postgres&user=authenticated&password=p%40ss+w%2Frd`,
    `postgres://golemworks@localhost:${port}/postgres?ssl=true`,
    `postgres:///postgres?host=${socketDirectory}&port=${port}&user=golemworks&sslmode=require`,
  ]) {
    t.not(connectWithPsql(url), 'failed')
    t.equal(await connectWithService(t, url), connectWithPsql(url), url)
  }

  const message = await getStartupMessage(
    t,
    `postgres://authenticated:hunter2@localhost:${port}/postgres`,
  )
  t.match(message, /password authentication failed/)
  t.notMatch(message, /hunter2/)
  t.match(
    await getStartupMessage(
      t,
      `postgres://golemworks@localhost:${port}/postgres?sslmode=verify-full`,
    ),
    /self.signed certificate/,
  )
})

t.test('a server without TLS', NEEDS_POSTGRES, async (t) => {
  const [{ ssl }] = await runSql(POSTGRES_URL, 'SHOW ssl')
  if (ssl === 'on') return
  t.match(await getStartupMessage(t, `${POSTGRES_URL}?sslmode=require`), /does not support SSL/)
  const url = new URL('/missing', POSTGRES_URL).href
  t.match(await getStartupMessage(t, url), /DATABASE_URL: database "missing" does not exist$/)
})

t.test('connect_timeout replaces the default of 3 seconds', async (t) => {
  await using server = createServer((socket) => socket.resume()).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const url = `postgres://user@127.0.0.1:${server.address().port}/name`
  t.match(await getStartupMessage(t, url), /no response in 3000 ms/)
  t.match(await getStartupMessage(t, `${url}?connect_timeout=2`), /no response in 2000 ms/)
})

t.test('an invalid URL is reported without its password', async (t) => {
  const address = 'postgres://user:hunter2@127.0.0.1'
  for (const [suffix, expected] of [
    [':port/name', /Invalid URL/],
    ['/name?sslmode=always', /sslmode must be disable, allow/],
    ['/name?sslmode=verify-ca', /requires sslrootcert/],
    ['/name?sslmode=require&sslrootcert=system', /requires sslmode=verify-full/],
    ['/name?sslrootcert=/missing.crt', /missing\.crt/],
    ['/name?connect_timeout=soon', /connect_timeout must be an integer/],
    ['/name?connection_limit=0', /connection_limit must be an integer from 1/],
    [`/name?schema=${'x'.repeat(64)}`, /schema must be at most 63 bytes/],
  ]) {
    const message = await getStartupMessage(t, address + suffix)
    t.match(message, expected)
    t.notMatch(message, /hunter2/)
  }
})
