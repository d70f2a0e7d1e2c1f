import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import t from 'tap'
import { IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { NEEDS_POSTGRES, createPostgresDatabase } from '../support/databases.ts'
import { startProcess } from '../support/process.ts'
import { waitUntil } from '../support/streams.ts'

/** Starts a TCP proxy to `databaseUrl` that can refuse connections or drop all data. */
async function startProxy(t, databaseUrl) {
  const url = new URL(databaseUrl)
  const upstream = { host: url.hostname, port: url.port }
  const sockets = new Set()
  let isDroppingData = false
  const server = createServer((clientSocket) => {
    const upstreamSocket = connect(upstream)
    for (const [source, destination] of [
      [clientSocket, upstreamSocket],
      [upstreamSocket, clientSocket],
    ]) {
      sockets.add(source)
      source.on('data', (bytes) => isDroppingData || destination.write(bytes))
      source.on('error', () => {}).on('close', () => destination.destroy())
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  Object.assign(url, { hostname: '127.0.0.1', port })

  function stopProxy() {
    server.close()
    for (const socket of sockets) socket.destroy()
  }
  t.teardown(stopProxy)
  return {
    url: url.href,
    stops: [stopProxy, () => server.listen(port, '127.0.0.1')],
    hangs: [() => (isDroppingData = true), () => (isDroppingData = false)],
  }
}

for (const fault of ['stops', 'hangs']) {
  t.test(`Postgres ${fault}`, NEEDS_POSTGRES, async (t) => {
    const proxy = await startProxy(t, (await createPostgresDatabase()).DATABASE_URL)
    const service = await startProcess(t, { DATABASE_URL: proxy.url })
    const { gm, path, getConstructPath, saveConstruct, getConstruct, listAll } =
      await service.createCampaign()
    const golem = await saveConstruct()
    const applyDamage = (key) =>
      gm.post(
        `${getConstructPath(golem)}/actions`,
        { type: 'damage', amount: 9 },
        { 'idempotency-key': key },
      )
    const issueToken = (key) =>
      gm.post(`${path}/tokens`, { name: key, role: 'viewer' }, { 'idempotency-key': key })
    const keys = Array.from({ length: 20 }, (_, index) => String(index))
    const [injectFault, clearFault] = proxy[fault]

    const inFlight = keys.flatMap((key) => [applyDamage(key), issueToken(`token ${key}`)])
    await Promise.race(inFlight)
    injectFault()
    const duringOutage = [
      gm.get(path),
      service.anonymous.get('/readyz'),
      service.operator.post('/v1/campaigns', { name: 'x' }),
      service.operator.get('/v1/backup'),
    ]
    t.equal(
      (await expectSuccess(service.anonymous.post('/v1/stats/binder-golem', IRON_GOLEM.design)))
        .stats.PS,
      24,
    )
    await expectSuccess(service.anonymous.get('/healthz'))
    for (const response of await Promise.all(duringOutage)) {
      t.match(response, {
        status: 503,
        headers: { 'retry-after': '1' },
        body: { code: 'database-unavailable' },
      })
    }
    t.ok((await Promise.all(inFlight)).every(({ status }) => status < 300 || status === 503))

    clearFault()
    for (const key of keys) {
      await waitUntil(
        async () =>
          (await applyDamage(key)).status === 200 &&
          (await issueToken(`token ${key}`)).status === 201,
      )
    }
    t.equal(
      (await getConstruct(golem)).state.FT,
      29 - 20,
      'the service recovers, and each retried write is applied once',
    )
    t.equal((await listAll('tokens')).length, 1 + 20)
  })
}
