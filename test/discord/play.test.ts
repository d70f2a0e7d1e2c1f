import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { EPHEMERAL, PUBLIC, startBotService } from './members.ts'

const { createTable } = await startBotService(t)

const ACTIVE = { state: { status: 'active' } }
const CLAY = { type: 'clay', height: 6, rank: 5 }

const countEvents = async (campaign, type) =>
  (await campaign.listAll('events', `type=${type}`)).length

t.test('a player goes from a project to a golem that follows orders', async (t) => {
  const { gm, bram, mira, campaign } = await createTable()
  const crafter = {
    system: 'dragonquest',
    name: 'Ysolde',
    player: 'Bram',
    ranks: { wood: 6 },
    FT: 20,
    silver: 250,
  }
  await expectSuccess(campaign.gm.post(`${campaign.path}/crafters`, crafter))
  t.match(await mira.run('golem crafter'), EPHEMERAL('You have no crafter'))
  t.match(
    await bram.run('golem project golem', { type: 'wood', height: '5', name: 'Ash' }),
    PUBLIC('Ash'),
  )
  t.match(await bram.run('golem crafter'), PUBLIC(/Ysolde.*150/s))
  t.match(await mira.run('golem schedule'), PUBLIC('In 10 days: Ysolde finishes making Ash'))
  t.match(await gm.run('golem-gm next', { dice: '30' }), PUBLIC('10 days'))

  t.match(await bram.run('golem activate', { construct: 'ash' }), PUBLIC('Status: Active'))
  t.match(
    await bram.run('golem instruct', { construct: 'Ash', instruction: 'Guard the door' }),
    PUBLIC('Guard the door'),
  )
  t.match(await mira.run('golem party'), PUBLIC(/Ash · active · FT \d+ \/ \d+ .* Bram/))
  t.match(await mira.run('golem deactivate', { construct: 'Ash' }), EPHEMERAL('Only the owner'))
})

t.test('a player is known by their id, whatever their name', async (t) => {
  const { gm, mira, addMember, campaign } = await createTable()
  await gm.run('golem ritual', {
    type: 'iron',
    height: '6',
    rank: 10,
    name: 'Rusty',
    owner: 'Mira',
    dice: '41',
  })
  const damage = (member) => member.run('golem damage', { construct: 'Rusty', amount: '12' })
  t.match(await damage(mira), PUBLIC('FT 29 to 25'))
  t.match(await damage(addMember('Mira')), EPHEMERAL('Only the owner'))
  t.match(await damage(addMember('Zoë 🧟', { id: mira.id })), PUBLIC('FT 25 to 21'))
  t.match(await campaign.listAll('players'), [{ name: 'Zoë 🧟', externalId: mira.id }])
  t.match(await addMember('\u200b').run('golem party'), PUBLIC('Rusty'))
})

t.test("a player's rolls are logged, and take no dice of their own", async (t) => {
  const { mira, campaign } = await createTable()
  const sizes = { large: { chanceByRank: { 3: 100 } } }
  await expectSuccess(campaign.gm.patch(`${campaign.path}/house-rules/realm-of-strife`, { sizes }))
  const design = { size: 'large', essence: 'arcane', rank: 3, name: 'Wardrobe', commands: 'follow' }
  t.match(
    await mira.run('golem animate', { ...design, dice: '1' }),
    EPHEMERAL(/^dice: .*only if the GM/),
  )
  t.match(await mira.run('golem animate', design), PUBLIC('Mira'))
  t.match(await campaign.listAll('constructs'), [{ name: 'Wardrobe', owner: 'Mira' }])
  t.match(await mira.suggest('golem command', 'command', 'fol', { construct: 'Wardrobe' }), [
    { value: 'follow' },
  ])
  t.match(
    await mira.run('golem command', { construct: 'Wardrobe', command: 'follow' }),
    PUBLIC('follow'),
  )
})

t.test('a GM attacks, damages a group, and undoes that', async (t) => {
  const { gm, campaign } = await createTable()
  const rusty = await campaign.saveConstruct(ACTIVE)
  await expectSuccess(campaign.applyAction(rusty, { type: 'equip', weapon: 'mace' }))
  for (const name of ['Left', 'Right'])
    await campaign.saveConstruct({ name, design: CLAY, tags: ['gate'], ...ACTIVE })
  t.match(await gm.suggest('golem attack', 'weapon', 'ma', { construct: rusty.id }), [
    { value: 'Mace' },
  ])
  const attack = {
    construct: 'Rusty',
    weapon: 'Mace',
    defence: 16,
    situations: 'flank',
    dice: '40 6',
  }
  t.match(await gm.run('golem attack', attack), PUBLIC(/Chance: 44% · Damage: 11/))
  t.match(await gm.run('golem attack', { construct: 'Rusty' }), EPHEMERAL('target, defence, ac'))

  t.match(await gm.suggest('golem-gm group damage', 'tag'), [{ value: 'gate' }])
  t.match(
    await gm.run('golem-gm group damage', { tag: 'gate', amount: '9', element: 'fire' }),
    PUBLIC(/Left.* to 5\n.*Right.* to 5/),
  )
  const [latest] = await gm.suggest('golem-gm undo', 'event')
  t.match(await gm.run('golem-gm undo', { event: latest.value }), PUBLIC('Undo'))
  t.match(await campaign.listAll('constructs', 'tag=gate'), [
    { state: { FT: 21 } },
    { state: { FT: 21 } },
  ])
})

t.test('a name must select one construct', async (t) => {
  const { mira, campaign } = await createTable()
  for (const name of ['Sentry', 'Sentry 2', 'Éowyn', 'Twin', 'Twin'])
    await campaign.saveConstruct({ name })
  const showSheet = (construct) => mira.run('golem sheet', { construct })
  t.match(await showSheet('sentry'), PUBLIC(/^Sentry\n/))
  t.match(await showSheet(' eow'), PUBLIC(/^Éowyn/))
  t.match(await showSheet('Sen'), EPHEMERAL('Several constructs match'))
  t.match(await showSheet('Twin'), EPHEMERAL('Several constructs match'))
  t.match(await showSheet('Nobody'), EPHEMERAL('No construct is named'))
  const [, { value }] = await mira.suggest('golem sheet', 'construct', 'twi')
  t.match(await showSheet(value), PUBLIC(/^Twin/))
})

t.test("users' text stays text, within Discord's limits", async (t) => {
  const { gm, campaign } = await createTable()
  const name = `@everyone <@1> **${'🧟'.repeat(150)}`
  await campaign.saveConstruct({
    name,
    count: 30,
    owner: '_'.repeat(200),
    notes: '# '.repeat(9000),
  })
  const { embeds } = await gm.run('golem party')
  t.match(embeds[0].description, '@\u200beveryone \\<@1\\> \\*\\*🧟')
  const suggestions = await gm.suggest('golem sheet', 'construct')
  t.equal(suggestions.length, 25)
  t.match(await gm.run('golem sheet', { construct: suggestions[0].value }), PUBLIC('PS: 24'))
  t.match(await gm.suggest('golem-gm undo', 'event'), [{ value: 1 }])
  t.strictSame(await gm.suggest('golem party', 'owner'), [], 'a value above 100 characters')
})

t.test("a sheet's buttons check each presser, and a double click acts once", async (t) => {
  const { mira, bram, campaign } = await createTable()
  const rusty = await campaign.saveConstruct({ owner: 'Mira' })
  const sheet = await bram.run('golem sheet', { construct: 'Rusty' })
  t.strictSame(sheet.labels, ['Damage', 'Activate'])
  t.match(await bram.press(sheet, 'Activate'), EPHEMERAL('Only the owner'))

  const [activation, repetition] = await Promise.all([
    mira.press(sheet, 'Activate'),
    mira.press(sheet, 'Activate'),
  ])
  t.match(activation, { isPublic: true, labels: ['Attack', 'Damage', 'Deactivate', 'Instruct'] })
  t.equal(repetition.type, 6)
  t.equal(await countEvents(campaign, 'action.activate'), 1)

  const damageModal = await mira.press(activation, 'Damage')
  t.match(await bram.submit(damageModal, { amount: '12' }, activation), EPHEMERAL('Only the owner'))
  await Promise.all([1, 2].map(() => mira.submit(damageModal, { amount: ' 12 ' }, activation)))
  t.equal((await campaign.getConstruct(rusty)).state.FT, 25)

  const attackModal = await mira.press(activation, 'Attack')
  t.match(
    await mira.submit(attackModal, { defence: 'high' }, activation),
    EPHEMERAL(/^defence must be/),
  )
  t.match(await mira.submit(attackModal, { defence: '10' }, activation), PUBLIC('Chance: 35%'))
})

t.test('every button of every kind opens a valid modal or acts', async (t) => {
  const { gm, campaign } = await createTable()
  const { kinds } = await expectSuccess(campaign.gm.get('/v1/rules'))
  for (const { id: kind, example: design } of kinds) {
    const construct = await campaign.saveConstruct({ kind, name: kind, design, ...ACTIVE })
    await campaign.applyAction(construct, {
      type: 'damage',
      amount: 12,
      ...(kind.endsWith('golem') && { track: 'endurance' }),
    })
    const sheet = await gm.run('golem sheet', { construct: kind })
    t.ok(sheet.labels.length >= 2, kind)
    for (const label of sheet.labels)
      t.match(
        await gm.press(sheet, label),
        label === 'Deactivate' ? { isPublic: true } : { type: 9 },
        `${kind}: ${label}`,
      )
  }
})

t.test(
  'a ruinous clock step waits for a confirmation, which works once and only for a GM',
  async (t) => {
    const { gm, addMember, campaign } = await createTable()
    await campaign.saveConstruct({ design: CLAY, state: { AG: 1 } })
    t.match(await gm.run('golem-gm clock', { by: '2' }), EPHEMERAL('must have a unit'))
    const warn = () => gm.run('golem-gm clock', { by: '1 day' })
    const warning = await warn()
    t.match(warning, EPHEMERAL('would permanently ruin 1 construct: Rusty'))
    t.notMatch(warning.text, 'confirm')
    const formerGm = addMember('Odo', { id: gm.id })
    t.match(await formerGm.press(await warn(), 'Continue anyway'), EPHEMERAL("GM's role"))

    t.match(await gm.press(warning, 'Continue anyway'), PUBLIC('Dried out'))
    t.match(await gm.press({ ...warning, id: '1' }, 'Continue anyway'), EPHEMERAL('has been used'))
    t.equal(await countEvents(campaign, 'clock.advanced'), 1)
  },
)
