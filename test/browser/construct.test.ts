import tap from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import {
  assertAccessible,
  assertTextVisible,
  clickButton,
  clickLink,
  getButton,
  getCard,
  getField,
  getFieldError,
  getSelect,
  SMALL_PHONE,
  startBrowser,
} from './browser.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

const HTML_NAME = '<img src=x onerror=alert(1)><b>Rusty</b>'

tap.test('the sheet explains its figures, follows the state, and prints', async (t) => {
  const campaign = await service.createCampaign()
  const imageUrl = `${service.url}/icon.svg?portrait`
  const rusty = await campaign.saveConstruct({ name: HTML_NAME, gmNotes: 'Cursed', imageUrl })
  const location = `#/construct/${rusty.id}`
  const page = await openPage(t, { token: campaign.token, location, ...SMALL_PHONE })
  await getButton(page, 'NA 8').waitFor()
  await assertTextVisible(t, page, 'Cursed')
  t.equal(await page.getByRole('link', { name: /^Picture/ }).getAttribute('href'), imageUrl)
  t.equal(await page.locator('main img').count(), 0)
  await assertAccessible(t, page)

  const effect = { type: 'effect', name: 'Stoneskin', changes: { NA: 2 } }
  await expectSuccess(campaign.applyAction(rusty, effect))
  await page.getByRole('button', { name: /^NA 10/ }).click()
  await assertTextVisible(t, page.getByRole('dialog'), 'Stoneskin')
  await clickButton(page, 'Close')

  const [sheet] = await Promise.all([page.waitForEvent('popup'), clickButton(page, 'Print')])
  t.equal(await sheet.locator('h1').innerText(), HTML_NAME)
  t.notMatch(await sheet.locator('body').innerText(), 'Cursed')
  const widthExpression = 'getComputedStyle(document.body.firstElementChild).maxWidth'
  t.equal(await sheet.evaluate(widthExpression), '840px', 'the sheet has its styles')
  await sheet.close()

  await clickLink(page, 'Its history')
  await assertTextVisible(t, page.getByRole('main'), 'Stoneskin (NA +2)')
})

tap.test("edits survive a reload, merge with another's, and warn of a conflict", async (t) => {
  const campaign = await service.createCampaign()
  const player = await campaign.createMember('player')
  const rusty = await campaign.saveConstruct({ owner: 'Mira', tags: ['old'], notes: 'Creaks' })
  const patchAsPlayer = (changes) =>
    expectSuccess(player.patch(campaign.getConstructPath(rusty), changes))
  const location = `#/construct/${rusty.id}/edit`
  const page = await openPage(t, { token: campaign.token, location, ...SMALL_PHONE })
  const fields = {
    Name: 'Trusty',
    Tags: 'gate',
    Notes: 'Squeaks',
    'GM’s notes': 'Cursed',
    'External ID': 'token-7',
    'Picture address': 'portrait',
  }
  for (const [label, text] of Object.entries(fields)) await getField(page, label).fill(text)
  await getField(page, 'Masked').check()
  await page.reload()
  await getField(page, 'Name').waitFor()
  await assertAccessible(t, page)
  await clickButton(page, 'Save')
  t.match(await getFieldError(page, 'Picture address'), /^Picture address \(“portrait”\).*http/)
  await getField(page, 'Picture address').fill('')

  await patchAsPlayer({ tags: ['old', 'scout'], notes: 'Rattles', location: 'Seagate' })
  await clickButton(page, 'Save')
  await assertTextVisible(t, page.getByRole('dialog'), 'Rattles')
  await clickButton(page, 'Replace with mine')
  await assertTextVisible(t, page, 'In play')
  t.has(await campaign.getConstruct(rusty), {
    name: 'Trusty',
    tags: ['scout', 'gate'],
    notes: 'Squeaks',
    gmNotes: 'Cursed',
    externalId: 'token-7',
    location: 'Seagate',
    masked: true,
  })
})

tap.test(
  "an owner edits without the GM's fields, and loses the page once it is hidden",
  async (t) => {
    const campaign = await service.createCampaign()
    const { token } = await campaign.createMember('player')
    const rusty = await campaign.saveConstruct({ owner: 'Mira', gmNotes: 'Cursed' })
    const page = await openPage(t, { token, location: `#/construct/${rusty.id}` })
    await clickLink(page, 'Edit')
    await getField(page, 'Name').fill('')
    t.notMatch(
      await page.getByRole('main').innerText(),
      /GM’s notes|Hidden|Masked|External|Redesign/,
    )
    await clickButton(page, 'Save')
    t.equal(await getFieldError(page, 'Name'), 'Name is required.')
    await clickButton(page, 'Discard')
    await getField(page, 'Location').fill('The docks')
    await clickButton(page, 'Save')
    await assertTextVisible(t, page, 'Location: The docks')

    await expectSuccess(campaign.gm.patch(campaign.getConstructPath(rusty), { hidden: true }))
    await assertTextVisible(t, page, 'No such construct')
    t.notMatch(await page.getByRole('main').innerText(), 'Rusty')
  },
)

tap.test('a fatal redesign and a deletion each need a confirmation', async (t) => {
  const campaign = await service.createCampaign()
  await campaign.saveConstruct({ state: { status: 'active', EN: 4 } })
  await campaign.saveConstruct({ name: 'Dusty' })
  const page = await openPage(t, { token: campaign.token, ...SMALL_PHONE })
  await clickLink(page, 'Rusty')
  await clickLink(page, 'Redesign')
  await getSelect(page, 'Type').selectOption('wood')
  await assertAccessible(t, page)
  await clickButton(page, 'Save')
  await assertTextVisible(t, page.getByRole('dialog'), 'from active to dead')
  await clickButton(page, 'Save anyway')
  await assertTextVisible(t, page.getByRole('region', { name: 'State' }), 'Wood golem')

  await clickLink(page, 'Edit')
  await clickButton(page, 'Delete…')
  await clickButton(page.getByRole('dialog', { name: 'Delete Rusty?' }), 'Delete')
  await getCard(page, 'Dusty').waitFor()
  t.equal(await getCard(page, 'Rusty').count(), 0)
  t.equal(await page.evaluate('document.activeElement.tagName'), 'MAIN', 'the focus is kept')
})
