import t from 'tap'
import { getKind } from '../../src/rules/catalog.ts'
import { IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { contract } from '../support/contract.ts'
import { startService } from '../support/service.ts'
import { openEventStream } from '../support/streams.ts'

const service = await startService(t)
const PRIVATE = 'Xyzzy'

const getExampleDesign = (kind) =>
  contract.paths[`/v1/stats/${kind}`].post.requestBody.content['application/json'].examples.example
    .value

async function createPublishedCampaign(t, fields?) {
  const campaign = await service.createCampaign(fields)
  const website = await campaign.createMember('public', 'Website')
  const url = `${service.url}${campaign.path}/events/stream?access_token=${website.token}`
  async function openStream(query = '') {
    const stream = await openEventStream(url + query)
    t.teardown(stream.close)
    return stream
  }
  return { ...campaign, website, openStream }
}

t.test('no response has a note, an order, an injury or the name of a person', async (t) => {
  const {
    gm,
    path,
    website,
    openStream,
    createMember,
    saveConstruct,
    applyAction,
    getConstructPath,
    listAll,
  } = await createPublishedCampaign(t, { externalId: PRIVATE })
  const player = await createMember('player', PRIVATE)
  const liveStream = await openStream()
  const golem = await saveConstruct(
    { notes: PRIVATE, design: { ...IRON_GOLEM.design, creator: PRIVATE } },
    player,
  )
  for (const action of [
    { type: 'activate' },
    { type: 'instruct', instruction: PRIVATE },
    { type: 'possess' },
    { type: 'damage', amount: 12, injury: PRIVATE },
  ]) {
    await expectSuccess(applyAction(golem, action, player))
  }
  const saveAs = { name: 'Servant', owner: PRIVATE, notes: PRIVATE, gmNotes: PRIVATE }
  const clay = { type: 'clay', height: 6, rank: 4 }
  for (const [url, body] of [
    ['spells/instant-golem', { design: clay, storage: 'warded', instinct: PRIVATE }],
    ['spells/instant-golem', { design: clay, storage: 'invested', triggerer: PRIVATE }],
    ['rituals/flesh-golem', { design: getExampleDesign('flesh-golem') }],
    ['animations', { design: getExampleDesign('animated-object'), baseChance: 60 }],
  ]) {
    await expectSuccess(gm.post(`/v1/${url}/attempts`, { ...body, rolls: [20], saveAs }))
  }
  await saveConstruct({
    ...saveAs,
    kind: 'custom-construct',
    design: getExampleDesign('custom-construct'),
  })

  const constructs = await listAll('constructs')
  t.equal(constructs.length, 6)
  const urls = [
    '/v1/me?',
    `${path}?`,
    `${path}/constructs?`,
    `${path}/constructs?view=summary&`,
    ...constructs.flatMap((construct) =>
      ['json', 'markdown', 'html', 'discord', 'card'].map(
        (format) => `${getConstructPath(construct)}?format=${format}&`,
      ),
    ),
  ]
  for (const url of urls) {
    const { status, text } = await service.anonymous.get(`${url}access_token=${website.token}`)
    t.same([status, text.includes(PRIVATE)], [200, false], url)
    t.match((await gm.get(url)).text, PRIVATE)
  }
  const { lastSeq } = await expectSuccess(website.get(path))
  for (const stream of [liveStream, await openStream('&after=0')]) {
    for (const message of await stream.waitForSeq(lastSeq))
      t.hasStrict(message, {
        type: 'construct.updated',
        by: '',
        summary: '',
        dice: [],
        result: null,
      })
    t.notMatch(stream.getText(), PRIVATE)
  }
  t.hasStrict(await expectSuccess(website.get(getConstructPath(golem))), {
    name: 'Rusty',
    design: IRON_GOLEM.design,
    sheet: golem.sheet,
    state: { status: 'active', FT: 25 },
  })
})

t.test("a field that a kind's redactor does not list is withheld", async (t) => {
  const { saveConstruct } = await service.createCampaign()
  for (const kind of ['binder-golem', 'flesh-golem', 'animated-object', 'custom-construct']) {
    const { design, sheet, state } = await saveConstruct({ kind, design: getExampleDesign(kind) })
    const { redactor } = getKind({ kind })
    t.same(
      [
        redactor.redactDesign({ ...design, unlisted: PRIVATE }),
        redactor.redactSheet({ ...sheet, unlisted: PRIVATE }),
        redactor.redactState({ ...state, unlisted: PRIVATE }),
      ].map((value) => JSON.parse(JSON.stringify(value))),
      JSON.parse(
        JSON.stringify([design, sheet, state])
          .replaceAll('"Ogre"', '"Donor 1"')
          .replaceAll('"Elf"', '"Donor 2"'),
      ),
    )
  }
})

t.test('the stream has only changes to public fields, and replays no earlier state', async (t) => {
  const { gm, path, openStream, saveConstruct, applyAction, getConstructPath } =
    await createPublishedCampaign(t)
  const golem = await saveConstruct({ name: 'Assassin' })
  const deleted = await saveConstruct({ name: 'Decoy' })
  const stream = await openStream()
  await expectSuccess(gm.patch(getConstructPath(golem), { notes: 'Creaks', owner: 'Mira' }))
  await expectSuccess(gm.post('/v1/rituals/binder-golem/attempts', { design: IRON_GOLEM.design }))
  await expectSuccess(gm.patch(path, { name: 'Carzala' }))
  await expectSuccess(gm.patch(getConstructPath(golem), { name: 'Butler', notes: null }))
  t.same(
    (await stream.waitForSeq(6)).map(({ seq, constructs: [{ name, changedFields }] }) => [
      seq,
      name,
      changedFields,
    ]),
    [[6, 'Butler', ['name']]],
  )
  await expectSuccess(applyAction(golem, { type: 'damage', amount: 12 }))
  await expectSuccess(gm.delete(getConstructPath(deleted)))

  const replay = await (await openStream('&after=0')).waitForSeq(8)
  t.same(
    replay.flatMap(({ constructs }) =>
      constructs.map(({ id, name, state }) => [id, name, state?.FT]),
    ),
    [
      [golem.id, 'Butler', 25],
      [deleted.id, null, undefined],
    ],
  )
})

t.test('a list cannot be filtered by owner', async (t) => {
  const { path, website, saveConstruct, listAll } = await createPublishedCampaign(t)
  await saveConstruct({ owner: 'Mira', tags: ['gate'] })
  t.hasStrict(await website.get(`${path}/constructs?owner=Mira`), {
    status: 403,
    body: { errors: [{ pointer: '/owner' }] },
  })
  const query = 'tag=gate&q=rus&kind=binder-golem&status=inactive&limit=1'
  t.equal((await listAll('constructs', query, website)).length, 1)
})

t.test("one role's ETag never validates another's response", async (t) => {
  const { path, website, createMember, saveConstruct, getConstructPath } =
    await createPublishedCampaign(t, { externalId: 'guild' })
  const viewer = await createMember('viewer')
  const constructPath = getConstructPath(await saveConstruct({ notes: PRIVATE }))
  for (const url of [path, constructPath, `${constructPath}?format=html`]) {
    for (const [client, other] of [
      [website, viewer],
      [viewer, website],
    ]) {
      const { headers } = await client.get(url)
      t.match(headers, { vary: 'Authorization', 'cache-control': 'private' })
      t.equal((await client.get(url, { 'if-none-match': headers.etag })).status, 304)
      t.equal((await other.get(url, { 'if-none-match': headers.etag })).status, 200)
    }
  }
})

t.test('requests and streams are counted by address', async (t) => {
  const { url, createCampaign } = await startService(t, {
    RATE_LIMIT_PER_MINUTE: '51',
    TRUST_PROXY: '127.0.0.1',
  })
  const { path, createMember } = await createCampaign()
  const { token } = await createMember('public', 'Website')
  async function openStreamFrom(address) {
    const stream = await openEventStream(`${url}${path}/events/stream?access_token=${token}`, {
      'x-forwarded-for': address,
    })
    t.teardown(stream.close)
    if (stream.response.ok) return 'open'
    await stream.ended
    return JSON.parse(stream.getText()).code
  }
  const results = []
  for (let index = 0; index < 52; index++) results.push(await openStreamFrom('192.0.2.1'))
  t.same(results.slice(49), ['open', 'too-many-streams', 'rate-limited'])
  t.equal(await openStreamFrom('192.0.2.2'), 'open')
})

t.test('the stream reports an archived construct as removed', async (t) => {
  const { openStream, saveConstruct, applyAction } = await createPublishedCampaign(t)
  const golem = await saveConstruct()
  const stream = await openStream()
  const { event } = await expectSuccess(applyAction(golem, { type: 'archive' }))
  t.hasStrict(await stream.waitForSeq(event.seq), [
    { constructs: [{ id: golem.id, name: null, state: null }] },
  ])
})
