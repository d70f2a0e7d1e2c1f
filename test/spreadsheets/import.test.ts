import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { createCsvCampaign, listErrorCells, omitGeneratedFields } from './support.ts'

const service = await startService(t)

const ROSTER = [
  'Name,Type,Height,Rank,Owner,External ID,Notes,Maker',
  'Anvil,iron,6,10,Mira,A-1,At the gate,Odo',
  'Birch,wood,9,8,Tam,A-2,,',
]
const countRows = ({ counts }) => [counts.created, counts.updated, counts.unchanged]

t.test('a file of every kind is one event', async (t) => {
  const campaign = await createCsvCampaign(service)
  const donors = [{ name: 'Ogre', stats: { PS: 30 }, parts: ['muscles', 'brain'] }]
  const report = await campaign.importCsv(
    [
      'Name;Kind;Type;Height;Rank;Weapons;Adjustments PS;Donors;Size;Essence;Commands;Material;Hit dice;Tags',
      'Anvil;Binder Golem;iron;6;10;Mace, Spear;2;;;;;;;gate, north',
      `Patch;flesh-golem;;;10;;;${JSON.stringify(donors)}`,
      'Table;Animated object;;;3;;;;Large;ARCANE;follow, protect',
      'Cog;custom construct;;;;;;;medium;;;Iron;2',
    ],
    '',
  )
  t.hasStrict(await campaign.listConstructs(), [
    {
      tags: ['gate', 'north'],
      design: { weapons: [{ name: 'mace' }, { name: 'spear' }] },
      sheet: { stats: { PS: 26 } },
    },
    { kind: 'flesh-golem', design: { rank: 10, donors } },
    {
      kind: 'animated-object',
      design: { size: 'large', essence: 'arcane', commands: ['follow', 'protect'] },
    },
    { kind: 'custom-construct', design: { size: 'medium', material: 'iron', hitDice: 2 } },
  ])
  const events = await campaign.listAll('events')
  t.strictSame(
    events.map(({ seq, type, constructs }) => [seq, type, constructs.length]),
    [[report.seq, 'construct.imported', 4]],
  )
})

t.test('a dry run reports what the import then does, and saves nothing', async (t) => {
  const campaign = await createCsvCampaign(service)
  await campaign.importCsv(ROSTER)
  const file = [ROSTER[0], ROSTER[1], 'Birch,wood,9,9,Tam,A-2,,', 'Clod,clay,7,8,Noor,A-3,,']
  const readCampaign = () =>
    Promise.all(['constructs', 'events', 'players'].map((name) => campaign.listAll(name)))
  const before = await readCampaign()
  const preview = await campaign.importCsv(file, 'kind=binder-golem&dryRun=true')
  t.strictSame(await readCampaign(), before)
  t.hasStrict(preview, {
    dryRun: true,
    seq: null,
    created: [{ row: 4, id: null, name: 'Clod' }],
    updated: [{ row: 3, id: before[0][1].id }],
    unchanged: [{ row: 2, name: 'Anvil' }],
  })
  t.match(preview.updated[0].summary, 'rank 8 to 9')
  t.hasStrict(preview.columns.at(-1), { letter: 'H', header: 'Maker', use: 'metadata' })
  const report = await campaign.importCsv(file)
  t.strictSame([report.counts, report.updated], [preview.counts, preview.updated])
})

t.test('a second import changes nothing, with or without a key', async (t) => {
  const campaign = await createCsvCampaign(service)
  const file = [...ROSTER, 'Sentry,stone,6,5,Mira', 'Sentry,stone,6,5,Mira']
  t.strictSame(countRows(await campaign.importCsv(file)), [4, 0, 0])
  const constructs = await campaign.listConstructs()
  const report = await campaign.importCsv(file)
  t.strictSame([countRows(report), report.seq], [[0, 0, 4], null])
  t.strictSame(await campaign.listConstructs(), constructs)
  t.strictSame(countRows(await campaign.importCsv([...file, file.at(-1)])), [1, 0, 4])
  t.strictSame(
    countRows(await campaign.importCsv([ROSTER[0], 'Sentry,stone,6,5,Tam'])),
    [1, 0, 0],
    'a namesake is never overwritten',
  )
})

t.test('a row without a key sets the state of the construct that it created', async (t) => {
  const campaign = await createCsvCampaign(service)
  for (const FT of [25, 20])
    await campaign.importCsv(['Name,Type,Height,Rank,FT', `A,iron,6,10,${FT}`])
  t.strictSame(
    (await campaign.listConstructs()).map(({ state }) => state.FT),
    [20],
  )
})

t.test(
  'each owner becomes one player, who is listed unless all their constructs are hidden',
  async (t) => {
    const campaign = await createCsvCampaign(service)
    const rows = ['Zoë,yes', 'ZOE,no', 'zoë,no', 'Spy,yes'].map((cells) => `A,iron,6,10,${cells}`)
    await campaign.importCsv(['Name,Type,Height,Rank,Owner,Hidden', ...rows])
    const players = await campaign.listAll('players')
    t.strictSame(Object.fromEntries(players.map(({ name, hidden }) => [name, hidden])), {
      Zoë: false,
      Spy: true,
    })
  },
)

t.test('in an update, an empty cell keeps a field and `null` clears it', async (t) => {
  const campaign = await createCsvCampaign(service)
  await campaign.importCsv(ROSTER)
  const [anvil] = await campaign.listConstructs()
  await expectSuccess(campaign.applyAction(anvil, { type: 'set', FT: 20 }))
  await campaign.importCsv(
    ['External ID,Name,Notes,Maker,Craft rank,Location', 'A-1,,,,4,Cellar'],
    '',
  )
  t.hasStrict(await campaign.getConstruct(anvil), {
    name: 'Anvil',
    notes: 'At the gate',
    location: 'Cellar',
    metadata: { Maker: 'Odo' },
    design: { rank: 10, craftRank: 4 },
    state: { FT: 20 },
  })
  await campaign.importCsv(
    ['External ID,Notes,Maker,Craft rank,Owner', 'A-1,null,null,null,null'],
    '',
  )
  const { notes, metadata, design, owner } = await campaign.getConstruct(anvil)
  t.strictSame([notes, metadata, design, owner], [null, {}, anvil.design, null])
})

t.test('a new design that changes the status needs `confirm`', async (t) => {
  const campaign = await createCsvCampaign(service)
  await campaign.saveConstruct({ externalId: 'A-1', state: { status: 'active' } })
  const file = ['External ID,Rank', 'A-1,1']
  t.match((await campaign.postCsv(file)).body.errors, [{ row: 2, detail: /cut its running time/ }])
  t.strictSame(countRows(await campaign.importCsv(file, 'confirm=true')), [0, 1, 0])
})

t.test('keys that contradict each other are errors', async (t) => {
  const campaign = await createCsvCampaign(service)
  await campaign.importCsv(ROSTER)
  const [anvil, birch] = await campaign.listConstructs()
  const file = [
    'id,External ID,Kind',
    `${anvil.id},A-2,`,
    `${birch.id},,flesh golem`,
    `${birch.id},,`,
  ]
  t.strictSame(listErrorCells(await campaign.postCsv(file)), ['B2', 'C3', 'A4'])
})

t.test('one undo reverts the creations and the updates of a large import', async (t) => {
  const campaign = await createCsvCampaign(service)
  const buildFile = (rowCount, rank) => [
    ROSTER[0],
    ...Array.from(
      { length: rowCount },
      (_, index) => `Golem ${index},iron,6,${rank},Mira,G-${index}`,
    ),
  ]
  const listContents = async () =>
    (await campaign.listConstructs('limit=200')).map(omitGeneratedFields)
  await campaign.importCsv(buildFile(510, 9))
  const before = await listContents()
  const report = await campaign.importCsv(buildFile(720, 10))
  t.strictSame([countRows(report), report.created.length], [[210, 510, 0], 200])
  const after = await listContents()
  t.strictSame([after.length, [...new Set(after.map(({ design }) => design.rank))]], [720, [10]])
  const { event } = await expectSuccess(campaign.undoEvent(report.seq))
  t.strictSame(await listContents(), before)
  await expectSuccess(campaign.undoEvent(event.seq))
  t.strictSame(await listContents(), after)
})

t.test('a retry with the same Idempotency-Key gets the first report', async (t) => {
  const campaign = await createCsvCampaign(service)
  const postFile = (file) =>
    campaign.postCsv(file, undefined, { headers: { 'idempotency-key': 'k' } })
  const [first, second] = [await postFile(ROSTER), await postFile(ROSTER)]
  t.strictSame([second.body, second.headers['idempotent-replayed']], [first.body, 'true'])
  t.equal((await postFile(ROSTER.slice(0, 2))).body.code, 'idempotency-key-reused')
})

t.test('only a GM imports', async (t) => {
  const campaign = await createCsvCampaign(service)
  for (const client of [await campaign.createMember('player'), campaign.gm.actAsPlayer('Tam')])
    t.equal(
      (await campaign.postCsv(ROSTER, 'kind=binder-golem&dryRun=true', { client })).status,
      403,
    )
})

t.test(
  'a viewer reads every visible effect of an import and its undo, and no secret',
  async (t) => {
    const campaign = await createCsvCampaign(service)
    const viewer = await campaign.createMember('viewer')
    const readLastEvent = async () => (await campaign.listAll('events', '', viewer)).at(-1)
    const header = 'Name,External ID,Hidden,GM notes,Type,Height,Rank'
    await campaign.importCsv([
      header,
      'A,1,no,,iron,6,10',
      'B,2,no,,iron,6,10',
      'Secret,3,yes,,iron,6,10',
    ])
    const first = await readLastEvent()
    t.strictSame(
      first.constructs.map(({ name }) => name),
      ['A', 'B'],
    )

    await campaign.importCsv([header, 'A,1,,Secret', 'Secret 2,3'])
    t.strictSame(await readLastEvent(), first)

    const { seq } = await campaign.importCsv([
      header,
      'Secret,1,yes',
      'B2,2',
      'C,3,no',
      'D,4,,,iron,6,10',
    ])
    const listStates = ({ constructs }) =>
      constructs.map(({ name, state }) => [name, state !== null])
    t.strictSame(listStates(await readLastEvent()), [
      ['B2', true],
      ['C', true],
      ['D', true],
      [null, false],
    ])
    t.notMatch(JSON.stringify(await campaign.listAll('events', '', viewer)), /Secret/)
    await expectSuccess(campaign.undoEvent(seq))
    t.strictSame(listStates(await readLastEvent()), [
      ['A', true],
      ['B', true],
      [null, false],
      [null, false],
    ])
  },
)
