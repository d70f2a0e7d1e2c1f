import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

const GOLEM = {
  kind: 'binder-golem',
  name: 'Clank',
  design: { type: 'clay', height: 6, rank: 5 },
}

function listPointers({ status, body }) {
  return [status, body.errors?.map(({ pointer }) => pointer)]
}

t.test("a construct's conflict has the pointer of its `externalId`", async (t) => {
  const { gm, path, saveConstruct, getConstructPath } = await service.createCampaign()
  await saveConstruct({ externalId: 'G-1' })
  const other = await saveConstruct()
  const duplicate = { ...GOLEM, externalId: 'G-1' }
  for (const [response, pointer] of [
    [await gm.post(`${path}/constructs`, duplicate), '/externalId'],
    [
      await gm.post(`${path}/constructs/batch`, { items: [GOLEM, duplicate] }),
      '/items/1/externalId',
    ],
    [await gm.patch(getConstructPath(other), { externalId: 'G-1' }), '/externalId'],
  ])
    t.strictSame(listPointers(response), [409, [pointer]])
})

t.test("a player's conflict has a pointer, except in an undo", async (t) => {
  const { gm, path, saveConstruct, listAll, undoEvent } = await service.createCampaign()
  for (const owner of ['Mira', 'Tam']) await saveConstruct({ owner })
  const [mira, tam] = (await listAll('players')).map(({ id }) => `${path}/players/${id}`)
  await expectSuccess(gm.patch(tam, { externalId: '1' }))
  t.strictSame(listPointers(await gm.patch(mira, { name: 'Tam' })), [409, ['/name']])
  t.strictSame(listPointers(await gm.patch(mira, { externalId: '1' })), [409, ['/externalId']])

  await expectSuccess(gm.patch(tam, { name: 'Tamsin' }))
  const rename = (await listAll('events')).at(-1)
  await expectSuccess(gm.patch(mira, { name: 'Tam' }))
  t.strictSame(listPointers(await undoEvent(rename.seq)), [409, undefined])
})
