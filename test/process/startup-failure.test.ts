import { once } from 'node:events'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import t from 'tap'
import { ADMIN_TOKEN } from '../support/api.ts'
import { createEmbeddedDatabase } from '../support/databases.ts'
import { spawnService } from '../support/process.ts'
import { createPreloadArgs, isDatabaseClosed, requireCommand } from './support.ts'

const DATABASE_URL = 'postgres://user:hunter2@127.0.0.1:1/database'
/** Removes root's privileges, and the network, so that no DNS query leaves the machine. */
const UNPRIVILEGED_WRAPPER = ['unshare', '--user', '--net']

t.setTimeout(600_000)
const database = await createEmbeddedDatabase()
const tokenFile = join(database.DATA_DIR, 'admin-token')

async function expectFailure(t, pattern, settings, options?) {
  const { code, stderr } = await spawnService(t, { ...database, ...settings }, options).exited
  t.equal(code, 1, stderr)
  t.match(stderr, /^golemworks: .+\n$/)
  t.match(stderr, pattern)
  t.notMatch(stderr, new RegExp(`hunter2|${ADMIN_TOKEN}| at .*:\\d+:\\d+`))
}

t.test('an invalid setting', async (t) => {
  for (const [name, settings] of [
    ['PORT', { PORT: 'eighty' }],
    ['ADMIN_TOKEN', { ADMIN_TOKEN: 'hunter2' }],
    ['ADMIN_TOKEN', { ADMIN_TOKEN: '', DATABASE_URL }],
    ['DATABASE_URL', { DATABASE_URL: 'mysql://user:hunter2@127.0.0.1/database' }],
    ['DATABASE_URL', { DATABASE_URL }],
    ['DATA_DIR', { DATA_DIR: 'package.json' }],
    ['CORS_ORIGINS', { CORS_ORIGINS: 'a.example' }],
    ['TRUST_PROXY', { TRUST_PROXY: '127.0.0.0/99' }],
    ['LOG_LEVEL', { LOG_LEVEL: 'loud' }],
  ]) {
    await expectFailure(t, name, settings)
  }
})

t.test('an invalid argument', async (t) => {
  await expectFailure(t, /Unknown option 'token'.*--help/, {}, { args: ['--token=hunter2'] })
  await expectFailure(t, /positional argument/, {}, { args: [DATABASE_URL] })
})

t.test('a port that is in use', async (t) => {
  await using server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  await expectFailure(t, /PORT \d+.*already in use/, { PORT: server.address().port })
  t.ok(isDatabaseClosed(database))
})

t.test(
  'a missing privilege or network',
  requireCommand(...UNPRIVILEGED_WRAPPER, 'true'),
  async (t) => {
    const options = { wrapper: UNPRIVILEGED_WRAPPER }
    await expectFailure(t, /PORT 80.*permission denied/, { HOST: '0.0.0.0', PORT: '80' }, options)
    await expectFailure(t, /HOST.*getaddrinfo/, { HOST: 'golemworks.invalid' }, options)
    writeFileSync(tokenFile, ADMIN_TOKEN, { mode: 0 })
    await expectFailure(t, /ADMIN_TOKEN.*admin-token.*EACCES/, { ADMIN_TOKEN: '' }, options)
    rmSync(tokenFile)
  },
)

t.test('an admin-token file that is unwritable or too short', async (t) => {
  mkdirSync(`${tokenFile}.new`)
  await expectFailure(t, /ADMIN_TOKEN.*admin-token.*EISDIR/, { ADMIN_TOKEN: '' })
  writeFileSync(tokenFile, 'hunter2')
  await expectFailure(t, /admin-token has fewer than 32/, { ADMIN_TOKEN: '' })
  t.ok(isDatabaseClosed(database))
})

t.test('an old Node version', async (t) => {
  const nodeArgs = createPreloadArgs(
    `Object.defineProperty(process.versions, 'node', { value: '24.1.0' })`,
  )
  await expectFailure(t, /Node 26.*Node 24\.1\.0/, {}, { nodeArgs })
})

t.test('an unexpected error outside the awaited calls', async (t) => {
  const nodeArgs = createPreloadArgs(`process.on('newListener', (name) => {
    if (name !== 'SIGTERM') return
    void Promise.reject(new Error('first\\n' + process.env.ADMIN_TOKEN + ' ${DATABASE_URL}'))
  })`)
  await expectFailure(t, /Start-up failed: first <ADMIN_TOKEN>/, {}, { nodeArgs })
})
