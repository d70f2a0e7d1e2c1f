import { cpSync, globSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'
import t from 'tap'
import { StartupError } from '../../../src/package.ts'
import { startEmbedded } from '../../../src/store/embedded/pool.ts'
import { createTemporaryDirectory, NEEDS_EMBEDDED } from '../../support/databases.ts'
import { mountSmallDisk, startDatabase } from './support.ts'

async function expectStartupError(t, dataDir, causePattern) {
  const error = await startEmbedded(dataDir).catch((reason) => reason)
  t.type(error, StartupError)
  t.match(error.message, /^Cannot open DATA_DIR [^\n]+$/)
  t.match(error.message, causePattern)
}

t.test('a copy without empty directories opens', NEEDS_EMBEDDED, async (t) => {
  // Release 0.1.0 creates its cluster with PGlite's defaults, as this does.
  const source = createTemporaryDirectory()
  const postgres = await PGlite.create(join(source, 'postgres'))
  await postgres.exec(`CREATE TABLE golems AS SELECT 'Rusty' AS name`)
  await postgres.close()

  const copy = createTemporaryDirectory()
  for (const entry of readdirSync(source, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name)
    if (entry.isFile()) cpSync(path, path.replace(source, copy))
  }
  const { pool, queryValue, logs } = await startDatabase(t, copy)
  await pool.query('CHECKPOINT')
  t.equal(await queryValue('SELECT name FROM golems'), 'Rusty')
  t.notOk(logs.some(({ level }) => level > 30))
})

t.test('a start-up failure is one line with its cause', NEEDS_EMBEDDED, async (t) => {
  await expectStartupError(t, 'package.json', /EEXIST/)

  const { dataDir, close } = await startDatabase(t)
  await expectStartupError(t, dataDir, /another process has locked/)
  await close()

  for (const path of globSync(join(dataDir, 'postgres/pg_wal/0*'))) rmSync(path)
  await expectStartupError(t, dataDir, /checkpoint record/)
  writeFileSync(join(dataDir, 'postgres/global/pg_control'), 'corrupt')
  await expectStartupError(t, dataDir, /pg_control/)
  rmSync(join(dataDir, 'postgres/global/pg_control'))
  await expectStartupError(t, dataDir, /pg_control/)
  rmSync(join(dataDir, 'postgres'), { recursive: true })
  mkdirSync(join(dataDir, 'postgres'))
  await expectStartupError(t, dataDir, /PG_VERSION/)
})

t.test('a first start without space leaves no partial cluster', NEEDS_EMBEDDED, async (t) => {
  const disk = await mountSmallDisk(t, 10)
  if (!disk) return
  await expectStartupError(t, disk.dataDir, /no space left/i)
  t.same(readdirSync(disk.dataDir), ['lock'])
})
