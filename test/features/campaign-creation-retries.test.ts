import t from 'tap'
import { createApiClient, createCampaignClient, expectSuccess } from '../support/api.ts'
import { downloadBackup, readBackupText } from '../support/backups.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const createWithKey = (key, body, client = service.operator) =>
  client.post('/v1/campaigns', body, { 'idempotency-key': key })

t.test('concurrent and later retries get one campaign and one working token', async (t) => {
  for (const body of [{ name: 'Plain' }, { name: 'Linked', externalId: 'guild-1' }]) {
    const sendRequest = () => createWithKey(body.name, body)
    const responses = await Promise.all(Array.from({ length: 8 }, sendRequest))
    responses.push(await sendRequest())
    const distinct = new Set(
      responses.map(({ status, headers, text }) => status + headers.location + text),
    )
    t.equal(distinct.size, 1)
    t.equal(responses.filter(({ headers }) => headers['idempotent-replayed']).length, 8)
    t.equal((await service.models.Campaign.where({ name: body.name }).all()).length, 1)
    const { id, gm, path } = createCampaignClient(service.url, responses[0].body)
    t.match(await expectSuccess(gm.get(path)), body)
    t.equal((await service.models.Token.where({ campaignId: id }).all()).length, 1)
  }
})

t.test('a key with another body is rejected, and another key makes another campaign', async (t) => {
  const first = await expectSuccess(createWithKey('a', { name: 'Seagate' }))
  t.match((await createWithKey('a', { name: 'Other' })).body, { code: 'idempotency-key-reused' })
  const second = await expectSuccess(createWithKey('b', { name: 'Seagate' }))
  t.not(second.id, first.id)
  t.not(second.token, first.token)
})

t.test('a failed creation does not use up its key', async (t) => {
  await service.createCampaign({ externalId: 'taken' })
  const { body } = await createWithKey('failed', { name: 'Seagate', externalId: 'taken' })
  t.equal(body.code, 'external-id-taken')
  t.equal((await createWithKey('failed', { name: 'Seagate', externalId: 'free' })).status, 201)
})

t.test('an expired key makes a new campaign', async (t) => {
  const first = await expectSuccess(createWithKey('expired', { name: 'Seagate' }))
  await service.models.IdempotencyRecord.where({ campaignId: first.id }).updateAndCount({
    expiresAt: new Date(0),
  })
  const second = await expectSuccess(createWithKey('expired', { name: 'Seagate' }))
  t.not(second.id, first.id)
  t.not(second.token, first.token)
})

t.test(
  'only the same operator token gets the replay, and the GM token is not stored',
  async (t) => {
    const original = await startService(t)
    const body = { name: 'Seagate' }
    const first = await expectSuccess(createWithKey('k', body, original.operator))
    t.equal((await createWithKey('k', body, original.anonymous)).status, 401)
    t.equal((await createWithKey('k', body, (await original.createCampaign()).gm)).status, 403)
    t.notOk(readBackupText(await downloadBackup(original)).includes(first.token))
    await original.stop()

    const ADMIN_TOKEN = 'another-operator-token-for-the-tests'
    const rotated = await startService(t, { ...original.settings, ADMIN_TOKEN })
    const second = await expectSuccess(
      createWithKey('k', body, createApiClient(rotated.url, ADMIN_TOKEN)),
    )
    t.not(second.id, first.id)
    t.not(second.token, first.token)
  },
)
