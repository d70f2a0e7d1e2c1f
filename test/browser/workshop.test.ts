import tap from 'tap'
import { ASH, createWorkshop } from '../crafting/support.ts'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import {
  assertAccessible,
  assertTextVisible,
  clickButton,
  clickLink,
  doubleTap,
  expandDetails,
  getButton,
  getCard,
  getField,
  getFieldError,
  SMALL_PHONE,
  startBrowser,
} from './browser.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

const openWorkshop = (t, token, route = '') =>
  openPage(t, { token, location: `#/workshop${route}`, ...SMALL_PHONE })

tap.test('a GM funds a blocked project and advances to its end, as a player watches', async (t) => {
  const workshop = await createWorkshop(service, { silver: 0 })
  for (const name of ['Ash', 'Elm'])
    await expectSuccess(workshop.orderProject({ ...ASH, saveAs: { name } }))
  const gm = await openWorkshop(t, workshop.token)
  const bram = await openWorkshop(t, workshop.bram.token)
  await assertTextVisible(t, getCard(bram, 'Making Ash'), 'needs 100 silver and has 0')
  t.equal(await getButton(bram, 'Grant or pay').count(), 0)

  await clickButton(gm, 'Grant or pay')
  await getField(gm, 'Amount').fill('lots')
  await clickButton(gm, 'Grant')
  t.match(await getFieldError(gm, 'Amount'), 'Amount (“lots”) must be a number')
  await getField(gm, 'Amount').fill('1,000')
  await clickButton(gm, 'Grant')
  await assertTextVisible(t, getCard(bram, 'Making Ash'), '10 days left')
  t.equal((await workshop.readStock()).silver, 900)
  await assertTextVisible(t, bram, 'Ysolde finishes making Ash')
  t.equal(await getButton(bram, 'Advance to the next item').count(), 0)

  await expandDetails(gm, 'Roll your own dice')
  await getField(gm, 'Your own dice').fill('30')
  await doubleTap(getButton(gm, 'Advance to the next item'), 200)
  await assertTextVisible(t, gm.getByRole('region', { name: 'Your last advance' }), 'a success')
  await assertTextVisible(t, getCard(bram, 'Making Ash'), 'Completed')
  t.same(await workshop.listStatuses(), ['completed', 'in-progress'], 'the clock moved once')
  const [ash] = await workshop.listAll('constructs')
  const link = bram.getByRole('link', { name: 'Open Ash' })
  t.equal(await link.getAttribute('href'), `#/construct/${ash.id}`)
  await assertAccessible(t, gm)
})

tap.test('a player orders, pauses and cancels work, and a viewer only reads', async (t) => {
  const workshop = await createWorkshop(service)
  const design = { type: 'wood', height: 5, rank: 4 }
  await workshop.saveConstruct({ name: 'Birch', owner: 'Bram', design, state: { EN: 4 } })
  await workshop.saveConstruct({ name: 'Rusty' })
  await workshop.createCrafter({ system: 'kismet', name: 'Odo', hidden: true })
  const bram = await openWorkshop(t, workshop.bram.token)

  await clickButton(bram, 'Repair or upgrade')
  t.equal(await getField(bram, 'Construct').textContent(), 'Birch', 'it is the only choice')
  await getField(bram, 'EN to restore').fill('some')
  await clickButton(bram, 'Start the project')
  t.match(await getFieldError(bram, 'EN to restore'), '(“some”) must be a whole number')
  await assertAccessible(t, bram)
  await getField(bram, 'Work').selectOption('upgrade')
  await getField(bram, 'Retries').fill('1')
  await clickButton(bram, 'Start the project')
  const upgrade = getCard(bram, 'The upgrade of Birch')
  await assertTextVisible(t, upgrade, 'Attempt 1 of 2')

  await clickButton(upgrade, 'Options')
  t.equal(await getField(bram, 'Your own dice').count(), 0)
  await getField(bram, 'Retries').fill('3')
  await clickButton(bram, 'Save')
  await assertTextVisible(t, upgrade, 'Attempt 1 of 4')
  await doubleTap(getButton(upgrade, 'Pause'), 300)
  await assertTextVisible(t, upgrade, 'Paused')

  const viewer = await openWorkshop(t, workshop.viewer.token)
  await assertTextVisible(t, getCard(viewer, 'The upgrade of Birch'), 'Paused')
  t.equal(await viewer.getByRole('main').getByRole('button').count(), 0)
  await clickLink(viewer, 'Crafters')
  await assertTextVisible(t, getCard(viewer, 'Ysolde'), '2,400 sp')
  t.equal(await getCard(viewer, 'Odo').count(), 0)
  t.equal(await viewer.getByRole('article').locator('a, button').count(), 0)

  await clickButton(upgrade, 'Resume')
  await assertTextVisible(t, upgrade, 'In progress')
  await clickButton(upgrade, 'Cancel')
  await assertTextVisible(t, bram.getByRole('dialog'), 'no refund')
  await clickButton(bram, 'Stop the project')
  await assertTextVisible(t, upgrade, 'Cancelled')

  await clickButton(bram, 'Repair or upgrade')
  await getField(bram, 'EN to restore').fill('3')
  await clickButton(bram, 'Start the project')
  await assertTextVisible(t, getCard(bram, 'The repair of Birch'), 'In progress')
  t.same((await workshop.listAll('projects'))[1].request, { type: 'repair', EN: 3 })
})

tap.test('a GM creates a crafter of each system', async (t) => {
  const campaign = await service.createCampaign()
  const gm = await openWorkshop(t, campaign.token, '/crafters/new')
  await clickButton(gm, 'Add the crafter')
  t.equal(await getFieldError(gm, 'Name'), 'Name must not be blank.')
  await getField(gm, 'Name').fill('Ysolde')
  await getField(gm, 'Silver (sp)').fill('1,000')
  await getField(gm, 'Wood').fill('60')
  await expandDetails(gm, 'Abilities')
  await getField(gm, 'New in abilities').fill('Mace')
  await gm.keyboard.press('Enter')
  await getField(gm, 'Mace').fill('1')
  await getField(gm, 'Mace').clear()
  await getField(gm, 'Mace').fill('3')
  t.same(await campaign.listAll('crafters'), [], 'Enter only adds the row')
  await gm.reload()
  await clickButton(gm, 'Add the crafter')
  t.equal(await getFieldError(gm, 'Wood'), 'Wood (“60”) must be at most 20.')
  await assertAccessible(t, gm)
  await getField(gm, 'Wood').fill('6')
  await clickButton(gm, 'Add the crafter')

  await clickLink(gm, 'Add a crafter')
  await getField(gm, 'System').selectOption('realm-of-strife')
  await getField(gm, 'Name').fill('Wren')
  await getField(gm, 'Arcane').fill('45')
  await getField(gm, 'Animator rank').fill('3')
  await expandDetails(gm, 'Fuel')
  await getField(gm, 'New in fuel').fill('Aether')
  await gm.keyboard.press('Enter')
  await getField(gm, 'Aether').fill('48')
  await clickButton(gm, 'Add the crafter')

  await clickLink(gm, 'Add a crafter')
  await getField(gm, 'System').selectOption('kismet')
  await getField(gm, 'Name').fill('Odo')
  await getField(gm, 'Gold (gp)').fill('1,250.5')
  await clickButton(gm, 'Add the crafter')
  await clickButton(getCard(gm, 'Odo'), 'Grant or pay')
  await getField(gm, 'Change').selectOption('pay')
  await getField(gm, 'Amount').fill('1,000')
  await clickButton(gm, 'Pay')
  await assertTextVisible(t, getCard(gm, 'Odo'), /^250 gp 5 sp$/)
  t.has(await campaign.listAll('crafters'), [
    { name: 'Ysolde', ranks: { wood: 6 }, abilities: { Mace: 3 }, state: { silver: 1000 } },
    { name: 'Wren', rank: 3, state: { essences: { arcane: 45 }, fuel: { aether: 48 } } },
    { name: 'Odo', state: { gold: 250.5 } },
  ])
  await assertAccessible(t, gm)
})

tap.test('an edit of a crafter keeps what others changed, and a crafter is deleted', async (t) => {
  const workshop = await createWorkshop(service)
  await workshop.createCrafter({ system: 'kismet', name: 'Odo', gold: 5 })
  const gm = await openWorkshop(t, workshop.token, '/crafters')
  await clickLink(gm, 'Edit Ysolde')
  await getField(gm, 'MA').fill('19')
  await getField(gm, 'Flesh').clear()
  await getField(gm, 'Notes').fill('Mine')
  await workshop.editCrafter({ notes: 'Theirs', WP: 17, add: { silver: 500 } })
  await clickButton(gm, 'Save')
  await assertTextVisible(t, gm.getByRole('dialog'), 'Theirs')
  await clickButton(gm, 'Replace with mine')
  await assertTextVisible(t, getCard(gm, 'Ysolde'), 'Mine')
  const [ysolde] = await workshop.listAll('crafters')
  t.has(ysolde, { MA: 19, WP: 17, state: { silver: 3000 } })
  t.notOk('flesh' in ysolde.ranks)

  await clickLink(gm, 'Edit Odo')
  await getField(gm, 'Gold (gp)').clear()
  await clickButton(gm, 'Save')
  await assertTextVisible(t, getCard(gm, 'Odo'), 'No money is tracked')
  await clickLink(gm, 'Edit Odo')
  await clickButton(gm, 'Delete')
  await clickButton(gm.getByRole('dialog'), 'Delete')
  await getCard(gm, 'Ysolde').waitFor()
  t.equal((await workshop.listAll('crafters')).length, 1)
})
