/** What follows each type of failure, and how slow endpoints affect others. */
import { randomUUID } from 'node:crypto'
import t from 'tap'
import { startService } from '../support/service.ts'
import { waitUntil } from '../support/streams.ts'
import {
  ALLOW_PRIVATE,
  createSubscribedCampaign,
  createWebhook,
  listWebhooks,
  respondWith,
  startEndpoint,
} from '../support/webhooks.ts'

const DAY_MS = 24 * 60 * 60 * 1000
const service = await startService(t, ALLOW_PRIVATE)
const addDays = (dayCount) => new Date(Date.now() + dayCount * DAY_MS)

t.test('a rejected event is skipped and recorded', async (t) => {
  const statuses = [400, 406, 409, 413, 415, 422, 451, 204]
  const campaign = await createSubscribedCampaign(
    t,
    service,
    statuses.map((status) => respondWith(status)),
  )
  for (const _ of statuses) await campaign.saveConstruct()
  t.same(await campaign.waitForOutcomes(8), [...Array(7).fill('skipped'), 'delivered'])
  t.same(campaign.getSeqs(), [1, 2, 3, 4, 5, 6, 7, 8])
  t.match((await campaign.listDeliveries()).at(-1), { seq: 1, status: 400, error: /skipped/ })
  t.match(await campaign.getRow(), { failureStreak: 0, failingSince: null })
})

t.test("an endpoint's failure is retried, unless it is permanent for the format", (t) =>
  Promise.all(
    [
      ...[401, 403, 404, 408, 429, 500].map((status) => ['json', status, ['failed', 'delivered']]),
      ...[401, 404, 410].map((status) => ['discord', status, ['disabled']]),
      ['discord', 502, ['failed', 'delivered']],
    ].map(async ([format, status, expected]) => {
      const campaign = await createSubscribedCampaign(t, service, [respondWith(status)], { format })
      await campaign.saveConstruct()
      t.same(await campaign.waitForOutcomes(expected.length), expected, `${format} ${status}`)
      t.match(await listWebhooks(campaign), [{ disabled: expected[0] === 'disabled' }])
    }),
  ),
)

t.test('a webhook is disabled after 3 days and 10 attempts without a success', (t) =>
  Promise.all(
    [
      [503, -3.1, 9, 'disabled'],
      [400, -3.1, 9, 'disabled'],
      [503, -2.9, 80, 'failed'],
      [400, -30, 1, 'skipped'],
    ].map(async ([status, dayCount, failureStreak, expected]) => {
      const campaign = await createSubscribedCampaign(t, service, [respondWith(status)])
      await campaign.updateRow({ failingSince: addDays(dayCount), failureStreak })
      await campaign.saveConstruct()
      t.equal((await campaign.waitForOutcomes(1))[0], expected, `${status}, ${dayCount} days`)
      t.match(await listWebhooks(campaign), [{ disabled: expected === 'disabled' }])
    }),
  ),
)

t.test('consecutive failures keep the time of the first', async (t) => {
  const campaign = await createSubscribedCampaign(t, service, [respondWith(400), respondWith(400)])
  await campaign.saveConstruct()
  await campaign.saveConstruct()
  await campaign.waitForOutcomes(2)
  const { failingSince, failureStreak } = await campaign.getRow()
  t.same([failingSince.toISOString(), failureStreak], [(await campaign.listDeliveries())[1].at, 2])
})

// To the service, a clock that was set back 30 days is a stored time that is 30 days ahead.
t.test('delivery continues after the clock is set back', (t) =>
  Promise.all(
    Object.entries({
      'while idle': { delayMs: 0 },
      'during a back-off': { delayMs: 1000, failures: 1, failingSince: addDays(30) },
      "during a crashed instance's lease": { delayMs: 1000, leaseId: randomUUID() },
    }).map(async ([name, columns]) => {
      const campaign = await createSubscribedCampaign(t, service)
      await campaign.updateRow({ dueAt: addDays(30), ...columns })
      await campaign.saveConstruct()
      t.same(await campaign.waitForOutcomes(1), ['delivered'], name)
    }),
  ),
)

t.test('the next request waits as long as the endpoint asks, up to an hour', (t) =>
  Promise.all(
    [
      [200, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset-after': '600.5' }, 600_500],
      [400, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset-after': '600' }, 600_000],
      [503, { 'retry-after': '900' }, 900_000],
      [429, { 'retry-after': '1e999' }, 3_600_000],
      [
        429,
        { date: 'Mon, 01 Jan 2001 00:00:00 GMT', 'retry-after': 'Mon, 01 Jan 2001 00:10:00 GMT' },
        600_000,
      ],
    ].map(async ([status, headers, delayMs]) => {
      const handlers = [
        respondWith(200, { 'x-ratelimit-remaining': '1', 'x-ratelimit-reset-after': '600' }),
        respondWith(status, headers),
      ]
      const campaign = await createSubscribedCampaign(t, service, handlers, { format: 'discord' })
      for (let count = 0; count < 3; count++) await campaign.saveConstruct()
      await campaign.waitForOutcomes(2)
      t.match(await campaign.getRow(), { delayMs, leaseId: null })
      t.equal(campaign.received.length, 2)
    }),
  ),
)

t.test("slow endpoints in some campaigns do not delay another campaign's", async (t) => {
  const heldResponses = []
  const { url } = await startEndpoint(
    t,
    Array(60).fill((response) => heldResponses.push(response)),
  )
  const slowCampaigns = []
  for (let index = 0; index < 3; index++) {
    const campaign = await service.createCampaign()
    for (let count = 0; count < 20; count++) await createWebhook(campaign, { url })
    slowCampaigns.push(campaign)
  }
  const campaign = await createSubscribedCampaign(t, service)
  await Promise.all(slowCampaigns.map(({ saveConstruct }) => saveConstruct()))
  await waitUntil(() => heldResponses.length >= 32)

  await campaign.saveConstruct()
  t.same(await campaign.waitForOutcomes(1), ['delivered'])
  t.notOk(
    heldResponses.some(({ closed }) => closed),
    'no slow request had to end first',
  )
  t.ok(heldResponses.length <= 40, 'the slow campaigns are limited')
})
