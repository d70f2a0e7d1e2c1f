import { once } from 'node:events'
import { connect } from 'node:net'
import t from 'tap'
import { formatRequestHead } from '../support/raw-http.ts'
import { startService } from '../support/service.ts'

const service = await startService(t, { RATE_LIMIT_PER_MINUTE: '1', TRUST_PROXY: '127.0.0.1' })
let addressCount = 0

/** Sends a request twice from a new address. */
async function getStatusPair(method, path, address = `192.0.2.${++addressCount}`) {
  const statuses = []
  for (let index = 0; index < 2; index++) {
    const response = await fetch(service.url + path, {
      method,
      headers: { 'x-forwarded-for': address },
    })
    await response.arrayBuffer()
    statuses.push(response.status)
  }
  return statuses
}

t.test('each request counts once, except health probes and preflights', async (t) => {
  for (const [method, path, expectedStatuses] of [
    ['GET', '/v1/rules', [200, 429]],
    ['GET', '/', [200, 429]],
    ['GET', '/page.js', [200, 429]],
    ['GET', '/openapi.json', [200, 429]],
    ['HEAD', '/openapi.json', [200, 429]],
    ['GET', '/docs', [200, 429]],
    ['GET', '/docs/yaml', [200, 429]],
    ['GET', '/docs/static/swagger-ui-bundle.js', [200, 429]],
    ['GET', '/docs/static/index.css', [200, 429]],
    ['GET', '/docs/static/missing.js', [404, 429]],
    ['GET', '/metrics', [401, 429]],
    ['GET', '/nowhere', [404, 429]],
    ['POST', '/nowhere', [404, 429]],
    ['PUT', '/v1/rules', [405, 429]],
    ['POST', '/healthz', [405, 429]],
    ['GET', '/v1/campaigns/import', [405, 429]],
    ['GET', '/healthz', [200, 200]],
    ['HEAD', '/healthz', [200, 200]],
    ['GET', '/readyz', [200, 200]],
    ['OPTIONS', '/v1/rules', [204, 204]],
  ]) {
    t.same(await getStatusPair(method, path), expectedStatuses, `${method} ${path}`)
  }
})

t.test('any forwarded address is counted', async (t) => {
  for (const address of ['2001:db8::1', 'fe80::1%eth0', '::ffff:198.51.100.1', 'unknown', ',']) {
    t.same(await getStatusPair('GET', '/v1/rules', address), [200, 429], address)
  }
})

t.test('a client that disconnects before it is counted causes no error', async (t) => {
  for (const TRUST_PROXY of ['off', 'on']) {
    const { url, logs, anonymous, stop } = await startService(t, {
      RATE_LIMIT_PER_MINUTE: '6000',
      TRUST_PROXY,
    })
    for (const headers of [{}, { authorization: 'Bearer unknown' }]) {
      for (const closeMethod of ['destroy', 'resetAndDestroy']) {
        const disconnections = Array.from({ length: 50 }, () => {
          const socket = connect(Number(new URL(url).port), '127.0.0.1')
          socket.write(formatRequestHead('GET', '/v1/rules', headers), () => socket[closeMethod]())
          return once(socket, 'close')
        })
        await Promise.all(disconnections)
      }
    }
    t.equal((await anonymous.get('/v1/me', { authorization: 'Bearer unknown' })).status, 401)
    await stop()
    const errorLines = logs.map((line) => JSON.parse(line)).filter(({ level }) => level >= 50)
    t.same(new Set(errorLines.map(({ err }) => err.message)), new Set())
  }
})
