import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { delimiter, dirname } from 'node:path'
import { findFreePort } from '../../scripts/free-port.ts'
import packageJson from '../../package.json' with { type: 'json' }
import { ADMIN_TOKEN, createServiceClient } from '../support/api.ts'
import { createEmbeddedDatabase, createPostgresDatabase } from '../support/databases.ts'
import { waitUntil } from '../support/streams.ts'

export const DATABASES = { Postgres: createPostgresDatabase, Embedded: createEmbeddedDatabase }

const children = []
process.once('exit', () => children.map((child) => child.kill()))
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1))

/**
 * Runs a shell command that replaces itself with a server on `PORT`, and discards its stdout.
 * `onSpawn` receives the process id before the server is ready.
 */
export async function startServer(command, settings = {}, { cwd, onSpawn } = {}) {
  const PORT = await findFreePort()
  const PATH = dirname(process.execPath) + delimiter + process.env.PATH
  const child = spawn('sh', ['-c', command], {
    env: { PATH, PORT, ...settings },
    cwd,
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  children.push(child)
  onSpawn?.(child.pid)
  const exited = once(child, 'exit')
  const url = `http://127.0.0.1:${PORT}`
  await waitUntil(() => {
    const exitStatus = child.exitCode ?? child.signalCode
    if (exitStatus !== null) throw new Error(`\`${command}\` exited with ${exitStatus}.`)
    return fetch(url, { method: 'HEAD', signal: AbortSignal.timeout(5000) }).catch(() => false)
  })
  return { url, stop: () => (child.kill(), exited) }
}

/** Runs the command of `npm start`, with the Node flags in `BENCH_NODE_FLAGS`. */
export async function startGolemworks(database, options?) {
  const command = packageJson.scripts.start.replaceAll('node ', 'node $BENCH_NODE_FLAGS ')
  const { BENCH_NODE_FLAGS } = process.env
  const settings = { ADMIN_TOKEN, RATE_LIMIT_PER_MINUTE: '0', BENCH_NODE_FLAGS, ...database }
  const server = await startServer(command, settings, options)
  return { ...server, ...createServiceClient(server.url) }
}
