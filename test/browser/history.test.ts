import tap from 'tap'
import { expectSuccess } from '../support/api.ts'
import { postImport } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'
import {
  assertAccessible,
  assertTextHidden,
  assertTextVisible,
  clickButton,
  clickLink,
  SMALL_PHONE,
  startBrowser,
} from './browser.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

const getUndoButtons = (scope) => scope.getByRole('button', { name: /^Undo/ })

tap.test('imported history offers no Undo', async (t) => {
  const campaign = await service.createCampaign()
  await campaign.saveConstruct()
  const { text } = await campaign.gm.get(`${campaign.path}/export`)
  const { token } = await expectSuccess(postImport(service, text))
  const page = await openPage(t, { token, location: '#/history' })
  await assertTextVisible(t, page, 'Rusty joined the campaign')
  t.equal(await getUndoButtons(page).count(), 0)
})

tap.test('Older starts at the top of its page, and Back returns', async (t) => {
  const campaign = await service.createCampaign()
  for (let index = 1; index <= 75; index += 1)
    await campaign.saveConstruct({ name: `No. ${index}` })
  const page = await openPage(t, { token: campaign.token, location: '#/history', ...SMALL_PHONE })
  await assertTextVisible(t, page, 'No. 75 joined')
  await clickLink(page, 'Older')
  await assertTextVisible(t, page, 'No. 1 joined')
  t.equal(await page.evaluate('scrollY'), 0)
  t.not(await page.evaluate('document.activeElement.tagName'), 'BODY')
  await assertAccessible(t, page)
  await page.goBack()
  await assertTextVisible(t, page, 'No. 75 joined')
})

tap.test('the toast is reached by one key, and stays while it has the focus', async (t) => {
  const campaign = await service.createCampaign()
  const page = await openPage(t, { token: campaign.token, ...SMALL_PHONE })
  await page.clock.install()
  await clickButton(page, '+1 hour')
  await getUndoButtons(page).waitFor()
  await page.keyboard.press('Control+z')
  await page.clock.fastForward('01:00')
  t.match(await page.evaluate('document.activeElement.ariaLabel'), /^Undo: /)
  await assertAccessible(t, page)

  await page.keyboard.press('Enter')
  await page.getByRole('button', { name: /^Redo/ }).waitFor()
  t.equal((await campaign.gm.get(campaign.path)).body.gameTime.seconds, 0)
  t.not(await page.evaluate('document.activeElement.tagName'), 'BODY')
  await page.clock.fastForward('01:00')
  await assertTextHidden(t, page, 'Redo')
})
