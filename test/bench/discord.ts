/** Times the bot's commands through the mock Discord, and measures the memory that the bot adds. */
import { createMember, MANAGE_SERVER } from '../discord/members.ts'
import { generateSnowflake, startMockDiscord } from '../discord/mock-discord.ts'
import { expectSuccess } from '../support/api.ts'
import { buildLargeExport, postImport } from '../support/sample-campaign.ts'
import { waitUntil } from '../support/streams.ts'
import { measureDuration } from './measure.ts'
import { selectRows } from './options.ts'
import { monitorMemory } from './process-memory.ts'
import { printRow, reportFailure, startTable } from './report.ts'
import { DATABASES, startGolemworks } from './servers.ts'

const CONSTRUCT_COUNTS = [50, 10_000]
const RUN_COUNT = 21

const COMMANDS = {
  'golem stats': { type: 'iron', height: '6', rank: 10 },
  'golem plan': { ranks: 'iron 6, wood 8', silver: 5000, days: 45 },
  'golem party': {},
  'golem sheet': { construct: 'Needle' },
  'golem damage': { construct: 'Needle', amount: '1' },
  'golem ritual': { type: 'iron', height: '6', rank: 10 },
  'golem schedule': {},
}

async function createLinkedGm(service, discord, constructCount) {
  const file = await buildLargeExport(service, constructCount - 1, constructCount)
  const { id, token } = await expectSuccess(postImport(service, file))
  const draft = {
    kind: 'binder-golem',
    name: 'Needle',
    design: { type: 'iron', height: 6, rank: 10 },
  }
  await expectSuccess(service.operator.post(`/v1/campaigns/${id}/constructs`, draft))
  const role = generateSnowflake()
  const gm = createMember(discord, generateSnowflake(), {
    name: 'Odo',
    roles: [role],
    permissions: MANAGE_SERVER,
  })
  await gm.submit(await gm.run('golem-setup link', { 'gm-role': role }), { token })
  return gm
}

async function measureCommands(gm) {
  const figures = {}
  for (const [path, values] of Object.entries(COMMANDS)) {
    figures[`/${path}`] = await measureDuration(async () => {
      const { isPublic, text } = await gm.run(path, values)
      if (!isPublic) reportFailure(`/${path} failed: ${text}`)
    }, RUN_COUNT)
  }
  figures["Suggest a construct's name"] = await measureDuration(async () => {
    const choices = await gm.suggest('golem sheet', 'construct', 'need')
    if (choices.length !== 1)
      reportFailure(`Expected 1 suggestion, but received ${choices.length}.`)
  }, RUN_COUNT)
  return figures
}

async function measureIdleMemory(settings, waitForBot = async () => {}) {
  let monitor
  const service = await startGolemworks(settings, {
    onSpawn: (pid) => (monitor = monitorMemory(pid)),
  })
  await waitForBot()
  const { residentMb } = monitor.readMemory()
  monitor.stop()
  return { service, residentMb }
}

export async function benchmarkDiscordBot() {
  await using teardowns = new AsyncDisposableStack()
  const reporter = {
    error: reportFailure,
    fail: reportFailure,
    teardown: (callback) => teardowns.defer(callback),
  }
  const columns = new Map()
  const memoryRows = []
  for (const [name, createDatabase] of Object.entries(DATABASES)) {
    const withoutBot = await measureIdleMemory(await createDatabase())
    await withoutBot.service.stop()
    const discord = await startMockDiscord(reporter)
    const settings = { ...(await createDatabase()), ...discord.settings }
    const { service, residentMb } = await measureIdleMemory(settings, () =>
      waitUntil(() => discord.countSessions() === 1),
    )
    memoryRows.push([name, withoutBot.residentMb, residentMb])
    for (const count of CONSTRUCT_COUNTS) {
      const gm = await createLinkedGm(service, discord, count)
      columns.set(`${name}, ${count.toLocaleString('en')}`, await measureCommands(gm))
    }
    await service.stop()
  }
  const results = [...columns.values()]
  startTable('Constructs; time in ms', ...columns.keys())
  for (const [label] of selectRows(results[0]))
    printRow(label, ...results.map((figures) => figures[label]))
  startTable('Resident memory after start-up', 'Without the bot, MB', 'With it, MB')
  for (const row of memoryRows) printRow(...row)
}
