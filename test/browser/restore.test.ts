import t from 'tap'
import { createCampaignClient } from '../support/api.ts'
import { downloadBackup, restoreBackup } from '../support/backups.ts'
import { createEmptyDatabase } from '../support/databases.ts'
import { startProcess } from '../support/process.ts'
import { startService } from '../support/service.ts'
import { assertTextVisible, getCard, startBrowser } from './browser.ts'
import { startRecipeSite } from './recipe-site.ts'

const original = await startProcess(t, await createEmptyDatabase())
const openPage = await startBrowser(t, original.url)

t.test(
  'the web client and the recipe reload after a restore whose log is longer than theirs',
  async (t) => {
    const campaign = await original.createCampaign()
    const { token } = await campaign.createMember('viewer')
    await campaign.saveConstruct({ name: 'Kept' })
    const settings = await restoreBackup(t, await downloadBackup(original))
    const offline = await startService(t, settings)
    for (const name of ['Found', 'Later'])
      await createCampaignClient(offline.url, campaign).saveConstruct({ name })
    await offline.stop()

    const siteUrl = await startRecipeSite(t, {
      serviceUrl: original.url,
      campaignId: campaign.id,
      token,
    })
    const expectedErrors = /Failed to load resource/
    const board = await openPage(t, { token: campaign.token, expectedErrors })
    const list = await openPage(t, {
      location: siteUrl,
      expectedErrors,
    })
    await campaign.saveConstruct({ name: 'Lost' })
    for (const page of [board, list]) await assertTextVisible(t, page, 'Lost')

    await original.kill('SIGTERM')
    await startProcess(t, { ...settings, PORT: new URL(original.url).port })
    for (const page of [board, list]) await assertTextVisible(t, page, 'Found')
    t.equal(await getCard(board, 'Lost').count(), 0)
    t.strictSame(
      (await list.getByRole('listitem').allInnerTexts()).map((text) => text.split(':')[0]),
      ['Kept', 'Found', 'Later'],
    )
  },
)
