import t from 'tap'
import { KINDS } from '../../src/rules/catalog.ts'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { ASH, createWorkshop, RITUAL_PATH, YSOLDE } from './support.ts'

const service = await startService(t)
const { design } = ASH
const INSTANT_PATH = '/v1/spells/instant-golem/attempts'

t.test('a GM keeps a crafter, and its player reads it', async (t) => {
  const { gm, bram, path, ysolde, getCrafterPath, editCrafter, listAll, undoEvent, getLastSeq } =
    await createWorkshop(service)
  t.hasStrict(await expectSuccess(bram.get(getCrafterPath())), {
    name: 'Ysolde',
    player: 'Bram',
    FT: 20,
    state: { FT: 20, silver: 2500 },
  })
  t.match(await expectSuccess(bram.get(`${getCrafterPath()}?format=markdown`)), /Ysolde[^]*2,500/)
  t.equal((await bram.patch(getCrafterPath(), { silver: 9999 })).status, 403)
  t.match((await gm.post(`${path}/crafters`, { ...YSOLDE, name: 'YSOLDE' })).body, {
    code: 'name-taken',
  })

  t.hasStrict(
    await editCrafter({
      add: { silver: 500 },
      state: { FT: 12 },
      ranks: { wood: 7 },
      reason: 'Sold Oak',
    }),
    {
      ranks: { wood: 7, 'instant-golem': 4 },
      state: { FT: 12, silver: 3000 },
    },
  )
  t.match(
    (await listAll('events', `crafter=${ysolde.id}`)).at(-1).summary,
    /silver 2500 to 3000.*\(Sold Oak\)/,
  )
  t.match(await gm.patch(getCrafterPath(), { add: { silver: -3001 } }), {
    status: 409,
    body: { detail: /1 too little/ },
  })
  t.equal((await gm.patch(getCrafterPath(), { MA: 'high' })).status, 422)
  t.equal((await gm.patch(getCrafterPath(), { add: { silver: 'lots' } })).status, 422)
  t.equal((await gm.patch(getCrafterPath(), { name: 'Yse' }, { 'if-match': '"1"' })).status, 412)

  await expectSuccess(gm.delete(getCrafterPath()))
  t.strictSame(await listAll('crafters'), [])
  await expectSuccess(undoEvent(await getLastSeq()))
  t.hasStrict(await listAll('crafters'), [{ state: { FT: 12, silver: 3000 } }])
})

t.test("a player acts as their crafter, pays, and is its golem's creator", async (t) => {
  const { gm, bram, path, applyAction, readStock, editCrafter } = await createWorkshop(
    service,
    {},
    { playersGiveDice: true },
  )
  const { construct, summary } = await expectSuccess(
    bram.post(RITUAL_PATH, { design, rolls: [30], saveAs: { name: 'Ash' } }),
  )
  t.hasStrict(construct, { owner: 'Bram', design: { rank: 6, creator: 'Ysolde' } })
  t.match(summary, /^Ysolde spent 100 sp/)
  await expectSuccess(bram.post(RITUAL_PATH, { design, rolls: [70] }))
  t.equal((await readStock()).silver, 2300, 'a failure pays too')

  await editCrafter({ name: 'Yseult' })
  const { event } = await expectSuccess(applyAction(construct, { type: 'activate' }, bram))
  t.hasStrict(event, { dice: [], crafters: [{ added: { FT: -2 }, state: { FT: 18 } }] })
  await expectSuccess(applyAction(construct, { type: 'instruct', instruction: 'Follow me' }, bram))

  t.match(await bram.post(RITUAL_PATH, { design: { ...design, rank: 7 } }), {
    status: 422,
    body: { detail: /rank/ },
  })
  t.equal((await bram.post(RITUAL_PATH, { design: IRON_GOLEM.design })).status, 422)
  t.match(await bram.post(`${path}/constructs`, IRON_GOLEM), {
    status: 403,
    body: { detail: /rituals\/binder-golem.*project/ },
  })
  t.match(await gm.post(RITUAL_PATH, { design }), { status: 422, body: { detail: /rank/ } })
  t.equal((await readStock()).silver, 2300)
})

t.test(
  'too little is a 409 before any die, and a backfire drains FT that the clock restores',
  async (t) => {
    const { gm, readStock, editCrafter, advanceClock, listAll } = await createWorkshop(service, {
      silver: 60,
    })
    t.match(await gm.post(RITUAL_PATH, { crafter: 'ysolde', design }), {
      status: 409,
      body: { code: 'cannot-pay', detail: /100 silver and has 60, which is 40 too little/ },
    })
    t.equal((await listAll('events')).length, 1)
    const spell = { crafter: 'Ysolde', design: { type: 'wood', height: 5 } }
    t.equal((await expectSuccess(gm.post(INSTANT_PATH, { ...spell, rolls: [90, 17] }))).chance, 45)
    t.equal((await readStock()).FT, 12)
    await expectSuccess(advanceClock('3 hours'))
    t.equal((await readStock()).FT, 15)
    await editCrafter({ state: { FT: 1 } })
    t.equal((await gm.post(INSTANT_PATH, spell)).body.code, 'cannot-pay')
  },
)

t.test('odds and plans take a crafter, and cost nothing', async (t) => {
  const { bram, viewer, readStock } = await createWorkshop(service)
  const url = '/v1/rituals/binder-golem/odds'
  const typed = await expectSuccess(service.anonymous.post(url, { design: { ...design, rank: 6 } }))
  t.equal((await expectSuccess(bram.post(url, { design }))).chance, typed.chance)
  t.equal(
    (await expectSuccess(viewer.post(url, { design, crafter: 'Ysolde' }))).chance,
    typed.chance,
  )
  t.match(
    JSON.stringify(await expectSuccess(bram.post('/v1/plans/binder-golem', { days: 30 }))),
    'wood',
  )
  t.match(
    (await service.anonymous.post(url, { design, crafter: 'Ysolde' })).body.detail,
    /requires a campaign/,
  )
  t.equal((await readStock()).silver, 2500)
})

t.test("a player names one of several crafters, and never another's", async (t) => {
  const { bram, createMember, createCrafter } = await createWorkshop(service)
  await createCrafter({ ...YSOLDE, name: 'Odo' })
  t.match(await bram.post(RITUAL_PATH, { design }), {
    status: 422,
    body: { detail: /Ysolde, Odo/ },
  })
  t.equal((await bram.post(RITUAL_PATH, { design, crafter: 'Odo' })).status, 200)
  t.equal(
    (await (await createMember('player')).post(RITUAL_PATH, { design, crafter: 'Odo' })).status,
    403,
  )
})

t.test('Possess Golem takes effect on a saved golem, and its possessor suffers', async (t) => {
  const { gm, saveConstruct, applyAction, readStock, undoEvent } = await createWorkshop(service)
  const oak = await saveConstruct({ design: { ...design, rank: 6, creator: 'Ysolde' } })
  await expectSuccess(applyAction(oak, { type: 'activate', crafter: 'Ysolde' }))
  const roll = { crafter: 'Ysolde', construct: oak.id, rolls: [20] }
  const { construct } = await expectSuccess(gm.post('/v1/spells/possess-golem/attempts', roll))
  t.hasStrict(construct.state.possessor, { name: 'Ysolde', WP: 16 })
  const { event } = await expectSuccess(
    applyAction(oak, { type: 'damage', amount: 4, track: 'endurance' }),
  )
  t.equal((await readStock()).FT, 14)
  await expectSuccess(undoEvent(event.seq))
  t.equal((await readStock()).FT, 16)
})

t.test('saving a Kismet construct costs its price', async (t) => {
  const { bram, path, createCrafter, readStock } = await createWorkshop(service)
  const { id: kind, example } = KINDS.find(({ id }) => id === 'custom-construct')
  const draft = { kind, name: 'Tock', design: example }
  t.equal((await bram.post(`${path}/constructs`, draft)).status, 403)
  const crafter = await createCrafter({
    system: 'kismet',
    name: 'Odo',
    player: 'Bram',
    gold: 100_000,
  })
  const { sheet } = await expectSuccess(bram.post(`${path}/constructs`, draft))
  t.equal((await readStock(crafter)).gold, 100_000 - sheet.bodyCost.cp / 100)
})

t.test('an undo refunds, in any order with the clock', async (t) => {
  const { gm, readStock, advanceClock, undoEvent, editCrafter, getLastSeq } = await createWorkshop(
    service,
    { silver: 0 },
  )
  await editCrafter({ add: { silver: 150 } })
  const giftSeq = await getLastSeq()
  const ritual = await expectSuccess(gm.post(RITUAL_PATH, { crafter: 'Ysolde', design }))
  const spell = await expectSuccess(
    gm.post(INSTANT_PATH, { crafter: 'Ysolde', design, rolls: [50] }),
  )
  const step = await expectSuccess(advanceClock('5 hours'))
  t.match((await undoEvent(giftSeq)).body, { code: 'later-events', detail: `event ${ritual.seq}` })

  await expectSuccess(undoEvent(ritual.seq))
  const { event } = await expectSuccess(undoEvent(spell.seq))
  await expectSuccess(undoEvent(step.seq))
  t.hasStrict(await readStock(), { FT: 20, silver: 150 })
  await expectSuccess(undoEvent(event.seq))
  t.equal((await readStock()).FT, 18)
})

for (const isHiddenLater of [false, true]) {
  t.test(
    `a crafter that is hidden ${isHiddenLater ? 'later' : 'from the start'} leaves no trace`,
    async (t) => {
      const fields = { name: 'Necro', player: null, hidden: !isHiddenLater }
      const workshop = await createWorkshop(service, fields)
      const {
        gm,
        path,
        viewer,
        ysolde: necro,
        saveConstruct,
        orderProject,
        editCrafter,
        stepClock,
        undoEvent,
        listAll,
      } = workshop
      const golem = await saveConstruct({
        name: 'Oak',
        design: { ...design, rank: 2 },
        state: { EN: 1 },
      })
      await expectSuccess(gm.post(RITUAL_PATH, { crafter: 'Necro', design, rolls: [70] }))
      const upgrade = { type: 'upgrade', rank: 3, crafter: 'Necro', rolls: [70] }
      await expectSuccess(workshop.applyAction(golem, upgrade))
      for (const rolls of [[70], [70]])
        await expectSuccess(orderProject({ ...ASH, crafter: 'Necro', rolls }))
      const { seq } = await stepClock({ by: '11 days' })
      await expectSuccess(undoEvent(seq))
      if (isHiddenLater) await editCrafter({ hidden: true })

      const views = [
        await listAll('events', '', viewer),
        await listAll('events', `construct=${golem.id}`, viewer),
        await listAll('crafters', '', viewer),
        await listAll('projects', '', viewer),
        await expectSuccess(viewer.get(`${path}/schedule`)),
        await expectSuccess(gm.get(`${path}/schedule?format=markdown`)),
      ]
      t.notMatch(JSON.stringify(views), /Necro|Ash|silver/)
      t.equal((await viewer.get(workshop.getCrafterPath())).status, 404)
      t.equal(
        (await listAll('events', `crafter=${necro.id}`, viewer)).length,
        isHiddenLater ? 1 : 0,
      )
    },
  )
}

t.test("a player's own construct has no other creator, whatever name it bears", async (t) => {
  const { bram, createMember, saveConstruct, getConstructPath, applyAction } =
    await createWorkshop(service)
  const mira = await createMember('player')
  const gift = await saveConstruct({ design: { ...IRON_GOLEM.design, creator: 'Ysolde' } }, mira)
  await expectSuccess(mira.patch(getConstructPath(gift), { owner: 'Bram' }))
  t.match(await applyAction(gift, { type: 'activate' }, bram), {
    status: 422,
    body: { detail: /iron/ },
  })
})

t.test('an edit takes any spelling of a rank, and the history any name', async (t) => {
  const { editCrafter, listAll } = await createWorkshop(service, {
    ranks: { 'Rag & String': 2, wood: 6 },
  })
  const { ranks } = await editCrafter({ ranks: { 'Rag & String': 3, Wood: null } })
  t.strictSame(ranks, { 'rag-and-string': 3 })
  t.equal((await listAll('events', 'crafter=ysolde')).length, 2)
})
