import tap from 'tap'
import { createApiClient, expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { waitUntil } from '../support/streams.ts'
import { ALLOW_PRIVATE, listWebhooks, respondWith, startEndpoint } from '../support/webhooks.ts'
import {
  assertAccessible,
  assertTextHidden,
  assertTextVisible,
  clickButton,
  clickLink,
  expandDetails,
  getButton,
  getField,
  getFieldError,
  openTab,
  SMALL_PHONE,
  startBrowser,
} from './browser.ts'
import { startUnreliableProxy } from './unreliable-proxy.ts'

const service = await startService(tap, ALLOW_PRIVATE)
const { executor } = service.application
const openPage = await startBrowser(tap, service.url)

const HTML_NAME = '<img src=x onerror=alert(1)><b>Mira</b>'
const DAY_MS = 86_400_000

const openAsGm = (t, { token }, tab = '', options = {}) =>
  openPage(t, { token, location: `#/campaign/${tab}`, ...SMALL_PHONE, ...options })

async function fillInvitation(page, role, name) {
  await getField(page, 'Role').selectOption(role)
  await getField(page, 'Name').fill(name)
}

async function createLink(page, role) {
  await clickButton(page, 'Create the link')
  const link = await getField(page, `${role} link`).inputValue()
  await clickButton(page, 'Close')
  return link
}

tap.test('an invitation signs a device in, until it is revoked', async (t) => {
  const campaign = await service.createCampaign()
  const gm = await openAsGm(t, campaign)
  await fillInvitation(gm, 'Player', HTML_NAME)
  await clickButton(gm, 'Create the link')
  const link = await getField(gm, 'Player link').inputValue()
  await clickButton(gm, 'Copy')
  await assertTextVisible(t, gm, 'Copied')
  await assertAccessible(t, gm)
  await clickButton(gm, 'Close')
  await assertTextVisible(t, gm.getByRole('list', { name: 'Players' }), HTML_NAME)
  t.equal(await gm.locator('main img').count(), 0)
  await assertAccessible(t, gm)

  const player = await openPage(t, { location: link })
  await assertTextVisible(t, player.getByRole('banner'), `${HTML_NAME} · Player`)
  t.notMatch(player.url(), 'token')
  await player.waitForFunction(() => localStorage.getItem('golemworks-token'))
  const laterTab = await openTab(player, '#/campaign')
  await assertTextVisible(t, laterTab.getByRole('banner'), `${HTML_NAME} · Player`)
  t.equal(await getButton(laterTab, 'Create the link').count(), 0)

  await clickButton(gm, `Revoke ${HTML_NAME}`)
  await clickButton(gm, 'Revoke')
  await assertTextVisible(t, laterTab, 'was revoked')
})

tap.test('a link has the name and the expiry that were entered', async (t) => {
  const campaign = await service.createCampaign()
  // Tokyo is 9 hours ahead of UTC all year.
  const gm = await openAsGm(t, campaign, '', { timezoneId: 'Asia/Tokyo' })
  const findToken = async (name) =>
    (await campaign.listAll('tokens')).find((token) => token.name === name)

  await fillInvitation(gm, 'Read-only', 'Wall screen')
  await getField(gm, 'Expires').selectOption('On a date…')
  await getField(gm, 'Date').pressSequentially('03')
  await clickButton(gm, 'Create the link')
  t.match(await getFieldError(gm, 'Date'), 'must have a day, a month and a four-digit year')
  await getField(gm, 'Date').fill('2001-03-04')
  await clickButton(gm, 'Create the link')
  await assertTextVisible(t, gm, 'must not be in the past')
  await getField(gm, 'Date').fill('2099-03-04')
  await gm.reload()
  await createLink(gm, 'Read-only')
  t.match(await findToken('Wall screen'), { role: 'viewer', expiresAt: '2099-03-04T14:59:59.000Z' })

  await fillInvitation(gm, 'Public', 'Website')
  await getField(gm, 'Expires').selectOption('On a date…')
  await getField(gm, 'Date').fill('2099-03-04')
  await getField(gm, 'Time').fill('dusk')
  await clickButton(gm, 'Create the link')
  t.equal(
    await getFieldError(gm, 'Time'),
    'Time (“dusk”) must be a time of day, such as 18:30 or 6:30 pm.',
  )
  await getField(gm, 'Time').fill('6:30 pm')
  await createLink(gm, 'Public')
  t.match(await findToken('Website'), { role: 'public', expiresAt: '2099-03-04T09:30:00.000Z' })

  await fillInvitation(gm, 'Bot', 'Dice bot')
  await getField(gm, 'Expires').selectOption('In a week')
  await clickButton(gm, 'Create the token')
  const bot = createApiClient(service.url, await getField(gm, 'Token').inputValue())
  await expectSuccess(bot.actAsPlayer('Mira').get(campaign.path))
  const { expiresAt, createdAt } = await findToken('Dice bot')
  t.equal(Math.floor((Date.parse(expiresAt) - Date.parse(createdAt)) / DAY_MS), 7)
})

tap.test('a lost response leaves one working link, and revoking a co-GM cascades', async (t) => {
  const campaign = await service.createCampaign()
  const proxy = await startUnreliableProxy(t, service.url)
  const gm = await openAsGm(t, campaign, '', { baseUrl: proxy.url, expectedErrors: /net::ERR/ })
  const listNames = async () => (await campaign.listAll('tokens')).map(({ name }) => name)
  let postCount = 0
  proxy.shouldDrop = ({ method }) => method === 'POST' && ++postCount === 1
  await fillInvitation(gm, 'GM', 'Odo')
  const [, token] = (await createLink(gm, 'GM')).split('token=')
  t.same(await listNames(), ['GM', 'Odo'])

  const odo = createApiClient(service.url, token)
  await expectSuccess(odo.post(`${campaign.path}/tokens`, { name: 'Spare', role: 'gm' }))
  await getButton(gm, 'Revoke Spare').waitFor()
  await clickButton(gm, 'Revoke Odo')
  await getField(gm, 'Also revoke what they created').check()
  await clickButton(gm, 'Revoke')
  await assertTextHidden(t, gm, 'Spare')
  t.same(await listNames(), ['GM'])
})

tap.test('players are renamed, merged and removed', async (t) => {
  const campaign = await service.createCampaign()
  const rusty = await campaign.saveConstruct({ owner: 'Myra' })
  await campaign.saveConstruct({ owner: 'Vex', hidden: true })
  await campaign.createMember('player', 'Tam')
  const gm = await openAsGm(t, campaign)
  const dialog = gm.getByRole('dialog')
  const getOwner = async () => (await campaign.getConstruct(rusty)).owner
  await assertTextVisible(t, gm.getByRole('listitem').filter({ hasText: 'Vex' }), 'Hidden')

  await clickButton(gm, 'Edit Myra')
  await getField(dialog, 'Name').fill('tam')
  await clickButton(gm, 'Save')
  t.match(await getFieldError(dialog, 'Name'), /^Name \(“tam”\) identifies Tam\./)
  await assertAccessible(t, gm)
  await getField(dialog, 'Name').fill('Mira')
  await clickButton(gm, 'Save')
  await dialog.waitFor({ state: 'detached' })
  t.equal(await getOwner(), 'Mira')

  await clickButton(gm, 'Edit Mira')
  await expandDetails(gm, 'Merge into another player')
  await getField(gm, 'Player who remains').selectOption('Tam')
  await clickButton(gm, 'Merge')
  await dialog.waitFor({ state: 'detached' })
  t.equal(await getOwner(), 'Tam')

  await clickButton(gm, 'Edit Tam')
  await clickButton(gm, 'Remove this player')
  await clickButton(gm, 'Remove')
  await getButton(gm, 'Revoke Tam').waitFor({ state: 'detached' })
  t.equal(await getOwner(), null)
})

tap.test('two people’s edits of the settings are merged, or get a warning', async (t) => {
  const campaign = await service.createCampaign()
  const { path } = campaign
  const gm = await openAsGm(t, campaign, 'settings')
  await getField(gm, 'Name').fill('Carzala')
  await clickLink(gm, 'Data')
  await gm.goBack()
  await expectSuccess(campaign.gm.patch(path, { playersGiveDice: true }))
  const executeCommand = t.capture(executor, 'executeCommand', executor.executeCommand)
  await clickButton(gm, 'Save')
  await assertTextVisible(t, gm.getByRole('banner'), 'Carzala')
  const inputs = executeCommand().map(({ args: [, { input }] }) => input)
  t.same(inputs, [{ name: 'Carzala' }], 'an untouched setting is not sent')
  t.equal(await getField(gm, 'Players may enter their own dice').isChecked(), true)
  await assertAccessible(t, gm)

  await getField(gm, 'External ID').fill('mine')
  await expectSuccess(campaign.gm.patch(path, { externalId: 'theirs' }))
  await clickButton(gm, 'Save')
  await assertTextVisible(t, gm.getByRole('dialog'), 'theirs')
  await clickButton(gm, 'Cancel')
  t.match(await expectSuccess(campaign.gm.get(path)), { externalId: 'theirs' })
})

tap.test('a campaign is archived, un-archived and deleted', async (t) => {
  const campaign = await service.createCampaign()
  await campaign.createMember('player')
  const gm = await openAsGm(t, campaign, 'settings')
  await clickButton(gm, 'Archive the campaign')
  await clickButton(gm, 'Archive')
  await assertTextVisible(t, gm, 'This campaign is archived')
  t.equal(await getButton(gm, 'Save').count(), 0)
  await clickLink(gm, 'People')
  await getButton(gm, 'Revoke Mira').waitFor()
  await assertTextVisible(t, gm.getByRole('list', { name: 'Players' }), 'Mira')
  t.equal(await getButton(gm, 'Edit Mira').count(), 0)
  await gm.goBack()
  await clickButton(gm, 'Un-archive the campaign')
  await assertTextHidden(t, gm, 'This campaign is archived')

  await clickButton(gm, 'Delete the campaign')
  await getField(gm, 'Campaign’s name').fill('Sea')
  await clickButton(gm, 'Delete')
  t.match(await getFieldError(gm, 'Campaign’s name'), /^Campaign’s name \(“Sea”\) must .*Seagate/)
  await getField(gm, 'Campaign’s name').fill('Seagate')
  await clickButton(gm, 'Delete')
  await assertTextVisible(t, gm, 'Seagate was deleted')
  t.equal((await service.operator.get(campaign.path)).status, 404)
})

tap.test('a webhook is added, tested, enabled, replayed and deleted', async (t) => {
  const campaign = await service.createCampaign()
  const endpoint = await startEndpoint(t, [respondWith(410)])
  const gm = await openAsGm(t, campaign, 'webhooks')
  await getField(gm, 'Address').fill('bot.example')
  await clickButton(gm, 'Add the webhook')
  t.match(await getFieldError(gm, 'Address'), /^Address \(“bot\.example”\) must .*https:/)
  await getField(gm, 'Address').fill(endpoint.url)
  await expandDetails(gm, 'Send only some events')
  await getField(gm, 'Clock').check()
  await clickButton(gm, 'Add the webhook')
  t.match(await getField(gm, 'Signing secret').inputValue(), /^whsec_/)
  await clickButton(gm, 'Close')
  t.same((await listWebhooks(campaign))[0].types, ['clock.advanced'])

  await expectSuccess(campaign.advanceClock('1 hour'))
  await assertTextVisible(t, gm, 'Disabled. Its events wait')
  await assertTextVisible(t, gm.getByRole('list', { name: 'Deliveries' }), 'status 410')
  await clickButton(gm, 'Send a test')
  await assertTextVisible(t, gm, 'The test was delivered')
  await clickButton(gm, 'Enable')
  await assertTextVisible(t, gm, 'Event 1 was delivered')

  await expandDetails(gm, 'Replay events')
  await getField(gm, 'First event').fill('1')
  await clickButton(gm, 'Replay')
  await waitUntil(() => endpoint.received.length === 4)
  t.same(endpoint.getSeqs(), [1, undefined, 1, 1])
  await assertTextVisible(t, gm.getByRole('list', { name: 'Deliveries' }), 'Test · Delivered')
  await assertAccessible(t, gm)

  await clickButton(gm, 'Delete')
  await clickButton(gm.getByRole('dialog'), 'Delete')
  await gm.getByRole('article').waitFor({ state: 'detached' })
  t.same(await listWebhooks(campaign), [])
})
