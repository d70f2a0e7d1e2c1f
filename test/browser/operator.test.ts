import { readFile } from 'node:fs/promises'
import { gunzipSync } from 'node:zlib'
import tap from 'tap'
import { ADMIN_TOKEN, expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import {
  assertAccessible,
  assertTextHidden,
  assertTextVisible,
  clickButton,
  clickLink,
  downloadFile,
  getButton,
  getField,
  getFieldError,
  openTab,
  SMALL_PHONE,
  startBrowser,
} from './browser.ts'
import { startUnreliableProxy } from './unreliable-proxy.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

const openAsOperator = (t, options = {}) =>
  openPage(t, { token: ADMIN_TOKEN, location: '#/campaigns', ...options })

async function findCampaigns(name, collection = 'campaigns') {
  const { items } = await expectSuccess(service.operator.get(`/v1/${collection}`))
  return items.filter((campaign) => campaign.name === name)
}

tap.test('the printed link signs the operator in once', async (t) => {
  const location = `#/sign-in?code=${service.application.operatorSignIn.issueCode()}`
  const operator = await openPage(t, { location })
  await assertTextVisible(t, operator, 'Start a campaign')
  t.notMatch(operator.url(), 'code')
  await operator.reload()
  await assertTextVisible(t, operator, 'Start a campaign')

  await operator.goto(`${service.url}/${location}`)
  await assertTextVisible(t, operator, 'has already been used')
  t.equal(await getButton(operator, 'Sign out').count(), 1, 'the signed-in tab stays signed in')

  const secondTab = await openTab(operator, location)
  await assertTextVisible(t, secondTab.getByRole('main'), 'has already been used')
  t.equal(await getButton(secondTab, 'Sign out').count(), 0)
  await secondTab.close()

  t.capture(service.application.operatorSignIn, 'isValidToken', () => false)
  await assertTextVisible(t, operator, 'The operator’s sign-in has ended')
})

tap.test('a campaign whose response is lost is created once, with a link for its GM', async (t) => {
  const proxy = await startUnreliableProxy(t, service.url)
  const operator = await openAsOperator(t, { baseUrl: proxy.url, expectedErrors: /net::ERR|422/ })
  await clickButton(operator, 'Create')
  t.match(await getFieldError(operator, 'Name'), /^Name is required/)
  await getField(operator, 'Name').fill('Carzala')
  await operator.reload()
  proxy.shouldDrop = ({ method }) => method === 'POST'
  await clickButton(operator, 'Create')
  await assertTextVisible(t, operator, 'The service did not respond')
  proxy.recover()
  await clickButton(operator, 'Create')
  const link = await getField(operator, 'GM link').inputValue()
  t.equal((await findCampaigns('Carzala')).length, 1)

  const gm = await openPage(t, { location: link })
  await assertTextVisible(t, (await openTab(gm)).getByRole('banner'), 'Carzala')
  await clickButton(operator, 'Open the campaign')
  await assertTextVisible(t, operator.getByRole('banner'), 'Carzala')
})

tap.test('the operator moves between campaigns, and issues a token only to invite', async (t) => {
  const north = await service.createCampaign({ name: 'North' })
  const south = await service.createCampaign({ name: 'South' })
  const operator = await openAsOperator(t)
  for (const name of ['North', 'South']) {
    await clickButton(operator, `Open ${name}`)
    await assertTextVisible(t, operator.getByRole('banner'), name)
    await clickLink(operator, 'Campaigns')
  }
  for (const campaign of [north, south]) t.equal((await campaign.listAll('tokens')).length, 1)

  await clickButton(operator, 'Invite a GM to North')
  await getField(operator.getByRole('dialog'), 'Name').fill('Ysolde')
  await clickButton(operator, 'Create the link')
  const gm = await openPage(t, { location: await getField(operator, 'GM link').inputValue() })
  await assertTextVisible(t, gm.getByRole('banner'), /North\s+Ysolde · GM/)
  await clickButton(operator, 'Close')

  await expectSuccess(south.gm.delete(`${south.path}?confirm=South`))
  await assertTextHidden(t, operator.getByRole('banner'), 'South')
  await t.resolves(getButton(operator, 'Restore South').waitFor(), 'a deleted campaign is closed')
})

tap.test('an export is imported under another external ID', async (t) => {
  const campaign = await service.createCampaign({ name: 'Brastor', externalId: 'guild-1' })
  await campaign.saveConstruct()
  const gm = await openPage(t, { token: campaign.token, location: '#/campaign/data' })
  const file = await downloadFile(gm, 'Download the campaign')
  t.equal(file.name, 'Brastor.jsonl')

  const operator = await openAsOperator(t)
  const notes = { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Buy clay\n') }
  await getField(operator, 'Exported file').setInputFiles(notes)
  await clickButton(operator, 'Import')
  t.match(await getFieldError(operator, 'Exported file'), /line 1/i)

  await getField(operator, 'Exported file').setInputFiles(file.path)
  await assertTextHidden(t, operator, 'notes.txt')
  t.equal(await getField(operator, 'External ID').inputValue(), 'guild-1')
  await clickButton(operator, 'Import')
  const errorText = await getFieldError(operator, 'External ID')
  t.match(errorText, /^External ID \(“guild-1”\): Another campaign has this/)
  t.notMatch(errorText, 'externalId')
  await getField(operator, 'External ID').fill('guild-2')
  await clickButton(operator, 'Import')
  await assertTextVisible(t, operator, 'Brastor is ready')
  const [, copy] = await findCampaigns('Brastor')
  t.equal(copy.externalId, 'guild-2')
  const { items } = await expectSuccess(service.operator.get(`/v1/campaigns/${copy.id}/constructs`))
  t.match(items, [{ name: 'Rusty' }])
})

tap.test('a deleted campaign is restored or purged, and a backup is downloaded', async (t) => {
  const kept = await service.createCampaign({ name: 'Kept', externalId: 'guild-3' })
  const lost = await service.createCampaign({ name: 'Lost' })
  await expectSuccess(lost.gm.delete(`${lost.path}?confirm=Lost`))
  const operator = await openAsOperator(t, SMALL_PHONE)
  await clickButton(operator, 'Open Kept')
  await operator.goto(`${service.url}/#/campaign/settings`)
  await clickButton(operator, 'Delete the campaign')
  await getField(operator, 'Campaign’s name').fill('Kept')
  await clickButton(operator, 'Delete')
  await getButton(operator, 'Restore Kept').waitFor()
  await assertAccessible(t, operator)

  await service.createCampaign({ name: 'Successor', externalId: 'guild-3' })
  await clickButton(operator, 'Restore Kept')
  await assertTextVisible(t, operator, 'Another campaign now has its external ID, “guild-3”')
  await clickButton(operator, 'Restore')
  await getButton(operator, 'Open Kept').waitFor()
  t.match(await expectSuccess(kept.gm.get(kept.path)), { externalId: null })

  await clickButton(operator, 'Purge Lost')
  await clickButton(operator, 'Cancel')
  t.equal((await findCampaigns('Lost', 'deleted-campaigns')).length, 1)
  await clickButton(operator, 'Purge Lost')
  await clickButton(operator, 'Purge')
  await assertTextVisible(t, operator, 'Lost was purged')
  t.same(await findCampaigns('Lost', 'deleted-campaigns'), [])

  const backup = await downloadFile(operator, 'Download a backup')
  t.match(backup.name, /^golemworks-.*\.jsonl\.gz$/)
  t.match(gunzipSync(await readFile(backup.path)).toString(), 'Successor')
})
