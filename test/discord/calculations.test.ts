import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { EPHEMERAL, PUBLIC, startBotService } from './members.ts'
import { APPLICATION_ID } from './mock-discord.ts'

const { discord, service, createServer, createTable } = await startBotService(t)

const IRON = { type: 'iron', height: '6', rank: 10 }

t.test('the bot registers its commands, and logs the link that adds it to a server', async (t) => {
  t.match(discord.commands, [
    { name: 'golem', default_member_permissions: null, contexts: [0], integration_types: [0] },
    { name: 'golem-gm' },
    { name: 'golem-setup', default_member_permissions: '32' },
  ])
  await createServer().mira.run('golem stats', IRON)
  t.match(service.logs.join(), `https://discord.com/oauth2/authorize?client_id=${APPLICATION_ID}&`)
})

t.test('a server with no campaign calculates and rolls, and stores nothing', async (t) => {
  const { mira } = createServer()
  for (const [path, values, expected] of [
    ['golem stats', IRON, /PS: 24 · MD: 22 · AG: 18.*EN: 34 · FT: 29/],
    [
      'golem stats',
      { ...IRON, type: 'IRON ', height: '183 cm', weapons: 'mace,' },
      /PS: 24.*Mace/s,
    ],
    ['golem odds', { ...IRON, mechanician: 4 }, 'Chance: 64%'],
    [
      'golem plan',
      { ranks: 'Iron: 6, wood 2', silver: 5000, days: 45, mechanician: 4 },
      /Iron, 8 ft[^:]+:[^:]+:.* at 72%, with 240% extra materials\nExpected: .* 44 days/,
    ],
    ['golem object', { size: 'large', essence: 'arcane', rank: 3 }, 'Large animated object'],
    [
      'golem animation-odds',
      { size: 'large', essence: 'arcane', rank: 3, 'base-chance': 40 },
      '40%',
    ],
    ['golem custom', { size: 'medium', material: 'iron' }, 'Hardness: 10'],
    ['golem failure', { size: 'large', dice: '3, 7' }, 'exploded for 35 damage'],
    ['golem ritual', { ...IRON, dice: '00 50' }, 'Backfire'],
  ]) {
    t.match(await mira.run(path, values), PUBLIC(expected), path)
  }
  for (const [path, values] of [['golem party'], ['golem ritual', { ...IRON, name: 'Rusty' }]])
    t.match(await mira.run(path, values), EPHEMERAL('This server has no campaign'), path)
  t.strictSame((await expectSuccess(service.operator.get('/v1/campaigns'))).items, [])
})

t.test('an error is ephemeral, and names the option as the user sees it', async (t) => {
  const { mira } = createServer()
  for (const [path, values, expected] of [
    ['golem stats', { ...IRON, rank: 21 }, /^rank must be at most 20/],
    ['golem stats', { ...IRON, 'craft-rank': 11 }, /^craft-rank must be at most 10/],
    ['golem odds', { ...IRON, type: 'irn' }, /^type \("irn"\).*clay, iron/],
    ['golem odds', { type: 'iron', height: '6' }, /^rank is required/],
    ['golem plan', { ranks: 'iron' }, /^ranks/],
    ['golem stats', { ...IRON, type: '*'.repeat(6000) }, /^type/],
  ]) {
    t.match(await mira.run(path, values), EPHEMERAL(expected), String(expected))
  }
})

t.test("sheets and suggestions follow the house rules of the server's own campaign", async (t) => {
  const { mira, campaign } = await createTable()
  const { tables } = await expectSuccess(service.anonymous.get('/v1/rules/dragonquest'))
  const { aliases: _aliases, ...iron } = tables.golemTypes.iron
  const golemTypes = { iron: { NA: 7 }, Mithril: { ...iron, name: 'Mithril' } }
  await expectSuccess(campaign.gm.patch(`${campaign.path}/house-rules/dragonquest`, { golemTypes }))
  const stranger = createServer().mira

  t.match(await mira.run('golem stats', IRON), PUBLIC('NA: 7'))
  t.match(await stranger.run('golem stats', IRON), PUBLIC('NA: 8'))
  t.match(await mira.suggest('golem stats', 'type', 'MITH'), [{ name: 'Mithril' }])
  t.strictSame(await stranger.suggest('golem stats', 'type', 'mith'), [])
  t.match(await stranger.suggest('golem custom', 'material', 'stee'), [{ value: 'steel' }])
})
