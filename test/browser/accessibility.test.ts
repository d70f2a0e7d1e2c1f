/** Follows every link of the page, as each role, on the narrowest phone. */
import tap from 'tap'
import { ADMIN_TOKEN, expectSuccess } from '../support/api.ts'
import { createExampleCrafters } from '../support/examples.ts'
import { createSampleCampaign } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'
import { assertAccessibleWithLargeText, SMALL_PHONE, startBrowser } from './browser.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

const campaign = await createSampleCampaign(service)
await createExampleCrafters(campaign, 'Zoë')
await campaign.saveConstruct({ name: 'W'.repeat(200), tags: ['W'.repeat(200)], owner: 'Zoë' })

const PROGRAMMER_TEXT = /\bundefined\b|\bNaN\b|\[object |\bnull\b|\{"|`/
const SECRET_TEXT = /Lurker|Cursed|Gone/

/** Links that differ only in an id or a query lead to the same view. */
const getViewKey = (href) => href.replace(/[\da-f-]{36}/, '{id}').replace(/\?.*/, '?')

async function* visitEveryView(page) {
  const hrefsByKey = new Map([['#/', '#/']])
  for (const href of hrefsByKey.values()) {
    await page.goto(new URL(href, service.url).href)
    await page.getByRole('heading', { level: 1 }).waitFor()
    await page.evaluate(async () => {
      const countRequests = () => performance.getEntriesByType('resource').length
      // A view has loaded once it has gone longer than a query's debounce without a response.
      do {
        performance.clearResourceTimings()
        await new Promise((resolve) => setTimeout(resolve, 400))
      } while (countRequests() > 0)
    })
    yield { href, text: await page.locator('body').innerText() }
    const links = page.locator('a[href^="#/"]')
    for (const link of await links.evaluateAll((all) => all.map(({ hash }) => hash)))
      if (!hrefsByKey.has(getViewKey(link))) hrefsByKey.set(getViewKey(link), link)
  }
}

tap.test("the GM's views are accessible, and show no programmer's text", async (t) => {
  const page = await openPage(t, { token: campaign.token, ...SMALL_PHONE })
  let viewCount = 0
  for await (const { href, text } of visitEveryView(page)) {
    viewCount += 1
    await t.test(href, async (t) => {
      t.notMatch(text, PROGRAMMER_TEXT)
      await assertAccessibleWithLargeText(t, page)
    })
  }
  t.ok(viewCount > 20)
})

tap.test("the operator's and a guest's first views are accessible", async (t) => {
  for (const options of [{ token: ADMIN_TOKEN }, { location: '#/sign-in' }]) {
    const page = await openPage(t, { ...options, ...SMALL_PHONE })
    await page
      .getByText(/Seagate|ADMIN_TOKEN/)
      .first()
      .waitFor()
    await assertAccessibleWithLargeText(t, page)
  }
})

for (const role of ['player', 'viewer', 'public']) {
  tap.test(`no view shows the role ${role} a secret or an error`, async (t) => {
    const fields = { name: role === 'player' ? 'Zoë' : 'Table', role }
    const { token } = await expectSuccess(campaign.gm.post(`${campaign.path}/tokens`, fields))
    const page = await openPage(t, { location: `#/board?token=${token}`, ...SMALL_PHONE })
    for await (const { href, text } of visitEveryView(page)) {
      t.notMatch(text, SECRET_TEXT, href)
      t.notMatch(text, PROGRAMMER_TEXT, href)
      t.strictSame(await page.locator('.alert, .error:not(:empty)').allInnerTexts(), [], href)
    }
  })
}
