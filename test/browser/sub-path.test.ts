/** Browser tests behind a proxy that serves only a sub-path. A request outside it fails the test. */
import t from 'tap'
import { startPrefixProxy } from '../support/proxy.ts'
import { startService } from '../support/service.ts'
import {
  assertTextVisible,
  clickButton,
  clickLink,
  getButton,
  getField,
  startBrowser,
} from './browser.ts'

const service = await startService(t)
const baseUrl = await startPrefixProxy(t, service.url, '/games/golems')
const openPage = await startBrowser(t, baseUrl)

t.test('the web client signs in, updates live, and makes links that work', async (t) => {
  const campaign = await service.createCampaign()
  const gm = await openPage(t, { token: campaign.token, location: `${baseUrl}/#/board` })
  await assertTextVisible(t, gm, 'Nothing stirs here yet')
  await campaign.saveConstruct()
  await assertTextVisible(t, gm, 'Rusty')

  await clickLink(gm, 'Campaign')
  await getField(gm, 'Role').selectOption('Read-only')
  await getField(gm, 'Name').fill('The table')
  await clickButton(gm, 'Create the link')
  const link = await getField(gm, 'Read-only link').inputValue()
  await assertTextVisible(t, await openPage(t, { location: link }), 'Rusty')
  // The browser may preload the assets from the parent path before the page redirects.
  const location = link.replace('/#', '#')
  const viewer = await openPage(t, { location, expectedErrors: /404|MIME type/ })
  await assertTextVisible(t, viewer, 'Rusty')
  t.equal(viewer.url(), `${baseUrl}/#/`, 'a missing trailing slash is added')

  await clickButton(gm, 'Close')
  await clickLink(gm, 'API reference')
  await assertTextVisible(t, gm, 'Sheets computed from designs')
})

t.test('a token is not shared with another sub-path of the origin', async (t) => {
  const { token } = await service.createCampaign()
  const page = await openPage(t, { token, location: `${baseUrl}/` })
  await page.route('**/other/**', async (route) => {
    const url = route.request().url().replace('/other/', '/games/golems/')
    await route.fulfill({ response: await route.fetch({ url }) })
  })
  await page.goto(new URL('/other/#/sign-in', baseUrl).href)
  await getField(page, 'Token').waitFor()
  t.equal(await getButton(page, 'Sign out').count(), 0)
  // A request that is still being routed would fail when the context closes.
  await page.unrouteAll({ behavior: 'wait' })
})

t.test('an example request succeeds when executed at /docs', async (t) => {
  for (const path of ['/docs', '/docs/', '/docs?a=/', '/docs/?a=b']) {
    const location = `${baseUrl}${path}#/Statistics/computeBinderGolemStats`
    const page = await openPage(t, { location })
    await clickButton(page, 'Execute')
    await assertTextVisible(t, page.locator('.live-responses-table'), '66 hours')
    await assertTextVisible(t, page.locator('.request-url'), `${baseUrl}/v1/stats/binder-golem`)
  }
})
