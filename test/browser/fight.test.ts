import tap from 'tap'
import { getKind } from '../../src/rules/catalog.ts'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import {
  assertAccessible,
  assertTextVisible,
  clickButton,
  expandDetails,
  getButton,
  getCard,
  getField,
  getFieldError,
  SMALL_PHONE,
  listTexts,
  pressControl,
  startBrowser,
} from './browser.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

const ACTIVE = { state: { status: 'active' } }
const SENTRY = { ...ACTIVE, design: { type: 'clay', height: 6, rank: 5 }, tags: ['gate'] }

const createExample = (kind, name) => ({ kind, name, design: getKind({ kind }).example })

const getPendingHits = (page) => page.getByRole('region', { name: 'Hits to apply' })

/** Returns the dialog of the action's form. */
async function chooseFromMenu(page, name, action) {
  await clickButton(getCard(page, name), 'More actions')
  await clickButton(page.getByRole('dialog'), action)
  return page.getByRole('dialog', { name: `${name}: ${action}` })
}

tap.test('a GM sees the odds, and attacks a described target and a saved one', async (t) => {
  const { token, saveConstruct, applyAction, listAll } = await service.createCampaign()
  const rusty = await saveConstruct(ACTIVE)
  await expectSuccess(applyAction(rusty, { type: 'equip', weapon: 'mace' }))
  await saveConstruct({ ...SENTRY, name: 'Left' })
  await saveConstruct({ ...SENTRY, name: 'Fallen', state: { status: 'dead' } })
  await saveConstruct(createExample('custom-construct', 'Anvil'))
  const page = await openPage(t, { token, ...SMALL_PHONE })
  const dialog = page.getByRole('dialog')
  const result = dialog.getByRole('region', { name: 'Result' })

  await clickButton(getCard(page, 'Rusty'), 'Attack')
  const targets = await listTexts(getField(dialog, 'Target'), 'option')
  t.same(targets, ['Other', 'Left'])
  await clickButton(dialog, 'Roll the attack')
  t.match(await getFieldError(page, 'Defence'), 'or choose a saved target')
  await getField(dialog, 'Defence').fill('-1')
  t.equal(await getFieldError(page, 'Defence'), 'Defence (“-1”) must be at least 0.')

  // The first pulse of docs/fights.md.
  await getField(dialog, 'Weapon').selectOption('Mace')
  await getField(dialog, 'Defence').fill('16')
  await page.keyboard.press('Enter')
  await expandDetails(dialog, 'Situation: ordinary')
  await clickButton(dialog, 'Flank')
  await assertTextVisible(t, dialog, 'Chance 44%')
  await assertAccessible(t, page)
  t.same(await listAll('events', 'type=action.attack'), [], 'Enter does not roll')
  await expandDetails(dialog, 'More options')
  await getField(dialog, 'Your own dice').fill('40 6')
  await clickButton(dialog, 'Roll the attack')
  await assertTextVisible(t, result, 'a hit for 11 damage')

  await clickButton(dialog, 'Attack again')
  t.equal(await getField(dialog, 'Weapon').inputValue(), 'Mace')
  await getField(dialog, 'Target').selectOption('Left')
  await expandDetails(dialog, 'More options')
  t.equal(await getField(dialog, 'Your own dice').inputValue(), '', 'dice are used once')
  await getField(dialog, 'Your own dice').fill('40 6')
  await clickButton(dialog, 'Roll the attack')
  await clickButton(dialog, 'Done')
  // Clay's NA of 2 reduces 11 damage to 9.
  await assertTextVisible(t, getCard(page, 'Left'), '12 / 21')

  await clickButton(getCard(page, 'Anvil'), 'Attack')
  t.same(await listTexts(getField(dialog, 'Weapon'), 'option'), ['Slam'])
  await getField(dialog, 'Armour class').fill('99')
  await assertTextVisible(t, dialog, 'Chance 5%')
})

tap.test("a player's hit on a masked construct shows no odds, and the GM applies it", async (t) => {
  const campaign = await service.createCampaign({ playersGiveDice: true })
  const { token } = await campaign.createMember('player')
  await campaign.saveConstruct({ ...ACTIVE, owner: 'Mira' })
  await campaign.saveConstruct({ ...SENTRY, name: 'Left', masked: true })
  const player = await openPage(t, { token, expectedErrors: /^$/ })
  const dialog = player.getByRole('dialog')
  await clickButton(player, 'Attack')
  await getField(dialog, 'Target').selectOption('Left')
  await assertTextVisible(t, dialog, 'Only the GM knows the odds')
  await expandDetails(dialog, 'More options')
  await getField(dialog, 'Your own dice').fill('20 9')
  await clickButton(dialog, 'Roll the attack')
  await assertTextVisible(t, dialog, 'the GM applies the damage')
  t.notMatch(await dialog.innerText(), /chance/i)

  // Unarmed is d10 − 1 at PS 24, and clay's NA is 2.
  const gm = await openPage(t, { token: campaign.token })
  await assertTextVisible(t, gm, 'Rusty attacked Left: a hit for 8 damage')
  await clickButton(gm, 'Apply')
  await getPendingHits(gm).waitFor({ state: 'detached' })
  await assertTextVisible(t, getCard(gm, 'Left'), '15 / 21')
})

tap.test('a hit is applied once by any GM, and is pending again after an undo', async (t) => {
  const campaign = await service.createCampaign({ playersGiveDice: true })
  const player = await campaign.createMember('player')
  const otherGm = await campaign.createMember('gm', 'Odo')
  const rusty = await campaign.saveConstruct({ ...ACTIVE, owner: 'Mira' })
  const left = await campaign.saveConstruct({ ...SENTRY, name: 'Left' })
  const attack = { type: 'attack', target: { construct: left.id }, rolls: [20, 9] }
  await expectSuccess(campaign.applyAction(rusty, attack, player))
  await expectSuccess(campaign.applyAction(rusty, attack, player))
  await expectSuccess(campaign.applyAction(left, { type: 'damage', amount: 1 }))
  const page = await openPage(t, { token: campaign.token })
  const secondHit = getPendingHits(page).getByRole('listitem').nth(1)
  await secondHit.waitFor()

  // The other GM's request arrives just before this page's.
  async function applyAsOtherGm(route) {
    await expectSuccess(otherGm.post(new URL(route.request().url()).pathname))
    await route.continue()
  }
  await page.route('**/apply', applyAsOtherGm, { times: 1 })
  const rejection = page.waitForResponse((response) => response.status() === 409)
  await pressControl(getButton(page, 'Apply').first())
  await rejection
  await secondHit.waitFor({ state: 'detached' })
  await clickButton(page, 'Apply')
  await getPendingHits(page).waitFor({ state: 'detached' })
  const damageEvents = await campaign.listAll('events', 'type=action.damage')
  t.same(
    damageEvents.map(({ by }) => by),
    ['GM', 'Odo', 'GM'],
  )

  await expectSuccess(campaign.undoEvent(damageEvents.at(-1).seq))
  await clickButton(page, 'Apply')
  await getPendingHits(page).waitFor({ state: 'detached' })
  await assertTextVisible(t, getCard(page, 'Left'), '9 / 21')
})

tap.test('a hit is applied to each kind of construct', async (t) => {
  const campaign = await service.createCampaign({ playersGiveDice: true })
  const player = await campaign.createMember('player')
  const rusty = await campaign.saveConstruct({ ...ACTIVE, owner: 'Mira' })
  const patch = await campaign.saveConstruct(createExample('flesh-golem', 'Patch'))
  const weapon = { name: 'Brand', damage: '1d8', extraDamage: [{ amount: '1d6', element: 'fire' }] }
  const example = createExample('custom-construct', 'Anvil')
  const design = { ...example.design, attacks: [weapon], weaknesses: ['fire'] }
  const anvil = await campaign.saveConstruct({ ...example, design, owner: 'Mira' })
  const tongs = await campaign.saveConstruct({ ...example, design, name: 'Tongs' })
  for (const [attacker, target, fields] of [
    [rusty, patch, { rolls: [20, 9] }],
    [anvil, tongs, { weapon: 'Brand', rolls: [19, 8, 6] }],
  ]) {
    const attack = { type: 'attack', target: { construct: target.id }, ...fields }
    await expectSuccess(campaign.applyAction(attacker, attack, player))
  }
  const page = await openPage(t, { token: campaign.token })
  await assertTextVisible(t, getPendingHits(page), 'Anvil attacked Tongs')
  for (const hasText of ['Patch', 'Tongs'])
    await clickButton(getPendingHits(page).getByRole('listitem').filter({ hasText }), 'Apply')
  await t.resolves(getPendingHits(page).waitFor({ state: 'detached' }))
})

tap.test('damage, repair, effects and orders have their own forms', async (t) => {
  const { token, saveConstruct, getConstruct } = await service.createCampaign()
  const rusty = await saveConstruct(ACTIVE)
  const page = await openPage(t, { token, ...SMALL_PHONE })
  const requestedUrls = []
  page.on('request', (request) => requestedUrls.push(request.url()))
  const card = getCard(page, 'Rusty')
  const dialog = page.getByRole('dialog')
  async function submitForm(label) {
    await clickButton(dialog, label)
    await dialog.waitFor({ state: 'detached' })
  }

  await clickButton(card, 'Damage')
  await page.keyboard.type('12')
  await page.keyboard.press('Enter')
  await dialog.waitFor({ state: 'detached' })
  // Iron's NA of 8 reduces 12 damage to 4.
  await assertTextVisible(t, card, '25 / 29')
  await assertTextVisible(t, page.getByRole('status'), 'FT 29 to 25')
  t.equal(await page.locator(':focus').innerText(), 'Damage', 'the focus returns')

  await clickButton(card, 'Damage')
  await getField(dialog, 'Amount').fill('lots')
  await clickButton(dialog, 'Damage')
  t.match(await getFieldError(page, 'Amount'), /^Amount \(“lots”\).*2d6\+3/)
  await getField(dialog, 'Amount').fill('d4+5')
  await getField(dialog, 'Hit to').selectOption('Endurance')
  await submitForm('Damage')
  const { EN } = (await getConstruct(rusty)).state
  t.ok(EN >= 34 - 9 && EN <= 34 - 6, `EN (${EN})`)
  await clickButton(card, 'Repair')
  await submitForm('Repair')
  await assertTextVisible(t, card, '34 / 34')

  await chooseFromMenu(page, 'Rusty', 'Effect')
  await getField(dialog, 'Name').fill('Blessing')
  await getField(dialog, 'Lasts for').fill('2')
  await getField(dialog, 'Defence').fill('+5')
  await assertAccessible(t, page)
  await submitForm('Add the effect')
  await assertTextVisible(t, card, 'Blessing')
  t.match((await getConstruct(rusty)).state.effects, [
    { changes: { defence: 5 }, remaining: { seconds: 120 } },
  ])
  await chooseFromMenu(page, 'Rusty', 'Dispel')
  await getField(dialog, 'Effect').selectOption('Blessing')
  await submitForm('Dispel')

  await chooseFromMenu(page, 'Rusty', 'Instruct')
  await getField(dialog, 'Order').fill('Guard the door')
  await submitForm('Instruct')
  const { effects, instructions } = (await getConstruct(rusty)).state
  t.same([effects, instructions], [undefined, ['Guard the door']])
  t.notMatch(requestedUrls.join(), /openapi/, 'no common form loads the OpenAPI document')
})

tap.test('an object is commanded, overridden and fuelled', async (t) => {
  const { token, saveConstruct } = await service.createCampaign()
  await saveConstruct(createExample('animated-object', 'Wardrobe'))
  const page = await openPage(t, { token })
  const card = getCard(page, 'Wardrobe')
  await clickButton(card, 'Command')
  await page.keyboard.type('dance')
  await clickButton(page.getByRole('dialog'), 'Command')
  await assertTextVisible(t, page.getByRole('status'), 'Wardrobe ignored "dance"')

  const dialog = await chooseFromMenu(page, 'Wardrobe', 'Override')
  await getField(dialog, 'Time left').fill('2')
  await page.keyboard.press('Enter')
  await assertTextVisible(t, card, /^2 hours$/)
  await clickButton(card, 'Fuel')
  await getField(page, 'Components').fill('2')
  await page.keyboard.press('Enter')
  await assertTextVisible(t, card, /^3 hours$/)
})

tap.test('a group acts as one event, and each rejected member has its reason', async (t) => {
  const { token, saveConstruct, listAll } = await service.createCampaign()
  for (let number = 1; number <= 6; number++)
    await saveConstruct({ ...SENTRY, name: `Sentry ${number}` })
  await saveConstruct({ ...SENTRY, name: 'Fallen', state: { status: 'dead' } })
  await saveConstruct()
  const page = await openPage(t, { token, ...SMALL_PHONE })
  const selection = page.getByRole('region', { name: 'Selection' })
  await clickButton(page, 'Select')
  await getField(page, 'Search').fill('gate')
  await clickButton(selection, 'Select all')
  await page.reload()
  await assertTextVisible(t, selection, '7 selected')
  await assertAccessible(t, page)

  await clickButton(selection, 'Damage')
  const dialog = page.getByRole('dialog', { name: '7 constructs: Damage' })
  await clickButton(dialog, 'Damage')
  t.equal(await getFieldError(page, 'Amount'), 'Amount is required.')
  await getField(dialog, 'Amount').fill('9')
  await getField(dialog, 'Element').selectOption('Fire')
  await clickButton(dialog, 'Damage')
  const confirmation = page.getByRole('dialog', { name: 'Leave out 1 construct?' })
  await assertTextVisible(t, confirmation, 'Fallen is dead')
  await clickButton(confirmation, 'Continue with 6')
  await assertTextVisible(t, dialog, 'Left out: Fallen is dead')
  // The third pulse of docs/fights.md: clay takes double damage from fire.
  t.same(await listTexts(dialog, 'dd'), Array(6).fill('Damage: 16 · Active'))
  await clickButton(dialog, 'Done')
  await assertTextVisible(t, getCard(page, 'Sentry 6'), '5 / 21')

  await clickButton(selection, 'Select none')
  for (const name of ['Sentry 1', 'Sentry 2']) await page.getByRole('checkbox', { name }).check()
  await clickButton(selection, 'Attack')
  await getField(page, 'Target').selectOption('Rusty')
  await clickButton(page, 'Roll the attack')
  await assertTextVisible(t, page.getByRole('region', { name: 'Result' }), /Sentry 1.*Sentry 2/)
  const events = await listAll('events', 'type=action.group')
  t.same(
    events.map(({ constructs }) => constructs.length),
    [6, 3],
  )
})
