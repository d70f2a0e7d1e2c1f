/** The renderings of odds, plans and commands. The test client checks each against the document. */
import MarkdownIt from 'markdown-it'
import t from 'tap'
import { formatProbability } from '../../src/rules/result-card.ts'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'

const FORMATS = ['markdown', 'html', 'discord', 'card']
const service = await startService(t)
const resolveLocation = ({ headers }) => new URL(headers.location, service.url).pathname
const { design } = IRON_GOLEM

const postForCard = (client, url, body?) => expectSuccess(client.post(`${url}?format=card`, body))
const indexFields = ({ fields }) =>
  Object.fromEntries(fields.map(({ name, value }) => [name, value]))
const indexSection = (card, title) =>
  indexFields(card.sections.find((item) => item.title === title))

t.test('the card of odds has the figures of the JSON', async (t) => {
  const url = '/v1/rituals/binder-golem/odds'
  const odds = await expectSuccess(service.anonymous.post(url, { design }))
  const card = await postForCard(service.anonymous, url, { design })
  t.match(indexFields(card), {
    Chance: `${odds.chance}%`,
    'Success probability': `${Math.round(100 * odds.successProbability)}%`,
    Cost: odds.cost.text,
  })
  t.equal(indexSection(card, 'Outcomes').Backfire, `${Math.round(100 * odds.outcomes.backfire)}%`)
  t.strictSame(indexSection(card, 'Expected'), {
    Attempts: odds.expected.attempts.toFixed(2),
    Time: odds.expected.time.text,
    Cost: odds.expected.cost.text,
  })
  t.strictSame(
    Object.entries(indexSection(card, 'Modifiers')),
    odds.modifiers.map(({ label, value }) => [label, `+${value}`]),
  )
  const explained = await service.anonymous.post(`${url}?format=markdown&explain=true`, { design })
  t.match(explained.text, '## Breakdown')
})

t.test('only a certain outcome is shown as 0% or 100%', async (t) => {
  t.strictSame([0, 1e-7, 0.07, 1 / 3, 1 - 1e-7, 1].map(formatProbability), [
    '0%',
    'under 0.01%',
    '7%',
    '33.33%',
    'over 99.99%',
    '100%',
  ])
})

t.test('the card of plans lists the best ones, and fits a Discord message', async (t) => {
  const url = '/v1/plans/binder-golem'
  const body = { ranks: { wood: 8, stone: 5, iron: 10, clay: 6 } }
  const { items, total } = await expectSuccess(service.anonymous.post(url, body))
  const card = await postForCard(service.anonymous, url, body)
  t.equal(card.subtitle, `${total} golems within the limits, showing the best 10`)
  t.match(card.sections[0].title, `${items[0].design.height} ft, rank ${items[0].design.rank}`)
  t.match(indexFields(card.sections[9]).Expected, items[9].expected.cost.text)
  const message = await expectSuccess(service.anonymous.post(`${url}?format=discord`, body))
  t.equal(message.embeds.at(-1).footer, undefined, 'nothing is truncated')
  t.match(await postForCard(service.anonymous, url, { ...body, silver: 0 }), {
    subtitle: '0 golems within the limits',
  })
})

t.test("an action's card has its summary, result, state and dice", async (t) => {
  const { gm, saveConstruct, applyAction, getConstructPath, listAll } =
    await service.createCampaign()
  const golem = await saveConstruct({ state: { status: 'active' } })
  await expectSuccess(applyAction(golem, { type: 'possess', adept: { name: 'Mira', WP: 10 } }))
  const hit = { type: 'damage', amount: 500, track: 'endurance', rolls: [100, 3] }
  const card = await postForCard(gm, `${getConstructPath(golem)}/actions`, hit)
  const { summary, result } = (await listAll('events')).at(-1)
  t.match(card, { title: 'Rusty: damage', subtitle: summary })
  t.equal(indexFields(card).Damage, String(result.damage))
  t.match(indexSection(card, 'Possessor · Willpower check'), {
    Passed: 'No',
    'Unconscious for': '3 minutes',
  })
  t.match(card.sections[0].fields, [{ name: 'Status', value: 'Dead' }])
  t.match(card.sections.at(-1), { title: 'Dice', lines: [/d100 = 100/, /= 3/] })
})

t.test("an action's card lists the items of an array by name", async (t) => {
  const { gm, saveConstruct, getConstructPath } = await service.createCampaign()
  const golem = await saveConstruct({
    design: { ...design, attunements: [{ name: 'Stealth', kind: 'skill' }] },
    state: { status: 'active' },
  })
  const possession = { type: 'possess', adept: { abilities: { Stealth: 3, Riding: 1 } } }
  const card = await postForCard(gm, `${getConstructPath(golem)}/actions`, possession)
  t.strictSame(indexSection(card, 'Abilities · Usable'), { Stealth: 'Kind: Skill, Rank: 3' })
  t.strictSame(indexSection(card, 'Abilities'), { Unusable: 'Riding' })
})

t.test('a rendered command keeps its status and headers, and a retry replays it', async (t) => {
  const { gm, path, listAll } = await service.createCampaign()
  const created = await gm.post(`${path}/constructs?format=markdown`, IRON_GOLEM)
  t.match(created, { status: 201, headers: { etag: /^"1\./ }, text: /^# Rusty\n/ })
  const sendHit = () =>
    gm.post(
      `${resolveLocation(created)}/actions?format=discord`,
      { type: 'damage', amount: 12 },
      { 'idempotency-key': 'hit' },
    )
  const first = await sendHit()
  const replay = await sendHit()
  t.match(replay.headers, { etag: /^"2\./, 'idempotent-replayed': 'true' })
  t.equal(replay.text, first.text)
  t.equal((await listAll('events')).length, 2)
})

t.test('the cards of a batch, the clock and an undo list up to 20 constructs', async (t) => {
  const { gm, path } = await service.createCampaign()
  const items = Array.from({ length: 22 }, (_, index) => ({
    ...IRON_GOLEM,
    name: `Sentry ${index}`,
    state: { status: 'active' },
  }))
  const cards = [
    [await postForCard(gm, `${path}/constructs/batch`, { items }), 'Saved 22 constructs', 'Active'],
    [await postForCard(gm, `${path}/clock`, { by: '3 weeks' }), 'The clock advanced', 'Inactive'],
    [await postForCard(gm, `${path}/events/2/undo`), 'Undo', 'Active'],
    [await postForCard(gm, `${path}/events/1/undo`), 'Undo', 'Removed'],
  ]
  for (const [card, title, status] of cards) {
    t.match(card, { title, sections: [{ lines: ['And 2 others'] }] })
    t.strictSame(
      card.sections[0].fields.map(({ value }) => value),
      Array(20).fill(status),
    )
  }
})

/** Sends each command that has a rendering, and returns the responses. */
async function renderCommands(format, fields) {
  const { gm, path, listAll } = await service.createCampaign()
  const draft = { ...IRON_GOLEM, state: { status: 'active' }, ...fields }
  const query = `?format=${format}`
  const created = await gm.post(`${path}/constructs${query}`, draft)
  const location = resolveLocation(created)
  const responses = [
    created,
    await gm.post(`${path}/constructs/batch${query}`, { items: [draft] }),
    await gm.post(`${location}/actions${query}`, { type: 'instruct', instruction: draft.name }),
    await gm.post(`${path}/clock${query}`, { by: '1 hour' }),
    await gm.patch(location + query, { gmNotes: 'Cursed twice', tags: [draft.name] }),
  ]
  const { seq } = (await listAll('events')).at(-1)
  return [...responses, await gm.post(`${path}/events/${seq}/undo${query}`)]
}

t.test('no rendering has `gmNotes`', async (t) => {
  for (const format of FORMATS) {
    for (const { text } of await renderCommands(format, { gmNotes: 'Cursed' })) {
      t.match(text, 'Rusty')
      t.notMatch(text, 'Cursed')
    }
  }
})

t.test("a player gets no rendering of a hidden construct's action", async (t) => {
  const { gm, saveConstruct, getConstructPath } = await service.createCampaign()
  const golem = await saveConstruct({ owner: 'Zoë', hidden: true })
  const url = `${getConstructPath(golem)}/actions?format=discord`
  const { status, text } = await gm.actAsPlayer('Zoë').post(url, { type: 'activate' })
  t.equal(status, 404)
  t.notMatch(text, 'Rusty')
})

t.test("users' text stays text", async (t) => {
  const name = '<img src=x> [link](https://example.com) `code`'
  const markdown = new MarkdownIt({ html: true })
  const converters = {
    html: ({ text }) => text,
    markdown: ({ text }) => markdown.render(text),
    discord: ({ body }) =>
      body.embeds
        .flatMap(({ title, description = '', fields }) => [
          title,
          description,
          ...fields.flatMap(Object.values),
        ])
        .map((markup) => markdown.render(markup))
        .join(''),
  }
  for (const [format, convertToHtml] of Object.entries(converters)) {
    for (const response of await renderCommands(format, { name })) {
      t.match(convertToHtml(response), '&lt;img src=x&gt;', format)
      t.notMatch(convertToHtml(response), /<(img|a|code)\b/, format)
    }
  }
})
