import tap from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import {
  assertAccessible,
  assertTextVisible,
  clickButton,
  clickLink,
  expandDetails,
  getButton,
  getField,
  getFieldError,
  SMALL_PHONE,
  startBrowser,
} from './browser.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

const getRegion = (page, name) => page.getByRole('region', { name, exact: true })

/** Waits until a save has finished, which removes the form's edits. */
async function saveForm(page, label = 'Save the changes') {
  await clickButton(page, label)
  await getButton(page, 'Discard').waitFor({ state: 'detached' })
}

async function createRules(t, system, pointer = '') {
  const campaign = await service.createCampaign()
  const url = `${campaign.path}/house-rules/${system}`
  const location = `#/house-rules/${system}${pointer && `?at=${pointer}`}`
  return {
    ...campaign,
    readRules: () => expectSuccess(campaign.gm.get(url)),
    patchRules: (patch) => expectSuccess(campaign.gm.patch(url, patch)),
    openRules: (token = campaign.token) => openPage(t, { token, location, ...SMALL_PHONE }),
  }
}

async function addRow(page, name) {
  await getField(page, 'New row’s name').fill(name)
  await page.keyboard.press('Enter')
}

tap.test('the success table accepts 50% and x, and explains a bad cell', async (t) => {
  const { openRules, readRules, createMember } = await createRules(t, 'realm-of-strife')
  const gm = await openRules()
  await getField(gm, 'Large, Rank 1').fill('x')
  await getField(gm, 'Large, Rank 3').fill('150')
  await clickButton(gm, 'Save the table')
  t.equal(
    await getFieldError(gm, 'Large, Rank 3'),
    'Large, Rank 3 (“150”) must be a whole number from 0 to 100, or X.',
  )
  await assertAccessible(t, gm)
  await getField(gm, 'Large, Rank 3').fill('50%')

  await clickLink(gm, 'Fuel')
  await getField(gm, 'Minutes per component').fill('45')
  await saveForm(gm)
  t.strictSame(await readRules(), { fuel: { minutesPerComponent: 45 } })
  await gm.goBack()
  await gm.reload()
  t.equal(await getField(gm, 'Large, Rank 3').inputValue(), '50', 'the other draft is kept')
  await saveForm(gm, 'Save the table')
  t.strictSame((await readRules()).sizes, { large: { chanceByRank: { 1: 'X', 3: 50 } } })

  const player = await openRules((await createMember('player')).token)
  await assertTextVisible(t, getRegion(player, 'Success table'), '50%')
  await assertTextVisible(t, getRegion(player, 'In force'), '45 minutes printed: 30 minutes')
  t.equal(await player.locator('main :is(input, button)').count(), 0, 'a player only reads')
  await assertAccessible(t, player)
})

tap.test('a cell is changed, is shown beside its printed value, and is taken back', async (t) => {
  const { openRules, readRules } = await createRules(t, 'dragonquest')
  const gm = await openRules()
  await clickLink(gm, 'Golem types')
  await clickLink(gm, 'Iron')
  await getField(gm, 'NA').fill('7')
  await assertTextVisible(t, gm, 'Printed: 8')
  await expandDetails(gm, 'Ritual')
  await getField(gm, 'Material cost (sp)').fill('1,500')
  await expandDetails(gm, 'Heights')
  await assertTextVisible(t, gm, /^6 ft$/)
  t.equal(await getButton(gm, 'Remove 6 ft').count(), 0, 'a printed row cannot be removed')
  await assertAccessible(t, gm)

  await clickLink(gm, 'History')
  await gm.goto(new URL('#/house-rules/dragonquest', gm.url()).href)
  await clickLink(getRegion(gm, 'Not saved yet'), 'Golem types › Iron')
  await saveForm(gm)
  t.strictSame(await readRules(), {
    golemTypes: { iron: { NA: 7, ritual: { materialCost: 1500 } } },
  })

  await clickLink(gm, 'DragonQuest')
  await assertTextVisible(t, gm, '1,500 sp printed: 1,000 sp')
  await clickButton(gm, 'Take back Golem types › Iron › Ritual › Material cost')
  await clickLink(gm, 'Golem types › Iron › NA')
  await getField(gm, 'NA').fill('8')
  await clickLink(gm, 'DragonQuest')
  await clickLink(getRegion(gm, 'Not saved yet'), 'Golem types › Iron')
  await saveForm(gm)
  await clickLink(gm, 'DragonQuest')
  await assertTextVisible(t, gm, 'played as printed')
})

tap.test('two GMs keep different cells, and get a warning for the same cell', async (t) => {
  const { openRules, readRules } = await createRules(t, 'dragonquest', '/golemTypes/iron')
  const [first, second] = [await openRules(), await openRules()]
  await getField(first, 'NA').fill('7')
  await getField(second, 'WP').fill('20')
  await saveForm(first)
  await saveForm(second)
  t.strictSame(await readRules(), { golemTypes: { iron: { NA: 7, WP: 20 } } })

  await getField(first, 'PC').fill('11')
  await getField(second, 'PC').fill('12')
  await saveForm(first)
  await clickButton(second, 'Save the changes')
  await assertTextVisible(t, second.getByRole('dialog'), 'Saved since you began: 11')
  t.equal((await readRules()).golemTypes.iron.PC, 11)
  await saveForm(second, 'Replace with mine')
  t.equal((await readRules()).golemTypes.iron.PC, 12)
})

tap.test('a new material never overwrites another, and is shown in words', async (t) => {
  const { openRules, readRules, patchRules } = await createRules(t, 'kismet', '/materials')
  const gm = await openRules()
  await expandDetails(gm, 'Add a row')
  for (const [name, rowName] of [
    [' STÉEL ', 'Steel'],
    ['Mithril', 'Mithral'],
    ['animal bone', 'Bone (animal)'],
  ]) {
    await addRow(gm, name)
    t.match(await getFieldError(gm, 'New row’s name'), `a name of the row ${rowName}.`)
  }
  await assertAccessible(t, gm)

  await addRow(gm, 'Iron wood')
  await getField(gm, 'Hardness').fill('10')
  await clickButton(gm, 'Add the row')
  t.equal(await getFieldError(gm, 'Price per pound (cp)'), 'Price per pound (cp) is required.')
  await getField(gm, 'Price per pound (cp)').fill('25,000')
  await patchRules({ materials: { IRONWOOD: { cpPerLb: 1 } } })
  await clickButton(gm, 'Add the row')
  await assertTextVisible(t, gm, '“Iron wood” is already a name of the row IRONWOOD')
  t.strictSame(await readRules(), { materials: { IRONWOOD: { cpPerLb: 1 } } })
  // Someone else's change does not clear the error.
  await Promise.all([
    gm.waitForResponse(
      async (response) =>
        response.url().endsWith('/house-rules/kismet') &&
        (await response.text()).includes('"cpPerLb":2'),
    ),
    patchRules({ materials: { IRONWOOD: { cpPerLb: 2 } } }),
  ])
  await assertAccessible(t, gm)
  await assertTextVisible(t, gm, '“Iron wood” is already a name of the row IRONWOOD')

  await patchRules({ materials: { IRONWOOD: null } })
  await saveForm(gm, 'Add the row')
  await clickLink(gm, "Kismet's custom constructs")
  await assertTextVisible(t, getRegion(gm, 'In force'), 'Price per pound 250 gp')
  t.notMatch(await getRegion(gm, 'In force').innerText(), /[{}"]|cpPerLb/)
})

tap.test('a golem type starts as a copy, and a warning precedes its removal', async (t) => {
  const rules = await createRules(t, 'dragonquest', '/golemTypes')
  const gm = await rules.openRules()
  await expandDetails(gm, 'Add a row')
  await getField(gm, 'Start a new row from').selectOption({ label: 'A copy of Iron' })
  await addRow(gm, 'Bronze')
  await getField(gm, 'NA').fill('6')
  await gm.reload()
  await saveForm(gm, 'Add the row')
  const design = { type: 'bronze', height: 6, rank: 10 }
  const { sheet } = await rules.saveConstruct({ name: 'Talos', design })
  t.has(sheet, { typeName: 'Bronze', stats: { NA: 6, FT: 29 } })

  await clickLink(gm, 'History')
  await gm
    .getByRole('main')
    .getByRole('button', { name: /^Undo: The house rules/ })
    .click()
  await assertTextVisible(t, gm.getByRole('dialog'), /1 construct .*: Talos/)
  await clickButton(gm, 'Cancel')
  await gm.goto(new URL('#/house-rules/dragonquest', gm.url()).href)
  await expandDetails(gm, 'All its figures')
  await assertAccessible(t, gm)
  await clickButton(gm, 'Take back Golem types › Bronze')
  await assertTextVisible(t, gm.getByRole('dialog'), /1 construct .*: Talos/)
  t.ok((await rules.readRules()).golemTypes.Bronze, 'it stays until the GM confirms')
  await clickButton(gm, 'Take back anyway')
  await assertTextVisible(t, gm, 'played as printed')
})
