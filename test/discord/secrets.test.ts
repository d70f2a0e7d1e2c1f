import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { waitUntil } from '../support/streams.ts'
import { EPHEMERAL, PUBLIC, startBotService } from './members.ts'

const { discord, createTable } = await startBotService(t)

const ACTIVE = { state: { status: 'active' } }
const IRON = { type: 'iron', height: '6', rank: 10 }

async function createAmbush() {
  const table = await createTable()
  const { saveConstruct, gm, path } = table.campaign
  await saveConstruct({ owner: 'Mira', tags: ['gate'], gmNotes: 'Cursed', ...ACTIVE })
  const lurker = await saveConstruct({
    name: 'Lurker',
    hidden: true,
    tags: ['gate', 'ambush'],
    ...ACTIVE,
  })
  await saveConstruct({ name: 'Stranger', masked: true, ...ACTIVE })
  const crafter = { system: 'dragonquest', name: 'Vex', hidden: true, ranks: { iron: 10 } }
  await expectSuccess(gm.post(`${path}/crafters`, crafter))
  return { ...table, lurker }
}

t.test(
  "each of a GM's commands that touches a secret is ephemeral, and shows it to the GM",
  async (t) => {
    const { gm } = await createAmbush()
    const design = { type: 'iron', height: '6', crafter: 'Vex' }
    for (const [path, values, expected] of [
      ['golem party', {}, 'Lurker'],
      ['golem sheet', { construct: 'Lurker' }, 'PS: 24'],
      ['golem sheet', { construct: 'Stranger' }, 'PS: 24'],
      ['golem crafter', { crafter: 'Vex' }, 'Vex'],
      ['golem odds', design, '60%'],
      ['golem ritual', design, 'Vex'],
      ['golem project golem', { ...design, name: 'Horror' }, 'Horror'],
      ['golem damage', { construct: 'Lurker', amount: '12' }, 'FT 29 to 25'],
      ['golem damage', { construct: 'Stranger', amount: '12' }, 'FT 29 to 25'],
      ['golem attack', { construct: 'Stranger', defence: 10 }, 'Chance: 35%'],
      ['golem attack', { construct: 'Lurker', target: 'Rusty' }, 'Lurker'],
      ['golem attack', { construct: 'Rusty', target: 'Lurker' }, 'Lurker'],
      ['golem-gm group deactivate', { tag: 'gate' }, /Lurker|2 constructs/],
      ['golem-gm secret ritual', { ...IRON, name: 'Sleeper', dice: '41' }, 'a success'],
      ['golem-gm secret failure', { size: 'large', dice: '3 7' }, '35'],
      ['golem-gm undo', { event: 4 }, 'Vex'],
    ]) {
      t.match(await gm.run(path, values), EPHEMERAL(expected), `${path} ${JSON.stringify(values)}`)
    }
  },
)

t.test("a GM's public replies hold no secret", async (t) => {
  const { gm } = await createAmbush()
  for (const [path, values] of [
    ['golem sheet', { construct: 'Rusty' }],
    ['golem party', { owner: 'Mira' }],
    ['golem schedule', {}],
    ['golem damage', { construct: 'Rusty', amount: '12' }],
    ['golem ritual', IRON],
    ['golem-gm clock', { by: '4 days' }],
  ]) {
    const reply = await gm.run(path, values)
    t.equal(reply.isPublic, true, path)
    t.notMatch(JSON.stringify(reply), /Lurker|Cursed|Vex/, path)
  }
})

t.test('only the GM is told of a secret project that a clock step finishes', async (t) => {
  const { gm } = await createAmbush()
  await gm.run('golem project golem', { type: 'iron', height: '6', crafter: 'Vex', name: 'Horror' })
  await gm.run('golem-gm clock', { by: '1 hour' })
  const reply = await gm.run('golem-gm clock', { by: '30 days', dice: '41' })
  t.match(reply, PUBLIC('30 days'))
  t.notMatch(JSON.stringify(reply), /Vex|Horror/)
  await waitUntil(() => discord.followUps.length > 0)
  t.match(discord.followUps, { length: 1, 0: { isPublic: false, content: /Vex.*Horror/ } })
})

t.test('a player finds no secret, by name, id or suggestion', async (t) => {
  const { gm, mira, lurker } = await createAmbush()
  await gm.run('golem-gm secret ritual', { ...IRON, name: 'Sleeper', dice: '41' })
  const listNames = async (member, path, option) =>
    (await member.suggest(path, option)).map(({ name }) => name.split(' ')[0])
  t.strictSame(await listNames(gm, 'golem sheet', 'construct'), [
    'Lurker',
    'Rusty',
    'Sleeper',
    'Stranger',
  ])
  t.strictSame(await listNames(mira, 'golem attack', 'target'), ['Rusty', 'Stranger'])
  t.strictSame(await listNames(mira, 'golem party', 'tag'), ['gate'])
  t.strictSame(await listNames(mira, 'golem crafter', 'crafter'), [])
  t.strictSame(await listNames(mira, 'golem-gm undo', 'event'), [])
  t.strictSame(await mira.suggest('golem attack', 'weapon', '', { construct: lurker.id }), [])

  const showSheet = async (construct) =>
    (await mira.run('golem sheet', { construct })).text.replace(construct, '')
  t.equal(await showSheet('Lurker'), await showSheet('Nobody'))
  t.equal(await showSheet(lurker.id), await showSheet(crypto.randomUUID()))
  const maskedSheet = await mira.run('golem sheet', { construct: 'Stranger' })
  t.match(maskedSheet, { isPublic: true, labels: { length: 0 } })
  t.notMatch(maskedSheet.text, 'PS')
  t.match(await mira.run('golem party'), PUBLIC(/2 constructs\nRusty.*\nStranger · active$/))
  t.match(await mira.run('golem-gm secret ritual', IRON), EPHEMERAL("GM's role"))
})

t.test('the button of a construct that has since been hidden reveals nothing', async (t) => {
  const { gm, mira, campaign } = await createTable()
  const rusty = await campaign.saveConstruct({ owner: 'Mira' })
  const sheet = await mira.run('golem sheet', { construct: 'Rusty' })
  await expectSuccess(campaign.gm.patch(campaign.getConstructPath(rusty), { hidden: true }))
  t.match(await mira.press(sheet, 'Activate'), EPHEMERAL(/not (be )?found|No such|not exist/i))
  t.match(await gm.press(sheet, 'Activate'), EPHEMERAL('Status: Active'))
})

t.test("a server reaches only its own campaign's constructs", async (t) => {
  const [first, second] = [await createTable(), await createTable()]
  const { id } = await first.campaign.saveConstruct()
  t.match(await second.gm.run('golem damage', { construct: id, amount: '12' }), { isPublic: false })
  const visitor = second.addMember('Odo', { roles: [first.gmRole] })
  t.match(await visitor.run('golem-gm clock', { by: '1 hour' }), EPHEMERAL("GM's role"))
  t.equal((await first.campaign.listAll('events')).length, 1)
})
