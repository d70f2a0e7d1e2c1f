import tap from 'tap'
import { getKind } from '../../src/rules/catalog.ts'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'
import {
  assertAccessible,
  assertTextVisible,
  clickButton,
  clickLink,
  getButton,
  getCard,
  getField,
  getFieldError,
  SMALL_PHONE,
  startBrowser,
} from './browser.ts'

const service = await startService(tap)
const openPage = await startBrowser(tap, service.url)

const ACTIVE = { state: { status: 'active' } }
const CLAY_GOLEM = { type: 'clay', height: 6, rank: 10 }
const HTML_NAME = '<img src=x onerror=alert(1)><b>Rusty</b>'

const listCardNames = (page) => page.getByRole('article').getByRole('heading').allTextContents()

const CARD_CASES = [
  {
    name: 'Injured',
    kind: 'binder-golem',
    actions: [
      { type: 'activate' },
      {
        type: 'set',
        AG: 3,
        activeRemaining: '26h 5m 10s',
        injuries: ['Cracked arm', 'Lost {eye}'],
      },
    ],
    expected:
      'Iron golem, 6 ft, rank 10 | FT 29 / 29 | EN 34 / 34 | Time left 26 hours 5 minutes | ' +
      'AG 3 of 18 | Cracked arm | Lost {eye} | Attack | Damage | Repair | Deactivate',
  },
  {
    name: 'Instant',
    kind: 'binder-golem',
    design: { ...CLAY_GOLEM, instant: { spellRank: 5 } },
    expected:
      'Clay golem, 6 ft, rank 10 | FT 21 / 21 | EN 14 / 14 | Time left 30 minutes | ' +
      'Instant | Attack | Damage | Deactivate',
  },
  {
    name: 'Possessed',
    kind: 'binder-golem',
    design: CLAY_GOLEM,
    actions: [
      { type: 'set', keptMoist: true },
      { type: 'activate' },
      { type: 'possess', spellRank: 5 },
    ],
    expected:
      'Clay golem, 6 ft, rank 10 | FT 21 / 21 | EN 14 / 14 | Time left 33 hours | ' +
      'Possessed by GM | Kept moist | Attack | Damage | Deactivate',
  },
  {
    name: 'Dead',
    kind: 'binder-golem',
    actions: [{ type: 'set', status: 'dead', EN: 1 }],
    expected: 'Iron golem, 6 ft, rank 10 | FT 29 / 29 | EN 1 / 34 | Time left None | Repair',
  },
  {
    name: 'Flesh',
    kind: 'flesh-golem',
    expected: 'Flesh golem, rank 10 | FT 24 / 24 | EN 21 / 21 | Attack | Damage | Heal',
  },
  {
    name: 'Wild',
    kind: 'animated-object',
    design: { size: 'large', rank: 3, essence: 'arcane', commands: [] },
    actions: [{ type: 'set', wild: true }],
    expected:
      'Large animated object, rank 3 | Time left 24 hours | Wild | Lacks “never-harm-master” | ' +
      'Lacks “activate” | Lacks “deactivate” | Command | Fuel',
  },
  {
    name: 'Custom',
    kind: 'custom-construct',
    expected:
      'Medium construct of iron | Hit points 31 / 31 | AC 11 | Hardness 10 | Attack | Damage',
  },
]

tap.test('each card shows its gauges, remarks and the actions that can work', async (t) => {
  const { token, saveConstruct, applyAction } = await service.createCampaign()
  for (const { name, kind, design = getKind({ kind }).example, actions = [] } of CARD_CASES) {
    const construct = await saveConstruct({ kind, name, design })
    for (const action of actions) await expectSuccess(applyAction(construct, action))
  }
  const page = await openPage(t, { token, ...SMALL_PHONE })
  for (const { name, expected } of CARD_CASES) {
    const card = getCard(page, name)
    await card.waitFor()
    const parts = card.locator('.subtitle, .bar, .chips li, .quick button')
    t.equal((await parts.allTextContents()).join(' | '), expected, name)
  }
  await getButton(page, 'Until next').waitFor()
  await assertAccessible(t, page)
  await page.evaluate('document.documentElement.style.fontSize = "200%"')
  t.ok(await page.evaluate('document.documentElement.scrollWidth <= innerWidth'), 'large text fits')
})

tap.test('search matches every word in any field, and is kept on Back', async (t) => {
  const { token, saveConstruct } = await service.createCampaign()
  await saveConstruct({ name: 'Sentry 10', owner: 'Mira' })
  await saveConstruct({ name: 'Sentry 2', owner: 'Mira', tags: ['scout'], ...ACTIVE })
  await saveConstruct({ name: 'Éowyn', tags: ['scout'] })
  await saveConstruct({ name: "Bob's pot", design: CLAY_GOLEM, state: { status: 'dried-out' } })
  const page = await openPage(t, { token })
  await getCard(page, 'Éowyn').waitFor()
  t.same(await listCardNames(page), ["Bob's pot", 'Éowyn', 'Sentry 2', 'Sentry 10'])

  for (const [search, expected] of Object.entries({
    eowyn: ['Éowyn'],
    'Bob’s': ["Bob's pot"],
    'sentry ': ['Sentry 2', 'Sentry 10'],
    'dried out': ["Bob's pot"],
    clay: ["Bob's pot"],
    active: ['Sentry 2'],
    dragon: [],
    'Mira scout': ['Sentry 2'],
  })) {
    await getField(page, 'Search').fill(search)
    t.same(await listCardNames(page), expected, search)
  }
  await clickLink(page, 'Sentry 2')
  await assertTextVisible(t, page, 'In play')
  await page.goBack()
  t.equal(await getField(page, 'Search').inputValue(), 'Mira scout')
  t.same(await listCardNames(page), ['Sentry 2'])
})

tap.test('Show more moves the focus to the first new card, and Back closes a dialog', async (t) => {
  const { token, gm, path } = await service.createCampaign()
  const items = Array.from({ length: 26 }, (_, index) => ({
    ...IRON_GOLEM,
    name: `No. ${index + 1}`,
  }))
  await expectSuccess(gm.post(`${path}/constructs/batch`, { items }))
  const page = await openPage(t, { token })
  await clickButton(page, 'Show more')
  await getCard(page, 'No. 26').waitFor()
  t.equal(await page.locator(':focus').textContent(), 'No. 25')

  await clickButton(getCard(page, 'No. 26'), 'More actions')
  await clickButton(page.getByRole('dialog'), 'Note')
  await getField(page, 'Note').fill('Held the bridge.')
  await page.goBack()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  t.equal(await page.getByRole('article').count(), 26)
  await clickButton(getCard(page, 'No. 26'), 'More actions')
  await clickButton(page.getByRole('dialog'), 'Note')
  t.equal(await getField(page, 'Note').inputValue(), 'Held the bridge.', 'the draft is kept')
})

tap.test('the clock takes a step, any duration or the next item, and warns of ruin', async (t) => {
  const campaign = await service.createCampaign()
  await campaign.saveConstruct({ name: 'Mud', design: { type: 'clay', height: 6, rank: 4 } })
  const page = await openPage(t, { token: campaign.token })
  const card = getCard(page, 'Mud')
  await clickButton(card, 'Activate')
  await assertTextVisible(t, card, '15 hours')
  await clickButton(page, '+1 hour')
  await assertTextVisible(t, page.getByRole('region', { name: 'Clock' }), 'In 14 hours: Mud')
  await clickButton(page, 'Until next')
  await assertTextVisible(t, card, /^Inactive$/)

  await clickButton(page, 'Other…')
  await getField(page, 'Time to pass').fill('a while')
  await clickButton(page, 'Advance')
  t.match(
    await getFieldError(page, 'Time to pass'),
    /^Time to pass \(“a while”\).*a number with a unit/,
  )
  await getField(page, 'Time to pass').fill('1')
  await getField(page, 'Time to pass: unit').selectOption('years')
  await clickButton(page, 'Advance')
  await assertTextVisible(t, page.getByRole('dialog', { name: 'Let the time pass?' }), /ruin.*Mud/)
  t.equal((await campaign.listAll('events', 'type=clock.advanced')).length, 2)
  await clickButton(page, 'Advance anyway')
  await assertTextVisible(t, card, 'Dried out')
})

tap.test('an archived construct leaves the board, and a GM brings it back', async (t) => {
  const { token, saveConstruct } = await service.createCampaign()
  await saveConstruct()
  const page = await openPage(t, { token })
  await clickButton(page, 'More actions')
  await clickButton(page, 'Archive')
  await clickButton(page.getByRole('dialog', { name: 'Rusty: Archive' }), 'Archive')
  await assertTextVisible(t, page, 'Nothing stirs here yet')

  await clickLink(page, 'Archived constructs')
  await clickLink(page, 'Rusty')
  await assertTextVisible(t, page, 'It is archived')
  const actions = page.getByRole('group', { name: 'Actions' }).getByRole('button')
  t.same(await actions.allTextContents(), ['Note', 'Unarchive'])
  await page.goBack()
  await clickButton(getCard(page, 'Rusty'), 'Unarchive')
  await assertTextVisible(t, page, 'No construct is archived')
  await clickLink(page, 'Back to the party')
  await t.resolves(getButton(getCard(page, 'Rusty'), 'Activate').waitFor())
})

tap.test('a player is offered only their own actions, and no masked figures', async (t) => {
  const { saveConstruct, applyAction, createMember } = await service.createCampaign()
  const { token } = await createMember('player')
  const sentry = await saveConstruct({ ...ACTIVE, name: 'Sentry', masked: true, owner: 'Mira' })
  await saveConstruct({ ...ACTIVE, name: 'Hers', owner: 'Mira' })
  await saveConstruct({ name: 'Not hers' })
  const servant = await saveConstruct({ name: 'Servant' })
  await expectSuccess(applyAction(servant, { type: 'activate', adept: { name: 'Mira' } }))
  const page = await openPage(t, { token })
  const dialog = page.getByRole('dialog')
  const listMenu = () => dialog.getByRole('group').getByRole('button').allTextContents()

  await clickButton(getCard(page, 'Servant'), 'More actions')
  t.same(await listMenu(), ['Instruct', 'Attack', 'Possess'], 'a master need not be the owner')
  await clickButton(dialog, 'Close')
  await clickButton(getCard(page, 'Hers'), 'More actions')
  t.notMatch((await listMenu()).join(), /Override|Recompute/)
  await clickButton(dialog, 'Attack')
  await getField(dialog, 'Defence').waitFor()
  t.equal(await getField(dialog, 'Modifier').count(), 0)
  await clickButton(dialog, 'Close')
  t.equal(await getButton(page, '+1 hour').count(), 0)
  for (const name of ['Not hers', 'Sentry'])
    t.equal(await getCard(page, name).getByRole('button').count(), 0, name)

  await expectSuccess(applyAction(sentry, { type: 'deactivate' }))
  await assertTextVisible(t, getCard(page, 'Sentry'), 'Inactive')
  t.same((await getCard(page, 'Sentry').innerText()).split(/\n+/), [
    'Sentry',
    'Inactive',
    'Binder golem',
    'Masked',
    'Owner: Mira',
  ])
  await clickLink(page, 'Sentry')
  await assertTextVisible(t, page, 'Only the GM can see its figures')
  t.equal(await page.getByRole('main').getByRole('button').count(), 0)
})

for (const role of ['viewer', 'public']) {
  tap.test(`the role ${role} has a live board and sheets, with no actions`, async (t) => {
    const campaign = await service.createCampaign()
    const secrets = { notes: 'Creaks', gmNotes: 'Cursed', owner: 'Mira' }
    const rusty = await campaign.saveConstruct({ name: HTML_NAME, ...secrets })
    const { token } = await campaign.createMember(role, 'Table')
    const page = await openPage(t, { token, expectedErrors: /^$/ })
    await assertTextVisible(t, getCard(page, HTML_NAME), '29 / 29')
    const viewNames = await page.getByRole('navigation').getByRole('link').allInnerTexts()
    t.equal(viewNames.join() === 'Party', role === 'public', viewNames.join())
    await expectSuccess(campaign.applyAction(rusty, { type: 'damage', amount: 12 }))
    await assertTextVisible(t, getCard(page, HTML_NAME), '25 / 29')
    t.equal(await page.getByRole('main').getByRole('button').count(), 0)
    t.equal(await page.locator('main img').count(), 0)

    await clickLink(page, 'Archived constructs')
    await assertTextVisible(t, page, 'No construct is archived')
    await page.goBack()
    await clickLink(page, HTML_NAME)
    await assertTextVisible(t, page, 'In play')
    const text = await page.getByRole('main').innerText()
    t.notMatch(text, /Cursed|Edit/)
    t.equal(await page.getByRole('group', { name: 'Actions' }).getByRole('button').count(), 0)
    for (const word of ['Mira', 'Creaks', 'Its history'])
      t.equal(text.includes(word), role === 'viewer', word)
  })
}

tap.test("a player's own constructs come first, and a GM's board is sorted by name", async (t) => {
  const { token, saveConstruct, createMember } = await service.createCampaign()
  const player = await createMember('player', 'Tam')
  await saveConstruct({ name: 'Anvil', owner: 'Mira' })
  await saveConstruct({ name: 'Zinc', owner: 'Tam' })
  await saveConstruct({ name: 'Mud', owner: 'Tam' })
  for (const [pageToken, expected] of [
    [player.token, ['Mud', 'Zinc', 'Anvil']],
    [token, ['Anvil', 'Mud', 'Zinc']],
  ]) {
    const page = await openPage(t, { token: pageToken })
    await getCard(page, 'Zinc').waitFor()
    t.same(await listCardNames(page), expected)
  }
})

tap.test("a long summary's toast is short, and the page's end scrolls above it", async (t) => {
  const { token, saveConstruct } = await service.createCampaign()
  for (const name of ['Anvil', 'Bolt', 'Cog', 'Drill', 'Edge'])
    await saveConstruct({ ...ACTIVE, name })
  const page = await openPage(t, { token, ...SMALL_PHONE })
  await clickButton(page, '+1 minute')
  const toast = page.locator('.toast', { hasText: 'Anvil: time left 66 hours to' })
  await toast.getByRole('button', { name: 'Undo' }).focus()
  await page.evaluate('scrollTo(0, document.body.scrollHeight)')
  const toastBox = await toast.boundingBox()
  const linkBox = await page.getByRole('link', { name: 'API reference' }).boundingBox()
  t.ok(toastBox.height < SMALL_PHONE.viewport.height / 4)
  t.ok(linkBox.y + linkBox.height <= toastBox.y)
})

tap.test('the clock has a step for the combat time of each system on the board', async (t) => {
  const { token, saveConstruct, gm, path } = await service.createCampaign()
  await saveConstruct()
  const page = await openPage(t, { token, ...SMALL_PHONE })
  await clickButton(page, '+1 pulse')
  await assertTextVisible(t, page.locator('.game-time'), '5 seconds')
  t.equal(await getButton(page, '+1 round').count(), 0)

  const kind = 'custom-construct'
  await saveConstruct({ kind, name: 'Anvil', design: getKind({ kind }).example })
  await clickButton(page, '+1 round')
  await assertTextVisible(t, page.locator('.game-time'), '11 seconds')
  t.equal((await expectSuccess(gm.get(path))).gameTime.seconds, 5 + 6)
  await assertAccessible(t, page)
})

tap.test("a group's menu has the same order whichever member comes first", async (t) => {
  const menus = []
  for (const [activeName, inactiveName] of [
    ['Anvil', 'Bolt'],
    ['Bolt', 'Anvil'],
  ]) {
    const { token, saveConstruct } = await service.createCampaign()
    await saveConstruct({ ...ACTIVE, name: activeName })
    await saveConstruct({ name: inactiveName })
    const page = await openPage(t, { token })
    for (const name of ['Select', 'Select all', 'More…']) await clickButton(page, name)
    const menu = page.getByRole('group', { name: 'Actions' })
    await menu.waitFor()
    menus.push(await menu.getByRole('button').allTextContents())
  }
  t.same(menus[0], menus[1])
  t.same(menus[0].slice(0, 2), ['Activate', 'Deactivate'])
})
