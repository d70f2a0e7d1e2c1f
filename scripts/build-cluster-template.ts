/** Builds the migrated cluster that the embedded database copies at its first start. */
import { cpSync, mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'
import { pino } from 'pino'
import { openDatabase } from '../src/store/database/database.ts'
import { getClusterPath } from '../src/store/embedded/data-directory.ts'
import { TEMPLATE_PATH } from '../src/store/embedded/pool.ts'

using dataDir = mkdtempDisposableSync(join(tmpdir(), 'golemworks-template-'))
const clusterPath = getClusterPath(dataDir.path)
await (await PGlite.create(clusterPath)).close()
await (await openDatabase({ dataDir: dataDir.path }, pino({ level: 'silent' }))).close()
cpSync(clusterPath, TEMPLATE_PATH, { recursive: true })
