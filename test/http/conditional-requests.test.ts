/** `If-Match`, `If-None-Match` and `Idempotency-Key`, on every write in the OpenAPI document. */
import t from 'tap'
import { createApiClient, expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { operations } from '../support/contract.ts'
import {
  buildExampleOptions,
  buildExampleRequest,
  createExampleCampaign,
} from '../support/examples.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

const writes = operations.filter(
  ({ method, path }) =>
    method !== 'GET' &&
    !path.endsWith('/odds') &&
    /^\/v1\/(campaigns|.*\/(attempts|failures)$)/.test(path),
)

/** Returns a function that sends the operation's example to a new campaign. */
async function prepareWrite(operation) {
  const { ids, token } = await createExampleCampaign(service, operation)
  const { url, headers } = buildExampleRequest(operation, ids)
  const { body } = buildExampleOptions(operation, ids, service.url)
  const client = createApiClient(service.url, token)
  return {
    sendWrite: (extraHeaders) =>
      client.sendRequest(operation.method, url, body, { ...headers, ...extraHeaders }),
    getRevision: async () => (await service.models.Campaign.first({ id: ids.id })).revision,
  }
}

for (const operation of writes) {
  const acceptsHeader = (name) => operation.parameters?.some((parameter) => parameter.name === name)

  t.test(`${operation.method} ${operation.path}`, async (t) => {
    const { sendWrite, getRevision } = await prepareWrite(operation)
    const revision = await getRevision()
    for (const [name, value] of [
      ['If-Match', '"999"'],
      ['If-None-Match', '*'],
    ]) {
      const expected = acceptsHeader(name)
        ? { status: 412 }
        : { status: 422, body: { errors: [{ pointer: `/${name}` }] } }
      t.match(await sendWrite({ [name]: value }), expected, name)
    }
    t.equal(await getRevision(), revision, 'nothing changed')

    const first = await sendWrite({ 'Idempotency-Key': 'k' })
    if (!acceptsHeader('Idempotency-Key')) {
      t.match(first, { status: 422, body: { detail: /externalId/ } })
      return
    }
    t.ok(first.status < 300, first.text)
    // Deleting a campaign also deletes the token that would retry.
    if (operation.operationId === 'deleteCampaign') return
    const retry = await sendWrite({ 'Idempotency-Key': 'k' })
    t.match(retry, { status: first.status, headers: { 'idempotent-replayed': 'true' } })
    t.equal(retry.headers.etag, first.headers.etag)
    if (operation.operationId === 'createCampaign') t.equal(retry.text, first.text)
    else t.equal(await getRevision(), revision + 1, 'it took effect once')
  })
}

t.test("a saved construct's odds are a read, which ignores the headers of a write", async (t) => {
  const { sendWrite, getRevision } = await prepareWrite(
    operations.find(({ operationId }) => operationId === 'computeAttackOdds'),
  )
  const revision = await getRevision()
  const expected = await expectSuccess(sendWrite({}))
  const headers = { 'Idempotency-Key': 'k', 'If-Match': '"999"' }
  t.strictSame(await expectSuccess(sendWrite(headers)), expected)
  t.equal(await getRevision(), revision)
})

t.test('the ETag of every representation satisfies If-Match and If-None-Match', async (t) => {
  const { gm, path, saveConstruct, getConstructPath } = await service.createCampaign()
  const constructPath = getConstructPath(await saveConstruct({ gmNotes: 'Cursed' }))
  const houseRulesPath = `${path}/house-rules/dragonquest`
  const formats = ['json', 'markdown', 'discord', 'html', 'card']
  for (const [readUrl, writeUrl, body] of [
    ...formats.map((format) => [
      `${constructPath}?format=${format}`,
      constructPath,
      { name: format },
    ]),
    [path, path, { name: 'Carzala' }],
    [houseRulesPath, houseRulesPath, { golemTypes: { iron: { NA: 7 } } }],
  ]) {
    const { etag } = (await gm.get(readUrl)).headers
    t.equal((await gm.get(readUrl, { 'if-none-match': etag })).status, 304, readUrl)
    const written = await gm.patch(writeUrl, body, { 'if-match': etag })
    t.equal(written.status, 200)
    t.equal(written.headers.etag, (await gm.get(writeUrl)).headers.etag)
    t.equal((await gm.patch(writeUrl, body, { 'if-match': etag })).status, 412)
    t.equal((await gm.get(readUrl, { 'if-none-match': etag })).status, 200)
  }
})

t.test("other events change the campaign's ETag, but do not fail its precondition", async (t) => {
  const { gm, path, saveConstruct } = await service.createCampaign()
  const { etag } = (await gm.get(path)).headers
  await saveConstruct()
  t.match(await gm.get(path, { 'if-none-match': etag }), { status: 200, body: { lastSeq: 1 } })
  const advanceClock = () => gm.post(`${path}/clock`, { by: 60 }, { 'if-match': etag })
  t.same([(await advanceClock()).status, (await advanceClock()).status], [200, 412])
})

t.test('a retried PATCH does not revert a later edit, even if it changed nothing', async (t) => {
  const { gm, saveConstruct, getConstruct, getConstructPath } = await service.createCampaign()
  const golem = await saveConstruct()
  const url = getConstructPath(golem)
  const headers = { 'idempotency-key': 'k' }
  await expectSuccess(gm.patch(url, { name: IRON_GOLEM.name }, headers))
  await expectSuccess(gm.patch(url, { name: 'Dusty' }))
  await expectSuccess(gm.patch(url, { name: IRON_GOLEM.name }, headers))
  t.equal((await getConstruct(golem)).name, 'Dusty')

  await expectSuccess(gm.patch(url, {}, { 'idempotency-key': 'empty' }))
  t.match((await gm.delete(url, { 'idempotency-key': 'empty' })).body, {
    code: 'idempotency-key-reused',
  })
})
