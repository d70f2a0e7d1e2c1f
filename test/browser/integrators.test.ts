/** Browser tests for integrators: the website recipe and the interactive docs. */
import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { assertTextVisible, clickButton, startBrowser } from './browser.ts'
import { startRecipeSite } from './recipe-site.ts'

const service = await startService(t)
const openPage = await startBrowser(t, service.url)

t.test("the recipe's party list updates live from another origin", async (t) => {
  const campaign = await service.createCampaign()
  const { token } = await campaign.createMember('public')
  const rusty = await campaign.saveConstruct({ name: '<b>Rusty</b>' })
  const siteUrl = await startRecipeSite(t, {
    serviceUrl: service.url,
    campaignId: campaign.id,
    token,
  })

  const page = await openPage(t, { location: siteUrl })
  await assertTextVisible(t, page, '<b>Rusty</b>: inactive, 29 left')
  await expectSuccess(campaign.applyAction(rusty, { type: 'damage', amount: 12 }))
  await assertTextVisible(t, page, '<b>Rusty</b>: inactive, 25 left')
  await expectSuccess(campaign.gm.patch(campaign.getConstructPath(rusty), { hidden: true }))
  await campaign.saveConstruct({ name: 'Dusty' })
  await assertTextVisible(t, page, 'Dusty')
  t.same(await page.getByRole('listitem').allInnerTexts(), ['Dusty: inactive, 29 left'])
})

t.test('an example request succeeds when executed at /docs', async (t) => {
  for (const operation of ['computeBinderGolemStats', 'getBinderGolemStats']) {
    const page = await openPage(t, { location: `/docs/#/Statistics/${operation}` })
    await clickButton(page, 'Execute')
    await assertTextVisible(t, page.locator('.live-responses-table'), '66 hours')
  }
})

t.test(
  '/docs resolves shared schemas and responses, with the descriptions beside them',
  async (t) => {
    const page = await openPage(t, { location: '/docs/#/History/undoEvent' })
    const response = page.locator('tr.response[data-code="200"]')
    await response.getByRole('tab', { name: 'Schema' }).click()
    await response.getByRole('button', { name: 'Expand all' }).first().click()
    await assertTextVisible(t, response, 'The game time after the event.')
    const listPage = await openPage(t, { location: '/docs/#/History/listEvents' })
    await assertTextVisible(t, listPage, 'The token is missing, unknown, expired or revoked.')
  },
)
