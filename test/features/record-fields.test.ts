/** A construct's `externalId`, `imageUrl`, `location` and `metadata`. */
import t from 'tap'
import { createCampaignClient, expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { postImport } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'
import { openEventStream, waitUntil } from '../support/streams.ts'
import { ALLOW_PRIVATE, createSubscribedCampaign } from '../support/webhooks.ts'

const service = await startService(t, ALLOW_PRIVATE)

const FIELDS = {
  externalId: 'G-1',
  imageUrl: 'https://example.com/rusty.png',
  location: 'North gate',
  metadata: { Builder: 'Ysolde', year: 804, loaned: false },
}
const EMPTY_FIELDS = { externalId: null, imageUrl: null, location: null, metadata: {} }
const CONFLICT = { status: 409, body: { code: 'external-id-taken' } }

function pickFields({ externalId, imageUrl, location, metadata }) {
  return { externalId, imageUrl, location, metadata }
}

async function getLastSeq({ gm, path }) {
  return (await expectSuccess(gm.get(path))).lastSeq
}

t.test('they are saved, merged by an edit, and restored by its undo', async (t) => {
  const campaign = await service.createCampaign()
  const { gm, saveConstruct, getConstruct, getConstructPath, undoEvent, listAll } = campaign
  t.strictSame(pickFields(await saveConstruct()), EMPTY_FIELDS)
  const saved = await saveConstruct({ ...FIELDS, externalId: ' G-1 ' })
  t.strictSame(pickFields(await getConstruct(saved)), FIELDS)

  const changes = { externalId: 'G-2', imageUrl: null, location: 'Cellar' }
  await expectSuccess(
    gm.patch(getConstructPath(saved), { ...changes, metadata: { year: null, paint: 'red' } }),
  )
  t.strictSame(pickFields(await getConstruct(saved)), {
    ...changes,
    metadata: { Builder: 'Ysolde', loaned: false, paint: 'red' },
  })
  const event = (await listAll('events')).at(-1)
  t.strictSame(event.constructs[0].changedFields, Object.keys(FIELDS))
  t.equal(
    event.summary,
    'Rusty was edited: location "North gate" to Cellar, external ID rewritten, picture removed, metadata changed',
  )
  await expectSuccess(undoEvent(event.seq))
  t.strictSame(pickFields(await getConstruct(saved)), FIELDS)
  t.strictSame(
    (await expectSuccess(gm.patch(getConstructPath(saved), { metadata: null }))).metadata,
    {},
  )
})

t.test('a value outside its bounds is a 422 that names the field', async (t) => {
  const { gm, path, saveConstruct, getConstructPath } = await service.createCampaign()
  const buildKeys = (count) =>
    Object.fromEntries(Array.from({ length: count }, (_value, index) => [`k${index}`, 1]))
  const saved = await saveConstruct({ metadata: buildKeys(50) })
  for (const [fields, pointer] of [
    [{ imageUrl: 'javascript:alert(1)' }, '/imageUrl'],
    [{ imageUrl: 'data:image/png;base64,AA' }, '/imageUrl'],
    [{ imageUrl: 'rusty.png' }, '/imageUrl'],
    [{ imageUrl: 'https://mira:secret@example.com/a.png' }, '/imageUrl'],
    [{ imageUrl: `https://example.com/${'é'.repeat(400)}` }, '/imageUrl'],
    [{ externalId: ' ' }, '/externalId'],
    [{ location: 'x'.repeat(201) }, '/location'],
    [{ metadata: buildKeys(51) }, '/metadata'],
    [{ metadata: { k0: 'é'.repeat(4096) } }, '/metadata'],
    [{ metadata: { k0: {} } }, '/metadata/k0'],
  ]) {
    const expected = { status: 422, body: { errors: [{ pointer }] } }
    t.match(await gm.post(`${path}/constructs`, { ...IRON_GOLEM, ...fields }), expected)
    t.match(await gm.patch(getConstructPath(saved), fields), expected)
  }
  t.match(await gm.patch(getConstructPath(saved), { metadata: { another: 1 } }), { status: 422 })
  const { imageUrl } = await saveConstruct({ imageUrl: ' HTTPS://Example.com/a "b".png ' })
  t.equal(imageUrl, 'https://example.com/a%20%22b%22.png')
})

t.test('each role reads only its fields', async (t) => {
  const { saveConstruct, getConstruct, createMember, listAll } = await service.createCampaign()
  const open = await saveConstruct(FIELDS)
  const masked = await saveConstruct({ ...FIELDS, externalId: 'iron-2', masked: true })
  const { imageUrl, location } = FIELDS
  for (const [role, expected] of [
    ['player', [FIELDS, { ...EMPTY_FIELDS, imageUrl, location }]],
    ['viewer', [FIELDS, { ...EMPTY_FIELDS, imageUrl, location }]],
    [
      'public',
      [
        { ...EMPTY_FIELDS, imageUrl },
        { ...EMPTY_FIELDS, imageUrl },
      ],
    ],
  ]) {
    const client = await createMember(role, role)
    t.strictSame((await listAll('constructs', '', client)).map(pickFields), expected, role)
    t.strictSame(
      [await getConstruct(open, client), await getConstruct(masked, client)].map(pickFields),
      expected,
    )
    t.notMatch(JSON.stringify(await listAll('constructs', 'view=summary', client)), /iron-2|Ysolde/)
  }
})

t.test('a player cannot probe for an `externalId`, and edits the other fields', async (t) => {
  const { path, saveConstruct, createMember, getConstructPath } = await service.createCampaign()
  await saveConstruct({ externalId: 'taken', hidden: true })
  const mira = await createMember('player')
  const ownGolem = await saveConstruct({}, mira)
  for (const externalId of ['taken', 'free']) {
    const expected = { status: 403, body: { errors: [{ pointer: '/externalId' }] } }
    t.match(await mira.post(`${path}/constructs`, { ...IRON_GOLEM, externalId }), expected)
    t.match(await mira.patch(getConstructPath(ownGolem), { externalId }), expected)
  }
  const fields = { ...FIELDS, externalId: undefined }
  t.strictSame(pickFields(await expectSuccess(mira.patch(getConstructPath(ownGolem), fields))), {
    ...FIELDS,
    externalId: null,
  })
})

t.test('`externalId` is unique in its campaign', async (t) => {
  const { gm, path, saveConstruct, getConstructPath, createMember, listAll } =
    await service.createCampaign()
  const first = await saveConstruct({ name: 'First', externalId: 'A' })
  const response = await gm.post(`${path}/constructs`, { ...IRON_GOLEM, externalId: 'A' })
  t.match(response, CONFLICT)
  t.match(response.body.detail, `First (${first.id})`)
  const second = await saveConstruct({ externalId: 'a' })
  t.match(await gm.patch(getConstructPath(second), { externalId: 'A' }), CONFLICT)
  t.match(await gm.patch(getConstructPath(first), { externalId: 'A' }), { status: 200 })
  const duplicateDraft = { ...IRON_GOLEM, externalId: 'B' }
  t.match(
    await gm.post(`${path}/constructs/batch`, { items: [duplicateDraft, duplicateDraft] }),
    CONFLICT,
  )
  t.equal((await listAll('constructs')).length, 2)

  t.equal((await saveConstruct(first)).externalId, null, 'a copy beside its original has none')
  t.equal((await saveConstruct(first, await createMember('player'))).externalId, null)
  t.equal((await (await service.createCampaign()).saveConstruct(first)).externalId, 'A')
})

t.test('of concurrent requests for one `externalId`, one succeeds', async (t) => {
  const { gm, path, saveConstruct, getConstructPath, listAll } = await service.createCampaign()
  const existing = await Promise.all([1, 2, 3].map(() => saveConstruct()))
  const responses = await Promise.all([
    ...existing.map((construct) => gm.patch(getConstructPath(construct), { externalId: 'A' })),
    ...Array.from({ length: 9 }, () =>
      gm.post(`${path}/constructs`, { ...IRON_GOLEM, externalId: 'A' }),
    ),
  ])
  t.equal(responses.filter(({ status }) => status === 409).length, 11)
  t.equal((await listAll('constructs', 'externalId=A')).length, 1)
})

t.test('an undo cannot restore an `externalId` that another construct has taken', async (t) => {
  for (const releaseId of [
    (gm, url) => gm.delete(url),
    (gm, url) => gm.patch(url, { externalId: 'B' }),
  ]) {
    const campaign = await service.createCampaign()
    const { gm, saveConstruct, getConstruct, getConstructPath, undoEvent } = campaign
    const first = await saveConstruct({ externalId: 'A' })
    await expectSuccess(releaseId(gm, getConstructPath(first)))
    const seq = await getLastSeq(campaign)
    const second = await saveConstruct({ externalId: 'A' })
    t.match(await undoEvent(seq), CONFLICT)
    await expectSuccess(gm.patch(getConstructPath(second), { externalId: null }))
    await expectSuccess(undoEvent(seq))
    t.equal((await getConstruct(first)).externalId, 'A')
  }
})

t.test('an export keeps them, and an import checks them', async (t) => {
  const { gm, path, saveConstruct } = await service.createCampaign()
  const saved = await saveConstruct(FIELDS)
  await saveConstruct({ externalId: 'G-2' })
  const file = await expectSuccess(gm.get(`${path}/export`))
  const imported = createCampaignClient(service.url, await expectSuccess(postImport(service, file)))
  t.strictSame(await imported.listAll('constructs', 'location=north+gate&sort=name'), [saved])

  const editFile = (text, replacement) => file.replace(/,"crc":\d+/g, '').replace(text, replacement)
  t.match(await postImport(service, editFile('G-2', 'G-1')), {
    status: 422,
    body: { detail: /"G-1" occurs twice/ },
  })
  t.match(await postImport(service, editFile('https:', 'javascript:')), {
    status: 422,
    body: { detail: /imageUrl/ },
  })
})

t.test("an event's constructs have `kind`, `owner` and `tags`", async (t) => {
  const { gm, path, saveConstruct, getConstructPath, createMember, listAll, applyAction } =
    await service.createCampaign()
  const viewer = await createMember('viewer', 'Site')
  const labels = { kind: 'binder-golem', owner: 'Mira', tags: ['gate'] }
  const pickLabels = ({ constructs: [{ kind, owner, tags }] }) => ({ kind, owner, tags })
  const rusty = await saveConstruct(labels)
  t.strictSame(
    pickLabels((await expectSuccess(applyAction(rusty, { type: 'activate' }))).event),
    labels,
  )
  await saveConstruct({ ...labels, masked: true })
  await saveConstruct({ owner: 'Villain', tags: ['plot'], hidden: true })
  t.strictSame((await listAll('events', '', viewer)).map(pickLabels), [labels, labels, labels])
  t.equal(pickLabels((await listAll('events')).at(-1)).owner, 'Villain')

  const mira = (await listAll('players')).find(({ name }) => name === 'Mira')
  await expectSuccess(gm.patch(`${path}/players/${mira.id}`, { name: 'Miranda' }))
  t.equal(pickLabels((await listAll('events', '', viewer))[0]).owner, 'Miranda')

  await expectSuccess(
    gm.patch(getConstructPath(rusty), { hidden: true, owner: 'Villain', tags: ['plot'] }),
  )
  const events = await listAll('events', '', viewer)
  t.strictSame(events.at(-1).constructs, [
    { id: rusty.id, name: null, version: null, state: null, changedFields: [] },
  ])
  t.notMatch(JSON.stringify(events), /Villain|plot/)
})

t.test('so do those of a webhook and a stream, and `public` gets no `owner`', async (t) => {
  const { path, saveConstruct, createMember, received } = await createSubscribedCampaign(t, service)
  const labels = { kind: 'binder-golem', owner: 'Mira', tags: ['gate'] }
  await saveConstruct(labels)
  await waitUntil(() => received.length > 0)
  t.hasStrict(JSON.parse(received[0].body).data.constructs[0], labels)
  for (const [role, owner] of [
    ['viewer', 'Mira'],
    ['public', null],
  ]) {
    const { token } = await createMember(role, role)
    const stream = await openEventStream(
      `${service.url}${path}/events/stream?after=0&access_token=${token}`,
    )
    const [event] = await stream.waitForSeq(1)
    stream.close()
    t.hasStrict(event.constructs[0], { ...labels, owner }, role)
  }
})
