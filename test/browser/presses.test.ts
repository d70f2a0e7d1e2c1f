/** Each press acts once, on the button that it was aimed at. */
import tap from 'tap'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'
import {
  assertTextHidden,
  assertTextVisible,
  clickButton,
  doubleTap,
  getButton,
  getCard,
  getField,
  PHONE,
  pressControl,
  startBrowser,
} from './browser.ts'
import { IS_FIREFOX } from './launch.ts'
import { startUnreliableProxy } from './unreliable-proxy.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

const NEEDS_TOUCH = { skip: IS_FIREFOX && 'Playwright cannot tap in Firefox' }

const getUndoButton = (scope, summary = '') =>
  scope.getByRole('button', { name: new RegExp(`^Undo: .*${summary}`) })
const getToast = (page) => page.locator('.toasts')
const countEvents = async (campaign, type) =>
  (await campaign.listAll('events', `type=${type}`)).length

/** An accepted press would have been sent before the button is enabled again. */
async function waitForIdle(page) {
  await page.waitForFunction(
    () => !document.querySelector('[aria-busy=true], [aria-disabled=true]'),
  )
}

tap.test('a double tap acts once', async (t) => {
  for (const intervalMs of [80, 350]) {
    const campaign = await service.createCampaign()
    await campaign.saveConstruct()
    const page = await openPage(t, { token: campaign.token, ...PHONE })
    for (const button of [
      getButton(getCard(page, 'Rusty'), 'Activate'),
      getButton(page, '+1 hour'),
      getUndoButton(getToast(page)),
    ]) {
      await doubleTap(button, intervalMs)
      await waitForIdle(page)
    }
    t.strictSame(
      (await campaign.listAll('events')).map(({ type }) => type),
      ['construct.created', 'action.activate', 'clock.advanced', 'event.undone'],
      `${intervalMs} ms apart`,
    )
  }
})

tap.test('a held Enter acts once, and does not confirm the dialog that follows', async (t) => {
  const campaign = await service.createCampaign()
  const page = await openPage(t, { token: campaign.token })

  async function holdEnter(button, repeatCondition) {
    await button.focus()
    await page.keyboard.down('Enter')
    await repeatCondition.waitFor()
    await waitForIdle(page)
    for (let count = 0; count < 3; count += 1) await page.keyboard.down('Enter')
    await page.keyboard.up('Enter')
  }

  await holdEnter(getButton(page, '+1 hour'), getUndoButton(page))
  await waitForIdle(page)
  t.equal(await countEvents(campaign, 'clock.advanced'), 1)

  await campaign.saveConstruct({ design: { type: 'clay', height: 6, rank: 10 }, state: { AG: 1 } })
  await getCard(page, 'Rusty').waitFor()
  await waitForIdle(page)
  await getButton(page, '+1 day').focus()
  await page.keyboard.down('Enter')
  await assertTextVisible(t, page.getByRole('dialog'), 'would permanently ruin 1 construct')
  await page.keyboard.down('Enter')
  await page.keyboard.up('Enter')
  await clickButton(page, 'Cancel')
  t.equal(await countEvents(campaign, 'clock.advanced'), 1)
})

tap.test('a press that is repeated after a lost response acts once', async (t) => {
  const campaign = await service.createCampaign()
  const golem = await campaign.saveConstruct()
  const proxy = await startUnreliableProxy(t, service.url)
  const options = { token: campaign.token, baseUrl: proxy.url, expectedErrors: /./ }
  const page = await openPage(t, options)

  async function pressWithoutResponse(button) {
    proxy.shouldDrop = ({ method }) => method === 'POST'
    await pressControl(button)
    await assertTextVisible(t, page, 'did not respond')
    proxy.recover()
  }

  await pressWithoutResponse(getButton(page, '+1 hour'))
  await page.reload()
  await clickButton(page, '+1 hour')
  await assertTextVisible(t, page, 'nothing was repeated')
  t.equal(await countEvents(campaign, 'clock.advanced'), 1)
  await clickButton(page, '+1 hour')
  await assertTextVisible(t, page, '2 hours')

  await clickButton(getCard(page, 'Rusty'), 'Damage')
  const dialog = page.getByRole('dialog')
  await dialog.getByRole('textbox').first().fill('13')
  const submitButton = dialog.locator('button.primary')
  await pressWithoutResponse(submitButton)
  await pressControl(submitButton)
  await dialog.waitFor({ state: 'detached' })
  t.equal(await countEvents(campaign, 'action.damage'), 1)
  t.equal(
    (await campaign.getConstruct(golem)).state.FT,
    golem.sheet.stats.FT - 13 + golem.sheet.stats.NA,
  )
})

tap.test('a confirmed press whose response is lost is not repeated either', async (t) => {
  const campaign = await service.createCampaign()
  await campaign.saveConstruct({ design: { type: 'clay', height: 6, rank: 10 }, state: { AG: 1 } })
  const proxy = await startUnreliableProxy(t, service.url)
  const page = await openPage(t, { token: campaign.token, baseUrl: proxy.url, expectedErrors: /./ })
  await clickButton(page, '+1 day')
  await getButton(page, 'Advance anyway').waitFor()
  proxy.shouldDrop = ({ method }) => method === 'POST'
  await clickButton(page, 'Advance anyway')
  await assertTextVisible(t, page, 'did not respond')
  proxy.recover()
  await clickButton(page, '+1 day')
  await assertTextVisible(t, page, 'nothing was repeated')
  t.equal(await countEvents(campaign, 'clock.advanced'), 1)
})

tap.test('a partial group action whose response is lost is not repeated', async (t) => {
  const campaign = await service.createCampaign()
  await campaign.saveConstruct()
  await campaign.saveConstruct({ name: 'Fallen', state: { status: 'dead' } })
  const proxy = await startUnreliableProxy(t, service.url)
  const page = await openPage(t, { token: campaign.token, baseUrl: proxy.url, expectedErrors: /./ })
  const dialog = page.getByRole('dialog', { name: '2 constructs: Damage' })
  for (const name of ['Select', 'Select all', 'Damage']) await clickButton(page, name)
  await getField(dialog, 'Amount').fill('12')
  await clickButton(dialog, 'Damage')
  await getButton(page, 'Continue with 1').waitFor()
  proxy.shouldDrop = ({ method }) => method === 'POST'
  await clickButton(page, 'Continue with 1')
  await assertTextVisible(t, page, 'did not respond')
  proxy.recover()
  await clickButton(dialog, 'Damage')
  await assertTextVisible(t, page, 'nothing was repeated')
  t.equal(await countEvents(campaign, 'action.group'), 1)
})

tap.test('a press that is aimed at a toast as it expires does nothing', NEEDS_TOUCH, async (t) => {
  const campaign = await service.createCampaign()
  for (const name of 'ABCDE') await campaign.saveConstruct({ name })
  const page = await openPage(t, { token: campaign.token, hasTouch: true, ...PHONE })
  await page.clock.install()
  await getButton(page, '+1 hour').tap()
  const undoBox = await getUndoButton(page).boundingBox()
  await waitForIdle(page)
  const coveredButton = getButton(getCard(page, 'C'), 'Activate')
  const offset = (await coveredButton.boundingBox()).y - undoBox.y
  await page.evaluate(`scrollBy(0, ${offset})`)
  await page.clock.pauseAt((await page.evaluate('Date.now()')) + 60_000)
  await page.touchscreen.tap(undoBox.x + undoBox.width / 2, undoBox.y + undoBox.height / 2)
  await page.clock.resume()
  await waitForIdle(page)
  t.equal(await getUndoButton(page).count(), 0, 'the toast has expired')
  t.equal(await countEvents(campaign, 'action.activate'), 0)
})

tap.test('Undo never applies to an event that arrives while it is aimed at', async (t) => {
  const campaign = await service.createCampaign()
  const player = await campaign.createMember('player')
  const page = await openPage(t, { token: campaign.token, location: '#/history', ...PHONE })
  await assertTextVisible(t, page, 'Nothing has happened yet')
  await campaign.saveConstruct({ name: 'First' })

  const listButton = getUndoButton(page.getByRole('main'), 'First')
  await listButton.waitFor()
  await waitForIdle(page)
  await listButton.evaluate((button) => {
    const { x, y } = button.getBoundingClientRect()
    const observer = new MutationObserver(() => {
      observer.disconnect()
      setTimeout(() => document.elementFromPoint(x + 20, y + 20).click())
    })
    observer.observe(button.closest('ol'), { childList: true })
  })
  await campaign.saveConstruct({ name: 'Second' }, player)
  await getUndoButton(page.getByRole('main'), 'Second').waitFor()
  await waitForIdle(page)
  t.equal(await countEvents(campaign, 'event.undone'), 0, 'in the history')

  await page.reload()
  await assertTextVisible(t, page, 'Second')
  await campaign.saveConstruct({ name: 'Third' })
  const toastButton = getUndoButton(getToast(page))
  await toastButton.focus()
  const position = await toastButton.boundingBox()
  await campaign.saveConstruct({ name: 'Fourth' }, player)
  await assertTextVisible(t, getToast(page), 'Fourth')
  t.strictSame(await toastButton.boundingBox(), position)
  await toastButton.click()
  await getToast(page).getByRole('button', { name: /^Redo/ }).waitFor()
  t.strictSame(
    (await campaign.listAll('constructs')).map(({ name }) => name),
    ['First', 'Second', 'Fourth'],
    'in the toast',
  )
})

tap.test(
  "undoing a batch from one construct's history needs a confirmation with the count",
  async (t) => {
    const campaign = await service.createCampaign()
    const constructs = Array.from({ length: 100 }, (_, index) => ({
      ...IRON_GOLEM,
      name: `Sentry ${index}`,
    }))
    const { items } = await expectSuccess(
      campaign.gm.post(`${campaign.path}/constructs/batch`, { items: constructs }),
    )
    const page = await openPage(t, { token: campaign.token, location: `#/history/${items[0].id}` })

    await doubleTap(getUndoButton(page), 200)
    await assertTextVisible(t, page, 'Delete 100 constructs?')
    await page.goBack()
    await assertTextHidden(t, page, 'Delete 100 constructs?')
    t.match(page.url(), '#/history/', 'Back closes the dialog, and stays in the view')
    t.equal(await countEvents(campaign, 'event.undone'), 0)

    await pressControl(getUndoButton(page))
    await clickButton(page, 'Undo for all 100')
    await assertTextVisible(t, page, 'undone by 2')
    t.strictSame(await campaign.listAll('constructs'), [])
  },
)
