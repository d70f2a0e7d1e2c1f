import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pino } from 'pino'
import { startEmbedded } from '../../../src/store/embedded/pool.ts'
import { createTemporaryDirectory } from '../../support/databases.ts'

export const MB = 2 ** 20

/** Starts the embedded database until the teardown of `t`, and collects its log records. */
export async function startDatabase(t, dataDir = createTemporaryDirectory()) {
  const logs = []
  const log = pino({ level: 'debug' }, { write: (line) => logs.push(JSON.parse(line)) })
  const { pool, close } = await startEmbedded(dataDir, log)
  t.teardown(close)
  async function queryValue(sql) {
    return (await pool.query({ text: sql, rowMode: 'array' })).rows[0][0]
  }
  return { pool, close, dataDir, logs, queryValue }
}

export function getWalByteCount(dataDir) {
  const directory = join(dataDir, 'postgres/pg_wal')
  return readdirSync(directory)
    .map((name) => statSync(join(directory, name), { throwIfNoEntry: false })?.size ?? 0)
    .reduce((sum, size) => sum + size)
}

/**
 * Mounts a tmpfs in a child's mount namespace, and returns its path through /proc. If that is
 * impossible, it marks `t` as skipped and returns undefined.
 */
export async function mountSmallDisk(t, sizeMb) {
  const mountPoint = createTemporaryDirectory()
  const script = `mount -t tmpfs -o size=${sizeMb}m tmpfs "$0" && echo mounted && exec cat`
  const child = spawn('unshare', ['-rm', 'sh', '-c', script, mountPoint])
  const isMounted = await Promise.race([
    once(child.stdout, 'data').then(() => true),
    once(child, 'exit').then(
      () => false,
      () => false,
    ),
  ])
  if (!isMounted) {
    t.pass('mount a tmpfs', { skip: 'needs Linux with user namespaces (unshare -rm)' })
    return undefined
  }
  t.teardown(() => child.stdin.end())

  const path = `/proc/${child.pid}/root${mountPoint}`
  const fillerPath = join(path, 'filler')
  return {
    dataDir: join(path, 'data'),
    fill() {
      const writeFiller = () => writeFileSync(fillerPath, Buffer.alloc(sizeMb * MB), { flag: 'a' })
      t.throws(writeFiller, { code: 'ENOSPC' }, 'the disk is full')
    },
    free: () => rmSync(fillerPath),
  }
}
