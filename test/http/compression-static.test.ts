import { once } from 'node:events'
import { request } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { brotliDecompressSync, gunzipSync } from 'node:zlib'
import t from 'tap'
import { createEmptyDatabase } from '../support/databases.ts'
import { startProcess } from '../support/process.ts'

const ORIGIN = 'https://example.com'
const service = await startProcess(t, {
  ...(await createEmptyDatabase()),
  CORS_ORIGINS: `${ORIGIN},https://example.org`,
})

/** Unlike `fetch`, this neither adds Accept-Encoding nor decodes the body. */
async function sendRequest(path, headers = {}, method = 'GET') {
  const options = { method, headers: { origin: ORIGIN, ...headers } }
  const [response] = await once(request(service.url + path, options).end(), 'response')
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) }
}

for (const [path, contentType] of [
  ['/', /html/],
  ['/page.js', /javascript/],
  ['/page.css', /css/],
  ['/openapi.json', /json/],
  ['/docs/json', /json/],
  ['/docs/yaml', /yaml/],
  ['/docs/static/swagger-ui-bundle.js', /javascript/],
  ['/docs/static/swagger-ui-standalone-preset.js', /javascript/],
  ['/docs/static/swagger-ui.css', /css/],
]) {
  t.test(path, async (t) => {
    const expectedHeaders = { 'content-type': contentType, vary: /origin, accept-encoding/i }
    const identity = await sendRequest(path)
    t.match(identity, { status: 200, headers: expectedHeaders })
    for (const [acceptEncoding, expectedEncoding, decode] of [
      ['gzip, deflate, br, zstd', 'br', brotliDecompressSync],
      ['br;q=0, gzip', 'gzip', gunzipSync],
      ['zstd', undefined, (body) => body],
    ]) {
      const requestHeaders = { 'accept-encoding': acceptEncoding }
      const { headers, body } = await sendRequest(path, requestHeaders)
      t.match(headers, expectedHeaders)
      t.equal(headers['content-encoding'], expectedEncoding)
      t.ok(decode(body).equals(identity.body))
      t.equal(headers.etag === identity.headers.etag, !expectedEncoding)

      const cached = await sendRequest(path, { ...requestHeaders, 'if-none-match': headers.etag })
      t.match(cached, { status: 304, headers: { etag: headers.etag, vary: expectedHeaders.vary } })
      const head = await sendRequest(path, requestHeaders, 'HEAD')
      t.equal(head.headers['content-length'], String(body.length))
    }
  })
}

t.test('a compressed copy has no route of its own', async (t) => {
  t.equal((await sendRequest('/page.js.br')).status, 404)
})

t.test('no request logs a warning or an error', async (t) => {
  const { lines } = await service.kill('SIGTERM')
  t.same(
    lines.filter((line) => JSON.parse(line).level >= 40),
    [],
  )
})
