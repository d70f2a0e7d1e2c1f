/** Numbered copies of a design. */
import t from 'tap'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

const listNames = ({ items }) => items.map(({ name }) => name)

t.test('copies are one event and one undo', async (t) => {
  const { saveConstruct, listAll, undoEvent } = await service.createCampaign()
  const { items, ...first } = await saveConstruct({ name: 'Sentry', count: 6, tags: ['gate'] })
  t.strictSame(
    listNames({ items }),
    [1, 2, 3, 4, 5, 6].map((number) => `Sentry ${number}`),
  )
  t.strictSame(first, items[0])
  t.strictSame(await listAll('constructs', 'tag=gate'), items)
  const [event, ...others] = await listAll('events')
  t.strictSame([event.constructs.length, others], [6, []])
  await expectSuccess(undoEvent(event.seq))
  t.strictSame(await listAll('constructs'), [])
  t.notOk('items' in (await saveConstruct()))
})

t.test('numbering continues after the highest existing number', async (t) => {
  const { gm, path, saveConstruct } = await service.createCampaign()
  for (const name of ['SENTRY 9', 'Sentry 10', 'Sentry 50 B', 'Sentry Post 70'])
    await saveConstruct({ name })
  const copies = await saveConstruct({ name: 'Sentry', count: 2 })
  t.strictSame(listNames(copies), ['Sentry 11', 'Sentry 12'])
  t.strictSame(listNames(await saveConstruct({ ...copies.items[0], count: 1 })), ['Sentry 13'])
  t.strictSame(listNames(await saveConstruct({ name: 'S_ntry% 100', count: 2 })), [
    'S_ntry% 100',
    'S_ntry% 101',
  ])

  const items = [
    { name: 'Sentry', count: 1 },
    { name: 'Captain' },
    { name: 'Sentry', count: 2 },
  ].map((fields) => ({ ...IRON_GOLEM, ...fields }))
  t.strictSame(listNames(await expectSuccess(gm.post(`${path}/constructs/batch`, { items }))), [
    'Sentry 14',
    'Captain',
    'Sentry 15',
    'Sentry 16',
  ])
})

t.test('concurrent requests get different numbers', async (t) => {
  const { saveConstruct } = await service.createCampaign()
  const responses = await Promise.all([1, 2, 3].map(() => saveConstruct({ count: 2 })))
  t.strictSame(
    responses.flatMap(listNames).toSorted((a, b) => a.localeCompare(b)),
    [1, 2, 3, 4, 5, 6].map((number) => `Rusty ${number}`),
  )
})

t.test('the numbers of visible copies do not reveal hidden ones', async (t) => {
  const { saveConstruct } = await service.createCampaign()
  await saveConstruct({ count: 2, hidden: true })
  t.strictSame(listNames(await saveConstruct({ count: 1 })), ['Rusty 1'])
  t.strictSame(listNames(await saveConstruct({ count: 1, hidden: true })), ['Rusty 3'])
})

t.test('a request that cannot be met saves nothing', async (t) => {
  const { gm, path, createMember, listAll } = await service.createCampaign()
  for (const [fields, pointer] of [
    [{ count: 0 }, '/count'],
    [{ count: 101 }, '/count'],
    [{ count: 2, externalId: 'A' }, '/externalId'],
    [{ count: 10, name: 'x'.repeat(198) }, '/name'],
  ])
    t.match(await gm.post(`${path}/constructs`, { ...IRON_GOLEM, ...fields }), {
      status: 422,
      body: { errors: [{ pointer }] },
    })
  const draft = { ...IRON_GOLEM, count: 51 }
  t.match(await gm.post(`${path}/constructs/batch`, { items: [draft, draft] }), { status: 422 })
  t.match(await (await createMember('player')).post(`${path}/constructs`, draft), { status: 403 })
  t.strictSame(await listAll('constructs'), [])
})
