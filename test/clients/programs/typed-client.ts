/** A user's program on `golemworks/client`. It has no cast. */
import assert from 'node:assert/strict'
import { createClient, getData, type Problem } from 'golemworks/client'

const CAMPAIGN = '/v1/campaigns/{id}'
const CONSTRUCT = `${CAMPAIGN}/constructs/{constructId}`
const design = { type: 'iron', height: 6, rank: 10 }

export async function playSession(baseUrl: string, operatorToken: string): Promise<void> {
  const operator = createClient({ baseUrl, token: operatorToken })
  const { id, token } = await getData(operator.POST('/v1/campaigns', { body: { name: 'Seagate' } }))
  const api = createClient({ baseUrl, token })
  const bot = api.as('discord')
  const params = { path: { id } }

  const sheet = await getData(api.POST('/v1/stats/binder-golem', { body: design }))
  const html = await getData(api.as('html').POST('/v1/stats/binder-golem', { body: design }))
  assert(html.includes(`<dd>${sheet.stats.PS}</dd>`))
  // @ts-expect-error A field of the wrong type.
  await api.POST('/v1/stats/binder-golem', { body: { ...design, rank: 'ten' } })
  // @ts-expect-error An unknown path.
  await api.GET('/v1/teapots')

  const odds = await getData(bot.POST('/v1/rituals/binder-golem/odds', { body: { design } }))
  assert.match(odds.embeds[0].title, /exact odds/)

  const body = { kind: 'binder-golem', name: 'Rusty', design } as const
  const card = await getData(api.as('card').POST(`${CAMPAIGN}/constructs`, { params, body }))
  assert.equal(card.title, 'Rusty')
  // A list has no rendering, so it is JSON in every format.
  const { items } = await getData(bot.GET(`${CAMPAIGN}/constructs`, { params }))
  const golem = { params: { path: { id, constructId: items[0].id } } }

  const activation = { ...golem, body: { type: 'activate' } } as const
  const message = await getData(bot.POST(`${CONSTRUCT}/actions`, activation))
  assert.equal(message.embeds[0].title, 'Rusty: activate')
  const { error } = await api.as('markdown').POST(`${CONSTRUCT}/actions`, activation)
  assert(error?.code === 'already-active')
  // @ts-expect-error A misspelled error code.
  const misspelledCode: Problem['code'] = 'allready-active'
  assert.notEqual(error.code, misspelledCode)

  const { construct, event } = await getData(
    api.POST(`${CONSTRUCT}/actions`, { ...golem, body: { type: 'damage', amount: 12 } }),
  )
  assert(construct.kind === 'binder-golem' && event.type === 'action.damage')
  assert.equal(event.result.absorbed, sheet.stats.NA)
  assert('damage' in event.result)
  assert.equal(construct.state.FT, sheet.stats.FT - event.result.damage)

  const stream = await getData(
    api.GET(`${CAMPAIGN}/events/stream`, {
      params: { ...params, query: { after: 0 } },
      parseAs: 'stream',
    }),
  )
  assert(stream)
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader()
  assert.match((await reader.read()).value ?? '', /^retry: /)
  await reader.cancel()

  const history = await getData(api.GET(`${CAMPAIGN}/events`, { params }))
  assert.equal(history.items[0].result, null)
  const pagedEvents = []
  for await (const item of api.paginate(`${CAMPAIGN}/events`, {
    params: { ...params, query: { limit: 2 } },
  }))
    pagedEvents.push(item.summary)
  assert.deepEqual(
    pagedEvents,
    history.items.map(({ summary }) => summary),
  )
  // @ts-expect-error A path that is not a list.
  api.paginate(CAMPAIGN, { params })
  // @ts-expect-error No path parameters.
  api.paginate(`${CAMPAIGN}/events`)
  // @ts-expect-error A field that a campaign does not have.
  for await (const campaign of operator.paginate('/v1/campaigns')) assert(!campaign.seq)
  for await (const liveEvent of api.follow(id, { after: 0 })) {
    // @ts-expect-error A result before its event is narrowed.
    assert(liveEvent.result?.absorbed !== 0)
    if (liveEvent.type !== 'action.damage') continue
    assert.equal(liveEvent.result.absorbed, sheet.stats.NA)
    break
  }

  const text = await getData(api.GET(`${CAMPAIGN}/export`, { params }))
  const blob = await getData(api.GET(`${CAMPAIGN}/export`, { params, parseAs: 'blob' }))
  for (const file of [text, blob]) {
    const copy = await getData(operator.POST('/v1/campaigns/import', { body: file }))
    const copiedHistory = await getData(
      operator.GET(`${CAMPAIGN}/events`, { params: { path: { id: copy.id } } }),
    )
    assert.deepEqual(copiedHistory.items, history.items)
  }
}
