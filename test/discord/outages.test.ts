import sql from 'sql-template-tag'
import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { createEmptyDatabase, NEEDS_POSTGRES } from '../support/databases.ts'
import { startProcess } from '../support/process.ts'
import { startService } from '../support/service.ts'
import { waitUntil } from '../support/streams.ts'
import { createMember, EPHEMERAL, PUBLIC, startBotService } from './members.ts'
import { BOT_TOKEN, generateSnowflake, startMockDiscord } from './mock-discord.ts'

const IRON = { type: 'iron', height: '6', rank: 10 }

const requestStats = (discord) =>
  createMember(discord, generateSnowflake(), { name: 'Mira' }).run('golem stats', IRON)
const waitForLog = (lines, text) => waitUntil(() => lines.some((line) => line.includes(text)))

async function assertApiWorks(t, service) {
  t.match(await (await service.createCampaign()).saveConstruct(), { name: 'Rusty' })
}

t.test('a slow database gives a deferred response, with the right audience', async (t) => {
  const { service, createTable } = await startBotService(t)
  const { gm, mira, campaign } = await createTable()
  await campaign.saveConstruct({ owner: 'Mira' })
  await campaign.saveConstruct({ name: 'Lurker', hidden: true })

  const commands = await service.database.runTransaction(async (transaction) => {
    await transaction.execute(sql`LOCK TABLE public.campaigns`)
    const started = [
      mira.start('golem damage', { construct: 'Rusty', amount: '12' }),
      mira.start('golem sheet', { construct: 'Lurker' }),
      gm.start('golem sheet', { construct: 'Lurker' }),
    ]
    t.strictSame(await Promise.all(started.map(({ firstResponse }) => firstResponse)), [5, 5, 5])
    return started
  })
  t.match(await Promise.all(commands.map(({ result }) => result)), [
    PUBLIC('FT 29 to 25'),
    EPHEMERAL('No construct is named'),
    EPHEMERAL('PS: 24'),
  ])
  t.notMatch(service.logs.join(), 'interaction-token')
})

t.test('a deferred reply that the channel rejects is shown to its caller', async (t) => {
  const { discord, service, createTable } = await startBotService(t)
  const { mira } = await createTable()
  discord.rejectsPublicFollowUps = true
  const { result } = await service.database.runTransaction(async (transaction) => {
    await transaction.execute(sql`LOCK TABLE public.campaigns`)
    const command = mira.start('golem stats', IRON)
    await command.firstResponse
    return command
  })
  t.match(await result, EPHEMERAL(/The channel did not get this reply.*PS: 24/s))
})

t.test('a command that is replayed after a dropped connection does not act', async (t) => {
  const { discord, createTable } = await startBotService(t)
  const { gm, campaign } = await createTable()
  await campaign.saveConstruct()
  const sendDamage = () => gm.run('golem damage', { construct: 'Rusty', amount: '12' })
  discord.closeSessions()
  t.match(await sendDamage(), EPHEMERAL('nothing was done'))
  t.match(await sendDamage(), PUBLIC('FT 29 to 25'))
})

t.test('concurrent changes of the news leave one channel', async (t) => {
  const { discord, service, createTable } = await startBotService(t)
  const { gm, campaign } = await createTable()
  const commands = await service.database.runTransaction(async (transaction) => {
    await transaction.execute(sql`LOCK TABLE public.campaigns`)
    const started = [1, 2].map(() => gm.start('golem-gm news', { channel: generateSnowflake() }))
    await Promise.all(started.map(({ firstResponse }) => firstResponse))
    return started
  })
  for (const { result } of commands)
    t.match(await result, EPHEMERAL(/The news now goes|Another command is changing the news/))
  await campaign.saveConstruct()
  t.equal(discord.webhooks.size, 1)
  await waitUntil(() => [...discord.webhooks.values()][0].messages.length === 1)
})

t.test('a shutdown lets a command in progress finish', async (t) => {
  const { discord, service, createTable } = await startBotService(t)
  const { gm, campaign } = await createTable()
  await campaign.saveConstruct()
  const { result } = await service.database.runTransaction(async (transaction) => {
    await transaction.execute(sql`LOCK TABLE public.campaigns`)
    const command = gm.start('golem damage', { construct: 'Rusty', amount: '12' })
    await command.firstResponse
    void service.stop()
    await waitUntil(() => discord.countSessions() === 0)
    return command
  })
  t.match(await result, PUBLIC('FT 29 to 25'))
})

t.test('the bot resumes a dropped connection, and restarts after a fatal one', async (t) => {
  const { discord, service } = await startBotService(t)
  discord.closeSessions()
  await waitUntil(() => discord.countSessions() === 1)
  t.match(discord, { identifyCount: 1, resumeCount: 1 })
  t.match(await requestStats(discord), PUBLIC('PS: 24'))

  discord.closeSessions(4013)
  await waitForLog(service.logs, 'The Discord bot stopped')
  await assertApiWorks(t, service)
  await waitUntil(() => discord.countSessions() === 1)
  t.match(await requestStats(discord), PUBLIC('PS: 24'))
})

t.test('the API serves while Discord is down, and the bot connects afterwards', async (t) => {
  const discord = await startMockDiscord(t)
  discord.isDown = true
  const service = await startProcess(t, { ...(await createEmptyDatabase()), ...discord.settings })
  await waitForLog(service.lines, 'The Discord bot stopped')
  await assertApiWorks(t, service)
  discord.isDown = false
  await waitUntil(() => discord.countSessions() === 1)
  t.match(await requestStats(discord), PUBLIC('PS: 24'))

  discord.isDown = true
  discord.closeSessions()
  await assertApiWorks(t, service)
  const { code, lines } = await service.kill('SIGTERM')
  t.equal(code, 0)
  t.notMatch(lines.join(), BOT_TOKEN)
})

t.test('a rejected token turns only the bot off', async (t) => {
  const discord = await startMockDiscord(t)
  const service = await startService(t, { ...discord.settings, DISCORD_BOT_TOKEN: 'wrong' })
  await waitForLog(service.logs, 'Discord rejected DISCORD_BOT_TOKEN')
  await assertApiWorks(t, service)
  t.equal(discord.bodies.length, 1, 'it is not tried again')
})

t.test('the bot does not use up the last logins of the day', async (t) => {
  const discord = await startMockDiscord(t)
  discord.remainingLoginCount = 5
  const service = await startService(t, {
    ...discord.settings,
    DISCORD_BOT_TOKEN: `"Bot ${BOT_TOKEN}"`,
  })
  await waitForLog(service.logs, 'waits 60 minutes')
  t.equal(discord.identifyCount, 0)
})

t.test('without a token, no Discord code is loaded', async (t) => {
  const hook = `import { registerHooks } from 'node:module'
    registerHooks({ load(url, context, next) { process.stderr.write(url + '\\n'); return next(url, context) } })`
  const nodeArgs = ['--import', `data:text/javascript,${encodeURIComponent(hook)}`]
  const service = await startProcess(t, await createEmptyDatabase(), { nodeArgs })
  const { stderr } = await service.kill('SIGTERM')
  t.match(stderr, '/dist/serve.js')
  t.notMatch(stderr, /@discordjs|discord-api-types|dist\/discord/)
})

t.test('one instance answers, and another takes over when it stops', NEEDS_POSTGRES, async (t) => {
  const discord = await startMockDiscord(t)
  const settings = { ...(await createEmptyDatabase()), ...discord.settings }
  const first = await startService(t, settings)
  await waitUntil(() => discord.countSessions() === 1)
  const second = await startService(t, settings)
  const { discordLease } = second.application.store
  t.equal(await discordLease.acquire(1000), false)
  t.match(await requestStats(discord), PUBLIC('PS: 24'))
  t.equal(discord.identifyCount, 1)

  await first.stop()
  await waitUntil(() => discord.identifyCount === 2 && discord.countSessions() === 1)
  t.match(await requestStats(discord), PUBLIC('PS: 24'))
  await expectSuccess(second.anonymous.get('/readyz'))
})

t.test(
  'an instance stops its bot when it loses the lease, and retakes an expired one',
  NEEDS_POSTGRES,
  async (t) => {
    const { discord, service } = await startBotService(t)
    await service.database.execute(
      sql`UPDATE public.leases SET "holderId" = gen_random_uuid(), "expiresAt" = 'infinity'`,
    )
    await waitUntil(() => discord.countSessions() === 0)
    await service.database.execute(sql`UPDATE public.leases SET "expiresAt" = '2000-01-01'`)
    await waitUntil(() => discord.countSessions() === 1)
    t.match(await requestStats(discord), PUBLIC('PS: 24'))
  },
)
