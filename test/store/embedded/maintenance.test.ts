import { setTimeout as sleep } from 'node:timers/promises'
import t from 'tap'
import { createTemporaryDirectory, NEEDS_EMBEDDED } from '../../support/databases.ts'
import { waitUntil } from '../../support/streams.ts'
import { getWalByteCount, MB, startDatabase } from './support.ts'

const CREATE_TABLE = 'CREATE TABLE IF NOT EXISTS notes (id serial PRIMARY KEY, text text)'
const TABLE_SIZE = `SELECT pg_total_relation_size('notes')::int`

function formatInsert(rowCount, rowBytes = 1000) {
  return `INSERT INTO notes (text) SELECT repeat('x', ${rowBytes}) FROM generate_series(1, ${rowCount})`
}

function findStep(logs, pattern, isCanceled = false) {
  return logs.find((log) => pattern.test(log.statement) && log.isCanceled === isCanceled)
}

t.test('short runs reclaim the space of earlier runs', NEEDS_EMBEDDED, async (t) => {
  const dataDir = createTemporaryDirectory()
  const sizes = []
  for (let runIndex = 0; runIndex < 4; runIndex++) {
    const { pool, close, logs, queryValue } = await startDatabase(t, dataDir)
    if (runIndex > 0) await waitUntil(() => findStep(logs, /VACUUM.* notes/), 30_000)
    await pool.query(`${CREATE_TABLE}; DELETE FROM notes; ${formatInsert(1000)}`)
    sizes.push(await queryValue(TABLE_SIZE))
    await close()
  }
  t.ok(sizes[3] < 2.5 * sizes[0], sizes.join())
})

t.test('constant writes bound the table and the WAL', NEEDS_EMBEDDED, async (t) => {
  const { pool, dataDir, queryValue } = await startDatabase(t)
  await pool.query(`${CREATE_TABLE}; ${formatInsert(2000)}`)
  // One connection stays checked out, as it might during an import.
  const client = await pool.connect()
  let maxWalBytes = 0
  for (let index = 0; index < 70; index++) {
    await client.query('BEGIN')
    await client.query(`UPDATE notes SET id = -id, text = repeat('${index % 10}', 1000)`)
    await client.query('COMMIT')
    maxWalBytes = Math.max(maxWalBytes, getWalByteCount(dataDir))
  }
  client.release()
  t.ok(maxWalBytes < 65 * MB, `${maxWalBytes} bytes of WAL, after about 170 MB were written`)
  const tableBytes = await queryValue(TABLE_SIZE)
  // The bound allows for a slow machine, which cancels its first vacuums. Without any it is 160 MB.
  t.ok(tableBytes < 60 * MB, `${tableBytes} bytes in the table`)
})

t.test('a cached plan follows the index after a table grows', NEEDS_EMBEDDED, async (t) => {
  const { pool, logs, queryValue } = await startDatabase(t)
  await pool.query(`${CREATE_TABLE}; ${formatInsert(1)}; ANALYZE notes`)
  await pool.query('PREPARE find_note AS SELECT * FROM notes WHERE id = 1')
  t.match(await queryValue('EXPLAIN EXECUTE find_note'), /Seq Scan/)
  await pool.query(formatInsert(500))
  await waitUntil(() => findStep(logs, /ANALYZE notes/), 30_000)
  t.match(await queryValue('EXPLAIN EXECUTE find_note'), /Index Scan/)
})

t.test('nothing runs in an open transaction, or without writes', NEEDS_EMBEDDED, async (t) => {
  const { pool, logs } = await startDatabase(t)
  const client = await pool.connect()
  await client.query(`BEGIN; ${CREATE_TABLE}; ${formatInsert(20_000)}`)
  logs.length = 0
  await client.query('SELECT 1')
  await sleep(1200)
  t.same(logs, [])
  await client.query('COMMIT')
  client.release()

  await waitUntil(() => findStep(logs, /VACUUM.* notes/), 30_000)
  await waitUntil(async () => {
    logs.length = 0
    await sleep(1500)
    return logs.length === 0
  }, 30_000)
  await pool.query('SELECT count(*) FROM notes')
  await sleep(1200)
  t.same(logs, [])
})

t.test('a long VACUUM yields to reads, and completes later', NEEDS_EMBEDDED, async (t) => {
  const { pool, logs, queryValue } = await startDatabase(t)
  await pool.query(`${CREATE_TABLE}; ${formatInsert(400_000, 100)}; DELETE FROM notes`)
  await waitUntil(async () => {
    await pool.query('SELECT 1')
    return findStep(logs, /VACUUM.* notes/, true)
  }, 30_000)
  t.notOk(findStep(logs, /VACUUM.* notes/))
  await waitUntil(() => findStep(logs, /VACUUM.* notes/), 30_000)
  t.equal(await queryValue(`SELECT pg_relation_size('notes')::int`), 0)
})
