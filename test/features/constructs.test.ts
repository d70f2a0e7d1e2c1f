import t from 'tap'
import { IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const STATUE = {
  kind: 'custom-construct',
  design: { size: 'medium', material: 'stone', hitDice: 2 },
}

t.test('a saved construct is normalized, and GET returns the same body as POST', async (t) => {
  const { gm, path, getConstruct, saveConstruct } = await service.createCampaign()
  const labels = {
    name: `"Rusty" \\ 🗿 '; --`,
    notes: 'a\nb',
    gmNotes: 'cursed',
    tags: ['a,b', '{}', 'NULL'],
  }
  const design = { type: 'IRON', height: `6'`, rank: 10 }
  const { body: saved, headers } = await gm.post(`${path}/constructs`, {
    ...IRON_GOLEM,
    ...labels,
    design,
  })
  t.hasStrict(saved, {
    ...labels,
    design: IRON_GOLEM.design,
    version: 1,
    state: { status: 'inactive', FT: 29 },
  })
  t.same(
    await expectSuccess(
      gm.get(new URL(headers.location, `${service.url}${path}/constructs`).pathname),
    ),
    saved,
  )

  const copy = await saveConstruct(await getConstruct(saved))
  t.not(copy.id, saved.id)
  t.same([copy.sheet, copy.state, copy.gmNotes], [saved.sheet, saved.state, 'cursed'])
})

t.test('a batch is saved atomically, including initial damage', async (t) => {
  const { gm, path, listAll } = await service.createCampaign()
  const damagedGolem = { ...IRON_GOLEM, state: { FT: 3, EN: 20 } }
  const response = await gm.post(`${path}/constructs/batch`, {
    items: [damagedGolem, { ...damagedGolem, state: { FT: 30 } }],
  })
  t.match(response, { status: 422, body: { errors: [{ pointer: '/items/1/state/FT' }] } })
  t.same(await listAll('constructs'), [])

  const { items } = await expectSuccess(
    gm.post(`${path}/constructs/batch`, { items: [damagedGolem, { ...STATUE, name: 'Statue' }] }),
  )
  t.hasStrict(items, [{ state: { FT: 3, EN: 20 } }, { state: { hitPoints: 31 } }])
  t.same(await listAll('constructs'), items)
  t.match(await listAll('events'), [{ seq: 1, constructs: { length: 2 } }])
})

t.test('lists are filtered and paginated', async (t) => {
  const { saveConstruct, listAll, gm, path } = await service.createCampaign()
  await saveConstruct({ name: 'Émile 100%', owner: 'Mira', tags: ['guard'] })
  await saveConstruct({ name: 'Statue', ...STATUE, tags: ['guard', 'door'] })
  await saveConstruct({ name: 'Emily' })
  const listNames = async (query) => (await listAll('constructs', query)).map(({ name }) => name)
  t.same(await listNames('limit=1'), ['Émile 100%', 'Statue', 'Emily'])
  t.same(await listNames('kind=custom-construct'), ['Statue'])
  t.same(await listNames('status=inactive&limit=1'), ['Émile 100%', 'Emily'])
  t.same(await listNames('owner=Mira'), ['Émile 100%'])
  t.same(await listNames('tag=guard&status=Active'), ['Statue'])
  t.same(await listNames('q=EMIL'), ['Émile 100%', 'Emily'])
  t.same(await listNames('q=%25'), ['Émile 100%'])
  t.same(await listNames('q=_'), [])

  const { items, lastSeq } = await expectSuccess(gm.get(`${path}/constructs?view=summary`))
  t.same([lastSeq, items[0].state.FT, items[0].sheet], [3, 29, undefined])
  for (const query of ['limit=201', 'cursor=x', 'status=asleep', 'q=%00']) {
    t.equal((await gm.get(`${path}/constructs?${query}`)).status, 422, query)
  }
})

t.test('ETags make reads and writes conditional', async (t) => {
  const { gm, saveConstruct, getConstructPath, createMember } = await service.createCampaign()
  const url = getConstructPath(await saveConstruct({ gmNotes: 'cursed' }))
  const { etag } = (await gm.get(url)).headers
  t.equal((await gm.get(url, { 'if-none-match': etag })).status, 304)
  t.equal((await (await createMember('player')).get(url, { 'if-none-match': etag })).status, 200)

  const edit = await gm.patch(url, { name: 'Dusty' }, { 'if-match': etag })
  t.equal(edit.headers.etag, (await gm.get(url)).headers.etag)
  const staleHeaders = { 'if-match': etag }
  t.equal((await gm.patch(url, { name: 'Musty' }, staleHeaders)).status, 412)
  t.equal((await gm.post(`${url}/actions`, { type: 'activate' }, staleHeaders)).status, 412)
  t.equal((await gm.delete(url, staleHeaders)).status, 412)
  t.equal((await gm.delete(url, { 'if-match': '2' })).status, 204)
  t.equal((await gm.get(url)).status, 404)
})

t.test('a changed design keeps the damage taken', async (t) => {
  const { gm, saveConstruct, getConstructPath, listAll } = await service.createCampaign()
  const url = getConstructPath(await saveConstruct({ state: { FT: 25, EN: 30 } }))
  const stronger = await expectSuccess(gm.patch(url, { design: { rank: 12 } }))
  t.hasStrict(stronger, { sheet: { stats: { FT: 30, EN: 36 } }, state: { FT: 26, EN: 32 } })
  t.match((await gm.patch(url, { design: { rank: 21 } })).body.errors, [
    { pointer: '/design/rank' },
  ])
  t.match((await gm.patch(url, { design: { height: 1 } })).body.errors, [
    { pointer: '/design/height' },
  ])
  t.same(await expectSuccess(gm.patch(url, { name: 'Rusty', design: { type: 'Iron' } })), stronger)
  t.equal((await listAll('events')).length, 2, 'a no-op edit logs no event')
})

t.test('a player can modify only their own constructs, and no GM-only fields', async (t) => {
  const { saveConstruct, createMember, getConstructPath, path, applyAction, getConstruct } =
    await service.createCampaign()
  const mira = await createMember('player')
  const ownGolem = await saveConstruct({}, mira)
  const otherGolem = await saveConstruct({ owner: 'Tam' })
  t.equal(ownGolem.owner, 'Mira')
  await expectSuccess(
    mira.patch(getConstructPath(ownGolem), { name: 'Dusty', notes: 'Mine', tags: ['x'] }),
  )
  await saveConstruct(await getConstruct(ownGolem, mira), mira)

  const forbiddenRequests = [
    ...[{ hidden: true }, { gmNotes: 'x' }, { owner: 'Tam' }].flatMap((fields) => [
      mira.patch(getConstructPath(ownGolem), fields),
      mira.post(`${path}/constructs`, { ...IRON_GOLEM, ...fields }),
    ]),
    mira.post(`${path}/constructs`, { ...IRON_GOLEM, state: { status: 'active' } }),
    mira.patch(getConstructPath(ownGolem), { design: { rank: 20 } }),
    applyAction(ownGolem, { type: 'set', FT: 1 }, mira),
    applyAction(ownGolem, { type: 'recompute' }, mira),
    applyAction(ownGolem, { type: 'upgrade', rank: 11, rolls: [1] }, mira),
    applyAction(otherGolem, { type: 'activate' }, mira),
    mira.patch(getConstructPath(otherGolem), { name: 'Mine' }),
    mira.delete(getConstructPath(otherGolem)),
  ]
  for (const { status, text } of await Promise.all(forbiddenRequests)) t.equal(status, 403, text)
  t.equal((await mira.delete(getConstructPath(ownGolem))).status, 204)
})

t.test("a rejected action's error lists valid alternatives, and nothing changes", async (t) => {
  const { saveConstruct, applyAction, getConstruct, listAll } = await service.createCampaign()
  const golem = await saveConstruct({ state: { EN: 0 } })
  t.match(await applyAction(golem, { type: 'activate' }), {
    status: 409,
    body: { detail: /repair/i },
  })
  t.match(await applyAction(golem, { type: 'fuel' }), {
    status: 422,
    body: { detail: /activate.*damage/ },
  })
  t.match((await applyAction(golem, { type: 'damage', amout: 1 })).body.errors, [
    { pointer: '/amount' },
    { pointer: '/amout' },
  ])
  t.equal((await applyAction(golem, { type: 'constructor' })).status, 422)
  t.same([await getConstruct(golem), (await listAll('events')).length], [golem, 1])
})

t.test('rendered formats escape names, include notes and omit gmNotes', async (t) => {
  const { gm, saveConstruct, getConstructPath } = await service.createCampaign()
  const url = getConstructPath(
    await saveConstruct({ name: '<b>Rusty</b>', notes: 'Creaks', gmNotes: 'cursed' }),
  )
  for (const format of ['markdown', 'discord', 'html', 'card']) {
    const { text } = await gm.get(`${url}?format=${format}`)
    t.ok(text.includes('Creaks') && !text.includes('cursed'), format)
  }
  t.notMatch(await expectSuccess(gm.get(`${url}?format=html`)), '<b>Rusty')
})
