/** Tests the service at a sub-path, behind nginx with the documented configuration. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, globSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import t from 'tap'
import { findFreePort } from '../../scripts/free-port.ts'
import { requireCommand } from '../process/support.ts'
import { createServiceClient, expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { readCodeBlocks } from '../support/docs.ts'
import { startPrefixProxy } from '../support/proxy.ts'
import { sendRawRequest } from '../support/raw-http.ts'
import { startService } from '../support/service.ts'
import { openEventStream, waitUntil } from '../support/streams.ts'

process.env.PATH += ':/usr/sbin'
const service = await startService(t)

/** Runs the documented configuration, under an `http` block that has nginx's default logs. */
async function startNginx(t) {
  const directory = mkdtempDisposableSync(join(tmpdir(), 'golemworks-nginx-'))
  chmodSync(directory.path, 0o755)
  const port = await findFreePort()
  const recipe = readCodeBlocks('docs/operation.md', service.url)
    .find(({ language }) => language === 'nginx')
    .code.replace(/# Add listen.*/, `listen 127.0.0.1:${port};`)
    .replace('127.0.0.1:3000', new URL(service.url).host)
    .replace('/var/log/nginx/', '')
  const tempPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  )
  writeFileSync(
    join(directory.path, 'nginx.conf'),
    `daemon off; pid nginx.pid; error_log error.log info; events {}
    http { access_log access.log; ${tempPaths.join(' ')} ${recipe} }`,
  )
  const nginx = spawn('nginx', ['-p', directory.path, '-c', 'nginx.conf', '-e', 'error.log'])
  const closed = once(nginx, 'close')
  async function stopNginx() {
    nginx.kill()
    await closed
  }
  t.teardown(() => stopNginx().then(directory.remove))
  const url = `http://127.0.0.1:${port}/golems`
  await waitUntil(() => fetch(`${url}/healthz`).catch(() => false))
  const readLogs = () =>
    globSync(join(directory.path, '*.log'))
      .map((path) => readFileSync(path, 'utf8'))
      .join('')
  return { url, stop: stopNginx, readLogs }
}

t.test('URLs in responses keep the sub-path', async (t) => {
  const baseUrl = await startPrefixProxy(t, service.url, '/games/golems')
  const { operator, anonymous, createCampaign } = createServiceClient(baseUrl)
  const { gm, path } = await createCampaign()
  const file = await expectSuccess(gm.get(`${path}/export`))
  for (const suffix of ['', '/', '/?', '?']) {
    for (const [url, collection, body, headers] of [
      ['/v1/campaigns', '/v1/campaigns', { name: 'Seagate' }],
      ['/v1/campaigns/import', '/v1/campaigns', file, { 'content-type': 'application/x-ndjson' }],
      [`${path}/constructs`, `${path}/constructs`, IRON_GOLEM],
    ]) {
      const response = await operator.post(url + suffix, body, headers)
      t.equal(
        new URL(response.headers.location, baseUrl + url + suffix).href,
        `${baseUrl}${collection}/${response.body.id}`,
      )
    }
  }
  for (const url of ['/openapi.json', '/docs/json', '/docs/yaml']) {
    const { text } = await anonymous.get(url)
    const [, serverUrl] = /servers(?:":\[{"url":"|:\n {2}- url: )([^"\n]+)/.exec(text)
    t.equal(new URL(serverUrl, baseUrl + url).href, `${baseUrl}/`, url)
  }
  t.equal((await fetch(`${baseUrl}/docs/static/index.html`)).url, `${baseUrl}/docs/`)
})

t.test('the nginx recipe works and logs no token', requireCommand('nginx', '-v'), async (t) => {
  const nginx = await startNginx(t)
  const { anonymous, createCampaign } = createServiceClient(nginx.url)
  const { path, createMember, saveConstruct } = await createCampaign()
  const { token } = await createMember('viewer')
  const query = `?access_token=${token}`
  const getStatus = async (url) => (await fetch(nginx.url + url + query)).status

  t.equal((await fetch(nginx.url + query)).url, `${nginx.url}/${query}`)
  await expectSuccess(anonymous.get(path + query))
  const stream = await openEventStream(`${nginx.url}${path}/events/stream${query}`)
  await saveConstruct()
  t.match(await stream.waitForSeq(1), [{ type: 'construct.created' }])
  t.equal(await getStatus('-typo'), 404)
  for (const [headers, expectedStatus] of [
    [{ 'content-length': 300 * 1024 * 1024 }, 413],
    [{ 'content-length': 'none' }, 400],
    [{ cookie: 'x'.repeat(10_000) }, 400],
  ]) {
    const { status } = await sendRawRequest(nginx.url, 'POST', `/golems${path}${query}`, headers)
    t.equal(status, expectedStatus)
  }
  service.app.server.closeAllConnections()
  await stream.ended
  await service.stop()
  t.equal(await getStatus(path), 502)

  await nginx.stop()
  t.match(nginx.readLogs(), `GET /golems${path} 502`)
  t.notMatch(nginx.readLogs(), token)
})
