import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import t from 'tap'
import { KINDS } from '../../src/rules/catalog.ts'
import { createCampaignClient, expectSuccess } from '../support/api.ts'
import { PROPERTY_TEST_OPTIONS } from '../support/rules.ts'
import { postImport } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'
import { ASH, createWorkshop, DAY, readCampaign } from './support.ts'

const service = await startService(t)
const getExample = (kind) => KINDS.find(({ id }) => id === kind).example
const SUCCESS = 30
const FAILURE = 70

t.test('a crafter pays for each project as it starts, and the clock rolls it', async (t) => {
  const { bram, orderProject, readStock, stepClock, listStatuses, listAll, editCrafter } =
    await createWorkshop(service, { silver: 250 })
  const first = await expectSuccess(orderProject({ ...ASH, crafter: undefined }, bram))
  t.hasStrict(first, { status: 'in-progress', dueGameTime: { seconds: 10 * DAY } })
  for (let index = 0; index < 2; index++) await expectSuccess(orderProject(ASH, bram))
  t.strictSame(
    [await listStatuses(), (await readStock()).silver],
    [['in-progress', 'queued', 'queued'], 150],
  )
  t.equal((await stepClock({ by: '9 days' })).events, undefined)

  const step = await stepClock({ until: 'next', rolls: [SUCCESS, 5] })
  t.hasStrict(step, {
    by: { seconds: DAY },
    unusedRolls: [5],
    events: [
      {
        type: 'roll.binder-golem-ritual',
        parentSeq: step.seq,
        dice: [{ value: SUCCESS }],
        projects: [{ status: 'completed' }],
      },
      { type: 'project.updated', crafters: [{ state: { silver: 50 } }] },
    ],
  })
  t.hasStrict(await listAll('constructs'), [
    { name: 'Ash', owner: 'Bram', design: { rank: 6, creator: 'Ysolde' } },
  ])

  await stepClock({ by: '1 year', rolls: [FAILURE] })
  t.strictSame(await listStatuses(), ['completed', 'failed', 'blocked'])
  t.match((await listAll('projects', 'status=blocked'))[0].reason, /50 too little/)
  t.equal((await editCrafter({ add: { silver: 50 } })).state.silver, 0)
  t.equal((await listStatuses())[2], 'in-progress')
})

t.test('a bad order is rejected at once', async (t) => {
  const { gm, bram, path, orderProject, saveConstruct, listAll } = await createWorkshop(service)
  t.equal((await orderProject({ ...ASH, design: { ...ASH.design, rank: 9 } })).status, 422)
  t.equal((await orderProject({ ...ASH, rolls: [1] }, bram)).status, 403)
  t.match((await orderProject({ ...ASH, crafter: undefined })).body.detail, /`crafter` is required/)
  const rusty = await saveConstruct()
  t.match((await orderProject({ construct: rusty.id, action: 'activate' })).body.detail, /upgrade/)
  t.equal((await orderProject({ construct: rusty.id, action: 'repair' }, bram)).status, 403)
  t.strictSame(await listAll('projects'), [])
  t.match((await gm.post(`${path}/clock`, { until: 'next' })).body, { code: 'nothing-due' })
})

t.test('a project retries, pauses, resumes and is cancelled', async (t) => {
  const {
    gm,
    bram,
    getCrafterPath,
    orderProject,
    editProject,
    readStock,
    stepClock,
    listStatuses,
  } = await createWorkshop(service)
  const first = await expectSuccess(
    orderProject({ ...ASH, maxRetries: 1, rolls: [FAILURE, FAILURE] }),
  )
  const second = await expectSuccess(orderProject(ASH))
  await stepClock({ by: '14 days' })
  t.hasStrict(await expectSuccess(editProject(first, { status: 'paused' }, bram)), {
    attemptCount: 2,
    remaining: { seconds: 6 * DAY },
    dueGameTime: null,
  })
  t.equal((await expectSuccess(editProject(first, { status: 'in-progress' }))).status, 'queued')
  t.match((await gm.delete(getCrafterPath())).body, { code: 'crafter-busy' })

  await stepClock({ by: '2 days' })
  await expectSuccess(editProject(second, { status: 'cancelled' }))
  t.equal((await stepClock({ until: 'next' })).gameTime.seconds, 22 * DAY)
  t.strictSame([await listStatuses(), (await readStock()).silver], [['failed', 'cancelled'], 2200])
  t.match((await editProject(first, { status: 'paused' })).body, { code: 'project-closed' })
})

t.test('a construct ages from the moment that it is made', async (t) => {
  const { gm, path, orderProject, stepClock, listAll } = await createWorkshop(service, {
    ranks: { clay: 5 },
  })
  const project = await expectSuccess(
    orderProject({ ...ASH, design: { type: 'clay', height: 6 }, rolls: [20] }),
  )
  t.match((await gm.post(`${path}/clock`, { by: '1 year' })).body, {
    code: 'confirmation-required',
  })
  await stepClock({ by: project.dueGameTime.seconds + 3 * DAY })
  t.equal((await listAll('constructs'))[0].state.AG, 13)
})

t.test("a flesh golem's weeks are rolled one by one", async (t) => {
  const { orderProject, stepClock, listStatuses } = await createWorkshop(service, {
    silver: 20_000,
  })
  const order = {
    kind: 'flesh-golem',
    design: { ...getExample('flesh-golem'), rank: undefined },
    assistant: { skill: 'undertaker', rank: 6 },
  }
  t.equal((await expectSuccess(orderProject(order))).dueGameTime.seconds, 24 * 7 * DAY)
  const { events } = await stepClock({ by: '2 weeks', rolls: [99, 1] })
  t.match(
    events.map(({ summary }) => summary),
    [/week 1 of 24: no accident/, /week 2 of 24: an accident/],
  )
  t.match((await stepClock({ until: 'next' })).events, { length: 1, 0: { summary: /week 3/ } })
  t.equal((await stepClock({ by: '1 year' })).events.length, 21)
  t.strictSame(await listStatuses(), ['completed'])
})

t.test("an animator's queue makes one attempt a day", async (t) => {
  const { gm, createCrafter, orderProject, stepClock } = await createWorkshop(service)
  await createCrafter({ system: 'realm-of-strife', name: 'Mira', level: 6, intellect: 17 })
  const attempt = { crafter: 'Mira', design: getExample('animated-object'), baseChance: 60 }
  for (let index = 0; index < 3; index++)
    await expectSuccess(orderProject({ kind: 'animated-object', ...attempt }))
  t.equal((await gm.post('/v1/animations/attempts', attempt)).body.code, 'already-attempted-today')
  const { events } = await stepClock({ by: '3 days' })
  const times = events
    .filter(({ type }) => type.startsWith('roll.'))
    .map(({ gameTime }) => gameTime.seconds / DAY)
  t.strictSame(times, [1, 2, 3])
  t.equal((await gm.post('/v1/animations/attempts', attempt)).body.code, 'already-attempted-today')
})

t.test('the schedule is soonest first, and honours secrets', async (t) => {
  const { gm, viewer, path, orderProject, saveConstruct, createCrafter, listAll } =
    await createWorkshop(service)
  await expectSuccess(orderProject(ASH))
  await createCrafter({ system: 'dragonquest', name: 'Odo' })
  await expectSuccess(
    orderProject({
      ...ASH,
      crafter: 'Odo',
      design: { type: 'wood', height: 4, rank: 1 },
      saveAs: { name: 'Spy', hidden: true },
    }),
  )
  await saveConstruct({ state: { status: 'active' } })
  await saveConstruct({ name: 'Sentry', masked: true, state: { status: 'active' } })
  const listItems = async (client) =>
    (await expectSuccess(client.get(`${path}/schedule`))).items.map(({ summary, remaining }) => [
      summary,
      remaining.seconds / 3600,
    ])
  t.strictSame(await listItems(viewer), [
    ['Rusty runs down', 66],
    ['Ysolde finishes making Ash', 240],
  ])
  t.equal((await listItems(gm)).length, 4)
  t.notMatch(await expectSuccess(gm.get(`${path}/schedule?format=markdown`)), /Spy|Sentry/)
  t.notMatch(
    JSON.stringify([await listAll('events', '', viewer), await listAll('projects', '', viewer)]),
    /Spy/,
  )
})

async function createBusyWorkshop() {
  const workshop = await createWorkshop(service, {
    ranks: { wood: 6, clay: 5 },
    silver: 700,
    state: { FT: 3 },
  })
  const { orderProject, saveConstruct } = workshop
  const oak = await saveConstruct({
    design: { type: 'wood', height: 5, rank: 2 },
    state: { status: 'active', FT: 1 },
  })
  const orders = [
    { ...ASH, design: { type: 'clay', height: 4 }, rolls: [20] },
    { construct: oak.id, action: { type: 'upgrade', rank: 3 }, rolls: [20] },
    { ...ASH, maxRetries: 1, rolls: [FAILURE, SUCCESS] },
    ...Array.from({ length: 4 }, () => ({ ...ASH, rolls: [FAILURE] })),
  ]
  for (const order of orders) await expectSuccess(orderProject(order))
  return workshop
}

t.test('one long step gives the same campaign as many short ones', async (t) => {
  async function playSteps(steps) {
    const workshop = await createBusyWorkshop()
    for (const by of steps) await workshop.stepClock({ by, confirm: true })
    return readCampaign(workshop)
  }
  const step = fc.oneof(
    fc.nat(20 * DAY),
    fc.nat(12).map((days) => days * DAY),
  )
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 2, maxLength: 6 }),
    async (steps) => {
      assert.deepEqual(
        await playSteps(steps),
        await playSteps([steps.reduce((sum, seconds) => sum + seconds)]),
      )
    },
  )
  await t.resolves(
    fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: 6, endOnFailure: true }),
  )
})

t.test('undoing a step undoes what it completed, and a redo brings it back', async (t) => {
  const workshop = await createBusyWorkshop()
  const { gm, path, viewer, stepClock, undoEvent, listAll } = workshop
  const initial = await readCampaign(workshop)
  const step = await stepClock({ by: '30 days', confirm: true })
  const afterStep = await readCampaign(workshop)
  t.match((await undoEvent(step.seq + 1)).body.detail, `is part of event ${step.seq}`)
  const laterStep = await stepClock({ by: '1 hour' })
  t.match((await undoEvent(step.seq)).body.detail, `later event ${laterStep.seq} `)
  await expectSuccess(undoEvent(laterStep.seq))

  const { event } = await expectSuccess(undoEvent(step.seq))
  t.strictSame(await readCampaign(workshop), initial)
  const { constructs } = (await listAll('events', '', viewer)).at(-1)
  t.strictSame(
    constructs.map(({ name }) => name),
    ['Rusty', null, null],
  )
  await expectSuccess(undoEvent(event.seq, { confirm: true }))
  t.strictSame(await readCampaign(workshop), afterStep)

  const file = await expectSuccess(gm.get(`${path}/export`))
  const copy = createCampaignClient(service.url, await expectSuccess(postImport(service, file)))
  t.equal(await expectSuccess(copy.gm.get(`${copy.path}/export`)), file)
  for (const campaign of [workshop, copy])
    await expectSuccess(campaign.advanceClock('1 year', true))
  t.strictSame(await readCampaign(copy), await readCampaign(workshop))
})

t.test(
  "an order is undone with its payment, but not past the crafter's later orders or its due time",
  async (t) => {
    const { orderProject, editProject, stepClock, undoEvent, readStock, listStatuses, getLastSeq } =
      await createWorkshop(service)
    const project = await expectSuccess(orderProject(ASH))
    await expectSuccess(orderProject(ASH))
    await stepClock({ by: '1 day' })
    t.match((await undoEvent(2)).body, { code: 'later-events', detail: /event 3 / })
    for (const seq of [3, 2]) await expectSuccess(undoEvent(seq))
    t.strictSame([await listStatuses(), (await readStock()).silver], [[], 2500])

    await expectSuccess(undoEvent(await getLastSeq()))
    await expectSuccess(editProject(project, { status: 'cancelled' }))
    const cancelSeq = await getLastSeq()
    await stepClock({ by: '9 days' })
    t.match((await undoEvent(cancelSeq)).body.detail, /already have fallen due/)
  },
)

t.test(
  'a project that has become impossible fails at no cost, and the next one starts',
  async (t) => {
    const { orderProject, saveConstruct, stepClock, listStatuses, readStock } =
      await createWorkshop(service)
    const oak = await saveConstruct({ design: { type: 'wood', height: 5, rank: 2 } })
    const upgrade = { construct: oak.id, action: 'upgrade', rolls: [20] }
    for (const order of [upgrade, upgrade, ASH]) await expectSuccess(orderProject(order))
    await stepClock({ by: '3 days' })
    t.strictSame(
      [await listStatuses(), (await readStock()).silver],
      [['completed', 'failed', 'in-progress'], 2300],
    )
  },
)

t.test('a repair refunds the part that another repair has done', async (t) => {
  const { orderProject, saveConstruct, createCrafter, applyAction, stepClock, readStock } =
    await createWorkshop(service)
  const crafter = await createCrafter({ system: 'kismet', name: 'Kay', gold: 2000 })
  const tock = await saveConstruct({
    kind: 'custom-construct',
    design: getExample('custom-construct'),
    state: { hitPoints: 11 },
  })
  await expectSuccess(
    orderProject({ crafter: 'Kay', construct: tock.id, action: { type: 'repair', hitPoints: 20 } }),
  )
  await expectSuccess(applyAction(tock, { type: 'repair', hitPoints: 15, crafter: 'Kay' }))
  await stepClock({ by: '1 day' })
  // It lacked 20 of its 31 hit points, at 50 gp each.
  t.equal((await readStock(crafter)).gold, 1000)
})

t.test('a project has its duration and outcome, and the list can be newest first', async (t) => {
  const { orderProject, stepClock, listAll } = await createWorkshop(service)
  for (const name of ['Ash', 'Elm', 'Oak'])
    await expectSuccess(orderProject({ ...ASH, saveAs: { name } }))
  const { events } = await stepClock({ by: '14 days', rolls: [FAILURE] })
  t.hasStrict(await listAll('projects', 'order=desc&limit=2'), [
    { name: 'making Oak', duration: null, outcome: null },
    { name: 'making Elm', duration: { seconds: 10 * DAY }, remaining: { seconds: 6 * DAY } },
    { name: 'making Ash', duration: null, outcome: events[0].summary },
  ])
})

t.test('a project has no outcome from a time when its construct was hidden', async (t) => {
  const workshop = await createWorkshop(service)
  const { gm, bram, saveConstruct, getConstructPath, orderProject, stepClock, listAll } = workshop
  const golem = await saveConstruct({ state: { status: 'inactive', EN: 4 } })
  await expectSuccess(orderProject({ construct: golem.id, action: { type: 'repair' } }))
  await expectSuccess(gm.patch(getConstructPath(golem), { hidden: true }))
  await stepClock({ until: 'next' })
  await expectSuccess(gm.patch(getConstructPath(golem), { hidden: false }))
  t.hasStrict(await listAll('projects', '', bram), [{ status: 'completed', outcome: null }])
})

t.test('only a GM reads a project while its construct is masked or hidden', async (t) => {
  const { gm, bram, path, saveConstruct, getConstructPath, orderProject, listAll } =
    await createWorkshop(service)
  const oak = await saveConstruct({ design: { type: 'wood', height: 5, rank: 2 } })
  const { id } = await expectSuccess(orderProject({ construct: oak.id, action: 'upgrade' }))
  const readProject = async (client) => ({
    status: (await client.get(`${path}/projects/${id}`)).status,
    listedCount: (await listAll('projects', '', client)).length,
    scheduledCount: (await expectSuccess(client.get(`${path}/schedule`))).total,
  })
  const visible = { status: 200, listedCount: 1, scheduledCount: 1 }
  for (const flag of ['masked', 'hidden']) {
    await expectSuccess(gm.patch(getConstructPath(oak), { [flag]: true }))
    t.strictSame(await readProject(bram), { status: 404, listedCount: 0, scheduledCount: 0 }, flag)
    t.strictSame(await readProject(gm), visible)
    await expectSuccess(gm.patch(getConstructPath(oak), { [flag]: false }))
    t.strictSame(await readProject(bram), visible)
  }
})

t.test("only a GM reads a project's unused `rolls`", async (t) => {
  const { gm, bram, viewer, orderProject, listAll } = await createWorkshop(service)
  await expectSuccess(orderProject({ ...ASH, rolls: [FAILURE] }))
  const listRolls = async (client) =>
    (await listAll('projects', '', client)).map(({ rolls }) => rolls)
  t.strictSame(await listRolls(gm), [[FAILURE]])
  for (const reader of [bram, viewer]) t.strictSame(await listRolls(reader), [undefined])
})

t.test("an undo sets `undoneBy` on a step's child events, and a redo clears it", async (t) => {
  const { orderProject, stepClock, undoEvent, listAll } = await createWorkshop(service)
  await expectSuccess(orderProject(ASH))
  const step = await stepClock({ until: 'next', rolls: [SUCCESS] })
  const listUndoneBy = async () =>
    (await listAll('events'))
      .filter(({ parentSeq }) => parentSeq === step.seq)
      .map(({ undoneBy }) => undoneBy)
  const { event } = await expectSuccess(undoEvent(step.seq))
  t.strictSame(await listUndoneBy(), [event.seq])
  await expectSuccess(undoEvent(event.seq))
  t.strictSame(await listUndoneBy(), [null])
})

t.test("a player cannot change the project of another player's crafter", async (t) => {
  const { createMember, orderProject, editProject, listStatuses } = await createWorkshop(service)
  const project = await expectSuccess(orderProject(ASH))
  const mira = await createMember('player', 'Mira')
  t.equal((await editProject(project, { status: 'cancelled' }, mira)).status, 403)
  t.strictSame(await listStatuses(), ['in-progress'])
})

t.test("only a GM changes a project's `rolls`", async (t) => {
  const { bram, orderProject, editProject } = await createWorkshop(service)
  const project = await expectSuccess(orderProject(ASH, bram))
  t.hasStrict(await editProject(project, { rolls: [SUCCESS] }, bram), {
    status: 403,
    body: { errors: [{ pointer: '/rolls' }] },
  })
  t.strictSame((await expectSuccess(editProject(project, { rolls: [FAILURE] }))).rolls, [FAILURE])
})

t.test("an undo's refund ignores the same crafter's payments in an imported copy", async (t) => {
  const { gm, path, orderProject, undoEvent, readStock, getLastSeq, editCrafter, ysolde } =
    await createWorkshop(service)
  const file = await expectSuccess(gm.get(`${path}/export`))
  const copy = createCampaignClient(service.url, await expectSuccess(postImport(service, file)))
  await expectSuccess(copy.gm.patch(`${copy.path}/crafters/${ysolde.id}`, { add: { silver: 7 } }))
  await editCrafter({ add: { silver: 500 } })
  await expectSuccess(orderProject(ASH))
  await expectSuccess(undoEvent(await getLastSeq()))
  t.equal((await readStock()).silver, 3000)
})
