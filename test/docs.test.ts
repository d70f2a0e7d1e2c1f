/** Runs the documentation's examples against a real server. */
import { execFile, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { promisify } from 'node:util'
import t from 'tap'
import { ADMIN_TOKEN, expectSuccess } from './support/api.ts'
import { createTemporaryDirectory } from './support/databases.ts'
import { readCodeBlocks } from './support/docs.ts'
import { FAULTS, startFaultyProxy } from './support/faulty-proxy.ts'
import { startService } from './support/service.ts'

const service = await startService(t)
const execFileAsync = promisify(execFile)
const runModule = (code, env?) =>
  execFileAsync(process.execPath, ['--input-type=module', '-e', code], { env })
const NEEDS_CURL = {
  skip: spawnSync('bash', ['-c', 'curl --version']).status !== 0 && 'needs bash and curl',
}

const SYSTEM_PAGES = ['dragonquest', 'realm-of-strife', 'kismet']
const PAGES = [
  'campaigns',
  'fights',
  'crafting',
  'players',
  'operation',
  'backup',
  'spreadsheets',
  ...SYSTEM_PAGES,
]

for (const file of ['README.md', ...PAGES.map((page) => `docs/${page}.md`)]) {
  t.test(`the commands in ${file} succeed with the documented responses`, NEEDS_CURL, async (t) => {
    const campaign = await service.createCampaign()
    const golem = await campaign.saveConstruct()
    const cwd = createTemporaryDirectory()
    mkdirSync(join(cwd, 'data'))
    writeFileSync(join(cwd, 'data/admin-token'), ADMIN_TOKEN)
    const env = {
      PATH: process.env.PATH,
      ADMIN_TOKEN,
      CAMPAIGN: campaign.id,
      TOKEN: campaign.token,
      GOLEM: golem.id,
    }

    const blocks = readCodeBlocks(file, service.url)
    const shellFunctions = blocks
      .filter(({ language }) => language === 'bash')
      .map(({ code }) => code)
    for (const [index, { heading, language, code }] of blocks.entries()) {
      if (language !== 'sh') continue
      const script = ['curl() { command curl -sS --fail "$@"; }', ...shellFunctions, code]
      const { stdout } = await execFileAsync('bash', ['-ec', script.join('\n')], { cwd, env })
      const nextBlock = blocks[index + 1]
      const expectedJson =
        nextBlock?.language === 'json' && nextBlock.heading === heading ? nextBlock.code : '{}'
      t.hasStrict(JSON.parse(stdout || '{}'), JSON.parse(expectedJson), code.split('\n')[0])
    }
  })
}

t.test("each system's house rule example is accepted", async (t) => {
  const { gm, path } = await service.createCampaign()
  for (const system of SYSTEM_PAGES) {
    const { code } = readCodeBlocks(`docs/${system}.md`, service.url).at(-1)
    t.ok(await expectSuccess(gm.put(`${path}/house-rules/${system}`, code)), system)
  }
})

t.test(
  'the bot example waits for Retry-After, retries a lost response and rolls once',
  async (t) => {
    const campaign = await service.createCampaign()
    const { token } = await campaign.createMember('bot')
    const posts = []
    const discord = createServer(async (request, response) => {
      posts.push(await json(request))
      response.end()
    })
    await once(discord.listen(0, '127.0.0.1'), 'listening')
    t.teardown(() => discord.close())
    const faults = [FAULTS.respondWith(429, { 'retry-after': '2' }), FAULTS.dropResponse]
    const { url, requests } = await startFaultyProxy(t, service.url, faults)

    const { code } = readCodeBlocks('docs/recipes.md', service.url).at(-1)
    await runModule(code.replace('golemworks-client', 'golemworks/client'), {
      GOLEMWORKS_URL: url,
      GOLEMWORKS_TOKEN: token,
      DISCORD_WEBHOOK_URL: `http://127.0.0.1:${discord.address().port}`,
    })
    const events = await campaign.listAll('events')
    t.same([requests.length, posts.length, events.map(({ by }) => by)], [3, 1, ['Zoë']])
    t.ok(requests[1].receivedAt - requests[0].receivedAt > 1900, 'Retry-After is honoured')
    t.match(JSON.stringify(posts[0].embeds), `d100 = ${events[0].dice[0].value}`)
  },
)
