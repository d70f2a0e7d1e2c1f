import tap from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import {
  assertAccessibleWithLargeText,
  assertTextVisible,
  clickButton,
  clickLink,
  expandDetails,
  getField,
  SMALL_PHONE,
  startBrowser,
} from './browser.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

const IRON_PLAN = 'Iron, 8 ft, 240% extra materials'

tap.test("a plan's link carries its materials and adept, on a phone", async (t) => {
  const page = await openPage(t, { location: '#/plan', ...SMALL_PHONE })
  await getField(page, 'Wood').clear()
  await getField(page, 'Stone').clear()
  await assertTextVisible(t, page, 'need a rank in at least one ritual')
  await getField(page, 'Iron').fill('6')
  await getField(page, 'Silver (sp)').fill('5,000')
  await getField(page, 'Days').fill('45')
  await expandDetails(page, 'The adept’s skills')
  await getField(page, 'Mechanician rank').fill('4')
  const plan = page.getByRole('listitem').filter({ hasText: IRON_PLAN })
  t.match(await plan.innerText(), /Chance\s+72%.*Expected time\s+44 days/s)
  await assertAccessibleWithLargeText(t, page)

  await clickLink(page, IRON_PLAN)
  await assertTextVisible(t, page, '72% to succeed')
  await assertTextVisible(t, page, /a success takes.*44 days/)
  await page.goBack()
  await page.reload()
  t.equal(await getField(page, 'Days').inputValue(), '45', 'the draft is kept')

  await getField(page, 'Silver (sp)').fill('500')
  await assertTextVisible(t, page, '0 golems fit')
  await assertTextVisible(t, page, '500 sp is too little')
})

tap.test("a crafter's figures make the plan, and its gold buys a construct", async (t) => {
  const campaign = await service.createCampaign()
  const ysolde = { name: 'Ysolde', ranks: { iron: 6 }, skills: { mechanician: 4 }, silver: 5000 }
  for (const crafter of [
    { system: 'dragonquest', ...ysolde },
    { system: 'kismet', name: 'Odo', gold: 30 },
  ])
    await expectSuccess(campaign.gm.post(`${campaign.path}/crafters`, crafter))
  const page = await openPage(t, { token: campaign.token, location: '#/plan' })
  await getField(page, 'Crafter').selectOption('Ysolde')
  await getField(page, 'Days').fill('45')
  await clickLink(page, IRON_PLAN)
  await assertTextVisible(t, page, '72% to succeed')
  t.equal(await getField(page, 'Crafter').locator(':checked').innerText(), 'Ysolde')

  await clickLink(page, 'Planner')
  await clickLink(page, 'Custom construct')
  await getField(page, 'Crafter').selectOption('Odo')
  await getField(page, 'Minimum hardness').fill('10')
  await clickLink(page, 'Medium, iron')
  await clickLink(page, 'Save')
  await clickButton(page, 'Save')
  await page.waitForURL(/#\/board/)
  t.match(await expectSuccess(campaign.gm.get(`${campaign.path}/crafters/Odo`)), {
    state: { gold: 0 },
  })
})
