import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

const UNKNOWN_TYPE = { status: 422, body: { code: 'unknown-name', errors: [{ pointer: '/type' }] } }

t.test('an unknown `type` is an error, and a known one may match nothing', async (t) => {
  const { gm, path, saveConstruct, listAll } = await service.createCampaign()
  await saveConstruct()
  for (const query of ['type=irn', 'type=iron,irn', 'type=iron&type=irn', 'type=irn&format=csv'])
    t.hasStrict(await gm.get(`${path}/constructs?${query}`), UNKNOWN_TYPE, query)
  t.strictSame(await listAll('constructs', 'type=Clay,flesh'), [])
})

t.test("a house rule's type is known while the reader can see a construct of it", async (t) => {
  const { gm, path, saveConstruct, createMember, listAll } = await service.createCampaign()
  const [viewer, website] = [await createMember('viewer'), await createMember('public', 'Website')]
  const { tables } = await expectSuccess(gm.get('/v1/rules/dragonquest'))
  const bronze = { ...tables.golemTypes.iron, name: 'Bronze', aliases: [] }
  const rulesPath = `${path}/house-rules/dragonquest`
  await expectSuccess(gm.put(rulesPath, { golemTypes: { bronze } }))
  t.strictSame(await listAll('constructs', 'type=bronze', viewer), [])
  t.notMatch((await website.get(`${path}/constructs?type=irn`)).text, /bronze/)

  await saveConstruct({ design: { type: 'bronze', height: 6, rank: 10 }, hidden: true })
  await expectSuccess(gm.put(rulesPath, {}))
  t.equal((await listAll('constructs', 'type=bronze')).length, 1)
  t.hasStrict(await viewer.get(`${path}/constructs?type=bronze`), UNKNOWN_TYPE)
})
