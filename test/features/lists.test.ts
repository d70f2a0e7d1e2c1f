/** The orders, filters and totals of the list of constructs. */
import * as fc from 'fast-check'
import t from 'tap'
import { computeSortKey } from '../../src/common/sort-key.ts'
import { getKind } from '../../src/rules/catalog.ts'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { EDGE_CASE_TEXT } from '../support/arbitrary.ts'
import { PROPERTY_TEST_OPTIONS } from '../support/rules.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

const compareCodeUnits = (a, b) => Number(a > b) - Number(a < b)

async function createListedCampaign(drafts) {
  const campaign = await service.createCampaign()
  const items = drafts.map((draft) => ({ ...IRON_GOLEM, ...draft }))
  const saved = await expectSuccess(
    campaign.gm.post(`${campaign.path}/constructs/batch`, { items }),
  )
  return {
    ...campaign,
    items: saved.items,
    getPage: (query, client = campaign.gm) => client.get(`${campaign.path}/constructs?${query}`),
    listNames: async (query, client?) =>
      (await campaign.listAll('constructs', query, client)).map(({ name }) => name),
  }
}

t.test('names are in natural order, on every page', async (t) => {
  const names = [
    '_spare',
    '2nd Guard',
    '10th Guard',
    'Aaron',
    'Ägir',
    'anvil',
    'Éclair',
    'Sentry',
    'Sentry 2',
    'sentry 007',
    'Sentry 10',
    'Sentry 10b',
    'Sentry 99999999999999999999',
    'Sentry A',
    'Sentryman',
    'Zed',
    'Голем',
  ]
  const { listNames } = await createListedCampaign(names.toSorted().map((name) => ({ name })))
  t.strictSame(await listNames('sort=name&limit=2'), names)
  t.strictSame(await listNames('sort=-name&limit=3'), names.toReversed())
  t.strictSame(await listNames('sort=-Name'), names.toReversed())
  t.strictSame(await listNames('limit=4'), names.toSorted())
  t.strictSame(await listNames('sort=-created_at&limit=4'), names.toSorted().toReversed())
})

t.test("the order of names agrees with ICU's numeric collation", async (t) => {
  const { compare } = new Intl.Collator('en', { numeric: true, sensitivity: 'base' })
  const names = fc
    .string({ unit: fc.constantFrom(...'aAéEzZß0019-'.split(''), ' x'), maxLength: 8 })
    .map((text) => `n${text}`)
  const encodeKey = (name) => Buffer.from(computeSortKey(name))
  const property = fc.property(
    names,
    names,
    (a, b) => Buffer.compare(encodeKey(a), encodeKey(b)) === compare(a, b),
  )
  t.doesNotThrow(() => fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: 2000 }))
})

t.test('equal names, and names that normalization lengthens, are each listed once', async (t) => {
  const names = [
    ...EDGE_CASE_TEXT.filter((text) => text.trim() && text.isWellFormed() && !text.includes('\0')),
    'Twin',
    'TWIN',
    'twin',
    '1.'.repeat(100),
  ]
  const { listNames } = await createListedCampaign(names.map((name) => ({ name, location: name })))
  for (const sort of ['name', '-name', 'updatedAt', '-updatedAt'])
    t.strictSame(
      (await listNames(`sort=${sort}&limit=1`)).toSorted(compareCodeUnits),
      names.toSorted(compareCodeUnits),
      sort,
    )
})

t.test('a cursor survives writes, even the deletion of its construct', async (t) => {
  const { gm, items, getPage, saveConstruct, getConstructPath } = await createListedCampaign(
    ['B', 'D', 'F', 'H'].map((name) => ({ name })),
  )
  const { nextCursor } = await expectSuccess(getPage('sort=name&limit=2'))
  await expectSuccess(gm.delete(getConstructPath(items[1])))
  for (const name of ['A', 'E']) await saveConstruct({ name })
  await expectSuccess(gm.patch(getConstructPath(items[2]), { name: 'Z' }))
  const page = await expectSuccess(getPage(`sort=name&cursor=${nextCursor}`))
  t.strictSame(
    page.items.map(({ name }) => name),
    ['E', 'H', 'Z'],
  )
})

t.test('`-updatedAt` lists the latest change first', async (t) => {
  const { items, applyAction, listNames } = await createListedCampaign(
    ['A', 'B', 'C'].map((name) => ({ name })),
  )
  for (const index of [1, 0]) await expectSuccess(applyAction(items[index], { type: 'activate' }))
  t.strictSame(await listNames('sort=-updatedAt&limit=1'), ['A', 'B', 'C'])
  t.strictSame(await listNames('sort=updatedAt&limit=1'), ['C', 'B', 'A'])
})

t.test('a cursor of another order, or a malformed one, is a 422', async (t) => {
  const { items, getPage } = await createListedCampaign([{}, {}])
  const [{ id }] = items
  t.equal((await expectSuccess(getPage('limit=1'))).nextCursor, id)
  const { nextCursor } = await expectSuccess(getPage('sort=name&limit=1'))
  for (const query of [
    `cursor=${nextCursor}`,
    `sort=-name&cursor=${nextCursor}`,
    `sort=name&cursor=${id}`,
  ])
    t.match(await getPage(query), { status: 422, body: { detail: /is from a list with `sort`/ } })
  const encodeTime = (time) =>
    `sort=updatedAt&cursor=${id}.updatedAt.${Buffer.from(time).toString('base64url')}`
  for (const query of [
    'cursor=abc',
    `cursor=${id}.`,
    `sort=name&cursor=${nextCursor}.x`,
    ...['', '2027-02-31T00:00:00.000Z', '0000-01-01T00:00:00.000Z'].map(encodeTime),
  ])
    t.match(
      await getPage(query),
      { status: 422, body: { errors: [{ pointer: '/cursor' }] } },
      query,
    )
  t.match(await getPage('sort=-height'), {
    status: 422,
    body: { detail: /must be one of: createdAt/ },
  })
  t.match(await getPage('status=active,asleep'), {
    status: 422,
    body: { detail: /must be one of: inactive/ },
  })
})

const buildKismetDraft = (design) => ({
  kind: 'custom-construct',
  design: { size: 'medium', ...design },
})
const filtered = await createListedCampaign([
  {
    name: 'Iron',
    owner: 'Mira',
    tags: ['gate, north'],
    location: 'Seagate, docks',
    externalId: 'a,b',
  },
  {
    name: 'Oak',
    owner: 'Tam',
    tags: ['gate'],
    design: { type: 'wood', height: 6, rank: 8, material: 'Black oak' },
    externalId: 'a',
  },
  {
    name: 'Rag',
    design: { type: 'rag and string', height: 2, rank: 3 },
    state: { status: 'dead' },
    location: 'Attic',
  },
  { name: 'Patch', kind: 'flesh-golem', design: getKind({ kind: 'flesh-golem' }).example },
  { name: 'Half', ...buildKismetDraft({ material: 'animal bone', secondMaterial: 'iron' }) },
  { name: 'Masked', masked: true, externalId: 'm', location: 'Attic' },
  { name: 'Hidden', hidden: true, externalId: 'h', location: 'Attic' },
])

t.test('a filter matches any of its values, and every filter must match', async (t) => {
  for (const [query, expected] of Object.entries({
    'kind=flesh-golem,Custom+Construct': ['Patch', 'Half'],
    'status=dead&status=active': ['Rag', 'Patch', 'Half'],
    'owner=mira&owner=Tam&owner=Nobody': ['Iron', 'Oak'],
    'owner=Nobody': [],
    'location=%22%7D%5C&location=NULL&location=Attic': ['Rag', 'Masked', 'Hidden'],
    'tag=gate,+north': ['Iron'],
    'tag=gate,+north&tag=GATE': ['Iron', 'Oak'],
    'type=Rag+%26+String,flesh': ['Rag', 'Patch'],
    'type=iron': ['Iron', 'Masked', 'Hidden'],
    'material=iron': ['Iron', 'Half', 'Masked', 'Hidden'],
    'material=black+OAK': ['Oak'],
    'material=Bone,+animal': ['Half'],
    'material=cheese': [],
    'externalId=a,b': ['Iron'],
    'externalId=a&externalId=h': ['Oak', 'Hidden'],
    'location=seagate,+DOCKS': ['Iron'],
    'location=attic&type=iron&sort=name&limit=1': ['Hidden', 'Masked'],
  }))
    t.strictSame(await filtered.listNames(query), expected, query)
})

t.test(
  'no filter or total reveals a hidden construct, or the design of a masked one',
  async (t) => {
    const { createMember, getPage } = filtered
    const [viewer, anyone] = [
      await createMember('viewer', 'Site'),
      await createMember('public', 'All'),
    ]
    const getTotal = async (query, client?) =>
      (await expectSuccess(getPage(`includeTotal=true&limit=1&${query}`, client))).total
    t.equal(await getTotal(''), 7)
    t.equal(await getTotal(`cursor=${filtered.items[5].id}`), 7)
    t.equal((await expectSuccess(getPage(''))).total, undefined)
    for (const client of [viewer, anyone]) {
      t.equal(await getTotal('sort=name', client), 6)
      t.equal(await getTotal('type=iron', client), 1)
      t.strictSame(await filtered.listNames('material=iron', client), ['Iron', 'Half'])
    }
    t.equal(await getTotal('externalId=m&externalId=h', viewer), 0)
    t.strictSame(await filtered.listNames('location=Attic', viewer), ['Rag', 'Masked'])
    for (const query of ['location=Attic', 'externalId=a'])
      t.equal((await getPage(query, anyone)).status, 403)
  },
)

t.test('an invalid value among several in a filter is one error', async (t) => {
  const { gm, path } = await service.createCampaign()
  const { body } = await gm.get(`${path}/constructs?status=active,bogus`)
  t.strictSame(
    body.errors.map(({ pointer }) => pointer),
    ['/status/1'],
  )
})
