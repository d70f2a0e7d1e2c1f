import { resolve } from 'node:path'
import { Client, Pool, type DatabaseError } from 'pg'
import type { BaseLogger } from 'pino'
import { resolvePackagePath, StartupError } from '../../package.ts'
import type { Server } from '../database/server.ts'
import { lockDataDirectory, prepareCluster } from './data-directory.ts'
import { relabelAsDiskFull } from './errors.ts'
import { Supervisor } from './supervisor.ts'
import { WorkerSocket } from './worker-socket.ts'

/** Requests queue for the one connection, behind work as long as a large clock step. */
const CONNECTION_TIMEOUT_MS = 30_000

/** A migrated cluster from the build. Creating one at the first start would double peak memory. */
export const TEMPLATE_PATH = resolvePackagePath('dist/cluster-template')

function createPool(supervisor: Supervisor): Pool {
  const pool = new Pool({
    stream: () => new WorkerSocket(supervisor),
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: CONNECTION_TIMEOUT_MS,
  })
  // The supervisor logs a crash, and an error event without a listener would end the process.
  pool.on('error', () => {})
  pool.on('connect', (client) => {
    client.on('error', () => {})
    if (!(client instanceof Client)) return
    client.connection.prependListener('errorMessage', (error: DatabaseError) => {
      if (supervisor.isDiskFull) relabelAsDiskFull(error)
    })
  })
  return pool
}

async function startSupervisedServer(dataDir: string, log?: BaseLogger): Promise<Server> {
  await using resources = new AsyncDisposableStack()
  resources.defer(lockDataDirectory(dataDir))
  prepareCluster(dataDir, TEMPLATE_PATH)

  const supervisor = new Supervisor(dataDir, log)
  await supervisor.ensureStarted()
  resources.defer(() => supervisor.stopWorker())
  const pool = createPool(supervisor)
  resources.defer(() => pool.end())

  const serverResources = resources.move()
  return { pool, isEmbedded: true, close: () => serverResources.disposeAsync() }
}

export async function startEmbedded(dataDir: string, log?: BaseLogger): Promise<Server> {
  const path = resolve(dataDir)
  return startSupervisedServer(path, log).catch((error: Error) => {
    const cause = error.message.replaceAll(/\s+/g, ' ')
    throw new StartupError(`Cannot open DATA_DIR ${path}: ${cause}`)
  })
}
