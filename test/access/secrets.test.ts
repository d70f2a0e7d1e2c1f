import t from 'tap'
import { IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { openEventStream } from '../support/streams.ts'

const service = await startService(t)
const RITUAL_PATH = '/v1/rituals/binder-golem/attempts'
const { design } = IRON_GOLEM
const formatEvents = (events) =>
  events.map(({ seq, type, summary }) => `${seq} ${type}: ${summary}`)

t.test(
  'an event includes a construct only if it was visible at the event and is visible now',
  async (t) => {
    const { saveConstruct, applyAction, gm, getConstructPath, createMember, listAll, undoEvent } =
      await service.createCampaign()
    const viewer = await createMember('viewer')
    const listVisibleEvents = async (query?) => formatEvents(await listAll('events', query, viewer))
    const golem = await saveConstruct()
    await expectSuccess(gm.patch(getConstructPath(golem), { hidden: true, name: 'Assassin' }))
    await expectSuccess(applyAction(golem, { type: 'damage', amount: 12 }))
    t.same(await listVisibleEvents(), ['2 construct.deleted: A construct was removed'])
    t.same(await listVisibleEvents('type=construct.updated'), [])
    t.same(await listVisibleEvents('type=construct.deleted'), await listVisibleEvents())

    await expectSuccess(gm.patch(getConstructPath(golem), { hidden: false, name: 'Butler' }))
    t.same(await listVisibleEvents(), [
      '1 construct.created: Rusty joined the campaign',
      '2 construct.deleted: A construct was removed',
      '4 construct.created: Butler appeared',
    ])

    await expectSuccess(undoEvent(4))
    await expectSuccess(gm.delete(getConstructPath(golem)))
    t.same(await listVisibleEvents(), [
      '2 construct.deleted: A construct was removed',
      '5 construct.deleted: A construct was removed',
    ])
  },
)

t.test(
  'a hidden construct is indistinguishable from a missing one, even to its owner',
  async (t) => {
    const { saveConstruct, gm, path, getConstructPath, createMember, listAll, advanceClock } =
      await service.createCampaign()
    const mira = await createMember('player')
    const createGolem = () =>
      mira.post(`${path}/constructs`, IRON_GOLEM, { 'idempotency-key': 'k' })
    const golem = await expectSuccess(createGolem())
    await expectSuccess(gm.patch(getConstructPath(golem), { hidden: true }))
    const hiddenGolem = await saveConstruct({ hidden: true, state: { status: 'active' } })
    await expectSuccess(advanceClock('1 hour'))

    const notFoundResponse = await mira.get(getConstructPath({ id: crypto.randomUUID() }))
    const url = getConstructPath(golem)
    for (const responsePromise of [
      mira.get(url),
      mira.get(url, { 'if-none-match': '*' }),
      mira.patch(url, { name: 'Mine' }, { 'if-match': '"9"' }),
      mira.post(`${url}/actions`, { type: 'fuel' }),
      mira.delete(url),
      createGolem(),
    ]) {
      t.same((await responsePromise).body, notFoundResponse.body)
    }
    t.same(await expectSuccess(mira.get(`${path}/constructs?limit=1`)), {
      items: [],
      nextCursor: null,
      lastSeq: 4,
    })
    t.same(await expectSuccess(mira.get(`${path}/events?construct=${hiddenGolem.id}&limit=1`)), {
      items: [],
      nextCursor: null,
    })
    t.same((await listAll('events', 'type=clock.advanced', mira))[0].constructs, [])
  },
)

t.test('a secret roll is visible only to its roller and the GM', async (t) => {
  const { gm, createMember, listAll } = await service.createCampaign()
  const [mira, tam, sameNameViewer] = [
    await createMember('player'),
    await createMember('player', 'Tam'),
    await createMember('viewer'),
  ]
  await expectSuccess(mira.post(RITUAL_PATH, { design, secret: true }))
  await expectSuccess(
    gm.post(RITUAL_PATH, {
      design,
      secret: true,
      rolls: [41],
      saveAs: { name: 'Rusty', hidden: false },
    }),
  )

  const expectedEvents = ['2 construct.created: Rusty appeared']
  for (const other of [tam, sameNameViewer, gm.actAsPlayer('GM')]) {
    const events = await listAll('events', '', other)
    t.same(formatEvents(events), expectedEvents)
    t.same(
      events.flatMap(({ dice, result }) => [...dice, ...(result ? [result] : [])]),
      [],
    )
    t.same(await listAll('events', 'type=roll.*', other), [])
  }
  for (const roller of [mira, gm.actAsPlayer('Mira')]) {
    t.match(await listAll('events', 'type=roll.*', roller), {
      length: 1,
      0: { seq: 1, secret: true },
    })
  }
  t.equal((await listAll('events', 'type=roll.*')).length, 2)
})

t.test(
  "gmNotes edits and rolls that save a hidden construct are omitted from a player's events",
  async (t) => {
    const { gm, saveConstruct, getConstructPath, createMember, listAll, undoEvent } =
      await service.createCampaign()
    await expectSuccess(gm.patch(getConstructPath(await saveConstruct()), { gmNotes: 'Cursed' }))
    await expectSuccess(undoEvent(2))
    for (const roll of [41, 70]) {
      await expectSuccess(
        gm.post(RITUAL_PATH, { design, rolls: [roll], saveAs: { name: 'Ambush', hidden: true } }),
      )
    }
    t.same(formatEvents(await listAll('events', '', await createMember('player'))), [
      '1 construct.created: Rusty joined the campaign',
    ])
    t.equal((await listAll('events')).length, 5)
  },
)

t.test("a GM's secret roll saves its construct hidden, and a player's does not", async (t) => {
  const { gm, createMember, listAll, path } = await service.createCampaign({
    playersGiveDice: true,
  })
  const [mira, website] = [await createMember('player'), await createMember('public', 'Website')]
  const rollSecretly = (client, saveAs) =>
    expectSuccess(client.post(RITUAL_PATH, { design, secret: true, rolls: [41], saveAs }))
  await rollSecretly(gm, { name: 'Assassin', owner: 'Ysolde' })
  t.same(await listAll('events', '', mira), [])
  t.notMatch(await listAll('players', '', mira).then(JSON.stringify), 'Ysolde')
  await rollSecretly(gm, { name: 'Butler', hidden: false })
  await rollSecretly(mira, { name: 'Rusty' })
  await rollSecretly(gm.actAsPlayer('Tam'), { name: 'Dusty' })

  const listNames = async (client) =>
    (await listAll('constructs', '', client)).map(({ name }) => name)
  t.same(await listNames(gm), ['Assassin', 'Butler', 'Rusty', 'Dusty'])
  t.same(await listNames(mira), ['Butler', 'Rusty', 'Dusty'])
  t.same(await listNames(website), ['Butler', 'Rusty', 'Dusty'])
  const stream = await openEventStream(
    `${service.url}${path}/events/stream?after=0&access_token=${website.token}`,
  )
  t.teardown(stream.close)
  t.same(
    (await stream.waitForSeq(4)).flatMap(({ constructs }) => constructs.map(({ name }) => name)),
    ['Butler', 'Rusty', 'Dusty'],
  )
})

t.test("a roll's event never reveals a secret or hidden design", async (t) => {
  const { gm, createMember, listAll, getConstructPath } = await service.createCampaign()
  const viewer = await createMember('viewer')
  const rollRitual = (fields) =>
    expectSuccess(
      gm.post(RITUAL_PATH, { design: { ...design, creatorLanguage: 'Xyzzy' }, ...fields }),
    )
  for (const rolls of [[41], [70]]) {
    await rollRitual({ rolls, secret: true })
    await rollRitual({ rolls, secret: true, saveAs: { name: 'Butler', hidden: false } })
    await rollRitual({ rolls, saveAs: { name: 'Ambush', hidden: true } })
    await rollRitual({ rolls, secret: false, saveAs: { name: 'Ambush', hidden: true } })
  }
  const { construct } = await rollRitual({ rolls: [41], saveAs: { name: 'Spy', owner: 'Ysolde' } })
  const readHistory = () => listAll('events', '', viewer).then(JSON.stringify)
  t.match(await readHistory(), 'Xyzzy')
  await expectSuccess(gm.patch(getConstructPath(construct), { hidden: true }))
  t.notMatch(await readHistory(), 'Xyzzy')
})

t.test("of two players' concurrent streams, only the roller's has a secret roll", async (t) => {
  const { path, createMember, saveConstruct } = await service.createCampaign()
  const players = [await createMember('player', 'Mira'), await createMember('player', 'Tam')]
  const streams = await Promise.all(
    players.map(({ token }) =>
      openEventStream(`${service.url}${path}/events/stream`, { authorization: `Bearer ${token}` }),
    ),
  )
  for (const stream of streams) t.teardown(stream.close)
  for (const player of players)
    await expectSuccess(player.post(RITUAL_PATH, { design, secret: true }))
  await saveConstruct()

  const eventsByPlayer = await Promise.all(streams.map((stream) => stream.waitForSeq(3)))
  t.strictSame(
    eventsByPlayer.map((events) => events.map(({ seq }) => seq)),
    [
      [1, 3],
      [2, 3],
    ],
  )
})

t.test('the undo of a secret roll is visible only to its roller and the GM', async (t) => {
  const { gm, createMember, listAll, undoEvent } = await service.createCampaign({
    playersGiveDice: true,
  })
  const mira = await createMember('player', 'Mira')
  const attempt = {
    design: { size: 'tiny', rank: 1, essence: 'arcane' },
    baseChance: 50,
    secret: true,
  }
  const { seq } = await expectSuccess(mira.post('/v1/animations/attempts', attempt))
  await expectSuccess(undoEvent(seq))
  for (const other of [await createMember('player', 'Tam'), await createMember('viewer')])
    t.strictSame(await listAll('events', '', other), [])
  for (const reader of [mira, gm])
    t.hasStrict(await listAll('events', 'type=event.undone', reader), [{ seq: 2, secret: true }])
})
