import t from 'tap'
import { readConfig } from '../../src/config.ts'
import { ADMIN_TOKEN, expectSuccess } from '../support/api.ts'
import { formatRequestHead, sendRawRequest } from '../support/raw-http.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const { server } = service.app
const { gm, path } = await service.createCampaign()
const file = await expectSuccess(gm.get(`${path}/export`))

t.equal(server.requestTimeout, 30_000, 'the deadline is the documented one')
server.requestTimeout = server.headersTimeout = 500

const IMPORT_PATH = '/v1/campaigns/import'
const IMPORT_HEADERS = {
  authorization: `Bearer ${ADMIN_TOKEN}`,
  'content-type': 'application/x-ndjson',
  'content-length': file.length,
}
const UNFINISHED_HEADERS = { 'content-type': 'application/json', 'content-length': 1_000_000 }
const SLOW_BODY_PARTS = Array(500).fill(' ')
const TIMEOUT_RESPONSE = /HTTP\/1.1 408.*request-timeout/s

const sendSlowly = (url, headers, parts) =>
  sendRawRequest(service.url, 'POST', url, headers, parts, 100)

t.test('a body that keeps arriving past the deadline gets a 408', async (t) => {
  const { text } = await sendSlowly('/v1/stats/binder-golem', UNFINISHED_HEADERS, SLOW_BODY_PARTS)
  t.match(text, TIMEOUT_RESPONSE)
})

t.test('an import has no deadline', async (t) => {
  const parts = file.match(new RegExp(`.{1,${Math.floor(file.length / 30)}}`, 'gs'))
  t.equal((await sendSlowly(IMPORT_PATH, IMPORT_HEADERS, parts)).status, 201)
})

t.test('an import without a token has the deadline', async (t) => {
  const headers = { ...UNFINISHED_HEADERS, connection: 'keep-alive' }
  t.match(await sendSlowly(IMPORT_PATH, headers, SLOW_BODY_PARTS), {
    status: 401,
    text: TIMEOUT_RESPONSE,
  })
})

t.test('the request after an import on the same connection has the deadline', async (t) => {
  const nextHead = formatRequestHead('POST', '/v1/stats/binder-golem', UNFINISHED_HEADERS)
  const headers = { ...IMPORT_HEADERS, connection: 'keep-alive' }
  const parts = [file, ...Array(20).fill(''), nextHead, ...SLOW_BODY_PARTS]
  t.match(await sendSlowly(IMPORT_PATH, headers, parts), { status: 201, text: TIMEOUT_RESPONSE })
})

t.test('HOST=localhost selects one address, so that one server applies these rules', async (t) => {
  t.equal(readConfig({ HOST: 'localhost' }).host, '127.0.0.1')
})
