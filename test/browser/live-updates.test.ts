/** Nothing shown is stale, or the page says that it may be. */
import tap from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { waitUntil } from '../support/streams.ts'
import {
  assertTextHidden,
  assertTextVisible,
  clickButton,
  getCard,
  openTab,
  PHONE,
  startBrowser,
} from './browser.ts'
import { startUnreliableProxy } from './unreliable-proxy.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

async function openBoardThroughProxy(t) {
  const campaign = await service.createCampaign()
  const golem = await campaign.saveConstruct()
  const proxy = await startUnreliableProxy(t, service.url)
  const options = { token: campaign.token, baseUrl: proxy.url, expectedErrors: /./, ...PHONE }
  const page = await openPage(t, options)
  await waitUntil(() => proxy.countStreams() === 1)
  return { campaign, golem, proxy, page, card: getCard(page, 'Rusty') }
}

tap.test(
  'with a stalled stream, the board updates and shows the reconnection banner',
  async (t) => {
    const { campaign, golem, proxy, page, card } = await openBoardThroughProxy(t)
    proxy.stallStreams()
    await clickButton(card, 'Activate')
    await assertTextVisible(t, card, 'Deactivate')
    await assertTextVisible(t, page, 'Reconnecting')
    await page.evaluate('scrollTo(0, 1000)')
    t.equal((await page.getByText('Reconnecting').boundingBox()).y, 0, 'in view')

    await expectSuccess(campaign.applyAction(golem, { type: 'set', EN: 29 }))
    await assertTextVisible(t, card, '29 / 34')
    proxy.recover()
    await assertTextHidden(t, page, 'Reconnecting')
  },
)

tap.test('a request that hangs times out, and the clock works afterwards', async (t) => {
  const { proxy, page } = await openBoardThroughProxy(t)
  proxy.shouldStall = ({ method }) => method === 'POST'
  await clickButton(page, '+1 hour')
  await assertTextVisible(t, page, 'did not respond')
  proxy.recover()
  await clickButton(page, '+1 day')
  await assertTextVisible(t, page, /25 hours|1 day 1 hour/)
  await assertTextHidden(t, page, 'did not respond')
})

tap.test('after an outage, the page shows what it missed', async (t) => {
  const { campaign, proxy, page } = await openBoardThroughProxy(t)
  proxy.stallStreams()
  proxy.shouldDrop = () => true
  await assertTextVisible(t, page, 'may be out of date')
  await campaign.saveConstruct({ name: 'Latecomer' })
  proxy.recover()
  await getCard(page, 'Latecomer').waitFor()
  await assertTextHidden(t, page, 'Reconnecting')
})

tap.test('seven visible pages share one stream, and all update', async (t) => {
  const { page, proxy } = await openBoardThroughProxy(t)
  const tabs = []
  for (let count = 0; count < 6; count += 1) tabs.push(await openTab(page))
  await clickButton(getCard(tabs.at(-1), 'Rusty'), 'Activate')
  for (const tab of [page, ...tabs]) await assertTextVisible(t, getCard(tab, 'Rusty'), 'Deactivate')
  await t.resolves(waitUntil(() => proxy.countStreams() === 1))
})
