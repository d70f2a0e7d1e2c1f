import { execFileSync } from 'node:child_process'
import { closeSync, constants, existsSync, openSync, readFileSync, rmSync } from 'node:fs'
import { Socket } from 'node:net'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import t from 'tap'
import { createServiceClient } from '../support/api.ts'
import { createEmptyDatabase, createTemporaryDirectory } from '../support/databases.ts'
import { spawnService, startProcess } from '../support/process.ts'
import { waitUntil } from '../support/streams.ts'
import {
  createPreloadArgs,
  isDatabaseClosed,
  NEEDS_TERMINAL,
  requireCommand,
  TERMINAL_WRAPPER,
} from './support.ts'

/** These requests log 2 MB, which exceeds the service's buffer and the kernel's together. */
const REQUEST_COUNT = 600
const LONG_PATH = `/${'x'.repeat(3500)}`
const MOUNT_WRAPPER = ['unshare', '--map-root-user', '--mount']
const STOP_OUTPUT = '\x13'
const START_OUTPUT = '\x11'

t.setTimeout(600_000)
const database = await createEmptyDatabase()

async function overflowLog(url) {
  await createServiceClient(url).createCampaign()
  for (let index = 0; index < REQUEST_COUNT; index++) await (await fetch(url + LONG_PATH)).text()
}

/** Expects valid JSON in every line, and every request to be either logged or counted. */
async function expectDropReport(t, getLines) {
  await waitUntil(() => getLines().some((line) => line.includes('dropped log lines')))
  const entries = getLines().map((line) => JSON.parse(line))
  const { droppedLineCount } = entries.find((entry) => entry.droppedLineCount > 0)
  const loggedCount = entries.filter(({ path }) => path === LONG_PATH).length
  t.equal(loggedCount + droppedLineCount, REQUEST_COUNT)
}

async function expectCleanExit(t, service) {
  const { code, stderr } = await service.kill('SIGTERM')
  t.same({ code, stderr }, { code: 0, stderr: '' })
  t.ok(isDatabaseClosed(database))
}

function openPipeReader(t, path) {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
  const socket = new Socket({ fd, writable: false })
  t.teardown(() => socket.destroy())
  const lines = []
  createInterface(socket).on('line', (line) => lines.push(line))
  return { socket, lines }
}

async function startWithPipe(t) {
  const path = join(createTemporaryDirectory(), 'log')
  execFileSync('mkfifo', [path])
  const reader = openPipeReader(t, path)
  const stdout = openSync(path, 'w')
  const service = spawnService(t, database, { stdout })
  closeSync(stdout)
  const { url } = JSON.parse(
    await waitUntil(() => reader.lines.find((line) => line.includes('is ready'))),
  )
  return { service, url, path, reader }
}

t.test('a pipe that is not read', async (t) => {
  const { service, url, reader } = await startWithPipe(t)
  reader.socket.pause()
  await overflowLog(url)
  reader.socket.resume()
  await expectDropReport(t, () => reader.lines)

  reader.socket.pause()
  await overflowLog(url)
  await expectCleanExit(t, service)
  await waitUntil(() => reader.socket.resume().readableEnded)
  t.doesNotThrow(() => reader.lines.map((line) => JSON.parse(line)), 'no line is partial')
})

t.test('a pipe that is closed and later reopened', async (t) => {
  const { service, url, path, reader } = await startWithPipe(t)
  reader.socket.destroy()
  await overflowLog(url)
  const { socket, lines } = openPipeReader(t, path)
  await expectDropReport(t, () => lines)
  socket.destroy()
  await expectCleanExit(t, service)
})

t.test('a socket that is not read', async (t) => {
  const service = await startProcess(t, database)
  service.child.stdout.pause()
  await overflowLog(service.url)
  service.child.stdout.resume()
  await expectDropReport(t, () => service.lines)
  await expectCleanExit(t, service)
})

t.test('a stopped terminal', NEEDS_TERMINAL, async (t) => {
  const service = await startProcess(t, database, { wrapper: TERMINAL_WRAPPER })
  service.child.stdin.write(STOP_OUTPUT)
  await overflowLog(service.url)
  service.child.stdin.write(START_OUTPUT)
  await expectDropReport(t, () => service.lines.filter((line) => !line.startsWith('Sign in')))

  service.child.stdin.write(STOP_OUTPUT)
  await overflowLog(service.url)
  process.kill(JSON.parse(service.lines[0]).pid, 'SIGTERM')
  t.equal((await service.exited).code, 0)
})

t.test('a full disk', requireCommand(...MOUNT_WRAPPER, 'true'), async (t) => {
  const directory = createTemporaryDirectory()
  const script = `mount -t tmpfs -o size=2m tmpfs "$0" && head -c 2000000 /dev/zero > "$0/filler" &&
    exec "$@" > "$0/log"`
  const service = spawnService(t, database, {
    wrapper: [...MOUNT_WRAPPER, 'sh', '-c', script, directory],
  })
  const mountPath = `/proc/${service.pid}/root${directory}`
  const getLines = () => readFileSync(`${mountPath}/log`, 'utf8').split('\n').slice(0, -1)
  await waitUntil(() => existsSync(`${mountPath}/log`))
  const { url } = JSON.parse(
    await waitUntil(() => getLines().find((line) => line.includes('is ready'))),
  )
  await overflowLog(url)
  rmSync(`${mountPath}/filler`)
  await expectDropReport(t, getLines)

  await overflowLog(url)
  await expectCleanExit(t, service)
})

t.test('a crash flushes the buffered lines', async (t) => {
  const nodeArgs = createPreloadArgs(`import { subscribe } from 'node:diagnostics_channel'
    subscribe('http.server.response.finish', () => process.nextTick(() => { throw new Error('crash') }))`)
  const service = await startProcess(t, database, { nodeArgs })
  await fetch(`${service.url}/last`).catch(() => {})
  const { code, stderr, lines } = await service.exited
  t.match({ code, stderr }, { code: 1, stderr: /Error: crash\n +at / })
  t.match(JSON.parse(lines.at(-1)), { path: '/last' })
})
