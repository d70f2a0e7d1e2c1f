import sql from 'sql-template-tag'
import t from 'tap'
import { createBatcher } from '../../src/store/batch.ts'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'

const { models, database, application, createCampaign } = await startService(t)

t.test('concurrent calls share a statement, and an invalid one fails alone', async (t) => {
  const batchSizes = []
  const divideInBatch = createBatcher((divisors) => {
    batchSizes.push(divisors.length)
    return database.queryJson(
      sql`SELECT (12 / divisor)::text AS json FROM unnest(${`{${divisors}}`}::int[]) divisor`,
    )
  }, 1)
  t.same(await Promise.all([1, 2, 3].map(divideInBatch)), [12, 6, 4])
  t.same(batchSizes, [3])
  t.match(await Promise.allSettled([4, 0, 6].map(divideInBatch)), [
    { value: 3 },
    { status: 'rejected' },
    { value: 2 },
  ])
})

t.test('the cleanup deletes only expired and abandoned rows', async (t) => {
  const [abandoned, importing, live] = [
    await createCampaign(),
    await createCampaign(),
    await createCampaign(),
  ]
  for (const { gm, path } of [abandoned, importing, live]) {
    await expectSuccess(gm.post(`${path}/constructs`, IRON_GOLEM, { 'idempotency-key': 'k' }))
  }
  await models.Campaign.where({ id: abandoned.id }).updateAndCount({ absentSince: new Date(0) })
  await models.Campaign.where({ id: importing.id }).updateAndCount({ absentSince: new Date() })
  await models.IdempotencyRecord.where({ campaignId: importing.id }).updateAndCount({
    expiresAt: new Date(0),
  })

  await application.store.deleteExpiredRows()
  const listCampaignIds = async (model) =>
    (await model.orderBy(({ campaignId }) => campaignId.asc()).all()).map((row) => row.campaignId)
  t.same(await listCampaignIds(models.Change), [importing.id, live.id])
  t.same(await listCampaignIds(models.IdempotencyRecord), [live.id])
})
