import { gzipSync } from 'node:zlib'
import tap from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import {
  assertAccessibleWithLargeText,
  assertTextHidden,
  assertTextVisible,
  clickButton,
  clickLink,
  expandDetails,
  getButton,
  getField,
  getFieldError,
  signIn,
  SMALL_PHONE,
  startBrowser,
} from './browser.ts'
import { startUnreliableProxy } from './unreliable-proxy.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

async function readBreakdown(page, name) {
  await clickButton(page, name)
  const text = await page.getByRole('dialog').innerText()
  await clickButton(page, 'Close')
  return text
}

tap.test('the first view loads under 100 KB of script, and no OpenAPI document', async (t) => {
  const page = await openPage(t)
  await getButton(page, 'PS 24').waitFor()
  const urls = await page.evaluate('performance.getEntriesByType("resource").map((r) => r.name)')
  t.same([...new Set(urls.map((url) => new URL(url).origin))], [service.url])
  t.notMatch(urls.join(), 'openapi.json')
  const scripts = urls.filter((url) => url.endsWith('.js'))
  const bodies = await Promise.all(scripts.map(async (url) => (await fetch(url)).arrayBuffer()))
  t.ok(bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) < 100_000)
})

tap.test('a number opens its breakdown in its own unit, on a phone', async (t) => {
  const page = await openPage(t, SMALL_PHONE)
  t.match(await readBreakdown(page, 'AG 18'), /Type and height\s+13\s+Ritual rank\s+\+5/)
  t.match(await readBreakdown(page, 'Runs for 66 hours'), /6 hours\s+Ritual rank\s+\+60 hours/)

  await expandDetails(page, 'Weapons')
  await clickButton(page, 'Add weapon')
  await getField(page, 'Weapon').selectOption('Mace')
  await getField(page, 'Built in').check()
  await expandDetails(page, 'Attunements')
  await clickButton(page, 'Add attunement')
  await getField(page, 'Attuned to').fill('Mace')
  t.match(await readBreakdown(page, 'Mace (built in), strike 92%'), /50%\s+MD\s+\+22%.*\+20%/s)
  await getField(page, 'Attuned to').focus()
  const { y } = await page.locator('.sheet-summary').boundingBox()
  t.ok(y >= 0 && y < SMALL_PHONE.viewport.height, 'the main figures are in view while editing')
  await assertAccessibleWithLargeText(t, page)

  await clickLink(page, 'Flesh golem')
  await page.getByText('Ogre: muscles').first().click()
  await getButton(page, 'PS 30').waitFor()
  await assertAccessibleWithLargeText(t, page)

  await clickLink(page, 'Custom construct')
  t.match(await readBreakdown(page, 'Heaviest, 2,500 lb 250 gp'), /at 10 cp\s+250 gp/)
})

tap.test('each kind keeps its draft through tabs, Back, a reload and signing in', async (t) => {
  const campaign = await service.createCampaign()
  const page = await openPage(t, { location: '#/build/flesh-golem' })
  await getField(page, 'Rank').fill('7')
  await clickLink(page, 'Flesh golem')
  await clickLink(page, 'Animated object')
  await getField(page, 'Commands').clear()
  await getField(page, 'Commands').pressSequentially('dig, carry')
  await assertTextVisible(t, page.getByRole('article'), /^dig, carry$/)
  await page.goBack()
  await page.reload()
  await assertTextVisible(t, page, 'Rank 7, from 2 donors')

  await clickLink(page, 'Save')
  await clickLink(page, 'Sign in to a campaign')
  await signIn(page, campaign.token)
  await clickLink(page, 'Builder')
  await clickLink(page, 'Save')
  await getField(page, 'Name').fill('<b>Patch</b>')
  await getField(page, 'Copies').fill('2')
  await getField(page, 'Who sees it').selectOption('Only the GM')
  await clickButton(page, 'Save without a roll')
  await page.waitForURL(/#\/board/)
  t.match(await campaign.listAll('constructs'), [
    { name: '<b>Patch</b> 1', hidden: true, design: { rank: 7 } },
    { name: '<b>Patch</b> 2', hidden: true, design: { rank: 7 } },
  ])
})

tap.test('a shared link opens its design, and the replaced draft can be restored', async (t) => {
  const page = await openPage(t)
  await getField(page, 'Type').selectOption('Rag & String')
  await getField(page, 'Creator').fill('Mira & co? #1')
  await assertTextVisible(t, page, /^Rag.*golem$/)
  t.equal(await getField(page, 'Height').inputValue(), '2.5', 'the nearest height of the type')
  await clickButton(page, 'Share')
  const link = await getField(page, 'Link').inputValue()
  t.notMatch(link, 'houseRules')

  const recipient = await openPage(t)
  await getField(recipient, 'Rank').fill('3')
  await recipient.goto(link)
  await assertTextVisible(t, recipient, /^Rag.*golem$/)
  t.equal(await getField(recipient, 'Creator').inputValue(), 'Mira & co? #1')
  await clickButton(recipient, 'Restore my design')
  await assertTextVisible(t, recipient, '6 ft, rank 3')
})

tap.test(
  'an error is shown at its field, even if collapsed, and a damaged link is reported',
  async (t) => {
    const page = await openPage(t)
    await getField(page, 'Rank').fill('21')
    t.match(await getFieldError(page, 'Rank'), /^Rank \(“21”\).*at most 20/)
    await assertTextVisible(t, page, 'once the design is complete')

    const design = { type: 'iron', height: 6, rank: 1, adjustments: { PS: 'lots' }, colour: 'red' }
    await page.goto(`${service.url}/#/build/binder-golem?design=${JSON.stringify(design)}`)
    t.match(await getFieldError(page, 'PS'), 'PS (“lots”)')
    await assertTextVisible(t, page, /colour/i)
    await clickButton(page, 'Start again')
    await clickButton(page.getByRole('dialog'), 'Start again')
    await assertTextHidden(t, page, /colour/i)

    await page.goto(`${service.url}/#/build/binder-golem?design={"type`)
    await assertTextVisible(t, page, 'link is damaged')
  },
)

tap.test('the sheet follows house rules and outages, and its link names house rules', async (t) => {
  const campaign = await service.createCampaign()
  const proxy = await startUnreliableProxy(t, service.url)
  const page = await openPage(t, {
    token: campaign.token,
    baseUrl: proxy.url,
    location: '#/build/binder-golem',
    expectedErrors: /net::ERR/,
  })
  await getButton(page, 'NA 8').waitFor()
  const houseRules = { golemTypes: { iron: { NA: 7 } } }
  await expectSuccess(campaign.gm.put(`${campaign.path}/house-rules/dragonquest`, houseRules))
  t.match(await readBreakdown(page, 'NA 7'), 'House rule: Golem types › Iron › NA is 7, printed 8')

  proxy.shouldDrop = ({ url }) => url.includes('/stats/')
  await getField(page, 'Rank').fill('4')
  await assertTextVisible(t, page, 'once the connection returns')
  proxy.recover()
  await assertTextVisible(t, page, '6 ft, rank 4')

  await clickButton(page, 'Share')
  await assertTextVisible(t, page, 'House rules made some of these numbers')
  const guest = await openPage(t, { location: await getField(page, 'Link').inputValue() })
  await assertTextVisible(t, guest, /House rules made.*follow the printed rules/)
  await assertTextVisible(t, guest, '6 ft, rank 4')
  await t.resolves(getButton(guest, 'NA 8').waitFor())
})

tap.test('Print opens the record sheet, and the page itself prints only the sheet', async (t) => {
  const page = await openPage(t)
  const [sheet] = await Promise.all([page.waitForEvent('popup'), clickButton(page, 'Print')])
  t.equal(await sheet.locator('h1').innerText(), 'Iron golem')
  t.match(await sheet.locator('main').innerText(), /Runs for\s+66 hours/i)
  t.equal(
    await sheet.evaluate('getComputedStyle(document.body.firstElementChild).maxWidth'),
    '840px',
  )

  await page.emulateMedia({ media: 'print', colorScheme: 'dark' })
  const printedText = await page.locator('body').innerText()
  t.match(printedText, /^Iron golem.*66 hours/s)
  t.notMatch(printedText, /Planner|Creator|Share|Possess Golem/)
  t.equal(await page.evaluate('getComputedStyle(document.body).color'), 'rgb(35, 29, 23)')
})
