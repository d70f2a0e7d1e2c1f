/** A tab keeps the identity and the campaign that it opened with. */
import tap from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import {
  assertTextHidden,
  assertTextVisible,
  clickButton,
  getButton,
  getCard,
  getField,
  getFieldError,
  openTab,
  signIn,
  startBrowser,
} from './browser.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

const buildLink = (token) => `${service.url}/#/board?token=${token}`
const getHeader = (page) => page.getByRole('banner')

async function createSecretCampaign() {
  const campaign = await service.createCampaign()
  await campaign.saveConstruct({ name: 'Rusty' })
  await campaign.saveConstruct({ name: 'Ambusher', hidden: true })
  return campaign
}

const issueToken = ({ gm, path }, fields) => expectSuccess(gm.post(`${path}/tokens`, fields))

async function assertLocked(t, page, message) {
  await assertTextVisible(t, page, message)
  await page.reload()
  await assertTextVisible(t, page, message)
  t.notMatch(await page.locator('body').innerText(), /Rusty|Ambusher|Seagate/)
}

tap.test("a read-only tab in the GM's browser is locked when it loses its token", async (t) => {
  const campaign = await createSecretCampaign()
  const gmPage = await openPage(t, { token: campaign.token })

  async function openReadOnlyTab(fields = {}) {
    const issued = await issueToken(campaign, { name: 'Table', role: 'viewer', ...fields })
    const tab = await openTab(gmPage, buildLink(issued.token))
    await getCard(tab, 'Rusty').waitFor()
    t.match(await getHeader(tab).innerText(), /Seagate\s+Table · Read-only/)
    t.notMatch(tab.url(), issued.token)
    return { tab, tokenId: issued.id }
  }

  const revoked = await openReadOnlyTab()
  await expectSuccess(campaign.gm.delete(`${campaign.path}/tokens/${revoked.tokenId}`))
  await assertLocked(t, revoked.tab, 'expired or was revoked')

  const signedOut = await openReadOnlyTab()
  await clickButton(signedOut.tab, 'Sign out')
  await assertLocked(t, signedOut.tab, 'You are signed out')

  const expiresAt = new Date(Date.now() + 2000).toISOString()
  const { token } = await issueToken(campaign, { name: 'Table', role: 'viewer', expiresAt })
  await assertLocked(t, await openTab(gmPage, buildLink(token)), 'expired or was revoked')

  await assertLocked(t, await openTab(gmPage, buildLink('%E2%80%A6')), 'expired or was revoked')
  await assertTextVisible(t, await openTab(gmPage), 'Ambusher')
})

tap.test('two tabs keep two campaigns through a reload', async (t) => {
  const first = await service.createCampaign({ name: 'First' })
  const second = await service.createCampaign({ name: 'Second' })
  const secondTab = await openPage(t, { location: '#/sign-in' })
  const firstTab = await openTab(secondTab, '#/sign-in')
  await signIn(firstTab, first.token)
  await signIn(secondTab, second.token)

  await firstTab.reload()
  await assertTextVisible(t, getHeader(firstTab), 'First')
  await assertTextVisible(t, getHeader(secondTab), 'Second')
  await clickButton(firstTab, '+1 hour')
  await firstTab.getByRole('button', { name: /^Undo/ }).waitFor()
  t.equal((await first.gm.get(first.path)).body.gameTime.seconds, 3600)
  t.equal((await second.gm.get(second.path)).body.gameTime.seconds, 0)
})

tap.test('signing out in one tab signs out every tab of that token', async (t) => {
  const campaign = await createSecretCampaign()
  const page = await openPage(t, { token: campaign.token })
  const [openOtherTab, suspendedTab] = [await openTab(page), await openTab(page)]
  for (const tab of [openOtherTab, suspendedTab]) await getCard(tab, 'Ambusher').waitFor()
  await suspendedTab.goto(`${service.url}/icon.svg`)

  await clickButton(page, 'Sign out')
  await suspendedTab.goto(service.url)
  for (const tab of [page, openOtherTab, suspendedTab]) {
    await assertLocked(t, tab, 'You are signed out')
    t.notMatch(await tab.evaluate('JSON.stringify([localStorage, sessionStorage])'), campaign.token)
  }

  await signIn(page, campaign.token)
  await assertTextVisible(t, await openTab(page), 'Ambusher')
})

tap.test("an invitation stays on the device, unless the device is a GM's", async (t) => {
  const campaign = await createSecretCampaign()
  const { token } = await issueToken(campaign, { name: 'Mira', role: 'player' })

  const phone = await openPage(t, { location: buildLink(token) })
  await phone.waitForFunction(() => localStorage.getItem('golemworks-token'))
  await assertTextVisible(t, getHeader(await openTab(phone)), 'Mira · Player')

  const gmPage = await openPage(t, { token: campaign.token })
  await assertTextVisible(t, getHeader(await openTab(gmPage, buildLink(token))), 'Mira · Player')
  await assertTextVisible(t, await openTab(gmPage), 'Ambusher')
})

tap.test('a token is accepted as people paste it', async (t) => {
  const { token } = await createSecretCampaign()
  const page = await openPage(t, { location: buildLink('revoked') })
  await assertTextVisible(t, page, 'expired or was revoked')
  await getField(page, 'Token').fill('tökén…')
  await clickButton(page, 'Sign in')
  t.match(await getFieldError(page, 'Token'), 'Token is not valid')

  for (const text of [`“${token}”`, ` "${token}",`, `Bearer ${token}`, buildLink(token)]) {
    await signIn(page, text)
    await getCard(page, 'Ambusher').waitFor()
    await assertTextHidden(t, page, 'expired')
    await clickButton(page, 'Sign out')
  }
})

tap.test('a renamed player keeps the buttons of their constructs', async (t) => {
  const campaign = await service.createCampaign()
  const { token } = await campaign.createMember('player')
  await campaign.saveConstruct({ owner: 'Mira' })
  const page = await openPage(t, { token })
  await getButton(page, 'Activate').waitFor()
  const [{ id }] = await campaign.listAll('players')
  await expectSuccess(campaign.gm.patch(`${campaign.path}/players/${id}`, { name: 'Myra' }))
  await assertTextVisible(t, page.getByRole('banner'), 'Myra · Player')
  await assertTextVisible(t, getCard(page, 'Rusty'), 'Activate')
})
