import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import t from 'tap'
import { openCluster } from '../../../src/store/embedded/cluster.ts'
import { getClusterPath, prepareCluster } from '../../../src/store/embedded/data-directory.ts'
import { TEMPLATE_PATH } from '../../../src/store/embedded/pool.ts'
import { createTemporaryDirectory, NEEDS_EMBEDDED } from '../../support/databases.ts'
import { startDatabase } from './support.ts'

t.test('every commit is synced to disk before it returns', NEEDS_EMBEDDED, async (t) => {
  const dataDir = createTemporaryDirectory()
  prepareCluster(dataDir, TEMPLATE_PATH)
  const { postgres } = await openCluster(getClusterPath(dataDir), {
    onOperation() {},
    onWalWrite() {},
    onDiskFull() {},
    onCrash: (cause) => t.bailout(cause),
  })
  await postgres.exec('CREATE TABLE golems (name text)')
  const getFsyncCalls = t.capture(fs, 'fsyncSync', fs.fsyncSync)
  syncBuiltinESMExports()
  for (const name of ['Rusty', 'Dusty', 'Musty']) {
    await postgres.query('INSERT INTO golems VALUES ($1)', [name])
    t.ok(getFsyncCalls().length > 0, name)
  }
  await postgres.close()
})

t.test('a new connection inherits no transaction or statement', NEEDS_EMBEDDED, async (t) => {
  const { pool, queryValue } = await startDatabase(t)
  const insert = { name: 'insert', text: 'INSERT INTO golems VALUES ($1)', values: ['Rusty'] }
  await pool.query('CREATE TABLE golems (name text)')
  const client = await pool.connect()
  await client.query('BEGIN')
  await client.query(insert)
  const abandonedQuery = client.query('SELECT pg_sleep(0.05)').catch(() => {})
  client.release(true)

  await pool.query(insert)
  t.equal(await queryValue('SELECT count(*)::int FROM golems'), 1)
  await abandonedQuery
})
