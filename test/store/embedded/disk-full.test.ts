import { linkSync } from 'node:fs'
import { join } from 'node:path'
import { pino } from 'pino'
import sql from 'sql-template-tag'
import t from 'tap'
import { openDatabase } from '../../../src/store/database/database.ts'
import { isDiskFull } from '../../../src/store/database/errors.ts'
import { NEEDS_EMBEDDED } from '../../support/databases.ts'
import { waitUntil } from '../../support/streams.ts'
import { mountSmallDisk, startDatabase } from './support.ts'

const DISK_FULL = { code: '53100' }
const INSERT_ROW = `INSERT INTO notes VALUES (repeat('x', 1000))`
const COUNT_ROWS = 'SELECT count(*)::int FROM notes'

async function startOnSmallDisk(t) {
  const disk = await mountSmallDisk(t, 140)
  if (!disk) return {}
  const database = await startDatabase(t, disk.dataDir)
  await database.pool.query(`CREATE TABLE notes (text text); ${INSERT_ROW}`)
  return { disk, ...database }
}

function hasCrashed(logs) {
  return logs.some(({ msg }) => msg.includes('crashed'))
}

t.test('writes fail, reads work, and writes resume with free space', NEEDS_EMBEDDED, async (t) => {
  const { disk, pool, queryValue, logs } = await startOnSmallDisk(t)
  if (!disk) return
  disk.fill()
  let rowCount = 1
  await t.rejects(async () => {
    for (; rowCount < 1000; rowCount++) await pool.query(INSERT_ROW)
  }, DISK_FULL)
  await t.rejects(pool.query(INSERT_ROW), DISK_FULL)
  t.equal(await queryValue(COUNT_ROWS), rowCount)
  t.notOk(hasCrashed(logs))

  disk.free()
  await pool.query(INSERT_ROW)
  t.equal(await queryValue(COUNT_ROWS), rowCount + 1)
})

t.test('it starts on a full disk, and recovers without a restart', NEEDS_EMBEDDED, async (t) => {
  const { disk, close } = await startOnSmallDisk(t)
  if (!disk) return
  await close()
  disk.fill()
  const { pool, queryValue } = await startDatabase(t, disk.dataDir)
  t.equal(await queryValue(COUNT_ROWS), 1)
  await t.rejects(pool.query(INSERT_ROW), DISK_FULL)
  disk.free()
  await pool.query(INSERT_ROW)
  t.equal(await queryValue(COUNT_ROWS), 2)
})

t.test('a statement that is larger than the disk fails alone', NEEDS_EMBEDDED, async (t) => {
  const { disk, pool, queryValue, logs } = await startOnSmallDisk(t)
  if (!disk) return
  const insertRows = `INSERT INTO notes SELECT repeat('x', 1000) FROM generate_series(1, 200000)`
  await t.rejects(pool.query(insertRows), DISK_FULL)
  t.equal(await queryValue(COUNT_ROWS), 1)
  await waitUntil(() => pool.query(INSERT_ROW).catch(() => false), 30_000)
  t.notOk(hasCrashed(logs))
})

t.test('a PANIC on a WAL write loses nothing, and Postgres restarts', NEEDS_EMBEDDED, async (t) => {
  const { disk, pool, queryValue, logs } = await startOnSmallDisk(t)
  if (!disk) return
  // With a second link, deleting the reserve frees no space.
  linkSync(join(disk.dataDir, 'disk-reserve'), join(disk.dataDir, 'link'))
  await pool.query('SELECT pg_switch_wal()')
  disk.fill()
  await t.rejects(pool.query(INSERT_ROW), DISK_FULL)
  t.ok(hasCrashed(logs))
  await t.rejects(pool.query(INSERT_ROW), DISK_FULL)
  await t.rejects(pool.query(INSERT_ROW), DISK_FULL)

  disk.free()
  await waitUntil(() => pool.query(INSERT_ROW).catch(() => false), 30_000)
  t.equal(await queryValue(COUNT_ROWS), 2)
})

t.test('the store classifies a PANIC and a failed restart', NEEDS_EMBEDDED, async (t) => {
  const { disk, close } = await startOnSmallDisk(t)
  if (!disk) return
  await close()
  const database = await openDatabase({ dataDir: disk.dataDir }, pino({ level: 'silent' }))
  t.teardown(() => database.close())
  const insert = sql`INSERT INTO notes VALUES (repeat('x', 1000))`
  const insertInTransaction = () => database.runTransaction(({ execute }) => execute(insert))
  linkSync(join(disk.dataDir, 'disk-reserve'), join(disk.dataDir, 'link'))
  await database.execute(sql`SELECT pg_switch_wal()`)
  disk.fill()
  for (const write of [insertInTransaction, () => database.execute(insert), insertInTransaction]) {
    t.equal(await write().catch(isDiskFull), true)
  }
  disk.free()
  await waitUntil(() => insertInTransaction().catch(() => false), 30_000)
})
