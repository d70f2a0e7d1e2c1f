import tap from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import {
  assertAccessibleWithLargeText,
  assertTextHidden,
  assertTextVisible,
  clickButton,
  clickLink,
  doubleTap,
  getButton,
  getField,
  getFieldError,
  SMALL_PHONE,
  startBrowser,
} from './browser.ts'
import { startUnreliableProxy } from './unreliable-proxy.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

const RITUAL = '#/build/binder-golem/binder-golem-ritual'
const ANIMATION = '#/build/animated-object/animation-attempt'
const getResult = (page) => page.getByRole('region', { name: 'Result' })
const listRolls = async (campaign) =>
  (await campaign.listAll('events')).filter(({ type }) => type.startsWith('roll.'))

async function openAsGm(t, location, options = {}) {
  const campaign = await service.createCampaign()
  return { campaign, page: await openPage(t, { token: campaign.token, location, ...options }) }
}

async function rollWithDice(page, dice, buttonName = 'Roll and save') {
  await getField(page, 'Your own dice').fill(dice)
  await clickButton(page, buttonName)
}

tap.test('a guest sees the odds of each roll, and rolls without saving', async (t) => {
  const page = await openPage(t, { location: RITUAL })
  await assertTextVisible(t, page, '60% to succeed')
  await getField(page, 'Extra materials (%)').fill('20')
  await assertTextVisible(t, page, '62% to succeed')
  await rollWithDice(page, '63', 'Roll')
  await assertTextVisible(t, getResult(page), /^Failure$/)
  await assertTextVisible(t, getResult(page), 'Nothing was saved')

  await clickLink(page, 'Instant Golem')
  await getField(page, 'Preparation').fill('2')
  await assertTextVisible(t, page.getByRole('region', { name: 'Odds' }), /^2 hours$/)
  await clickLink(page, 'Possess Golem')
  await rollWithDice(page, '10', 'Roll')
  await assertTextVisible(t, getResult(page), 'While it lasts')

  await clickLink(page, 'Flesh golem')
  await clickLink(page, 'Ritual')
  await assertTextVisible(t, page, '21.4% risk of an accident')
  t.match(await page.getByRole('list', { name: 'Outcomes' }).innerText(), /No accident\s+78.6%/)
  await assertTextHidden(t, page, '100%')
  await clickButton(page, 'Roll')
  await assertTextVisible(t, getResult(page), 'week 24')
})

tap.test('what was rolled is saved once, and the result says so and is kept', async (t) => {
  const { campaign, page } = await openAsGm(t, RITUAL)
  await getField(page, 'Name').fill('Rusty')
  await getField(page, 'Name').press('Enter')
  await getField(page, 'Your own dice').fill('5')
  await getField(page, 'Your own dice').press('Enter')
  await doubleTap(getButton(page, 'Roll and save'), 200)
  await assertTextVisible(t, getResult(page), 'Saved as Rusty.')
  const constructs = await campaign.listAll('constructs')
  t.match(constructs, [{ name: 'Rusty', design: { durationMultiplier: 2 } }], 'a double effect')
  t.equal((await listRolls(campaign)).length, 1, 'neither Enter nor the second tap rolled')
  const link = getResult(page).getByRole('link', { name: 'Rusty' })
  t.equal(await link.getAttribute('href'), `#/construct/${constructs[0].id}`)
  t.equal(await getField(page, 'Your own dice').inputValue(), '')

  await clickLink(page, 'Save')
  await assertTextVisible(t, page, 'already saved Rusty')
  await page.goBack()
  await page.reload()
  await assertTextVisible(t, getResult(page), '132 hours')
  await getField(page, 'Rank').fill('9')
  await assertTextVisible(t, getResult(page), 'The design has changed since this roll')
  await expectSuccess(campaign.undoEvent((await listRolls(campaign))[0].seq))
  await assertTextVisible(t, getResult(page), 'This roll was undone')

  await clickLink(page, 'Instant Golem')
  await rollWithDice(page, '10')
  await assertTextVisible(t, getResult(page), 'Saved as Binder golem.')
  t.match(await campaign.listAll('constructs'), [{ design: { instant: { spellRank: 0 } } }])
})

tap.test('a secret roll stays secret through tabs and a reload, on a phone', async (t) => {
  const { campaign, page } = await openAsGm(t, RITUAL, SMALL_PHONE)
  await getField(page, 'Who sees it').selectOption('Only the GM')
  await clickLink(page, 'Design')
  await page.reload()
  await clickLink(page, 'Ritual')
  await rollWithDice(page, '95 62 3 9')
  await assertTextVisible(t, getResult(page), 'nothing was saved. The roll was secret.')
  await assertTextVisible(t, page.getByRole('status'), 'The adept is blind for 27 minutes')
  t.same(await campaign.listAll('constructs'), [], 'a backfire makes no golem')

  await rollWithDice(page, '50')
  await assertTextVisible(t, getResult(page), 'hidden from the players. The roll was secret.')
  await assertAccessibleWithLargeText(t, page)
  const viewer = await campaign.createMember('viewer')
  t.same(await campaign.listAll('constructs', '', viewer), [])
  t.notMatch(JSON.stringify(await campaign.listAll('events', '', viewer)), 'golem')
})

tap.test('a roll whose response is lost is not repeated by a second press', async (t) => {
  const proxy = await startUnreliableProxy(t, service.url)
  const options = { baseUrl: proxy.url, expectedErrors: /net::ERR/ }
  const { campaign, page } = await openAsGm(t, RITUAL, options)
  await assertTextVisible(t, page, '60% to succeed')
  proxy.shouldDrop = ({ url }) => url.includes('/attempts')
  await rollWithDice(page, '50')
  await assertTextVisible(t, page, 'did not respond')
  proxy.recover()
  await clickButton(page, 'Roll and save')
  await assertTextVisible(t, getResult(page), 'Saved as')
  t.equal((await listRolls(campaign)).length, 1)
})

tap.test('an animation shows its six failures, and saves only what came to life', async (t) => {
  const { campaign, page } = await openAsGm(t, ANIMATION)
  await clickButton(page, 'Roll and save')
  t.match(await getFieldError(page, 'Base chance (%)'), /^Base chance \(%\) is required[^`]*$/)
  await getField(page, 'Base chance (%)').fill('60')
  await assertTextVisible(t, page, '57% to succeed')
  t.equal(await page.getByRole('list', { name: 'Outcomes' }).getByRole('listitem').count(), 1 + 6)

  await rollWithDice(page, '90 3')
  await assertTextVisible(t, getResult(page), 'it exploded')
  await assertTextHidden(t, getResult(page), 'Runs for')
  await rollWithDice(page, '90 6')
  await assertTextVisible(t, getResult(page), 'came to life wild')
  t.match(await campaign.listAll('constructs'), [{ state: { wild: true } }])
})

tap.test("a player's crafter rolls and starts a project, and a viewer cannot roll", async (t) => {
  const campaign = await service.createCampaign()
  const { token } = await campaign.createMember('player', 'Bram')
  const ysolde = { name: 'Ysolde', player: 'Bram', ranks: { iron: 6 }, silver: 2500 }
  await expectSuccess(
    campaign.gm.post(`${campaign.path}/crafters`, { system: 'dragonquest', ...ysolde }),
  )
  const page = await openPage(t, { token, location: RITUAL })
  await clickButton(page, 'Use Ysolde’s rank, 6')
  await assertTextVisible(t, page, '44% to succeed')
  t.equal(await page.getByLabel(/Your own dice|GM’s modifier/).count(), 0)
  t.equal(await page.getByRole('link', { name: 'Save', exact: true }).count(), 0)
  await clickButton(page, 'Roll and save')
  await assertTextVisible(t, page, 'Silver: 1,500 sp')

  await clickLink(page, 'Design')
  await clickLink(page, 'Start as a project…')
  await getField(page, 'Name').fill('Anvil')
  await getField(page, 'Retries').fill('2')
  await clickButton(page, 'Start as a project')
  await page.waitForURL(/#\/workshop/)
  t.match(await campaign.listAll('projects'), [
    { name: 'making Anvil', crafter: 'Ysolde', status: 'in-progress', maxRetries: 2 },
  ])

  const viewerToken = (await campaign.createMember('viewer', 'Table')).token
  const viewer = await openPage(t, { token: viewerToken, location: RITUAL })
  await assertTextVisible(t, viewer, '60% to succeed')
  t.equal(await viewer.getByRole('button', { name: /^Roll/ }).count(), 0)
})

tap.test('Possess Golem can be cast on a saved golem', async (t) => {
  const { campaign, page } = await openAsGm(t, '#/build/binder-golem/possess-golem-spell')
  const rusty = await campaign.saveConstruct({ state: { status: 'active', master: 'Mira' } })
  await getField(page, 'Cast on').selectOption('Rusty')
  await rollWithDice(page, '10', 'Roll')
  await assertTextVisible(t, getResult(page), 'Cast on Rusty.')
  t.match(await campaign.getConstruct(rusty), { state: { possessor: { name: 'Mira' } } })
})

tap.test("`playersGiveDice` shows a player the GM's fields, while it is set", async (t) => {
  const campaign = await service.createCampaign()
  const { token } = await campaign.createMember('player')
  const page = await openPage(t, { token, location: RITUAL })
  const gmFields = page.getByLabel(/Your own dice|GM’s modifier/)
  await assertTextVisible(t, page, '60% to succeed')
  t.equal(await gmFields.count(), 0)

  await expectSuccess(campaign.gm.patch(campaign.path, { playersGiveDice: true }))
  await getField(page, 'Your own dice').waitFor()
  t.equal(await gmFields.count(), 2)
  await rollWithDice(page, '5')
  await assertTextVisible(t, getResult(page), 'Saved as')
  t.match(await listRolls(campaign), [{ dice: [{ value: 5, source: 'given' }] }])

  await expectSuccess(campaign.gm.patch(campaign.path, { playersGiveDice: false }))
  await t.resolves(getField(page, 'Your own dice').waitFor({ state: 'detached' }))
})

tap.test("a rule's error clears when a house rule removes its cause", async (t) => {
  const { campaign, page } = await openAsGm(t, ANIMATION)
  await clickButton(page, 'Roll and save')
  await assertTextVisible(t, page, 'Base chance (%) is required')
  const houseRules = { sizes: { large: { chanceByRank: { 3: 50 } } } }
  await expectSuccess(campaign.gm.put(`${campaign.path}/house-rules/realm-of-strife`, houseRules))
  await assertTextHidden(t, page, 'Base chance (%) is required')
})
