/** Compares a campaign's write rate with and without open event streams. */
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { expectSuccess } from '../support/api.ts'
import { measureRate } from './load.ts'
import { compareSubjects, computeMedian, createArray } from './measure.ts'
import { getRoundSeconds, selectRows } from './options.ts'
import { formatRatio, printRow, reportFailure, startTable } from './report.ts'
import { DATABASES, startGolemworks } from './servers.ts'
import { buildRecordLoad, createCampaigns, REQUEST_BUILDERS } from './workloads.ts'

const STREAM_COUNT = 600
const STREAMS_PER_TOKEN = 50

/** Lets the server finish the writes in flight, or release closed streams. */
const DRAIN_DELAY_MS = 100

/** Returns one viewer's token for each stream. */
async function createStreamTokens(campaign) {
  const tokens = []
  while (tokens.length < STREAM_COUNT) {
    const { token } = await campaign.createMember('viewer')
    tokens.push(...createArray(STREAMS_PER_TOKEN, () => token))
  }
  return tokens
}

/** Opens the streams, runs `load`, and waits until every stream has the campaign's last event. */
async function runWithStreams(campaign, load, seconds) {
  const tokens = await createStreamTokens(campaign)
  const readers = fork(new URL('stream-readers.ts', import.meta.url))
  async function callReaders(message) {
    readers.send(message)
    return (await once(readers, 'message', { signal: AbortSignal.timeout(70_000) }))[0]
  }
  await callReaders({ url: `${load.url}${campaign.path}/events/stream`, tokens })
  const rate = await measureRate(load, seconds)
  const loadEnd = performance.now()
  await sleep(DRAIN_DELAY_MS)
  const { items } = await expectSuccess(
    campaign.gm.get(`${campaign.path}/events?order=desc&limit=1`),
  )
  const { completeCount, cpuPercent } = await callReaders({ lastSeq: items[0].seq })
  const drainMs = performance.now() - loadEnd
  readers.kill()
  await once(readers, 'exit')
  await sleep(DRAIN_DELAY_MS)
  if (completeCount < STREAM_COUNT) {
    reportFailure(`Only ${completeCount} of ${STREAM_COUNT} streams received every event in order.`)
  }
  return { rate, completeCount, cpuPercent, drainMs }
}

async function measureSlowdown(createDatabase, connections) {
  const service = await startGolemworks(await createDatabase())
  const [campaign] = await createCampaigns(service, 1)
  const load = { ...buildRecordLoad(service, [campaign], REQUEST_BUILDERS.action), connections }
  const rounds = []
  async function measureRound(hasStreams, seconds) {
    if (!hasStreams) return measureRate(load, seconds)
    rounds.push(await runWithStreams(campaign, load, seconds))
    return rounds.at(-1).rate
  }
  const [baseRate, streamingRate] = await compareSubjects(
    [false, true],
    measureRound,
    getRoundSeconds(1),
  )
  await service.stop()
  const measuredRounds = rounds.slice(1)
  return [
    baseRate,
    streamingRate,
    formatRatio(baseRate, streamingRate),
    Math.min(...rounds.map(({ completeCount }) => completeCount)),
    computeMedian(measuredRounds.map(({ drainMs }) => drainMs)),
    computeMedian(measuredRounds.map(({ cpuPercent }) => cpuPercent)),
  ]
}

export async function benchmarkStreams() {
  startTable(
    'Actions in one campaign',
    'No streams, req/s',
    `${STREAM_COUNT} streams, req/s`,
    'Slowdown',
    'Streams with every event',
    'Drained within, ms',
    "Readers' CPU, %",
  )
  const rows = Object.entries(DATABASES).flatMap(([name, createDatabase]) => [
    [`${name}, sequential`, () => measureSlowdown(createDatabase, 1)],
    [`${name}, 32 connections`, () => measureSlowdown(createDatabase, 32)],
  ])
  for (const [label, measure] of selectRows(Object.fromEntries(rows))) {
    printRow(label, ...(await measure()))
  }
}
