import t from 'tap'
import { ADMIN_TOKEN, expectSuccess } from '../support/api.ts'
import { waitUntil } from '../support/streams.ts'
import { EPHEMERAL, startBotService } from './members.ts'
import { generateSnowflake } from './mock-discord.ts'

const ALLOWED_SERVER_ID = generateSnowflake()
const { discord, service, createServer, createTable } = await startBotService(t, {
  DISCORD_ALLOWED_SERVERS: `1, ${ALLOWED_SERVER_ID}`,
})

const countCampaigns = async () =>
  (await expectSuccess(service.operator.get('/v1/campaigns'))).items.length

async function linkCampaign({ manager, gmRole }, token) {
  const modal = await manager.run('golem-setup link', { 'gm-role': gmRole })
  return manager.submit(modal, { token })
}

t.test('only the owner, or a manager of an allowed server, creates a campaign', async (t) => {
  const create = (member, { gmRole }) =>
    member.run('golem-setup create', { name: 'Seagate', 'gm-role': gmRole })
  const [stranger, allowed] = [createServer(), createServer(ALLOWED_SERVER_ID)]
  t.match(await create(stranger.manager, stranger), EPHEMERAL("Only the bot's owner"))
  t.match(await create(allowed.mira, allowed), EPHEMERAL('Manage Server'))
  t.match(
    await create(allowed.manager, { gmRole: allowed.serverId }),
    EPHEMERAL(/must not be @\W?everyone/),
  )
  t.equal(await countCampaigns(), 0)

  t.match(
    await create(allowed.addMember('Admin', { permissions: '8' }), allowed),
    EPHEMERAL('This server plays Seagate'),
  )
  t.match(await create(allowed.manager, allowed), EPHEMERAL('already has the campaign'))
  t.match(await create(stranger.owner, stranger), EPHEMERAL('This server plays Seagate'))
  t.equal(await countCampaigns(), 2)
})

t.test("a link needs the campaign's GM token, which is never sent to Discord", async (t) => {
  const campaign = await service.createCampaign({ name: 'Carzala' })
  await campaign.saveConstruct()
  const { token: playerToken } = await expectSuccess(
    campaign.gm.post(`${campaign.path}/tokens`, { name: 'Mira', role: 'player' }),
  )
  const server = createServer()
  for (const token of [playerToken, ADMIN_TOKEN, 'tökén…', '!'])
    t.match(await linkCampaign(server, token), EPHEMERAL("not a GM's token"))
  t.match(
    await server.mira.run('golem-setup link', { 'gm-role': server.gmRole }),
    EPHEMERAL('Manage Server'),
  )
  const modal = await server.manager.run('golem-setup link', { 'gm-role': server.gmRole })
  t.match(await server.mira.submit(modal, { token: campaign.token }), EPHEMERAL('Manage Server'))

  t.match(
    await linkCampaign(server, `"${service.url}/#/board?token=${campaign.token}"`),
    EPHEMERAL('This server plays Carzala'),
  )
  t.match(await server.mira.run('golem party'), { text: 'Rusty' })
  t.match(
    await linkCampaign(createServer(), campaign.token),
    EPHEMERAL('First unlink its other server'),
  )
  for (const token of [campaign.token, playerToken, service.application.internalToken]) {
    t.notMatch(discord.bodies.join(), token)
    t.notMatch(service.logs.join(), token)
  }
})

t.test("the GM's role decides who is a GM, and a manager can change it", async (t) => {
  const { manager, gm, addMember, campaign } = await createTable()
  const newRole = generateSnowflake()
  const successor = addMember('Ysolde', { roles: [newRole] })
  const advanceClock = (member) => member.run('golem-gm clock', { by: '1 hour' })
  t.match(await advanceClock(manager), EPHEMERAL("Only a member with the GM's role"))
  t.match(await advanceClock(gm), { isPublic: true })

  await manager.run('golem-setup role', { 'gm-role': newRole })
  t.match(await advanceClock(gm), EPHEMERAL("Only a member with the GM's role"))
  t.strictSame(await gm.suggest('golem-gm undo', 'event'), [])
  t.match(await advanceClock(successor), { isPublic: true })
  t.strictSame(
    (await campaign.listAll('events', 'type=clock.advanced')).map(({ by }) => by),
    ['Odo (Discord)', 'Ysolde (Discord)'],
  )
})

t.test('a GM whose token is revoked gets another, while they have the role', async (t) => {
  const { gm, campaign } = await createTable()
  const listTokens = async () =>
    (await campaign.listAll('tokens')).filter(({ name }) => name === 'Odo (Discord)')
  await Promise.all([gm.run('golem party'), gm.run('golem schedule')])
  const [token, ...others] = await listTokens()
  t.strictSame(others, [])
  await expectSuccess(campaign.gm.delete(`${campaign.path}/tokens/${token.id}`))
  t.match(await gm.run('golem-gm clock', { by: '1 hour' }), { isPublic: true })
  t.equal((await listTokens()).length, 1)
})

t.test('the news goes to one channel, without secrets, until it is stopped', async (t) => {
  const { gm, mira, campaign } = await createTable()
  const ownWebhook = { url: 'http://127.0.0.1:9/', format: 'discord', types: ['player.*'] }
  await expectSuccess(campaign.gm.post(`${campaign.path}/webhooks`, ownWebhook))
  const [first, second] = [generateSnowflake(), generateSnowflake()]
  const listChannels = () => [...discord.webhooks.values()].map((webhook) => webhook.channel_id)
  t.match(await mira.run('golem-gm news', { channel: first }), EPHEMERAL("GM's role"))
  await gm.run('golem-gm news', { channel: first })
  t.match(
    await gm.run('golem-gm news', { channel: discord.forbiddenChannelId }),
    EPHEMERAL('Manage Webhooks'),
  )
  t.strictSame(listChannels(), [first])
  await gm.run('golem-gm news', { channel: second })
  t.strictSame(listChannels(), [second])

  await campaign.saveConstruct({ name: 'Lurker', hidden: true })
  await campaign.saveConstruct({ name: 'Rusty' })
  const [{ messages }] = discord.webhooks.values()
  await waitUntil(() => messages.length > 0)
  t.match(messages, [{ embeds: [{ title: 'Rusty joined the campaign' }] }])
  t.notMatch(JSON.stringify(messages), 'Lurker')

  await gm.run('golem-gm news')
  t.strictSame(listChannels(), [])
  t.match(await campaign.listAll('webhooks'), { length: 1, 0: { types: ['player.*'] } })
})

t.test('an archived campaign is unlinked, and stays archived and whole', async (t) => {
  const { manager, gm, mira, campaign } = await createTable()
  await campaign.saveConstruct()
  await gm.run('golem-gm news', { channel: generateSnowflake() })
  await expectSuccess(campaign.gm.patch(campaign.path, { archived: true }))
  t.match(await manager.run('golem-setup unlink'), EPHEMERAL('no longer plays Seagate'))
  t.match(await mira.run('golem party'), EPHEMERAL('no campaign'))
  t.hasStrict(await expectSuccess(campaign.gm.get(campaign.path)), {
    archived: true,
    externalId: null,
    externalGmRole: null,
  })
  t.equal((await campaign.listAll('constructs')).length, 1)
  t.strictSame(await campaign.listAll('webhooks'), [])
})
