import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { globSync } from 'node:fs'
import { request } from 'node:http'
import { connect } from 'node:net'
import { createInterface } from 'node:readline'
import t from 'tap'
import { ADMIN_TOKEN, IRON_GOLEM } from '../support/api.ts'
import { createEmptyDatabase, createTemporaryDirectory } from '../support/databases.ts'
import { spawnService, startProcess } from '../support/process.ts'
import { waitUntil } from '../support/streams.ts'
import {
  createPreloadArgs,
  getChildPid,
  isDatabaseClosed,
  NEEDS_TERMINAL,
  requireCommand,
  TERMINAL_WRAPPER,
} from './support.ts'

const PID_1_WRAPPER = ['unshare', '--map-root-user', '--pid', '--fork', '--kill-child']

t.setTimeout(600_000)
const database = await createEmptyDatabase()

/** Returns Node arguments that replace one timer delay in the service. */
function shortenTimeout(originalMs, replacementMs) {
  return createPreloadArgs(`const { setTimeout } = globalThis
    globalThis.setTimeout = (callback, delayMs, ...args) =>
      setTimeout(callback, delayMs === ${originalMs} ? ${replacementMs} : delayMs, ...args)`)
}

/** Sends `text` on a new connection, and never reads the response. */
async function openStalledConnection(t, url, text) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {})
  t.teardown(() => socket.destroy())
  await new Promise((resolve) => socket.write(text, resolve))
  return socket
}

t.test('an in-flight request completes after SIGTERM', async (t) => {
  const service = await startProcess(t, database)
  const { path, token } = await service.createCampaign()
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    expect: '100-continue',
  }
  const pendingRequest = request(`${service.url}${path}/constructs`, { method: 'POST', headers })
  await once(pendingRequest, 'continue')

  const exited = service.kill('SIGTERM')
  await waitUntil(() => service.lines.join().includes('shutting down'))
  service.kill('SIGTERM')
  const [response] = await once(pendingRequest.end(JSON.stringify(IRON_GOLEM)), 'response')
  t.equal(response.resume().statusCode, 201)
  const { code, lines } = await exited
  t.equal(code, 0)
  t.match(JSON.parse(lines.at(-1)), { path: /constructs$/, status: 201 })
})

t.test('stalled clients are disconnected, and the database is closed', async (t) => {
  const service = await startProcess(t, database, { nodeArgs: shortenTimeout(20_000, 1000) })
  const { path, saveConstruct } = await service.createCampaign()
  // The export must be larger than the kernel's socket buffers.
  for (let index = 0; index < 200; index++) {
    await saveConstruct({ gmNotes: randomBytes(10_000).toString('hex') })
  }
  const headers = `HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer ${ADMIN_TOKEN}\r\n`
  const formatPartialBody = (type) => `content-type: ${type}\r\ncontent-length: 100\r\n\r\n{`
  for (const text of [
    `GET /healthz ${headers}`,
    `POST ${path}/constructs ${headers}${formatPartialBody('application/json')}`,
    `POST /v1/campaigns/import ${headers}${formatPartialBody('application/x-ndjson')}`,
  ]) {
    await openStalledConnection(t, service.url, text)
  }
  for (const route of ['export', 'events/stream?after=0']) {
    const text = `GET ${path}/${route} ${headers}\r\n`
    const socket = await openStalledConnection(t, service.url, text)
    await once(socket, 'readable')
    t.equal(String(socket.read(12)), 'HTTP/1.1 200')
  }

  const { code, stderr, lines } = await service.kill('SIGTERM')
  t.same({ code, stderr }, { code: 0, stderr: '' })
  t.match(lines.join(), /closing the connections/)
  t.same(
    lines.filter((line) => JSON.parse(line).level >= 50),
    [],
  )
  t.ok(isDatabaseClosed(database))
})

t.test('a terminal hangup stops the service cleanly', NEEDS_TERMINAL, async (t) => {
  const service = await startProcess(t, database, { wrapper: TERMINAL_WRAPPER })
  await service.createCampaign()
  t.equal(isDatabaseClosed(database), !database.DATA_DIR)
  service.child.stdin.end()
  t.equal((await service.exited).code, 0)
  t.ok(isDatabaseClosed(database))
})

t.test('a signal during start-up as PID 1', requireCommand(...PID_1_WRAPPER, 'true'), async (t) => {
  async function interruptStartup(settings, signal, nodeArgs, isDue) {
    const service = spawnService(t, settings, { wrapper: PID_1_WRAPPER, nodeArgs })
    await waitUntil(() => isDue(service.lines))
    process.kill(getChildPid(service.pid), signal)
    const { code, stderr, lines } = await service.exited
    t.same({ code, stderr }, { code: 0, stderr: '' }, signal)
    t.match(lines.at(-1), /aborting start-up/)
  }

  const announceHandlers = createPreloadArgs(`process.on('newListener', (name) => {
    if (name === 'SIGHUP') process.nextTick(console.log, 'handlers installed')
  })`)
  await interruptStartup(database, 'SIGINT', announceHandlers, (lines) => lines.length > 0)

  // The short timeout makes the process exit while it is still writing the cluster.
  const settings = { DATA_DIR: createTemporaryDirectory() }
  const hasPartialCluster = () => globSync(`${settings.DATA_DIR}/*/PG_VERSION`).length > 0
  await interruptStartup(settings, 'SIGTERM', shortenTimeout(5000, 1), hasPartialCluster)
  await (await startProcess(t, settings)).createCampaign()
})

t.test('npm start forwards SIGTERM', async (t) => {
  // --ignore-scripts skips `prestart`, which could rebuild dist/ while other tests use it.
  const npm = spawn('npm', ['start', '--ignore-scripts', '--no-update-notifier'], {
    env: { PATH: process.env.PATH, PORT: '0', ADMIN_TOKEN, ...database },
  })
  t.teardown(() => npm.kill())
  const closed = once(npm, 'close')
  let output = ''
  for await (const line of createInterface(npm.stdout)) {
    output += line
    if (line.includes('is ready')) npm.kill('SIGTERM')
  }
  t.same(await closed, [0, null])
  t.match(output, /"signal":"SIGTERM"/)
  t.ok(isDatabaseClosed(database))
})
