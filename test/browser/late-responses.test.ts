/** A response that arrives after the user has done something else. */
import tap from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import {
  assertTextVisible,
  clickButton,
  clickLink,
  getCard,
  getField,
  signIn,
  startBrowser,
} from './browser.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

/** Runs `press`, and holds the write that it sends. Returns the function that releases the write. */
async function holdWrite(page, press) {
  const { promise, resolve } = Promise.withResolvers()
  await page.route('**/v1/**', (route) =>
    'idempotency-key' in route.request().headers() ? resolve(route) : route.continue(),
  )
  await press()
  const route = await promise
  return async function releaseWrite() {
    await route.continue()
    await (await route.request().response()).finished()
    await page.unrouteAll()
  }
}

/** A dialog removes its draft after it has handled its response. */
function waitForDamageHandled(page) {
  return page.waitForFunction(() => !Object.keys(sessionStorage).join().includes(':damage'))
}

tap.test("a secret roll's result does not reach the tab's next user", async (t) => {
  const campaign = await service.createCampaign()
  const player = await campaign.createMember('player')
  const location = '#/build/binder-golem/binder-golem-ritual'
  const page = await openPage(t, { token: campaign.token, location })
  await getField(page, 'Who sees it').selectOption('Only the GM')
  await getField(page, 'Name').fill('Ambusher')
  await getField(page, 'Your own dice').fill('50')
  const releaseWrite = await holdWrite(page, () => clickButton(page, 'Roll and save'))
  await clickButton(page, 'Sign out')
  await releaseWrite()

  await clickLink(page, 'Sign in')
  await signIn(page, player.token)
  await page.goto(`${service.url}/${location}`)
  await assertTextVisible(t, page, '60% to succeed')
  t.notMatch(
    await page.evaluate('document.body.innerText + JSON.stringify(sessionStorage)'),
    'Ambusher',
  )
})

tap.test('what is typed during a save is kept, and does not conflict with it', async (t) => {
  const campaign = await service.createCampaign()
  const rusty = await campaign.saveConstruct()
  const page = await openPage(t, {
    token: campaign.token,
    location: `#/construct/${rusty.id}/edit`,
  })
  await getField(page, 'Notes').fill('Creaks')
  const releaseWrite = await holdWrite(page, () => clickButton(page, 'Save'))
  await getField(page, 'Notes').fill('Creaks loudly')
  await releaseWrite()
  await assertTextVisible(t, page, 'In play')

  await clickLink(page, 'Edit')
  t.equal(await getField(page, 'Notes').inputValue(), 'Creaks loudly')
  await clickButton(page, 'Save')
  await assertTextVisible(t, page, 'In play')
  t.has(await campaign.getConstruct(rusty), { notes: 'Creaks loudly' })
})

tap.test('a closed dialog reports its failure, and leaves the next dialog open', async (t) => {
  const campaign = await service.createCampaign()
  const rusty = await campaign.saveConstruct()
  await campaign.saveConstruct({ name: 'Dusty' })
  const page = await openPage(t, { token: campaign.token })
  const dialog = page.getByRole('dialog')
  async function sendDamageAndClose() {
    await clickButton(getCard(page, 'Rusty'), 'Damage')
    await getField(dialog, 'Amount').fill('12')
    const releaseWrite = await holdWrite(page, () => clickButton(dialog, 'Damage'))
    await clickButton(dialog, 'Close')
    return releaseWrite
  }

  const releaseSuccess = await sendDamageAndClose()
  await clickButton(getCard(page, 'Dusty'), 'Damage')
  await releaseSuccess()
  await waitForDamageHandled(page)
  await t.resolves(clickButton(dialog, 'Close'))

  const releaseFailure = await sendDamageAndClose()
  await expectSuccess(campaign.applyAction(rusty, { type: 'set', status: 'dead' }))
  await releaseFailure()
  await assertTextVisible(t, page, '“Damage” failed: Rusty is dead')
})

tap.test("a late response leaves the next dialog open on a construct's page too", async (t) => {
  const campaign = await service.createCampaign()
  const rusty = await campaign.saveConstruct()
  const page = await openPage(t, { token: campaign.token, location: `#/construct/${rusty.id}` })
  const dialog = page.getByRole('dialog')
  await clickButton(page, 'Damage')
  await getField(dialog, 'Amount').fill('12')
  const releaseWrite = await holdWrite(page, () => clickButton(dialog, 'Damage'))
  await clickButton(dialog, 'Close')
  await clickButton(page, 'Note')
  await releaseWrite()
  await waitForDamageHandled(page)
  t.equal(await dialog.count(), 1)
})
