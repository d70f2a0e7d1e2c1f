import { readFile } from 'node:fs/promises'
import tap from 'tap'
import { startService } from '../support/service.ts'
import {
  assertAccessible,
  assertTextVisible,
  clickButton,
  clickLink,
  doubleTap,
  downloadFile,
  expandDetails,
  getButton,
  getField,
  SMALL_PHONE,
  startBrowser,
} from './browser.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

const openDataTab = (t, { token }) =>
  openPage(t, { token, location: '#/campaign/data', ...SMALL_PHONE })

const getList = (page, name) => page.getByRole('list', { name, exact: true })

function chooseFile(page, lines) {
  const file = { name: 'roster.csv', mimeType: 'text/csv', buffer: Buffer.from(lines.join('\n')) }
  return getField(page, 'CSV file').setInputFiles(file)
}

tap.test('every bad cell is listed, and the corrected file is imported once', async (t) => {
  const campaign = await service.createCampaign()
  const gm = await openDataTab(t, campaign)
  const header = 'Name;Type;Height (ft);Rank;PS;Date made'
  await chooseFile(gm, [header, 'Anvil;Iron;6;25;23;3 Thaw', 'Birch;Wood;9;eight;;'])
  await assertTextVisible(t, getList(gm, 'Errors'), 'eight')
  t.match(await getList(gm, 'Errors').getByRole('listitem').allInnerTexts(), [
    /^Row 2, Rank \(cell D2\)\s+Rank .*at most 20/,
    /^Row 3, Rank \(cell D3\)\s+“Rank” \("eight"\) must be a whole number/,
  ])
  t.equal(await gm.getByRole('button', { name: /^Import/ }).count(), 0)
  await assertAccessible(t, gm)

  await chooseFile(gm, [header, 'Anvil;Iron;6;10;23;3 Thaw', 'Birch;Wood;9;8;;'])
  await clickLink(gm, 'Settings')
  await gm.goBack()
  await assertTextVisible(t, gm, 'will create 2, change 0 and leave 0 unchanged')
  await assertTextVisible(t, gm, 'PS is 23 in the file. The rules give 24')
  await expandDetails(gm, 'How the columns are read (6)')
  await assertTextVisible(t, gm, 'Saved as the design’s “Height”')
  await assertTextVisible(t, gm, 'Kept as extra text')
  await assertAccessible(t, gm)
  t.same(await campaign.listAll('constructs'), [], 'a preview saves nothing')

  await doubleTap(getButton(gm, 'Import 2 rows'), 150)
  await assertTextVisible(t, gm, 'A spreadsheet was imported')
  t.match(await campaign.listAll('constructs', 'sort=name'), [{ name: 'Anvil' }, { name: 'Birch' }])
  t.equal((await campaign.listAll('events', 'type=construct.imported')).length, 1)
})

tap.test('an export imports unchanged, and a fatal redesign is previewed', async (t) => {
  const campaign = await service.createCampaign()
  const rusty = await campaign.saveConstruct({ state: { status: 'active', EN: 4 } })
  const gm = await openDataTab(t, campaign)
  const file = await downloadFile(gm, 'Download the spreadsheet')
  t.equal(file.name, 'Seagate.csv')
  t.match(await readFile(file.path, 'utf8'), /^\uFEFF.*Rusty/s)
  await getField(gm, 'CSV file').setInputFiles(file.path)
  await assertTextVisible(t, gm, 'There is nothing to import')

  await chooseFile(gm, ['id,Type', `${rusty.id},Wood`])
  await assertTextVisible(t, getList(gm, 'Effects'), /from active to dead[^`]*\.$/)
  await clickButton(gm, 'Import 1 row')
  await assertTextVisible(t, gm, 'A spreadsheet was imported')
  t.match(await campaign.getConstruct(rusty), { state: { status: 'dead' } })
})

tap.test('the suggested headers need no Kind, and the preview does not repeat', async (t) => {
  const campaign = await service.createCampaign()
  const gm = await openDataTab(t, campaign)
  const dryRunUrls = []
  gm.on('request', (request) => request.url().includes('dryRun') && dryRunUrls.push(request.url()))
  await chooseFile(gm, ['Name,Owner,Type,Height,Rank', 'Anvil,Mira,Iron,6,10'])
  await getButton(gm, 'Import 1 row').waitFor()
  // A repeated preview would be sent within this time.
  await gm.waitForTimeout(2000)
  t.equal(dryRunUrls.length, 1)
  await clickButton(gm, 'Import 1 row')
  await assertTextVisible(t, gm, 'A spreadsheet was imported')
  t.match(await campaign.listAll('constructs'), [{ kind: 'binder-golem', owner: 'Mira' }])
})
