/** Expected figures come from the printed tables: iron gains 1 EN a rank and has NA 8, and clay loses 1 AG a day. */
import MarkdownIt from 'markdown-it'
import t from 'tap'
import { formatDifferences, listDifferences } from '../../src/common/differences.ts'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { ALLOW_PRIVATE, createSubscribedCampaign, waitForDelivery } from '../support/webhooks.ts'

const FORMATS = ['markdown', 'html', 'discord', 'card']
/** Its AG is 11, so it dries out on the eleventh day. */
const CLAY_GOLEM = { ...IRON_GOLEM, name: 'Mud', design: { type: 'clay', height: 6, rank: 0 } }
const ACTIVE_GOLEM = { ...IRON_GOLEM, state: { status: 'active' } }
const service = await startService(t, ALLOW_PRIVATE)

async function createCampaign() {
  const campaign = await service.createCampaign()
  const { gm, path, getConstructPath } = campaign
  const viewer = await campaign.createMember('viewer', 'Audience')
  const readLastEvent = async (client = gm, query = '') =>
    (await expectSuccess(client.get(`${path}/events?order=desc&limit=1${query}`))).items[0]
  return {
    ...campaign,
    viewer,
    readLastEvent,
    readSummary: async (client?, query?) => (await readLastEvent(client, query)).summary,
    editConstruct: (construct, changes) =>
      expectSuccess(gm.patch(getConstructPath(construct), changes)),
    saveBatch: (items) => expectSuccess(gm.post(`${path}/constructs/batch`, { items })),
  }
}

t.test('differences of each type of value', async (t) => {
  const prefix = 'x'.repeat(100)
  const cases = [
    [{ a: { b: 1, c: 2 } }, { a: { b: 3, c: 2 } }, 'a b 1 to 3'],
    [{}, { a: { b: true } }, 'a b none to yes'],
    [{ a: { name: 'Mira', WP: 10 } }, { a: null }, 'a Mira to none'],
    [{ a: { sp: 1, text: '1 sp' } }, { a: { sp: 2, text: '2 sp' } }, 'a 1 sp to 2 sp'],
    [{ a: ['x', 'y'] }, { a: ['y', 'two\nwords'] }, 'a gained "two words" and lost x'],
    [{ a: ['x', 'y'] }, { a: ['y', 'x'] }, 'a reordered'],
    [{}, { a: ['v', 'w', 'x', 'y', 'z'] }, 'a gained v, w, x and 2 more'],
    [{ a: [{ name: 'Ogre', PS: 1 }] }, { a: [{ name: 'Ogre', PS: 2 }] }, 'Ogre PS 1 to 2'],
    [{ a: [{ PS: 1 }] }, { a: [{ PS: 2 }] }, 'a no. 1 PS 1 to 2'],
    [{ state: { silver: 5 } }, { state: { silver: 6 } }, 'silver 5 to 6'],
    [{ unarmedStrikeChance: 45 }, { unarmedStrikeChance: 46 }, 'unarmed strike chance 45 to 46'],
    [{ weightLb: 1 }, { weightLb: 2 }, 'weight (lb) 1 to 2'],
    [{ a: { 'St. McCoy': 1 } }, { a: { 'St. McCoy': 2 } }, 'a St. McCoy 1 to 2'],
    [{ a: `${prefix}y` }, { a: `${prefix}z` }, 'a "…xxxxxxxxxxy" to "…xxxxxxxxxxz"'],
    [{}, { a: `x${'🗿'.repeat(99)}` }, `a none to "x${'🗿'.repeat(39)}…"`],
    [{ a: 1, status: 'x' }, { a: 2, status: 'y' }, 'status x to y, a 1 to 2'],
  ]
  for (const [before, after, expected] of cases)
    t.equal(formatDifferences('It', listDifferences(before, after)), `It: ${expected}`)
  t.strictSame(listDifferences({ a: null, b: [] }, {}), [])
})

t.test('an edit lists its labels and its design', async (t) => {
  const { saveConstruct, editConstruct, readSummary, viewer } = await createCampaign()
  const golem = await saveConstruct()
  await editConstruct(golem, { design: { rank: 11 } })
  t.match(await readSummary(viewer), /^Rusty was redesigned: rank 10 to 11, .*EN 34 to 35/)
  await editConstruct(golem, { name: 'Tin', owner: 'Mira', tags: ['guard'], notes: 'Squeaks' })
  t.equal(
    await readSummary(viewer),
    'Rusty was edited: name Rusty to Tin, owner none to Mira, tags gained guard, notes added',
  )
})

t.test('only a GM reads that `gmNotes` changed, and no summary quotes a note', async (t) => {
  const { saveConstruct, editConstruct, readSummary, viewer, listAll } = await createCampaign()
  const golem = await saveConstruct({ notes: 'Cursed' })
  await editConstruct(golem, { notes: null, gmNotes: 'Cursed' })
  t.equal(await readSummary(viewer), 'Rusty was edited: notes removed')
  await editConstruct(golem, { gmNotes: 'Cursed twice' })
  t.equal(await readSummary(), "Rusty was edited: GM's notes rewritten")
  t.notMatch(JSON.stringify(await listAll('events', '', viewer)), /gmNotes|GM's notes|Cursed/)
})

t.test('an edit that hides or reveals a construct shows its values only to the GM', async (t) => {
  const { saveConstruct, editConstruct, readSummary, viewer, listAll } = await createCampaign()
  const golem = await saveConstruct()
  await editConstruct(golem, { hidden: true, name: 'Assassin', owner: 'Ysolde' })
  t.equal(await readSummary(), 'Rusty was hidden: name Rusty to Assassin, owner none to Ysolde')
  await editConstruct(golem, { hidden: false, name: 'Butler', owner: null })
  t.equal(
    await readSummary(),
    'Assassin was revealed: name Assassin to Butler, owner Ysolde to none',
  )
  for (const query of ['', `construct=${golem.id}`]) {
    const events = await listAll('events', query, viewer)
    t.equal(events.at(-1).summary, 'Butler appeared')
    t.notMatch(JSON.stringify(events), /Assassin|Ysolde/)
  }
})

t.test('`set` lists the fields of the state', async (t) => {
  const { saveConstruct, applyAction, readSummary } = await createCampaign()
  const action = { type: 'set', FT: 20, injuries: ['bent arm'] }
  await expectSuccess(applyAction(await saveConstruct(), action))
  t.equal(await readSummary(), 'The GM adjusted Rusty: FT 29 to 20, injuries gained "bent arm"')
})

t.test('house rules list their cells, and `recompute` the figures of the sheet', async (t) => {
  const { gm, path, saveConstruct, applyAction, readSummary } = await createCampaign()
  const golem = await saveConstruct()
  const url = `${path}/house-rules/dragonquest`
  const subject = 'The house rules for DragonQuest changed'
  await expectSuccess(gm.patch(url, { golemTypes: { iron: { NA: 7 } } }))
  t.equal(await readSummary(), `${subject}: Iron NA 8 to 7`)
  await expectSuccess(applyAction(golem, { type: 'recompute' }))
  t.match(await readSummary(), /^Rusty's sheet was recomputed: NA 8 to 7/)
  await expectSuccess(gm.put(url, {}))
  t.equal(await readSummary(), `${subject}: Iron NA 7 to 8`)

  const row = { MA: 50, WP: 50, PC: 50, NA: 50 }
  await expectSuccess(gm.put(url, { golemTypes: { clay: row, iron: row, stone: row } }))
  t.match(await readSummary(), /: (\w+ \w+ \d+ to 50(, )?){6} and 6 more$/)
})

t.test('settings list their values', async (t) => {
  const { gm, path, readSummary } = await createCampaign()
  await expectSuccess(gm.patch(path, { name: 'Seagate', externalId: 'g7', playersGiveDice: true }))
  t.equal(
    await readSummary(),
    "The campaign's settings changed: external ID none to g7, players roll their own dice no to yes",
  )
})

t.test("only a GM reads a player's `externalId`", async (t) => {
  const { gm, path, createMember, listAll, readSummary, viewer } = await createCampaign()
  await createMember('player', 'Mira')
  const [{ id }] = await listAll('players')
  await expectSuccess(gm.patch(`${path}/players/${id}`, { externalId: 'user-1' }))
  t.equal(await readSummary(), 'The player Mira was edited: external ID none to user-1')
  await expectSuccess(gm.patch(`${path}/players/${id}`, { name: 'Tam', externalId: 'user-2' }))
  const events = await listAll('events', '', viewer)
  t.strictSame(
    events.map(({ summary }) => summary),
    ['Mira is now called Tam'],
  )
})

t.test('a batch and a clock step name the constructs that each reader may see', async (t) => {
  const { saveBatch, advanceClock, readSummary, viewer } = await createCampaign()
  await saveBatch([ACTIVE_GOLEM, { ...ACTIVE_GOLEM, name: 'Spy', hidden: true }])
  t.equal(await readSummary(), 'Rusty joined the campaign. Spy joined the campaign')
  t.equal(await readSummary(viewer), 'Rusty joined the campaign')
  await expectSuccess(advanceClock('3 hours'))
  const expected = 'The clock advanced 3 hours. Rusty: time left 66 hours to 63 hours'
  t.equal(await readSummary(viewer), expected)
  t.equal(await readSummary(), `${expected}. Spy: time left 66 hours to 63 hours`)
})

t.test('a clock step omits a construct of which only a counter changed', async (t) => {
  const { saveConstruct, advanceClock, readLastEvent } = await createCampaign()
  await saveConstruct(CLAY_GOLEM)
  await expectSuccess(advanceClock('1 hour'))
  const { summary, constructs } = await readLastEvent()
  t.strictSame([summary, constructs.length], ['The clock advanced 1 hour', 1])
})

t.test(
  'a step over 10,000 constructs has a short summary, with the ruined one first',
  async (t) => {
    const { saveBatch, advanceClock, readSummary, viewer, editConstruct } = await createCampaign()
    const spies = Array.from({ length: 100 }, () => ({
      ...ACTIVE_GOLEM,
      name: 'Spy',
      hidden: true,
    }))
    for (let index = 0; index < 99; index++) await saveBatch(spies)
    const { items } = await saveBatch([
      ...Array.from({ length: 99 }, () => ACTIVE_GOLEM),
      CLAY_GOLEM,
    ])
    t.match(await readSummary(), /^(Rusty joined the campaign\. ){5}And 95 more constructs$/)

    await expectSuccess(advanceClock('11 days', true))
    const [gmSummary, viewerSummary] = [await readSummary(), await readSummary(viewer)]
    for (const summary of [gmSummary, viewerSummary]) {
      t.match(
        summary,
        /^The clock advanced 11 days\. Mud: status inactive to dried-out, AG 11 to 0/,
      )
      t.ok(summary.length < 1000)
    }
    t.match(gmSummary, /\. And 9,995 more constructs$/)
    t.match(viewerSummary, /\. And 95 more constructs$/)
    t.notMatch(viewerSummary, 'Spy')
    t.equal(
      await readSummary(viewer, `&construct=${items[98].id}`),
      'The clock advanced 11 days. Rusty: status active to inactive, time left 66 hours to 0 seconds',
    )

    await editConstruct(items[99], { hidden: true })
    const laterSummary = await readSummary(viewer, '&type=clock.advanced')
    t.match(laterSummary, /\. And 94 more constructs$/)
    t.notMatch(laterSummary, 'Mud')
  },
)

t.test(
  "a GM's renderings of a batch, the clock and an undo ignore hidden constructs",
  async (t) => {
    async function renderCommands(format, items) {
      const { gm, path } = await createCampaign()
      const renderCommand = async (url, body?) => {
        const response = gm.post(`${path}/${url}?format=${format}`, body)
        await expectSuccess(response)
        return (await response).text
      }
      return [
        await renderCommand('constructs/batch', { items }),
        await renderCommand('clock', { by: '3 days' }),
        await renderCommand('events/2/undo'),
      ]
    }
    const spies = Array.from({ length: 25 }, () => ({ ...ACTIVE_GOLEM, name: 'Spy', hidden: true }))
    for (const format of FORMATS) {
      const renderings = await renderCommands(format, [...spies, ACTIVE_GOLEM])
      for (const text of renderings) t.match(text, 'Rusty', format)
      t.strictSame(renderings, await renderCommands(format, [ACTIVE_GOLEM]), format)
    }
  },
)

t.test("the clock's card counts new statuses, and lists those constructs first", async (t) => {
  const { gm, path, saveBatch } = await createCampaign()
  await saveBatch([{ ...CLAY_GOLEM, name: 'Mud: status wet' }, ACTIVE_GOLEM])
  const card = await expectSuccess(gm.post(`${path}/clock?format=card`, { by: '3 days' }))
  t.strictSame(
    [...card.fields, ...card.sections[0].fields].map(({ name, value }) => `${name}=${value}`),
    [
      'Game time=3 days',
      'Constructs changed=2',
      'With a new status=1',
      'Rusty=Inactive',
      'Mud: status wet=Inactive',
    ],
  )
})

t.test('the card of an undo omits an edit that a viewer may not see', async (t) => {
  const { gm, path, saveConstruct, editConstruct, readLastEvent } = await createCampaign()
  for (const [hidden, changes] of [
    [true, { name: 'Spy' }],
    [false, { hidden: true, name: 'Spy' }],
    [false, { gmNotes: 'Spy' }],
  ]) {
    await editConstruct(await saveConstruct({ hidden }), changes)
    const { seq } = await readLastEvent()
    const card = await expectSuccess(gm.post(`${path}/events/${seq}/undo?format=card`))
    t.notMatch(JSON.stringify(card), /Spy|gmNotes|edited|hidden/)
  }
})

t.test("users' text in a summary stays text in a rendering", async (t) => {
  const { gm, saveConstruct, getConstructPath } = await createCampaign()
  const url = `${getConstructPath(await saveConstruct())}/actions?format=markdown`
  const markdown = await expectSuccess(gm.post(url, { type: 'set', master: '<b>[a](b) `c`' }))
  const html = new MarkdownIt({ html: true }).render(markdown)
  t.match(html, 'master none to &quot;&lt;b&gt;[a](b) `c`&quot;')
})

t.test("a Discord webhook has the whole of a summary that exceeds a title's limit", async (t) => {
  const campaign = await createSubscribedCampaign(t, service, [], { format: 'discord' })
  const name = 'R'.repeat(150)
  const items = [1, 2].map((number) => ({ ...IRON_GOLEM, name: name + number }))
  await expectSuccess(campaign.gm.post(`${campaign.path}/constructs/batch`, { items }))
  await waitForDelivery(campaign)
  const [{ description, footer }] = JSON.parse(campaign.received[0].body).embeds
  t.equal(description, `${name}1 joined the campaign. ${name}2 joined the campaign`)
  t.equal(footer, undefined)
})
