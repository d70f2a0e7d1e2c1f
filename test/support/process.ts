import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { Readable } from 'node:stream'
import { ADMIN_TOKEN, createServiceClient } from './api.ts'

/**
 * Spawns the built `golemworks` command, and kills it on the teardown of `t`. `wrapper` is a command
 * that runs it, and `stdout` is a file descriptor that replaces the captured `lines`.
 */
export function spawnService(
  t,
  settings,
  { args = [], nodeArgs = [], wrapper = [], stdout = 'pipe' } = {},
) {
  const env = {
    PATH: process.env.PATH,
    PORT: '0',
    RATE_LIMIT_PER_MINUTE: '0',
    ADMIN_TOKEN,
    ...settings,
  }
  const [command, ...commandArgs] = [
    ...wrapper,
    process.execPath,
    ...nodeArgs,
    'dist/main.js',
    ...args,
  ]
  const child = spawn(command, commandArgs, { env, stdio: ['pipe', stdout, 'pipe'] })
  const lines = []
  let stderr = ''
  child.stderr.on('data', (data) => (stderr += data))
  const exited = once(child, 'close').then(([code]) => ({ code, stderr, lines }))

  const { promise: ready, resolve, reject } = Promise.withResolvers()
  createInterface(child.stdout ?? Readable.from([])).on('line', (line) => {
    lines.push(line)
    if (line.includes('is ready')) resolve(JSON.parse(line).url)
  })
  exited.then(() => reject(new Error(`The service exited: ${stderr}`)))
  ready.catch(() => {})

  function kill(signal = 'SIGKILL') {
    child.kill(signal)
    return exited
  }
  t.teardown(() => kill())
  return { child, pid: child.pid, lines, ready, exited, kill }
}

export async function startProcess(t, settings, options?) {
  const serviceProcess = spawnService(t, settings, options)
  return { ...serviceProcess, ...createServiceClient(await serviceProcess.ready) }
}
